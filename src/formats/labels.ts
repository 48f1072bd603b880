// What a page says of a source, by asking the format that owns its kind.
import { CARD, OBSERVATION } from '../document/evidence.ts';
import type { AgentDoc, SourceEntry } from '../document/schema/agentdoc.ts';
import { sourceKindOf } from './index.ts';

const OTHER_KINDS = new Map([
  [
    OBSERVATION,
    { name: 'Observation', proves: 'Something that the assembler did. It shows that moment, and no other.' },
  ],
  [
    'plugin-package',
    { name: 'Package', proves: 'The files that an agent is installed from. It says nothing of any running agent.' },
  ],
]);

export const kindInWords = (kind: string): { name: string; proves?: string } =>
  sourceKindOf(kind) ?? OTHER_KINDS.get(kind) ?? { name: kind || 'Source' };

/** The source that says who the agent is. */
export const mainSource = ({ sources }: AgentDoc): SourceEntry | undefined =>
  sources.find(({ kind }) => kind === CARD) ?? sources.find(({ kind }) => sourceKindOf(kind)?.standsAlone);

/** What a reader should know before leaning on a fact from this source, where there is no room for the whole note. */
export const cautionFor = (doc: AgentDoc, sourceId: string | undefined, section: string): string | undefined =>
  sourceKindOf(doc.sources.find(({ id }) => id === sourceId)?.kind ?? '')?.caution?.(doc, section);

/** What a page calls one source: "Privacy page", where its kind would say only "Web page". */
export function sourceInWords({ kind, site_part = '' }: Pick<SourceEntry, 'kind' | 'site_part'>): string {
  const parts = sourceKindOf(kind)?.site?.parts ?? {};
  return (Object.hasOwn(parts, site_part) ? parts[site_part]?.name : undefined) ?? kindInWords(kind).name;
}
