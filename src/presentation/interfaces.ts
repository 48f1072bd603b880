// An interface with its exchanges.
import type { Exchange } from '../document/schema/section-parts.ts';
import type { Interface } from '../document/schema/sections.ts';
import { isObject } from '../json/values.ts';
import type { Attribution } from './attribution.ts';
import { type Group, remark, type Row } from './line.ts';
import { restLines, restRows, rowOf } from './lines.ts';
import type { Known } from './part.ts';

function exchangeRow(exchange: Known<Exchange>, attribution: Attribution, isOurList = false): Row {
  if (!isObject(exchange.value)) return rowOf(exchange, attribution, 'exchange');
  const [id, asks, carries] = [exchange.take('id'), exchange.take('asks'), exchange.take('answer_carries')];
  const { badges, seen } = attribution.badgesOf(exchange);
  return {
    label: id?.known ?? 'exchange',
    isCode: true,
    lines: [
      { at: (asks ?? exchange).at, text: asks?.known ?? '', badges },
      // What a protocol's own operations answer with is the same for every agent, and stands in the JSON.
      ...(carries && !isOurList
        ? [{ at: carries.at, label: 'answers with', text: carries.known.join('; '), style: 'quiet' as const }]
        : []),
      ...(seen ? [remark(seen)] : []),
      ...restLines(exchange, attribution, 0),
    ],
  };
}

export function interfaceGroup(declared: Known<Interface>, attribution: Attribution): Group {
  if (!isObject(declared.value)) return { rows: [rowOf(declared, attribution, 'interface')] };
  const name = declared.take('name');
  const declaredIn = declared.take('declared_in', (id) => attribution.source(id))?.known;
  const exchanges = declared.takeList('exchanges');
  const isOurList =
    name !== undefined && attribution.source(attribution.markOf(name.at)?.source)?.published_by !== undefined;
  const aside = [
    declared.take('version')?.known,
    declaredIn && `declared in ${declaredIn}`,
    isOurList && "from the assembler's own list of its operations",
  ];
  const unresolved = { label: 'exchanges', lines: [remark('None can be listed, since its definition was not read.')] };
  return {
    heading: {
      at: (name ?? declared).at,
      text: name?.known ?? 'An unnamed interface',
      aside: aside.filter(Boolean).join(' · '),
    },
    rows: [
      ...(exchanges.length > 0
        ? exchanges.map((exchange) => exchangeRow(exchange, attribution, isOurList && !attribution.isTheirs))
        : [unresolved]),
      ...restRows(declared, attribution),
    ],
  };
}
