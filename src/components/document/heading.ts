import { webUrl } from '../../addresses/web-address.ts';
import { mainSource } from '../../document/source-words.ts';
import { valueAt } from '../../json/pointer.ts';
import { asText, type JsonObject } from '../../json/values.ts';
import type { DocumentView } from '../../presentation/document-view.ts';
import type { Badge } from '../../presentation/line.ts';
import { escapeInvisible } from '../../words/invisible.ts';
import { clipped, timeInWords } from '../../words/text.ts';

const textAt = (doc: JsonObject, ...pointers: string[]) => {
  const found = pointers.map((pointer) => asText(valueAt(doc, pointer))).find(Boolean);
  return found && escapeInvisible(found);
};

export function headingOf({ doc }: Pick<DocumentView, 'doc'>) {
  const at = asText(doc.assembled_at);
  return {
    name: clipped(
      textAt(doc, '/sections/identity/name', '/subject/name', '/package/name', '/subject/handle') ?? 'An unnamed agent',
      200,
    ),
    operator: clipped(textAt(doc, '/sections/identity/operator', '/sections/identity/organization_name') ?? '', 200),
    host: webUrl(mainSource(doc)?.url)?.host,
    description: textAt(doc, '/sections/identity/description', '/sections/identity/does', '/sections/identity/summary'),
    assembled: at && clipped(escapeInvisible(timeInWords(at)), 60),
  };
}

export function assemblerInWords({ origin, assembler }: DocumentView): Badge {
  if (origin === 'example') return { text: 'An illustration', tone: 'plain' };
  if (origin === 'pasted') return { text: 'From a pasted card; not signed', tone: 'warn' };
  if (assembler.by === 'this-site') return { text: 'Assembled and signed by this site', tone: 'plain' };
  if (assembler.by === 'another-key') return { text: 'Assembled elsewhere; signed by another key', tone: 'warn' };
  if (assembler.by !== 'unproven') return { text: 'Assembled elsewhere; signed by nobody', tone: 'warn' };
  return assembler.signature === 'failed'
    ? { text: 'Its assembly signature does not match', tone: 'bad' }
    : { text: 'Assembled elsewhere; signature not checked', tone: 'warn' };
}
