import type { Cursor } from '../../document/claim.ts';
import { isStated, type Parts, quoteRest, textsOf } from '../../document/draft.ts';
import { type Artifact, GRADES } from '../../document/schema/section-parts.ts';

/** Where a grant points is between two parties, and a public document must not carry it (§9.5). */
const BINDINGS = ['url', 'uri', 'endpoint', 'location', 'resource', 'repository', 'account', 'account_id'];

export const gradeOf = (clause: Cursor) => clause.get('grade').oneOf(GRADES);

/** An input, output or deliverable, as a Descriptor or terms give it. */
function readArtifact(at: Cursor): Parts<Artifact> {
  const recurrence = at.get('recurrence');
  const read = {
    ...textsOf(at, 'name', 'kind', 'media_type', 'when', 'about', 'one_of', 'access', 'provider', 'due'),
    required: at.get('required').boolean(),
    max_bytes: at.get('max_bytes').number(),
    external: at.get('external').boolean(),
    grant: at.get('grant').oneOf(['identity', 'key']),
    via: at.get('via').text() ?? at.get('via').texts(),
    recurrence: { every: recurrence.get('every').text(), due_by_day: recurrence.get('due_by_day').number() },
    grade: gradeOf(at),
  };
  return { ...read, name: read.name ?? at.text(), details: quoteRest(at, read, ['grant', ...BINDINGS]) };
}

export const readArtifacts = (list: Cursor): Parts<Artifact>[] => list.items().map(readArtifact).filter(isStated);
