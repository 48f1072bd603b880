// What credentials does a caller need? An answer is a scheme, or "none". Each value is one way in, and any will do.
import { citationsOf } from '../document/citations.ts';
import type { Scheme } from '../document/schema/section-parts.ts';
import type { Sections } from '../document/schema/sections.ts';
import type { Cues } from '../prose/cues.ts';
import { type Field, fieldsOf } from '../quantities/fields.ts';
import { isPlaceholder } from '../quantities/index.ts';
import { inSnakeCase } from '../quantities/names.ts';
import { distinctBy } from '../runtime/distinct.ts';
import { clipped } from '../words/text.ts';
import { askedOf, endpointDemands } from './probed.ts';
import {
  DOCUMENTATION_PAGE,
  type Found,
  inBrief,
  type Question,
  quotable,
  type Reader,
  type Test,
  type Value,
} from './topic.ts';

const KEY = `(api ?keys?|(api|access|bearer|auth|session|id) tokens?|(access|write|secret|license|bearer) keys?|oauth ?(2([.][01])?)?|jwt
  |openid connect|oidc|mtls|mutual tls|basic auth*|client (credentials|certificates?)|wallet signature|session id)`;
const ACCOUNT = '(auth|authentication|authori[sz]ation|credentials?|log ?in|sign ?(up|in)|registration|accounts?)';
const NEEDED = '(required|needed|necessary|mandatory)';
const WORK_ON_KEYS = '(detects?|scans?|finds?|audits?|tests?|flags?|implements?|handles?|reviews?|builds?|rotates?)';

/** How people say what a caller needs in order to be let in. */
const cues: Cues = {
  words: `auth*|unauthenticated|(api)?keys?|keyless|tokens?|oauth*|bearer|jwt|oidc|openid|m?tls|credentials?|log(ging)? ?in|sign(ing)? ?(up|in)
    |registration|accounts?|anonymous*|signature|signed|session|certificates?|identity|invit*|*listed|public`,
  heading: `^(api |agent )?(auth|authentication|authori[sz]ation|credentials|security schemes?|bearer|(x )?api key)( (and|&) {word}| methods?)?:?$
    |need an? (api key|account)|authenticate`,
  rules: [
    {
      weight: 9,
      says: [
        `(no|without( an?| any)?|zero) (${KEY}|auth|authentication)|(needs?|requires?) no (${ACCOUNT}|keys?|tokens?)|(access|calls?|requests?) (requires?|needs?) an? ({word} )?(key|token)|(not|never|no) (need|require)s? ~ (${KEY}|${ACCOUNT})`,
        `(requires?|needs?|must (include|send|provide|pass|present|have|use|supply|carry)) ~ (${KEY}|authentication|auth)`,
        `(${KEY}|auth|authentication|log ?in|sign in) ~ (${NEEDED}|optional)|must (be )?authenticated?|(requests?|calls?) must be signed`,
        `(authenticat(es?|ed|ion)|auth|authori[sz]ed|secured|protected|gated)( {word}){0,3}(:| is| via| with| using| by| through| uses) … (${KEY}|bearer|tokens?|keys?|signatures?|wallet|none|headers?)`,
      ],
    },
    {
      weight: 7.5,
      says: [
        `authorization: (bearer|basic)|x api key|(send|pass|include|provide|put|supply)* ~ (${KEY}|key|token) … (header|bearer)|token … in the authorization header|access is (by|via|through) ~ ${KEY}|${KEY} ~ (in|via|as) ~ (headers?|bearer|authorization|body)`,
        `no ({word}, ){0,5}(or )?(keys?|tokens?|${ACCOUNT})(,.{1,80})? (is |are )?(currently )?${NEEDED}|keyless|wallet is ~ identity|identity is ~ wallet`,
        `(all|the|these) ~ (endpoints?|api|routes) (is|are) public(?![ -][a-z])|you('ll| will)? need an? (key|token)|(requests|calls) are signed with your|there is no (sign ?up|log ?in)`,
        'anonymous(ly)? access*|access* anonymously|unauthenticated( access| requests| use|[.,)]|$)|only authenticated|authenticated {word} only|bearer (token )?auth*',
      ],
    },
    {
      weight: 5,
      says: [
        '(^|[,.;:(—] ?)no (accounts?|sign ?up|log ?in|registration|keys?|credentials)([,.;)]|$| and| or)|without (an account|signing up|logging in|credentials)|(requires?|need) an? ({word} )?account',
        '(get|obtain|create|generate|request|register|sign up)* … (an?|your) (free )?api (key|token) & you|your|to get|access|register|use',
        '(sign (in|up)|log in|register) … (get|obtain|receive) ((an?|your) (key|token)|credentials)|(get|grab|create) an? (free )?(key|token) … (send|pass|include) it',
        `(uses?|using|via|with|accepts?) ~ ${KEY} & your|access|requests?|calls?|callers?|clients?|endpoints?|auth`,
        '(sign|log) in (with|using) … to (use|access|call)|invit(e|ation) only|(allow|white) ?listed (callers|clients|ips)',
        '(needs?|requires?|send|pass|include|set) ~ (x {word} (key|token) header|{word} (api key|token) environment variable)|api (keys|tokens) are (issued|available|free|provided)',
        `^(supports|uses) ~ (auth|authentication|${KEY})`,
      ],
    },
    { weight: 4, says: [`${KEY}|bearer|keys?|tokens?|anonymous|signature|{not} … ${ACCOUNT}`], underHeading: true },
  ],
  translated: [{ weight: 7, says: ['{credential} & {need}', '{not} ?{credential}'] }],
  adjustments: [
    [0.5, KEY],
    [
      -4,
      'invalid|missing|expired|unauthori[sz]ed|two factor|multi factor|2fa|mfa|third party|https?://\\S{1,80}oauth*',
    ],
    [
      -12,
      `^(it |this {word} )?${WORK_ON_KEYS} ([^,;(—]{1,60} )?(${KEY}|auth*)|^${WORK_ON_KEYS} … expos*|leak*|hard ?coded|vulnerabilit*`,
    ],
  ],
  headingAdjustments: [[-12, 'examples?|samples?']],
  sources: { auth: 2, card: 1, api: 0.5, documentation: 0.5, terms: -1, privacy: -8.5 },
};

