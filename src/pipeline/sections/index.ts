import { itemsOf } from '../../document/draft.ts';
import { firstStated } from '../../document/merge.ts';
import { lacking, type RulesBySection } from '../../document/section-rules.ts';
import { access } from './access.ts';
import { handling } from './handling.ts';
import { identity } from './identity.ts';
import { role } from './role.ts';
import { sells } from './sells.ts';

/** How the format's own sections are merged. A section with more to it than a line has a file of its own. */
export const SECTION_RULES: RulesBySection = {
  identity,
  // §9.5.1: no source that we read says what stands behind the endpoint.
  shape: { silences: () => ['visibility'] },
  asked: {
    merge: (readings) => ({ interfaces: readings.flatMap(({ parts }) => itemsOf(parts.interfaces)) }),
    silences: ({ interfaces = [] }) => interfaces.flatMap(({ name, exchanges }) => (name && !exchanges ? [name] : [])),
  },
  role,
  sells,
  access,
  refuses: {
    merge: (readings) => ({
      ...firstStated(readings.map(({ parts }) => parts)),
      out_of_scope: readings.flatMap(({ parts }) => itemsOf(parts.out_of_scope)),
    }),
  },

  configs: { silences: (section) => (section.settings?.length ? lacking(section, 'tested_models') : []) },
  triggers: { silences: (section) => lacking(section, 'events', 'schedules', 'sets_own', 'contacts') },
  handling,
  terms: { merge: (readings) => ({ proposals: readings.flatMap(({ parts }) => itemsOf(parts.proposals)) }) },
  standing: { merge: (readings) => ({ entries: readings.flatMap(({ parts }) => itemsOf(parts.entries)) }) },
};
