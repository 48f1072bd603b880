import { webUrl } from '../../addresses/web-address.ts';
import { mainSource } from '../../formats/labels.ts';
import type { DocumentView } from './view.ts';

/** The link that assembles a document's agent again, with the choices that made this one, and then says what changed. */
export function againLink(
  { doc, id, origin, agentUrl }: DocumentView,
  require: string | undefined,
): string | undefined {
  const url = agentUrl ?? (origin === 'supplied' ? webUrl(mainSource(doc)?.url)?.href : undefined);
  if (!url) return undefined;
  const turnedOff = doc.notes.flatMap(({ turned_off }) => (turned_off ? [[turned_off, 'false'] as const] : []));
  const query = {
    url,
    fresh: 'true',
    ...Object.fromEntries(turnedOff),
    ...(agentUrl && id && { since: id }),
    ...(require && { require }),
  };
  return `/view?${new URLSearchParams(query).toString()}`;
}