/** The schemes that filters and requirements know: what each is called, and how people spell it without punctuation. */
export const SCHEMES = {
  none: ['None needed', /^(none|no|noauth\w*|public|open|anonymous|unauthenticated|notrequired|keyless)$/],
  oauth2: ['OAuth 2', /^oauth/],
  openidconnect: ['OpenID Connect', /^(openid|oidc)/],
  mutualtls: ['Mutual TLS', /^(mutualtls|mtls|clientcert)/],
  apikey: ['API key', /^x?apikey/],
  bearer: ['Bearer token', /^(http)?(bearer|jwt)/],
  basic: ['HTTP Basic', /^(http)?basic/],
} as const;

const spelled = (text: string) =>
  text
    .slice(0, 60)
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, '');
const knownScheme = (text: string) => Object.entries(SCHEMES).find(([, [, spelling]]) => spelling.test(spelled(text)));

/** "API key", "api_key" and "apiKey" are one scheme. One that we do not know keeps its own name. */
export const schemeId = (text: string): string => knownScheme(text)?.[0] ?? spelled(text);

interface WayIn extends Value {
  /** All of these are needed together. */
  schemes: string[];
  /** Which statement it is part of: 0 for the first source that gives one, and then each further source in turn. */
  statement?: number;
  /** Who issues the tokens, and what they may be for, where a source says. */
  issuers?: string[];
  scopes?: string[];
  /** The endpoint itself asked for it, in answer to a probe. */
  is_challenge?: true;
  /** It was learnt from a server that the agent names, which is not the agent's endpoint. */
  is_elsewhere?: true;
}

/** A sentence where a scheme's name should be is prose. */
const isName = (text: string | undefined): text is string =>
  text !== undefined && !isPlaceholder(text) && text.trim().split(/\s+/, 4).length <= 3;

