// Tells a link to a privacy policy, terms or prices from a link to something that only mentions them.
import { unescape } from 'node:querystring';
import { remembering } from '../../runtime/remember.ts';

export interface Link {
  url: string;
  text: string;
}

export type LinkPurpose = 'privacy' | 'terms' | 'pricing';

/** What such pages are called, in lower case, without accents, and with spaces between the words. */
const NAMES: Record<LinkPurpose, string[]> = {
  privacy: [
    'privacy ?(policy|notice|statement|cent(er|re)|promise)?|privacy (and )?(cookies?|security|terms|data)( policy| notice| statement)?',
    'data (protection|privacy|use|usage|retention|handling|processing)( policy| notice| statement| agreement| addendum)?|data policy|dpa',
    'datenschutz ?(erklarung|erklaerung|hinweise?|richtlinie|bestimmungen)?',
    '(politique |declaration )?(de )?confidentialite|vie privee|(protection des )?donnees personnelles|protection des donnees',
    '(politica |aviso )?(de )?(privacidade?|proteccion de datos|protecao de dados)',
    '(informativa|politica) (sulla )?privacy|privacy ?(beleid|verklaring)',
    'integritetspolicy|personvern(erklæring)?|privatlivspolitik|tietosuoja(seloste)?|polityka prywatnosci|политика конфиденциальности',
    '[隐隱]私[权權]?(政策|声明|聲明|条款|协议)?|プライバシー(ポリシー)?|個人情報保護方針|개인정보 ?(처리|취급) ?방침',
  ],
  terms: [
    'terms ?(of ?(service|use|sale)|(and ?)?conditions( of use)?)?|tos|t cs?|conditions of use|eula|legal( terms)?',
    '(user|services?|customer|subscription) (agreement|terms)|acceptable use( policy)?|usage polic(y|ies)|aup',
    'agb|(allgemeine )?(nutzungs|geschafts|geschaefts)bedingungen',
    'cg[uv]|conditions( generales)?( d utilisation| de vente)?',
    '(terminos|termos|condiciones)( [ye] (condiciones|condicoes))?( del? (uso|servicio|servico))?',
    'termini( e condizioni| di servizio| d uso| di utilizzo)?|(algemene |gebruiks)?voorwaarden',
    'anvandarvillkor|regulamin|服[务務](条款|條款|协议)|使用[条條]款|用户协议|利用規約|이용 ?약관',
  ],
  pricing: [
    'pricing|prices|price list|plans|fees|(plans|billing) (and )?pricing|pricing (and )?(plans|billing|limits|details|information)',
    'preise|preisliste|tarife|tarifs?|tarification|prix|precios|tarifas|planes( y precios)?|precos|planos( e precos)?',
    'prezzi|tariffe|prijzen|tarieven|priser|cennik|цены|тарифы|定[价價]|[价價]格|料金(プラン|表)?|요금제?',
  ],
};

const plain = (text: string) =>
  text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();

const PATTERNS = Object.entries(NAMES).map(([purpose, names]) => ({
  purpose: purpose as LinkPurpose,
  pattern: new RegExp(`^(?:(?:read|see|view) )?(?:our |the )?(?:full |api |website |global )?(?:${names.join('|')})$`),
}));
const purposeOfName = (name: string) => PATTERNS.find(({ pattern }) => pattern.test(name))?.purpose;

/** With the owner's name before it, as in "Acme Privacy Policy", only a name that cannot be a subject counts. */
const OWNED_NAME = /^(?:\S+ ){1,2}(privacy (?:policy|notice|statement)|terms of (?:service|use))$/;
const ARTICLES =
  /\/(?:blogs?|news|posts?|articles?|press|tags?|category|topics|glossary|compare|issues|\d{4}\/\d\d)\//i;
/** A data endpoint such as /api/v1/prices gives other people's prices, and asking it may start work. */
const ENDPOINT = /\/(?:api|v\d+)\/|[{]|%7B/i;
const NOT_A_PAGE = /\.(?:png|jpe?g|gif|svg|webp|css|js|zip|mp4)$/i;

/** What a link's own words say that it is, whatever its address. */
export const purposeOfWords = remembering((text): LinkPurpose | undefined => {
  const words = plain(text.slice(0, 200));
  return purposeOfName(words) ?? purposeOfName(OWNED_NAME.exec(words)?.[1] ?? '');
});

export function purposeOfLink({ url, text }: Link): LinkPurpose | undefined {
  const path = URL.parse(url)?.pathname;
  if (path === undefined || ARTICLES.test(path) || NOT_A_PAGE.test(path)) return undefined;
  const named = purposeOfWords(text);
  const isEndpoint = ENDPOINT.test(path) && !/\/docs?\/|\.(?:md|html)$/.test(path);
  if (named) return named === 'pricing' && isEndpoint && plain(text) !== 'pricing' ? undefined : named;
  const file = path.split('/').findLast((part) => part !== '' && !part.startsWith('index.')) ?? '';
  return isEndpoint ? undefined : purposeOfName(plain(unescape(file).replace(/\.[a-z]{2,4}$/i, '')));
}
