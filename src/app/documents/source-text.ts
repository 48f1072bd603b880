// A source as its pane shows it: JSON with every name and value as its bytes spell them, or a page as its text.
// Anything that looks like a credential is left out.
import { readSource } from '../../checks/read-source.ts';
import type { PaneText } from '../../components/json/highlight.ts';
import type { SourceBytes } from '../../document/record.ts';
import type { AgentDoc } from '../../document/schema/agentdoc.ts';
import { parseIfJson } from '../../json/parse.ts';
import { leavesOf } from '../../json/pointer.ts';
import { looksLikeCredential, recognisableSecret } from '../../json/secrets.ts';
import { PAGE_LIMIT } from '../../runtime/limits.ts';

const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;
const WITHHELD = '(withheld: it looks like a credential)';

export async function sourceForDisplay({ sources }: AgentDoc, { id, bytes }: SourceBytes): Promise<PaneText> {
  const parsed = parseIfJson(bytes, PAGE_LIMIT);
  const { kind, url, content_type } = sources.find((source) => source.id === id) ?? {};
  const { value, text } = parsed ? { value: parsed.value } : await readSource({ kind, url, content_type }, bytes);
  if (text !== undefined)
    return { syntax: 'text', text: text.replace(/\S{16,}/g, (word) => (recognisableSecret(word) ? WITHHELD : word)) };
  if (value === undefined) return { syntax: 'text', text: '(This source is neither JSON nor a page.)' };
  const secrets = new Set(
    leavesOf(value).flatMap(([pointer, leaf]) =>
      typeof leaf === 'string' && looksLikeCredential(pointer, leaf) ? leaf : [],
    ),
  );
  const mask = (literal: string) =>
    secrets.has(JSON.parse(literal) as string) || recognisableSecret(literal) ? `"${WITHHELD}"` : literal;
  // YAML is shown as the JSON that its citations point into.
  return { syntax: 'json', text: (parsed?.text ?? JSON.stringify(value)).replace(JSON_STRING, mask) };
}
