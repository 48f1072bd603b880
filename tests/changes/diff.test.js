import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openAddress } from '../../src/app/documents/open-address.ts';
import { diffDocuments } from '../../src/changes/index.ts';
import { readLeniently } from '../../src/document/lenient.ts';
import { valueAt } from '../../src/json/pointer.ts';
import {
  a2aEndpoint,
  cardFor,
  cardUrl,
  newHost,
  newSigner,
  servePlain,
  serveSigned,
  termsFor,
} from '../support/agents.js';
import { status } from '../support/web.js';
import { testApp, useWeb } from '../support/helpers.js';

const compared = (original) => ({ original, doc: readLeniently(original) });
const changesBetween = (before, after) => diffDocuments(compared(before), compared(after));

const web = useWeb();
const brief = (changes) => changes.map(({ change, path }) => `${change} ${path}`);
const skill = (id, members) => ({ id, name: id, description: `Does ${id}.`, tags: ['sea'], ...members });

/** Assembles a host before and after an edit. */
async function across(host, edit) {
  const { app, wait } = await testApp(web);
  const assemble = async () => JSON.parse((await openAddress(app, '', { url: host })).json);
  const before = await assemble();
  edit();
  wait(3600);
  const after = await assemble();
  return { before, after, changes: await changesBetween(before, after), reversed: await changesBetween(after, before) };
}

describe('an edit to a card', () => {
  const bearer = { httpAuthSecurityScheme: { scheme: 'Bearer' } };
  const baseFor = (host) =>
    cardFor(host, {
      supportedInterfaces: [
        { url: `https://${host}/a2a`, protocolBinding: 'JSONRPC', protocolVersion: '1.0' },
        { url: `https://${host}/grpc`, protocolBinding: 'GRPC', protocolVersion: '1.0' },
      ],
      skills: [skill('tides', { depth: 3 }), skill('winds', { depth: 5, tags: ['air', 'sea'] })],
      securitySchemes: { token: bearer, spare: bearer },
      securityRequirements: [{ schemes: { token: { list: ['read'] } } }],
      harbour: { berths: 12, flags: ['red', 'blue'] },
      updatedAt: '2026-01-01T00:00:00Z',
    });
  function edited(edit) {
    const host = newHost();
    const card = baseFor(host);
    servePlain(web, card, host);
    web.serve(`https://${host}/v2`, a2aEndpoint());
    return across(host, () => {
      edit(card);
      web.serve(cardUrl(host), card);
    });
  }
  const extension = { uri: 'urn:example:charts', params: { scale: 5, units: 'm' } };

  test.each([
    ['a new name', (card) => (card.name = 'Tide Master'), 'changed identity.name'],
    ['a new version', (card) => (card.version = '2.0.0'), 'changed identity.version'],
    ['a description withdrawn', (card) => delete card.description, 'removed identity.description'],
    ['a skill put first', (card) => card.skills.unshift(skill('fog', { depth: 1 })), 'added sells.offerings.fog'],
    ['the first skill dropped', (card) => card.skills.shift(), 'removed sells.offerings.tides'],
    ["a skill's words", (card) => (card.skills[1].description = 'Gusts.'), 'changed sells.offerings.winds.does'],
    ['one more tag', (card) => card.skills[0].tags.push('moon'), 'changed sells.offerings.tides.tags'],
    ["a skill's own member", (card) => (card.skills[1].depth = 3), 'changed sells.offerings.winds.also_stated.depth'],
    ['an input type', (card) => card.defaultInputModes.push('image/png'), 'changed sells.input_modes'],
    [
      'a moved endpoint',
      ({ supportedInterfaces: [one] }) => (one.url = new URL('/v2', one.url).href),
      'changed access.address',
    ],
    ['a second endpoint dropped', (card) => card.supportedInterfaces.pop(), 'removed access.other_addresses'],
    ['streaming', (card) => (card.capabilities.streaming = true), 'changed access.capabilities.streaming'],
    [
      'a wider scope',
      (card) => card.securityRequirements[0].schemes.token.list.push('write'),
      'changed access.schemes',
    ],
    [
      'a defined scheme required',
      (card) => card.securityRequirements.push({ schemes: { spare: { list: [] } } }),
      'changed access.schemes',
    ],
    ['an extension with params', (card) => (card.capabilities.extensions = [extension]), 'added access.extensions'],
    [
      'a price in its own words',
      (card) => (card.pricing = { amount: 3, currency: 'EUR' }),
      'added sells.own_words.price',
    ],
    ['an unknown object', (card) => (card.crew = { size: 4, cook: { name: 'Bo' } }), 'added also_stated.crew'],
    ['an unknown value', (card) => (card.harbour.berths = 13), 'changed also_stated.harbour.berths'],
  ])('%s is one change, in both directions', async (_name, edit, expected) => {
    const { changes, reversed } = await edited(edit);
    expect(brief(changes)).toEqual([expected]);
    expect(reversed.map(({ before, after }) => [after, before])).toEqual([[changes[0].before, changes[0].after]]);
  });

  test.each([
    ['skills', (card) => card.skills.reverse()],
    ['tags', (card) => card.skills[1].tags.reverse()],
    ['endpoints', (card) => card.supportedInterfaces.reverse()],
    ['an unknown list', (card) => card.harbour.flags.reverse()],
    ['a time', (card) => (card.updatedAt = '2026-02-02T00:00:00Z')],
  ])('a new order or time in %s is no change', async (_name, edit) => {
    expect((await edited(edit)).changes).toEqual([]);
  });

  test('the only skill dropped takes nothing else with it', async () => {
    const { host } = servePlain(web);
    const { changes } = await across(host, () => servePlain(web, { skills: [] }, host));
    expect(brief(changes)).toEqual(['removed sells.offerings.tides']);
  });

  test('skills that share an id do not blur the others', async () => {
    const twins = [skill('tides'), skill('tides', { name: 'Twin' })];
    const { host } = servePlain(web, { skills: [...twins, skill('winds')] });
    const skills = [skill('winds', { name: 'Gales' }), ...twins.toReversed()];
    const { changes } = await across(host, () => servePlain(web, { skills }, host));
    expect(brief(changes)).toEqual(['changed sells.offerings.winds.name']);
  });

  test('an endpoint that stops answering is a change', async () => {
    const { host, url } = servePlain(web);
    const { changes } = await across(host, () => web.serve(`${url}/a2a`, status(502)));
    expect(changes).toMatchObject([{ before: 'confirmed', after: 'failed' }]);
  });
});

