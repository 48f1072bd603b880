import { AXES } from '../../document/schema/sections.ts';
import { isObject } from '../../json/values.ts';
import type { Attribution } from '../../presentation/attribution.ts';
import { type Line, type Part, remark, type Row } from '../../presentation/line.ts';
import { linesOf, restLines, restRows, rowOf } from '../../presentation/lines.ts';
import type { Rows } from '../../presentation/special-rows.ts';
import { labelOf } from '../../presentation/wording.ts';

function axisRow(axis: Part, attribution: Attribution): Row {
  if (!isObject(axis.value)) return rowOf(axis, attribution);
  const term = (holder: Part, key: string): Line[] => {
    const [value, label] = [holder.takeText(key), holder.takeText('label')];
    const weight = holder.take('weight', (one) => typeof one === 'number' && one >= 0 && one <= 1)?.value as
      number | undefined;
    return (label ?? value)
      ? [
          {
            at: holder === axis && value ? `${axis.at}/value` : holder.at,
            text: label ?? value ?? '',
            aside: label && label.toLowerCase().replaceAll(' ', '-') !== value ? value : undefined,
            weight,
          },
        ]
      : [];
  };
  const terms = [
    ...term(axis, 'value'),
    ...axis
      .takeList('values')
      .flatMap((one) =>
        isObject(one.value) ? [...term(one, 'term'), ...restLines(one, attribution, 1)] : linesOf(one, attribution),
      ),
  ];
  const [name, uri] = [axis.takeText('vocabulary_name'), axis.takeText('vocabulary_uri')];
  const grounding: Line =
    (name ?? uri)
      ? {
          at: `${axis.at}/vocabulary_${uri ? 'uri' : 'name'}`,
          label: 'vocabulary',
          text: name ?? uri ?? '',
          aside: name ? uri : 'unnamed',
          style: 'quiet',
        }
      : remark('No vocabulary is given.');
  return { label: labelOf(axis.key), lines: [...terms, grounding, ...restLines(axis, attribution, 0)] };
}

export const eidosRows: Rows = (section, attribution) => {
  const [slot, disposition] = [section.take('slot'), section.take('disposition', isObject)];
  const axes = AXES.flatMap((axis) => disposition?.take(axis) ?? []);
  return [
    ...[slot ?? [], axes].flat().map((axis) => axisRow(axis, attribution)),
    ...(disposition ? restRows(disposition, attribution) : []),
  ];
};
