import { isObject, textsIn } from '../json/values.ts';
import type { Attribution } from './attribution.ts';
import { type Group, type Part, remark, type Row } from './line.ts';
import { restLines, restRows, rowOf } from './lines.ts';

function exchangeRow(exchange: Part, attribution: Attribution): Row {
  if (!isObject(exchange.value)) return rowOf(exchange, attribution, 'exchange');
  const label = exchange.takeText('id') ?? 'exchange';
  const asks = exchange.take('asks', (value) => typeof value === 'string');
  const carries = exchange.take(
    'answer_carries',
    (value) => Array.isArray(value) && textsIn(value).length === value.length,
  );
  const { badges, seen } = attribution.badgesOf(exchange);
  return {
    label,
    isCode: true,
    lines: [
      { at: (asks ?? exchange).at, text: (asks?.value as string | undefined) ?? '', badges },
      ...(carries
        ? [{ at: carries.at, label: 'answers with', text: textsIn(carries.value).join('; '), style: 'quiet' as const }]
        : []),
      ...(seen ? [remark(seen)] : []),
      ...restLines(exchange, attribution, 0),
    ],
  };
}

export function interfaceGroup(declared: Part, attribution: Attribution): Group {
  if (!isObject(declared.value)) return { rows: [rowOf(declared, attribution, 'interface')] };
  const name = declared.take('name', (value) => typeof value === 'string');
  const declaredIn = declared.take('declared_in', (id) => attribution.source(id))?.value as string | undefined;
  const exchanges = declared.takeList('exchanges');
  const isOurList = name?.value === 'a2a' && attribution.source('iface-a2a')?.published_by !== undefined;
  const aside = [
    declared.takeText('version'),
    declaredIn && `declared in ${declaredIn}`,
    isOurList && "from the assembler's own list of A2A's operations",
  ];
  const unresolved = { label: 'exchanges', lines: [remark('None can be listed, since its definition was not read.')] };
  return {
    heading: {
      at: (name ?? declared).at,
      text: (name?.value as string | undefined) ?? 'An unnamed interface',
      aside: aside.filter(Boolean).join(' · '),
    },
    rows: [
      ...(exchanges.length > 0 ? exchanges.map((exchange) => exchangeRow(exchange, attribution)) : [unresolved]),
      ...restRows(declared, attribution),
    ],
  };
}
