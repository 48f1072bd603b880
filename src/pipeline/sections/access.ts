import { isStated, reference } from '../../document/draft.ts';
import { firstStated } from '../../document/merge.ts';
import { lacking, type SectionRules } from '../../document/section-rules.ts';

export const access: SectionRules<'access'> = {
  merge(readings) {
    const [, ...further] = readings.filter(({ parts }) => isStated(parts.schemes));
    return {
      ...firstStated(readings.map(({ parts }) => parts)),
      schemes_elsewhere: further.map(({ source, parts }) => ({
        declared_in: reference(source),
        schemes: parts.schemes,
      })),
    };
  },
  // Admission is declared only in a mesh registration, which an address does not lead to.
  silences: (section) => [...lacking(section, 'schemes'), 'admission'],
};
