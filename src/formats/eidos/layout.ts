// An eidos profile on the page: each axis with its values, their weights, and the vocabulary that they come from.
import type { Axis } from '../../document/schema/section-parts.ts';
import { AXES } from '../../document/schema/sections.ts';
import { isObject } from '../../json/values.ts';
import type { Attribution } from '../../presentation/attribution.ts';
import { type Line, remark, type Row } from '../../presentation/line.ts';
import { linesOf, restLines, restRows } from '../../presentation/lines.ts';
import type { Known } from '../../presentation/part.ts';
import { countOf, type SectionLayout } from '../../presentation/section-layouts.ts';
import { labelOf } from '../../presentation/wording.ts';

function valueLines(at: string, value: string | undefined, label: string | undefined, weight?: number): Line[] {
  const text = label ?? value;
  const aside = label && label.toLowerCase().replaceAll(' ', '-') !== value ? value : undefined;
  return text ? [{ at, text, aside, weight }] : [];
}

function axisRow(axis: Known<Axis>, attribution: Attribution): Row {
  const value = axis.take('value');
  const single = valueLines((value ?? axis).at, value?.known, axis.take('label')?.known);
  const weighted = axis.takeList('values').flatMap((one) => {
    if (!isObject(one.value)) return linesOf(one, attribution);
    const weight = one.take('weight', (share) => share >= 0 && share <= 1)?.known;
    return [
      ...valueLines(one.at, one.take('term')?.known, one.take('label')?.known, weight),
      ...restLines(one, attribution, 1),
    ];
  });
  const [name, uri] = [axis.take('vocabulary_name'), axis.take('vocabulary_uri')];
  const vocabulary = name ?? uri;
  const grounding: Line = vocabulary
    ? {
        at: (uri ?? vocabulary).at,
        label: 'vocabulary',
        text: vocabulary.known,
        aside: name ? uri?.known : 'unnamed',
        style: 'quiet',
      }
    : remark('No vocabulary is given.');
  return { label: labelOf(axis.key), lines: [...single, ...weighted, grounding, ...restLines(axis, attribution, 0)] };
}

export const eidosLayout: SectionLayout<'eidos'> = {
  title: 'Its eidos profile',
  summary: ({ slot, frameworks }) => [slot?.label ?? slot?.value, countOf(frameworks, 'framework')],
  rows(section, attribution) {
    const [slot, disposition] = [section.take('slot'), section.take('disposition')];
    const axes = [slot, ...AXES.map((axis) => disposition?.take(axis))].filter((axis) => axis !== undefined);
    return [
      ...axes.map((axis) => axisRow(axis, attribution)),
      ...(disposition ? restRows(disposition, attribution) : []),
    ];
  },
};
