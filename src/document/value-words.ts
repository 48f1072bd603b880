import { isObject, type Json } from '../json/values.ts';
import { inWords } from '../words/text.ts';
import { priceLines } from './price-words.ts';

export const isPair = (value: Json | undefined): value is { name: string; value: Json } =>
  isObject(value) && typeof value.name === 'string' && value.value !== undefined && Object.keys(value).length === 2;

/** Any value on one line, never as JSON. */
export function valueInWords(value: Json | undefined): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value !== 'object' || value === null) return String(value ?? 'none');
  if (Array.isArray(value))
    return value.length > 0
      ? value.map(valueInWords).join(value.some((item) => typeof item === 'object' && !isPair(item)) ? '; ' : ', ')
      : 'none';
  if (isPair(value)) {
    const said = valueInWords(value.value);
    return typeof value.value === 'object' && said.includes(':')
      ? `${inWords(value.name)} (${said})`
      : `${inWords(value.name)}: ${said}`;
  }
  const price = priceLines(value);
  const said = new Set<string>(price.length > 0 ? ['arrangement', ...price.flatMap(({ says }) => says)] : []);
  const rest = Object.entries(value)
    .filter(([key, member]) => member !== undefined && !said.has(key))
    .map(([key, member]) =>
      key === 'own_words' || key === 'details' ? valueInWords(member) : `${inWords(key)}: ${valueInWords(member)}`,
    );
  return [...price.map(({ text }) => text), ...rest].join('; ');
}