describe('an edit to signed documents', () => {
  const priced = (rates, more) => ({
    ...termsFor().price,
    rates: Object.entries(rates).map(([offering, per_task]) => ({ offering, per_task })),
    ...more,
  });
  function resigned(first, second) {
    const { host, signer } = serveSigned(web, first);
    return across(host, () => serveSigned(web, { host, signer, ...first, ...second }));
  }
  const promises = { ...termsFor().confidentiality, promises: { no_training: true, grade: 'recorded' } };

  test.each([
    ['a new price', { terms: [termsFor({ price: priced({ tides: 5000 }) })] }, 'changed sells.offerings.tides.price'],
    [
      'retention withdrawn',
      { terms: [termsFor({ confidentiality: { processed_in: ['eu'] } })] },
      'removed handling.retention_max_days',
    ],
    ['a new promise', { terms: [termsFor({ confidentiality: promises })] }, 'added handling.promises'],
    ['a version in card and Descriptor', { card: { version: '2.0.0' } }, 'changed identity.version'],
    ['a description in both', { card: { description: 'Tells the tide.' } }, 'changed identity.description'],
    ['a new skill', { card: { skills: [skill('fog'), ...cardFor('').skills] } }, 'added sells.offerings.fog'],
    ['a refusal', { descriptor: { refusals: 'No rivers.' } }, 'added refuses.statement'],
    ['one new key for all three', { signer: newSigner() }, 'changed signature.card'],
  ])('%s is one change', async (_name, edit, expected) => {
    expect(brief((await resigned({}, edit)).changes)).toEqual([expected]);
  });

  test('a clause that covers two offerings is one change, and two rates are two', async () => {
    const card = { skills: [skill('tides'), skill('winds')] };
    const terms = (...price) => ({
      card,
      terms: [termsFor({ scope: { offerings: ['tides', 'winds'] }, price: priced(...price) })],
    });
    const shared = await resigned(
      terms({ tides: 1, winds: 2 }),
      terms({ tides: 1, winds: 2 }, { cap: { amount: 90 } }),
    );
    expect(shared.changes).toMatchObject([{ what: expect.stringContaining('1 other offering') }]);
    expect((await resigned(terms({ tides: 1, winds: 1 }), terms({ tides: 2, winds: 2 }))).changes).toHaveLength(2);
  });

  test('what was withdrawn leads, then key, endpoint and price; and each side is cited', async () => {
    const { host } = serveSigned(web);
    web.serve(`https://${host}/v2`, a2aEndpoint());
    const supportedInterfaces = [{ url: `https://${host}/v2`, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }];
    const terms = [termsFor({ price: priced({ tides: 9 }), confidentiality: { processed_in: ['eu'] } })];
    const { before, after, changes } = await across(host, () =>
      serveSigned(web, { host, terms, card: { name: 'Ebb', supportedInterfaces } }),
    );
    expect(changes.map(({ path }) => path)).toEqual([
      'handling.retention_max_days',
      'signature.card',
      'access.address',
      'sells.offerings.tides.price',
      'identity.name',
    ]);
    expect(changes[0]).toMatchObject({
      before: 30,
      before_cited: { source: 'terms', pointer: '/confidentiality/retention/max_days', signed: true },
    });
    expect(changes[0].after_cited).toBeUndefined();
    const { before_cited, after_cited, ...endpoint } = changes[2];
    expect([valueAt(before, before_cited.at), valueAt(after, after_cited.at)]).toEqual([
      endpoint.before,
      endpoint.after,
    ]);
    expect(after_cited).toMatchObject({ source: 'card', pointer: '/supportedInterfaces/0/url', signed: true });
  });

  test('a signature taken off is reported', async () => {
    const { host, files } = serveSigned(web);
    const { changes } = await across(host, () => web.serve(cardUrl(host), { ...files.card, signatures: undefined }));
    expect(changes).toMatchObject([
      { path: 'signature.card', before: { signature: 'verified' }, after: { signature: 'unsigned' } },
    ]);
  });
});

