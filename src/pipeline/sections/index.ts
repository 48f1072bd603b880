import { itemsOf } from '../../document/draft.ts';
import { firstStated } from '../../document/merge.ts';
import type { Sections } from '../../document/schema/sections.ts';
import { lacking, type Section } from '../../document/section-rules.ts';
import { eidos } from '../../formats/eidos/frameworks.ts';
import { asked } from '../../formats/interface-definition/claims.ts';
import { lake } from '../../formats/lake/index.ts';
import { handling } from './handling.ts';
import { identity } from './identity.ts';
import { role } from './role.ts';
import { sells } from './sells.ts';

/** In the document's order. A section with more to it than a line has a file of its own. */
export const SECTIONS: { [Name in keyof Sections]: Section<Name> } = {
  identity,
  // §9.5.1: no source that we read says what stands behind the endpoint.
  shape: { silences: () => ['visibility'] },
  asked,
  role,
  sells,
  // Admission is declared only in a mesh registration, which an address does not lead to.
  access: { silences: (section) => [...lacking(section, 'schemes'), 'admission'] },
  refuses: {
    merge: (readings) => ({
      ...firstStated(readings.map(({ parts }) => parts)),
      own_words: { refusals: readings.flatMap(({ parts }) => itemsOf(parts.own_words?.refusals)) },
      out_of_scope: readings.flatMap(({ parts }) => itemsOf(parts.out_of_scope)),
    }),
  },
  reaches: {},
  leaves: {},
  configs: { silences: (section) => (section.settings?.length ? lacking(section, 'tested_models') : []) },
  triggers: { silences: (section) => lacking(section, 'events', 'schedules', 'sets_own', 'contacts') },
  handling,
  standing: { merge: (readings) => ({ entries: readings.flatMap(({ parts }) => itemsOf(parts.entries)) }) },
  lake,
  eidos,
};
