// Inputs in which two lists could multiply. Each is made from a size and a seed, and is the same every time.
// Each comes with the largest size that the limits allow, or near it.
import { dump } from 'js-yaml';
import { termsFor } from '../tests/support/agents.js';

/** Two seeds give the same names with other words and figures, so that there is something to compare. */
export function makerFor(size, seed) {
  let state = seed;
  const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
  const syllable = () => 'bdfgklmnprstvz'[below(14)] + 'aeiou'[below(5)];
  const word = () => syllable() + syllable() + syllable();
  const list = (make, length = size) => Array.from({ length }, (_, index) => make(index));
  const table = (prefix, make) => Object.fromEntries(list((index) => [`${prefix}${index}`, make(index)]));
  const sentence = (index) =>
    [
      `We keep your ${word()} data for ${below(900) + 1} days.`,
      `Each ${word()} request costs $${below(900) + 1}.`,
      `Your ${word()} data is processed in Germany.`,
      `We do not train our models on your ${word()} content.`,
    ][index % 4];
  return { below, word, list, table, sentence, ids: list((index) => `s${index}`) };
}

const page = (body) => `<!doctype html><html lang="en"><main>${body}</main></html>`;
const underTerms = (ids, clauses) => ({
  card: { skills: ids.map((id) => ({ id })) },
  descriptor: { offerings: ids.map((id) => ({ id })) },
  terms: [termsFor({ scope: { offerings: ids, grade: 'enforced' }, ...clauses })],
});
const ratesFor = (ids, below, rest) => ({
  arrangement: 'fixed_fee',
  currency: 'EUR',
  rates: ids.map((offering) => ({ offering, per_task: below(9000) + 1 })),
  grade: 'enforced',
  ...rest,
});
const openApiOf = ({ table, sentence, below }) => ({
  openapi: '3.1.0',
  components: { securitySchemes: table('k', () => ({ type: 'http', scheme: 'bearer' })) },
  paths: table('/p', (index) => ({
    get: { description: sentence(index), security: [{ [`k${index}`]: [] }], 'x-price-usd': below(900) + 1 },
  })),
});

/** Each gives an agent's card, and any of its Descriptor, its terms and the files of its site. */
export const AGENTS = {
  'skills and input modes': [4900, ({ ids, list, word }) => ({ card: { skills: ids, defaultInputModes: list(word) } })],
  'skills and prices': [
    1900,
    ({ list, below }) => ({
      card: { skills: list((n) => ({ id: `s${n}`, pricing: { amount: below(900) + 1, currency: 'USD' } })) },
    }),
  ],
  'skills and a price list': [
    3000,
    ({ ids, table, below }) => ({
      card: { skills: ids.map((id) => ({ id })), pricing: { currency: 'USD', ...table('s', () => below(900) + 1) } },
    }),
  ],
  'skills that share one id': [
    3000,
    ({ list, word }) => ({ card: { skills: list(() => ({ id: 's', name: word() })) } }),
  ],
  'skills and sentences': [
    3000,
    ({ list, sentence }) => ({ card: { skills: list((n) => ({ id: `s${n}`, description: sentence(n) })) } }),
  ],
  'schemes and requirements': [
    1600,
    ({ table, list, word }) => ({
      card: {
        securitySchemes: table('k', () => ({ type: 'http', scheme: word() })),
        security: list((n) => ({ [`k${n}`]: [word()] })),
      },
    }),
  ],
  'endpoints and extensions': [
    1600,
    ({ list, word }) => ({
      card: {
        supportedInterfaces: list((n) => ({ url: `/${word()}/${n}`, protocolBinding: 'JSONRPC' })),
        capabilities: { extensions: list(() => ({ uri: `urn:${word()}`, required: true })) },
      },
    }),
  ],
  'limits, periods and places': [
    3000,
    ({ table, list, below }) => ({
      card: {
        rateLimits: table('tier', () => `${below(900) + 1} requests per minute`),
        dataRetention: table('kind', () => `${below(900) + 1} days`),
        regions: list((n) => ['DE', 'FR', 'US', 'eu-west-1'][n % 4]),
      },
    }),
  ],
  'unsigned members and secrets': [
    3000,
    ({ table, word }) => ({ card: table('x', () => ({ token: `${word()}1${word()}`, note: word() })) }),
  ],
  'numbers and depth': [
    9900,
    ({ list, word }) => ({ card: list(word, 27).reduce((inner, name) => ({ [name]: inner }), list(Number)) }),
  ],
  'members of one price': [9000, ({ table, below }) => ({ card: { pricing: table('price_', () => below(900)) } })],
  'markup in one text': [
    55_000,
    ({ list, word }) => ({ card: { description: word() + list(() => '<\u202e🌊&').join('') } }),
  ],
  'skills and long texts': [
    900,
    ({ list, word }) => ({ card: { skills: list((n) => ({ id: `s${n}`, description: list(word, 70).join(' ') })) } }),
  ],
  'skills and other offerings': [
    2400,
    ({ ids, list, word }) => ({
      card: { skills: ids.map((id) => ({ id })) },
      descriptor: { offerings: list((n) => ({ id: `o${n}`, name: word(), scope: 'open-ended' })) },
    }),
  ],
  'offerings and rates': [1500, ({ ids, below }) => underTerms(ids, { price: ratesFor(ids, below) })],
  'offerings and price details': [
    1500,
    ({ ids, below, table, word }) => underTerms(ids, { price: ratesFor(ids, below, table('extra', word)) }),
  ],
  'offerings and inputs': [2400, ({ ids, list, word }) => underTerms(ids, { inputs: list(() => ({ name: word() })) })],
  'offerings and proposals': [
    1500,
    ({ ids, list, below }) => ({
      ...underTerms(ids),
      terms: list(() => underTerms(ids, { price: ratesFor(ids, below) }).terms[0], ids.length / 50),
    }),
  ],
  'rates for no offering': [3000, ({ ids, below }) => ({ terms: [termsFor({ price: ratesFor(ids, below) })] })],
  'processors and places': [
    1900,
    ({ list, word }) => {
      const processors = list(() => ({ service: word(), processed_in: ['de'] }));
      return { terms: [termsFor({ confidentiality: { processed_in: list((n) => (n ? word() : 'de')), processors } })] };
    },
  ],
  'refusals and interfaces': [
    4500,
    ({ list, word }) => ({ descriptor: { will_not: list(word), interfaces: list((n) => `interface-n${n}`) } }),
  ],
  'operations and schemes': [8000, (maker) => ({ files: { '/openapi.json': openApiOf(maker) } })],
  'operations and schemes, in YAML': [8000, (maker) => ({ files: { '/openapi.yaml': dump(openApiOf(maker)) } })],
  'tools and resources': [
    1600,
    ({ list, sentence, below }) => ({
      files: {
        '/.well-known/mcp.json': {
          serverInfo: { name: 'Tides' },
          transport: { type: 'streamable-http' },
          tools: list((n) => ({ name: `t${n}`, description: sentence(n), price: `$${below(900) + 1}` })),
        },
        '/.well-known/x402': { x402Version: 1, resources: list((n) => ({ url: `/r${n}`, price: `$${below(900)}` })) },
      },
    }),
  ],
  'headings, passages and links': [
    16_000,
    ({ list, word, sentence }) => ({
      files: {
        '/privacy': page(list((n) => `<h2>${word()}</h2><p>${sentence(n)} <a href="/terms/${n}">Terms</a>`).join('')),
      },
    }),
  ],
  'rows and columns': [
    16_000,
    ({ list, word, sentence }) => ({
      files: {
        '/pricing': page(
          `<table><tr>${list(() => `<th>${word()}`).join('')}${list((n) => `<tr><td>${sentence(n)}`).join('')}`,
        ),
        '/llms.txt': list((n) => `## ${word()}\n\n- [Pricing](/pricing/${n}): ${sentence(n)}\n`).join('\n'),
      },
    }),
  ],
};

