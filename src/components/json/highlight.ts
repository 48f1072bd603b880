// Shiki colours each shape of line once; a document's text then fills the holes. That is ten times quicker.
import { createHighlighterCoreSync, type ThemeRegistration } from 'shiki/core';
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript';
import json from 'shiki/langs/json.mjs';
import { escapeUnit } from '../../json/values.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import { getOrMake } from '../../runtime/get-or-make.ts';
import { escapeInvisible, replaceInvisible } from '../../words/invisible.ts';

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

const escapeUnits = (hidden: string) => hidden.replace(/[^]/g, escapeUnit);

/** Past this depth, wrapped lines hang no further in. */
const DEEPEST_CLASS = 10;

const openings: string[] = [];
const openingAt = (depth: number) =>
  (openings[depth] ??= `<span class="d${Math.min(depth, DEEPEST_CLASS)}">${'  '.repeat(depth)}`);

export interface PaneText {
  syntax: 'json' | 'text';
  text: string;
}

const asHtml = (text: string, shown = escapeUnits) => {
  const visible = replaceInvisible(text, shown);
  return /[&<]/.test(visible) ? visible.replaceAll('&', '&amp;').replaceAll('<', '&lt;') : visible;
};

/** A string with the colon that makes it a name, a bracket, or any other literal. */
const TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|\{\s*\}|\[\s*\]|[{}[\]]|[^\s,{}[\]]+/g;
const COMMA_NEXT = /\s*,/y;

/** Valid JSON, indented by two spaces with a span for each line. Every literal stays exactly as it is written. */
async function highlightJson(text: string): Promise<string> {
  let [html, depth, count] = ['', 0, 0];
  let key: string | undefined;
  for (const { 0: token, 1: string, 2: colon, index } of text.matchAll(TOKEN)) {
    if (++count % 4000 === 0) await yieldToEventLoop();
    if (colon) {
      key = string;
      continue;
    }
    const isBracket = '{}[]'.includes(token.charAt(0));
    const body = isBracket ? token.replace(/\s+/, '') : string ? '"§"' : '0';
    if (body === '}' || body === ']') depth--;
    COMMA_NEXT.lastIndex = index + token.length;
    const [before = '', between = '', after = ''] = templateOf(body, key !== undefined, COMMA_NEXT.test(text));
    const filled = isBracket ? '' : asHtml(token);
    html += `${openingAt(depth)}${key === undefined ? before + filled + between : before + asHtml(key) + between + filled + after}\n</span>`;
    if (body === '{' || body === '[') depth++;
    key = undefined;
  }
  return html;
}

export async function highlight({ syntax, text }: PaneText): Promise<string> {
  if (syntax === 'json') return highlightJson(text);
  return text
    .split(/\r?\n/)
    .map((line) => `<span class="prose">${asHtml(line, escapeInvisible)}\n</span>`)
    .join('');
}
