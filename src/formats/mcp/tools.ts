// How a server's tools are shown on a page, and told of in a diff.
import type { AgentDoc } from '../../document/schema/agentdoc.ts';
import type { Tool } from '../../document/schema/section-parts.ts';
import { asText, isObject } from '../../json/values.ts';
import type { Attribution } from '../../presentation/attribution.ts';
import { type Badge, type Group, remark } from '../../presentation/line.ts';
import { restRows, rowOf } from '../../presentation/lines.ts';
import type { Known } from '../../presentation/part.ts';
import { countOf, type SectionLayout } from '../../presentation/section-layouts.ts';
import { clipped } from '../../words/text.ts';
import type { ItemList } from '../format.ts';
import { MCP_SERVER } from './kinds.ts';

function hintsOf(isReadOnly: unknown, isDestructive: unknown): Badge[] {
  const hint = (value: unknown, name: string, tone: Badge['tone']): Badge[] =>
    typeof value === 'boolean' ? [{ text: `says ${value ? '' : 'not '}${name}`, tone: value ? tone : 'plain' }] : [];
  return [...hint(isReadOnly, 'read-only', 'plain'), ...hint(isDestructive, 'destructive', 'warn')];
}

function toolGroup(tool: Known<Tool>, attribution: Attribution): Group {
  if (!isObject(tool.value)) return { rows: [rowOf(tool, attribution, 'tool')] };
  const [name, title, does] = [tool.take('name'), tool.take('title'), tool.take('does')];
  const hints = hintsOf(tool.take('read_only')?.known, tool.take('destructive')?.known);
  // It serves a diff, and a reader has it in the JSON.
  tool.take('inputs_digest', (digest) => /^sha256:[\da-f]{64}$/.test(digest));
  return {
    heading: {
      at: (name ?? tool).at,
      text: name?.known ?? 'An unnamed tool',
      aside: ['MCP tool', title?.known].filter(Boolean).join(' · '),
    },
    cells: {
      does: does || hints.length > 0 ? [{ at: (does ?? tool).at, text: does?.known ?? '', badges: hints }] : [],
      price: [],
    },
    rows: restRows(tool, attribution),
  };
}

const ITS_WORD = "Their descriptions and hints are the server's own word. No tool was called.";

export const toolsLayout: SectionLayout<'sells'> = {
  summary: ({ tools }) => [countOf(tools, 'MCP tool')],
  groups: (sells, attribution) => sells.takeList('tools').map((tool) => () => toolGroup(tool, attribution)),
  rows: ({ known }) => (known.tools?.length ? [{ label: 'MCP tools', lines: [remark(ITS_WORD)] }] : []),
};

/** A list that was cut short still shows the server's opening, and each tool that it got to. */
export function reachedBy(cut: AgentDoc, whole: AgentDoc): (at: string) => boolean {
  const listed = new Set(cut.sections.sells?.tools?.map(({ name }) => name));
  return (at) => {
    const [, index] = /^\/sections\/sells\/tools\/(\d+)/.exec(at) ?? [];
    if (index !== undefined) return listed.has(whole.sections.sells?.tools?.[Number(index)]?.name);
    return listed.size > 0 && /^\/sections\/(asked|identity)\//.test(at);
  };
}

export const toolChanges: ItemList = {
  nameOf: (name) => `MCP tool "${clipped(name, 120)}"`,
  inWords: ({ name, does, read_only, destructive }) =>
    [...hintsOf(read_only, destructive).map(({ text }) => text), asText(does) ?? asText(name)].join('; '),
  isWorse: (member, after) =>
    (member === 'read_only' && after === false) || (member === 'destructive' && after === true),
  isCutShort: ({ unread }) => unread.some(({ kind }) => kind === MCP_SERVER),
};