const sourcesFor = (ids) =>
  ids.map((id) => ({ id, kind: 'agent-card', url: `https://${id}.test/`, signature: 'verified' }));

/** Each gives the members of somebody else's AgentDoc. */
export const DOCUMENTS = {
  'sources and citations': [
    8000,
    ({ ids, table, word }) => ({
      sources: sourcesFor(ids),
      sections: { other: { from: ids, ...table('m', word) } },
      citations: ids.map((source, n) => ({ at: `/sections/other/m${n}`, source, pointer: `/${n}`, signed: true })),
    }),
  ],
  'citations of one list': [
    9000,
    ({ ids, list, word }) => ({
      sources: sourcesFor(ids.slice(0, 100)),
      sections: { sells: { from: ['s0'], offerings: ids.map((id) => ({ id, name: word(), price: word() })) } },
      citations: list((n) => ({
        at: '/sections/sells/offerings',
        source: `s${n % 100}`,
        pointer: `/${n}`,
        signed: true,
      })),
    }),
  ],
  'offerings and silences': [
    8000,
    ({ ids, word }) => ({
      sections: { sells: { from: [], offerings: ids.map((id) => ({ id, does: word() })) } },
      not_stated: ids.map((id) => `sells.offerings.${id}.price`),
      unread: ids.map((id) => ({ kind: 'terms', why: word(), affects: [`sells.offerings.${id}.price`] })),
    }),
  ],
  'sources and passages': [
    8000,
    ({ ids, sentence }) => ({
      sources: sourcesFor(ids),
      passages: ids.map((source, n) => ({ topic: 'retention', source, text: sentence(n) })),
    }),
  ],
  'sources and leftovers': [
    8000,
    ({ ids, word }) => ({
      sources: sourcesFor(ids),
      also_stated: ids.map((source, n) => ({ source, pointer: `/x/${n}`, value: word(), signed: false })),
    }),
  ],
  'sections and notes': [
    12_000,
    ({ ids, table, word }) => ({
      sections: table('s', () => ({ from: ['card'], says: word() })),
      notes: ids.map((section) => ({ code: word(), section, text: word() })),
    }),
  ],
  'interfaces and observations': [
    7000,
    ({ ids, word }) => ({
      sources: ids.map((id) => ({ id, kind: 'observation', what: word() })),
      sections: {
        asked: {
          from: ids,
          interfaces: ids.map((id) => ({ name: id, exchanges: [{ id, state: 'confirmed', observation: id }] })),
        },
      },
    }),
  ],
  'texts in one list': [
    99_000,
    ({ list, word }) => ({ sections: { other: { items: list(() => `${word()}, ${word()}`) } } }),
  ],
  'offerings and their prices': [
    14_000,
    ({ ids, below }) => ({
      sections: {
        sells: {
          from: [],
          offerings: ids.map((id) => ({ id, price: { own_words: [{ name: 'price', value: `$${below(900)}` }] } })),
        },
      },
    }),
  ],
  'offerings and long texts': [
    20_000,
    ({ list, word }) => ({
      sections: { sells: { from: [], offerings: list(() => ({ name: word(), does: list(word, 22).join(' ') })) } },
    }),
  ],
};
