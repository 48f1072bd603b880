// Shiki colours each shape of line once; a document's text then fills the holes. That is ten times quicker.
import { createHighlighterCoreSync, type ThemeRegistration } from 'shiki/core';
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript';
import json from 'shiki/langs/json.mjs';
import { getOrMake } from '../../model/get-or-make.ts';
import type { Json } from '../../model/json.ts';
import { breathe } from '../../model/breathe.ts';
import { replaceInvisible } from '../../model/invisible.ts';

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
const shapes = new Map<string, string[]>();

/** The HTML around a line's holes. A line's colours depend on what is open above it, which `context` gives. */
function templateOf(context: string, shape: string): string[] {
  const [tokens = []] = shiki.codeToTokensBase(shape, { lang: 'json', theme: 'classes', grammarContextCode: context });
  const html = tokens
    .map(({ content, color = '' }) => (CLASSES[color] ? `<span class="${CLASSES[color]}">${content}</span>` : content))
    .join('');
  return html.split(HOLE);
}

const escapeUnits = (hidden: string) =>
  hidden.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
const asHtml = (value: Json) => {
  const text = replaceInvisible(JSON.stringify(value), escapeUnits);
  return /[&<]/.test(text) ? text.replaceAll('&', '&amp;').replaceAll('<', '&lt;') : text;
};

/** Past this depth, wrapped lines hang no further in. */
const DEEPEST_CLASS = 10;

interface Pending {
  value: Json;
  key?: string;
  depth: number;
  comma: string;
  /** The bracket that ends a container, once its contents have been written. */
  closing?: string;
}

/** JSON.stringify(value, null, 2) as HTML, a span for each line. */
export async function highlight(root: Json): Promise<string> {
  const pending: Pending[] = [{ value: root, depth: 0, comma: '' }];
  let html = '';
  for (let count = 1, next = pending.pop(); next; next = pending.pop(), count++) {
    if (count % 2000 === 0) await breathe();
    const { value, key, depth, comma, closing } = next;
    const isScalar = typeof value !== 'object' || value === null;
    const [open, close] = Array.isArray(value) ? '[]' : '{}';
    const keys = isScalar || closing ? [] : Object.keys(value);
    const body =
      closing ??
      (isScalar ? (typeof value === 'string' ? '"§"' : '0') : keys.length > 0 ? open : `${open ?? ''}${close ?? ''}`);
    const shape = `${key === undefined ? '' : '"§": '}${body ?? ''}${keys.length > 0 ? '' : comma}`;
    const context = closing ? `[${open ?? ''}` : key === undefined ? '[' : '{';
    const [before = '', between = '', after = ''] = getOrMake(shapes, `${context} ${shape}`, () =>
      templateOf(context, shape),
    );
    const filled = isScalar ? asHtml(value) : '';
    const line = key === undefined ? before + filled + between : before + asHtml(key) + between + filled + after;
    html += `<span class="d${Math.min(depth, DEEPEST_CLASS)}">${'  '.repeat(depth)}${line}\n</span>`;

    if (keys.length > 0) pending.push({ value, depth, comma, closing: close });
    for (let index = keys.length - 1; index >= 0; index--) {
      const name = keys[index] ?? '';
      const child = (value as Record<string, Json>)[name] ?? null;
      pending.push({
        value: child,
        key: Array.isArray(value) ? undefined : name,
        depth: depth + 1,
        comma: index === keys.length - 1 ? '' : ',',
      });
    }
  }
  return html;
}
