// Shiki colours each shape of line once; a document's text then fills the holes. That is ten times quicker.
import { createHighlighterCoreSync, type ThemeRegistration } from 'shiki/core';
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript';
import json from 'shiki/langs/json.mjs';
import { escapeUnit, type Json } from '../../json/values.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import { getOrMake } from '../../runtime/get-or-make.ts';
import { replaceInvisible } from '../../words/invisible.ts';

/** The theme's colours are only labels for classes, since the page's policy allows no inline style. */
export const CLASSES: Record<string, string> = { '#000001': 'k', '#000002': 's', '#000003': 'n' };
const theme: ThemeRegistration = {
  name: 'classes',
  settings: [
    { settings: { foreground: '#000000', background: '#ffffff' } },
    { scope: 'string', settings: { foreground: '#000002' } },
    { scope: 'support.type.property-name', settings: { foreground: '#000001' } },
    { scope: ['constant.numeric', 'constant.language'], settings: { foreground: '#000003' } },
  ],
};

export const shiki = createHighlighterCoreSync({
  themes: [theme],
  langs: [json],
  engine: createJavaScriptRegexEngine(),
});

const HOLE = /"§"|0/g;

/** The HTML around a line's holes. A line's colours depend on what is open above it, which `context` gives. */
function colour(body: string, hasKey: boolean, hasComma: boolean): string[] {
  const context = body === ']' ? '[[' : body === '}' ? '[{' : hasKey ? '{' : '[';
  const shape = `${hasKey ? '"§": ' : ''}${body}${hasComma ? ',' : ''}`;
  const [tokens = []] = shiki.codeToTokensBase(shape, { lang: 'json', theme: 'classes', grammarContextCode: context });
  const html = tokens
    .map(({ content, color = '' }) => (CLASSES[color] ? `<span class="${CLASSES[color]}">${content}</span>` : content))
    .join('');
  return html.split(HOLE);
}

const templates = new Map<string, string[][]>();
const templateOf = (body: string, hasKey: boolean, hasComma: boolean) =>
  (getOrMake(templates, body, () => [])[Number(hasKey) * 2 + Number(hasComma)] ??= colour(body, hasKey, hasComma));

function bodyOf(value: Json, isEmpty: boolean): string {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? '"§"' : '0';
  if (Array.isArray(value)) return isEmpty ? '[]' : '[';
  return isEmpty ? '{}' : '{';
}

const escapeUnits = (hidden: string) => hidden.replace(/[^]/g, escapeUnit);
/** Printable ASCII that neither JSON nor HTML escapes, as most texts are. */
const PLAIN = /^[ !#-%'-;=-[\]-~]*$/;
const asHtml = (value: Json) => {
  if (typeof value === 'string' && PLAIN.test(value)) return `"${value}"`;
  const text = replaceInvisible(JSON.stringify(value), escapeUnits);
  return /[&<]/.test(text) ? text.replaceAll('&', '&amp;').replaceAll('<', '&lt;') : text;
};

/** Past this depth, wrapped lines hang no further in. */
const DEEPEST_CLASS = 10;

const openings: string[] = [];
const openingAt = (depth: number) =>
  (openings[depth] ??= `<span class="d${Math.min(depth, DEEPEST_CLASS)}">${'  '.repeat(depth)}`);

interface Pending {
  value: Json;
  key?: string;
  depth: number;
  hasComma: boolean;
  /** The bracket that ends a container, once its contents have been written. */
  closing?: string;
}

/** JSON.stringify(value, null, 2) as HTML, a span for each line. */
export async function highlight(root: Json): Promise<string> {
  const pending: Pending[] = [{ value: root, depth: 0, hasComma: false }];
  let html = '';
  for (let count = 1, next = pending.pop(); next; next = pending.pop(), count++) {
    if (count % 2000 === 0) await yieldToEventLoop();
    const { value, key, depth, hasComma, closing } = next;
    const isScalar = typeof value !== 'object' || value === null;
    const keys = isScalar || closing ? [] : Object.keys(value);
    const isWhole = keys.length === 0;
    const [before = '', between = '', after = ''] = templateOf(
      closing ?? bodyOf(value, isWhole),
      key !== undefined,
      isWhole && hasComma,
    );
    const filled = isScalar ? asHtml(value) : '';
    const line = key === undefined ? before + filled + between : before + asHtml(key) + between + filled + after;
    html += `${openingAt(depth)}${line}\n</span>`;

    if (!isWhole) pending.push({ value, depth, hasComma, closing: Array.isArray(value) ? ']' : '}' });
    for (let index = keys.length - 1; index >= 0; index--) {
      const name = keys[index] ?? '';
      const child = (value as Record<string, Json>)[name] ?? null;
      pending.push({
        value: child,
        key: Array.isArray(value) ? undefined : name,
        depth: depth + 1,
        hasComma: index < keys.length - 1,
      });
    }
  }
  return html;
}