function namesOf({ scheme, type, name }: Partial<Scheme>): { id: string; text: string } | undefined {
  // "http" says only that the scheme is named beside it.
  const said = (type?.toLowerCase() === 'http' ? [scheme, name, type] : [type, scheme, name]).filter(isName);
  const [id, [text] = []] =
    said
      .slice(0, scheme && type ? 2 : 1)
      .map(knownScheme)
      .find(Boolean) ?? [];
  return id && text ? { id, text } : said[0] ? { id: spelled(said[0]), text: said[0] } : undefined;
}

const SAYS_REQUIRED = /^(x_)?(required|requires?_auth\w*|needs_auth|auth\w*(_required)?)$/;
const NAMES_SCHEME = /(^|_)(auth\w*|types?|schemes?|methods?|modes?)$/;

/** What a field of an operator's own says plainly: a scheme that we know, or that none is needed. */
function schemeIn({ name = '', value }: Field): keyof typeof SCHEMES | undefined {
  const words = inSnakeCase(name);
  if (typeof value === 'boolean') return (value ? words === 'no_auth' : SAYS_REQUIRED.test(words)) ? 'none' : undefined;
  const isNamed = typeof value === 'string' && NAMES_SCHEME.test(words) && isName(value);
  return isNamed ? (knownScheme(value)?.[0] as keyof typeof SCHEMES | undefined) : undefined;
}

const issuedBy = (issuers: string[] = []) =>
  issuers.length > 0
    ? `, with tokens from ${inBrief(
        issuers.map((text) => ({ text: clipped(text, 100) })),
        ' or ',
      )}`
    : '';

/** The ways in that a list of schemes states, and the fields beside them that state none. */
export function waysIn(schemes: Sections['access']['schemes'], at: string): Found<WayIn> {
  const wayIn = (id: keyof typeof SCHEMES, place: string): WayIn => ({
    schemes: [id],
    text: SCHEMES[id][0],
    at: place,
  });
  if (schemes?.length === 0) return { values: [wayIn('none', at)] };
  const remarks: Field[] = [];
  const values = (schemes ?? []).flatMap((alternative, index) => {
    const place = `${at}/${index}`;
    const needs = (alternative.all_of ?? [alternative]).flatMap((one) => namesOf(one) ?? []);
    const details = fieldsOf(alternative.details, `${place}/details`);
    // Beside a named scheme, only its own "required: false" adds a way in.
    const own = needs.length > 0 ? details.filter(({ value }) => value === false) : quotable(details);
    const optional = own.flatMap((field) => {
      const id = schemeIn(field);
      return id ? [wayIn(id, field.at)] : [];
    });
    const { type, description, issuers, scopes } = alternative;
    const texts = Object.entries({ type, description }).map(([name, value]) => ({
      name,
      value,
      at: `${place}/${name}`,
      children: [],
    }));
    if (needs.length === 0) remarks.push(...quotable([...texts, ...details]));
    const named = {
      schemes: needs.map(({ id }) => id),
      text: needs.map(({ text }) => text).join(' and ') + issuedBy(issuers),
      issuers,
      scopes,
      at: place,
    };
    return [...(needs.length > 0 ? [named] : []), ...optional];
  });
  return { values: distinctBy(values, ({ text }) => text), remarks };
}

/** Each probe, by the id of its observation and of any file that its answer named. */
function probesBySource(doc: Reader['doc']) {
  const probes = new Map(askedOf(doc).map((probe) => [probe.observation.id as string | undefined, probe]));
  const named = doc.sources.flatMap(({ id, linked_by }) => {
    const probe = probes.get(linked_by);
    return probe ? [[id, probe] as const] : [];
  });
  return new Map([...named, ...probes]);
}

