// An input, output or deliverable, as a Descriptor or terms give it.
import type { Cursor } from '../../document/claim.ts';
import { isStated, type Parts, quoteRest, textsOf } from '../../document/draft.ts';
import type { Artifact } from '../../document/schema/section-parts.ts';

/** These have a closed vocabulary or a shape of their own, and so never stand among the details. */
const CLOSED = ['kind', 'when', 'access', 'grant', 'provider', 'grade', 'rights', 'acceptance'];

/** `ofFormat` reads the members that the two formats define differently. */
export function readArtifacts(list: Cursor, ofFormat: (at: Cursor) => Parts<Artifact>) {
  const artifacts = list.items().map((at): Parts<Artifact> => {
    const recurrence = at.get('recurrence');
    const read = {
      ...textsOf(at, 'name', 'media_type', 'about', 'one_of', 'due'),
      when: at.get('when').oneOf(['per_task', 'standing']),
      required: at.get('required').boolean(),
      max_bytes: at.get('max_bytes').number(),
      external: at.get('external').boolean(),
      // Agent SoW §5.3.1: a mechanism that a reader does not know is carried as written.
      via: at.get('via').text() ?? at.get('via').texts(),
      recurrence: { every: recurrence.get('every').text(), due_by_day: recurrence.get('due_by_day').number() },
      ...ofFormat(at),
    };
    return { ...read, name: read.name ?? at.text(), details: quoteRest(at, read, CLOSED) };
  });
  return list.none() ?? artifacts.filter(isStated);
}

export const SYSTEM_ACCESS = ['read', 'write', 'trigger'];

/** §6.3: a media type, or one of four words. */
const KIND = /^(text|identifier|url|document|[\w*][\w.+-]*\/[\w*][\w.+-]*(\s*;.*)?)$/;
const MECHANISMS = { identity: 'seat', key: 'api_token' };

/** §6.2: access, grant and provider are read only on an external input, and a grant only if `via` has its mechanism. */
export function ofDescriptor(at: Cursor): Parts<Artifact> {
  const [kind, provider] = [at.get('kind').text(), at.get('provider').text()];
  const read = { kind: kind && KIND.test(kind.value) ? kind : undefined };
  if (at.get('external').value !== true) return read;
  const grant = at.get('grant').oneOf(['identity', 'key']);
  const via = at.get('via').texts()?.value;
  return {
    ...read,
    access: at.get('access').oneOf(SYSTEM_ACCESS),
    grant: grant && (via?.includes(MECHANISMS[grant.value]) ?? true) ? grant : undefined,
    provider,
  };
}
