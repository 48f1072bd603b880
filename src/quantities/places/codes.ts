// Places as lower-case ISO 3166 alpha-2 codes, with `eu` and `eea` for the two unions that buyers ask about.
import { CLOUD_REGIONS } from './cloud-regions.ts';

const EU = 'at be bg cy cz de dk ee es fi fr gr hr hu ie it lt lu lv mt nl pl pt ro se si sk'.split(' ');
const MEMBERS = new Map([
  ['eu', new Set(EU)],
  ['eea', new Set([...EU, 'eu', 'is', 'li', 'no'])],
]);

/** Whether all of one place lies within another. Both are lower-case codes. */
export const isWithinPlace = (code: string, area: string): boolean =>
  code === area || (MEMBERS.get(area)?.has(code) ?? false);

const ALIASES = {
  eu: ['eu', 'european union'],
  eea: ['eea', 'european economic area'],
  gb: ['uk', 'great britain', 'britain', 'england', 'scotland', 'wales', 'northern ireland'],
  us: ['usa', 'united states of america'],
  ae: ['uae'],
  cz: ['czech republic'],
  hk: ['hong kong'],
  ie: ['republic of ireland'],
  kr: ['republic of korea'],
  tr: ['turkey'],
};
/** Unicode has names for these codes, and ISO 3166 assigns them to no country. */
const NOT_COUNTRIES = /^(AC|CP|CQ|DG|EA|EU|EZ|IC|QO|TA|UN|X.|ZZ)$/;

const asKey = (name: string) =>
  name
    .normalize('NFD')
    .toLowerCase()
    .replace(/[.\p{M}]|^the /gu, '')
    .replace(' & ', ' and ');

function listPlaces(): Map<string, string> {
  const names = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
  const letters = Array.from({ length: 26 }, (_, index) => String.fromCharCode(65 + index));
  const places = new Map(CLOUD_REGIONS);
  for (const code of letters.flatMap((first) => letters.map((second) => first + second))) {
    const name = names.of(code);
    // A withdrawn code has the name of the country that followed it, and is rewritten to that country's code.
    if (!name || NOT_COUNTRIES.test(code) || new Intl.Locale(`und-${code}`).region !== code) continue;
    places.set(code.toLowerCase(), code.toLowerCase()).set(asKey(name), code.toLowerCase());
  }
  for (const [code, aliases] of Object.entries(ALIASES)) for (const alias of aliases) places.set(alias, code);
  // It is also a state of the USA.
  places.delete('georgia');
  return places;
}

let places: Map<string, string> | undefined;

/** The code of one place, from its code, its English name, a usual alias or a cloud region. */
export const placeCodeOf = (text: string): string | undefined => (places ??= listPlaces()).get(asKey(text.trim()));