/** Says which server a way in is for, if it comes from that server's challenge or from the file that this named. */
function withItsProbe(doc: Reader['doc'], probes: ReturnType<typeof probesBySource>, value: WayIn): WayIn {
  const cited = citationsOf(doc)(value.at)[0]?.source;
  const probe = probes.get(cited);
  if (!probe) return value;
  const server = probe.isElsewhere ? `its ${probe.name?.toUpperCase() ?? ''} server` : 'its endpoint';
  const way = probe.isElsewhere ? { ...value, is_elsewhere: true as const } : value;
  if (probe.observation.id === cited)
    return { ...way, text: `${value.text}, asked for by ${server}`, is_challenge: true };
  return probe.isElsewhere ? { ...way, text: `${value.text}, for ${server}` } : way;
}

function read({ doc }: Reader): Found<WayIn> {
  const { schemes, schemes_elsewhere = [] } = doc.sections.access ?? {};
  const first = waysIn(schemes, '/sections/access/schemes');
  const further = schemes_elsewhere.flatMap((other, index) =>
    waysIn(other.schemes, `/sections/access/schemes_elsewhere/${index}/schemes`).values.map((value) => ({
      ...value,
      statement: index + 1,
    })),
  );
  const probes = probesBySource(doc);
  const values = [...first.values, ...further].map((value) => withItsProbe(doc, probes, value));
  // A 401 need not name a scheme, and it stands against "none needed" all the same.
  const isDoubted =
    values.some(({ schemes }) => schemes.includes('none')) &&
    values.every(({ is_challenge, is_elsewhere }) => !is_challenge || is_elsewhere) &&
    endpointDemands(doc, 'credentials');
  return { ...first, values, doubts: [isDoubted && 'its endpoint asked for credentials'] };
}

const statementsIn = (values: WayIn[]) => [...Map.groupBy(values, ({ statement }) => statement).values()];

function summary(values: WayIn[]): string {
  const distinct = distinctBy(statementsIn(values), (ways) =>
    ways
      .map(({ schemes, is_challenge }) => [schemes, is_challenge].join())
      .sort()
      .join(),
  );
  const lead = ([way]: WayIn[], index: number) =>
    index === 0 ? '' : way?.is_challenge ? '; ' : '; another source says: ';
  return distinct.map((ways, index) => lead(ways, index) + inBrief(ways, ', or ')).join('');
}

const SENT_AS_BEARER = ['oauth2', 'openidconnect', 'apikey'];

/** One source's way in does not count while another source leaves it out. */
function judge(values: WayIn[], wanted: string[]): ReturnType<Test<WayIn>> {
  const isWanted = ({ schemes }: WayIn) => schemes.every((id) => wanted.includes(id));
  // An endpoint challenges for a bearer token however that token is got, so such a challenge contradicts none of these.
  const allows = (way: WayIn) =>
    isWanted(way) ||
    (way.is_challenge && way.schemes[0] === 'bearer' && wanted.some((id) => SENT_AS_BEARER.includes(id)));
  const [by, against] = [values.find(isWanted), statementsIn(values).find((ways) => !ways.some(allows))];
  if (values.every(({ is_elsewhere }) => is_elsewhere))
    return { result: 'unknown', why: "That says nothing of the agent's own endpoint." };
  if (!against) return by ? { result: 'met', by } : { result: 'unknown', why: 'That does not say how a token is got.' };
  return by ? { result: 'unknown', by: against[0], isDisputed: true } : { result: 'not_met', by: against[0] };
}

export const auth: Question<WayIn> = {
  name: 'auth',
  question: 'What credentials?',
  label: 'Auth',
  silence: {
    path: 'access.schemes',
    words: 'what credentials a caller needs',
    question: 'What credentials does a caller present?',
  },
  changes: /^access\.((other_)?schemes|schemes_elsewhere)(\.|$)/,
  cues,
  read,
  summary,
  requirement: {
    example: '=oauth2|bearer',
    label: 'Lets us in with',
    choices: Object.fromEntries(Object.entries(SCHEMES).map(([id, [name]]) => [id, name])),
    parse(text) {
      const wanted = text.startsWith('=') ? text.slice(1).split('|').map(schemeId) : [''];
      return wanted.every((id) => Object.hasOwn(SCHEMES, id)) ? (values) => judge(values, wanted) : undefined;
    },
  },
  advice: { page: DOCUMENTATION_PAGE },
};