describe('a source that cannot be read', () => {
  function serveFull(options) {
    const host = newHost();
    web.serve(`https://${host}/worker.json`, {
      interface: 'interface-worker',
      version: 'v1',
      exchanges: [{ id: 'free', asks: 'are you free?' }],
    });
    const descriptor = {
      refusals: 'No rivers.',
      does: 'Differs from the card.',
      interfaces: [`https://${host}/worker.json`],
    };
    return serveSigned(web, { host, descriptor, ...options });
  }

  test.each(['/terms/0.json', '/.well-known/agent-descriptor.json', '/jwks.json', '/worker.json'])(
    '%s withdraws nothing, and adds nothing when it is back',
    async (path) => {
      const { host, url } = serveFull();
      const { changes, reversed } = await across(host, () => web.serve(url + path, status(503)));
      expect(changes).toMatchObject([{ unread: 'after', after: { url: url + path } }]);
      expect(reversed.length).toBeGreaterThan(0);
      expect(reversed.filter(({ unread }) => unread !== 'before')).toEqual([]);
    },
  );

  test('one of two proposals does not make the other look edited', async () => {
    const other = termsFor({ version: 2, confidentiality: { retention: { max_days: 7, grade: 'enforced' } } });
    const { host, termsUrls } = serveFull({ terms: [termsFor(), other] });
    const { changes } = await across(host, () => web.serve(termsUrls[0], status(503)));
    expect(changes).toMatchObject([{ unread: 'after' }]);
  });

  test('an outage does not hide a real edit', async () => {
    const terms = [termsFor({ scope: { offerings: ['tides', 'winds'] } })];
    const { host, signer, termsUrls } = serveSigned(web, { terms, card: { skills: [skill('tides'), skill('winds')] } });
    const { changes } = await across(host, () => {
      serveSigned(web, { host, signer, terms, card: { name: 'Ebb', skills: [skill('tides')] } });
      web.serve(termsUrls[0], status(503));
    });
    expect(brief(changes)).toEqual([
      'removed sells.offerings.winds',
      'changed identity.name',
      'changed unread.sow-standing-proposal',
    ]);
  });
});

test("somebody else's documents may hold anything", async () => {
  const anything = fc.jsonValue({ maxDepth: 3 });
  const pointer = fc.constantFrom('', '/', '/skills/0/id', '/a/0/b', '/sections/sells/offerings/0/id', 'x');
  const entries = fc.oneof(
    anything,
    fc.array(
      fc.record({ at: pointer, pointer, source: fc.constant('card'), value: anything, id: anything, kind: anything }),
    ),
  );
  const section = fc.oneof(
    anything,
    fc.dictionary(fc.constantFrom('offerings', 'schemes', 'other_schemes', 'address'), entries),
  );
  const sections = fc.dictionary(fc.constantFrom('sells', 'access', 'asked', 'signature', 'also_stated'), section);
  const doc = fc.record({ sections, sources: entries, citations: entries, also_stated: entries, unread: entries });
  await fc.assert(
    fc.asyncProperty(doc, doc, async (first, second) => {
      expect((await changesBetween(first, first)).filter(({ unread }) => !unread)).toEqual([]);
      for (const { change } of await changesBetween(first, second)) expect(change).toMatch(/^(added|removed|changed)$/);
    }),
    { seed: 6, numRuns: 200 },
  );
});

describe('with two proposals', () => {
  const keeping = (version, days) =>
    termsFor({
      version,
      confidentiality: { processed_in: ['eu'], retention: days && { max_days: days, grade: 'enforced' } },
    });

  test.each([
    ['one of them keeps data longer', [30, 30], [30, 90], 'changed'],
    ['they come to agree', [30, 90], [30, 30], 'changed'],
    ['one of them stops saying', [30, 90], [30, undefined], 'removed'],
  ])('%s: one change, to that proposal alone', async (_, before, after, kind) => {
    const agent = serveSigned(web, { terms: before.map((days, index) => keeping(index, days)) });
    const { changes } = await across(agent.host, () =>
      serveSigned(web, { ...agent, terms: after.map((days, index) => keeping(index, days)) }),
    );
    expect(brief(changes)).toEqual([`${kind} handling.retention_max_days.${agent.termsUrls[1]}`]);
    expect([changes[0].before, changes[0].after]).toEqual([before[1], after[1]]);
  });
});
