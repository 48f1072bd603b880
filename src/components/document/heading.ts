// Who a document is about, and who assembled it, fit to print.
import { webUrl } from '../../addresses/web-address.ts';
import { hasNote } from '../../document/schema/agentdoc.ts';
import { mainSource } from '../../formats/labels.ts';
import type { Badge } from '../../presentation/line.ts';
import { escapeInvisible } from '../../words/invisible.ts';
import { clipped, timeInWords } from '../../words/text.ts';
import type { DocumentView } from './view.ts';

const shown = (text: string | undefined, most = Infinity) => text && clipped(escapeInvisible(text), most);

export function headingOf({ doc }: Pick<DocumentView, 'doc'>) {
  const { subject, sections, assembled_at } = doc;
  const { name, operator, organization_name, description, summary } = sections.identity ?? {};
  const host = webUrl(mainSource(doc)?.url)?.host;
  return {
    name: shown([name, subject.name, subject.handle].find(Boolean), 200) ?? 'An unnamed agent',
    operator: shown(operator ?? organization_name, 200),
    host: host && hasNote(doc, 'local-copy') ? `${host} (local copy)` : host,
    description: shown(description ?? summary),
    assembled: assembled_at ? shown(timeInWords(assembled_at), 60) : undefined,
  };
}

export function assemblerInWords({ doc, origin, assembler }: DocumentView): Badge {
  if (hasNote(doc, 'local-copy') && assembler.by === 'nobody')
    return { text: 'From a local copy; not signed', tone: 'warn' };
  if (origin === 'example') return { text: 'An illustration', tone: 'plain' };
  if (origin === 'pasted') return { text: 'From a pasted card; not signed', tone: 'warn' };
  if (assembler.by === 'this-site') return { text: 'Assembled and signed by this site', tone: 'plain' };
  if (assembler.by === 'another-key') return { text: 'Assembled elsewhere; signed by another key', tone: 'warn' };
  if (assembler.by !== 'unproven') return { text: 'Assembled elsewhere; signed by nobody', tone: 'warn' };
  return assembler.signature === 'failed'
    ? { text: 'Its assembly signature does not match', tone: 'bad' }
    : { text: 'Assembled elsewhere; signature not checked', tone: 'warn' };
}
