import { excerpt, firstStated } from '../../document/merge.ts';
import { lacking, type SectionRules } from '../../document/section-rules.ts';

export const identity: SectionRules<'identity'> = {
  merge(readings, { disagree }) {
    for (const member of ['name', 'description', 'version'] as const) {
      const [stronger, weaker] = readings.filter(({ parts }) => parts[member]);
      const [stands, other] = [stronger?.parts[member]?.value ?? '', weaker?.parts[member]?.value ?? ''];
      if (stronger && weaker && stands.trim() !== other.trim()) {
        disagree(stronger.source, `Its ${member} is ${excerpt(stands)}, and the card's is ${excerpt(other)}.`);
      }
    }
    return firstStated(readings.map(({ parts }) => parts));
  },
  silences: (section) => lacking(section, 'acts_for'),
};
