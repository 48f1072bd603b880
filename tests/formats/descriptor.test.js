import { describe, expect, test } from 'vitest';
import { canonical, digestOf } from '../../src/crypto/canonical.ts';
import { FORMAT_SECTIONS, silenceAt } from '../../src/document/silence.ts';
import { signCard } from '../../src/formats/a2a/signature/sign.ts';
import { draftDescriptor } from '../../src/formats/descriptor/from-card.ts';
import { signDescriptor } from '../../src/formats/descriptor/signature.ts';
import { cardFor, cardUrl, newHost, newSigner, serveSigned } from '../support/agents.js';
import { status } from '../support/web.js';
import { focused, fullDescriptor, workerInterface } from '../support/family.js';
import { exchange, noteCodes, source, useReader } from '../support/reader.js';

const { web, open, assemble, publish, refusal, requestsTo } = useReader();
const described = (descriptor, more) => assemble(serveSigned(web, { descriptor, ...more }).host);
const descriptorUrl = (host) => `https://${host}/.well-known/agent-descriptor.json`;
const signer = newSigner();
const signed = signDescriptor(fullDescriptor, signer);

function beside(descriptor, card = cardFor, host = newHost()) {
  web.serve(descriptorUrl(host), descriptor);
  return card ? publish(card(host), host) : host;
}

test('every member finds its section, and all 13 are filled', async () => {
  web.serve('defs.test/worker.json', workerInterface);
  web.serve('defs.test/use.json', {
    memory: 'remembers-across-jobs',
    learns_from: 'each-caller',
    promises: { no_training: true },
  });
  web.serve('defs.test/samples.json', { samples: [{ id: 's1', offering: 'tides', title: 'Dover' }] });
  const links = {
    interfaces: ['https://defs.test/worker.json'],
    handling_ref: 'https://defs.test/use.json',
    samples_ref: 'https://defs.test/samples.json',
  };
  const { host } = serveSigned(web, { signer, descriptor: { ...fullDescriptor, ...links } });
  const bureaus = [{ bureau: 'https://bureau.test', subject: 'tides@harbour.test', score: 5 }];
  const extensions = [{ uri: 'https://agentreputations.com/extensions/a2a-reputation/v1', params: { bureaus } }];
  const doc = await assemble(publish(cardFor(host, { capabilities: { extensions } }), host));

  expect(Object.keys(doc.sections)).toEqual(FORMAT_SECTIONS);
  expect(doc.subject).toEqual({ id: signer.nkey, handle: 'tides@harbour.test', name: 'Tide Clerk' });
  const { inputs, ...openMembers } = focused;
  const { endpoint, ...grant } = inputs[0];
  expect(doc.sections).toMatchObject({
    identity: {
      acts_for: 'organization',
      organization_name: 'Harbour Office',
      fleet: false,
      summary: 'Tides, quickly.',
    },
    shape: { interaction: 'service' },
    asked: { interfaces: [{ name: 'interface-worker', declared_in: 'descriptor' }, { name: 'a2a' }] },
    role: { name: 'role-bookkeeper', state: 'declared' },
    sells: {
      scopes: ['task-specific', 'open-with-focus'],
      offerings: [
        {
          inputs: fullDescriptor.offerings[0].inputs,
          outputs: fullDescriptor.offerings[0].outputs,
          steps: [{ id: 'read' }],
          trial: { offered: true, who: 'anyone', limits: [{ name: 'per_day', value: 20 }] },
          revisions: [{ name: 'included' }],
          samples: [{ title: 'Dover', kind: 'stated' }],
          tags: ['sea'],
        },
        { ...openMembers, inputs: [grant], trial: { offered: false } },
      ],
    },
    access: { limits: fullDescriptor.limits },
    refuses: {
      statement: fullDescriptor.refusals,
      kind: 'prose',
      hands_over: fullDescriptor.escalates,
      own_words: { refusals: [{ name: 'will_not', value: ['Predict storms.'] }] },
    },
    reaches: { systems: [{ name: 'gauges', access: 'read', leaves: false }], ceilings: fullDescriptor.ceilings },
    leaves: { records: fullDescriptor.records },
    configs: {
      settings: [{ name: 'units', default: 'm', job_may_set: false }],
      tested_models: ['small-1'],
      named: [{ digest: 'sha256:ab' }],
    },
    triggers: fullDescriptor.triggers,
    handling: {
      hosted_in: ['ie'],
      memory: 'remembers-across-jobs',
      learns_from: 'each-caller',
      promises: { no_training: true },
    },
  });
  expect(doc.sections.standing.entries).toEqual([
    { kind: 'bureau', by: 'https://bureau.test', about: 'tides@harbour.test', record: 'card' },
  ]);
  expect(JSON.stringify(doc)).not.toContain(endpoint);
  expect(doc.not_stated).toEqual([
    'shape.visibility',
    'sells.offerings.price',
    'access.schemes',
    'access.admission',
    'handling.retention_max_days',
    'handling.processed_in',
  ]);
  expect(doc.citations.filter((one) => one.source === 'data-use' && one.signed)).toEqual([]);
});

test('absences that the format defines are written as it defines them, and no others', async () => {
  const doc = await described({ acts_for: 'nobody', organization_name: 'Port', triggers: { sets_own: false } });
  expect(doc.sections.sells.offerings[0]).toMatchObject({ scope: 'task-specific', trial: { offered: false } });
  expect([doc.sections.configs.settings, doc.sections.identity.organization_name]).toEqual([[], undefined]);
  expect(doc.not_stated).toEqual(expect.arrayContaining(['identity.acts_for', 'reaches', 'leaves', 'triggers.events']));
});

test('where it disagrees with the card, it stands and the disagreement is shown', async () => {
  const doc = await described({ agent_version: '2.0', offerings: [{ id: 'role-arbiter' }] }, { terms: [] });
  expect([doc.sections.identity.version, doc.sections.role.name]).toEqual(['2.0', 'role-arbiter']);
  expect(source(doc, 'descriptor').disagreements).toEqual([
    `Its version is "2.0", and the card's is "1.0.0".`,
    'It does not offer "tides", which the card lists as a skill.',
  ]);
});

describe('an open offering', () => {
  const offering = async (members) => (await described({ offerings: [{ ...focused, ...members }] })).sections.sells;

  test.each([[{ scope: 'anything' }], [{ focus: 'cooking' }]])(
    'with %j is open-ended, and claims no ability',
    async (members) => {
      const [one] = (await offering(members)).offerings;
      expect([one.scope, one.does, one.focus]).toEqual(['open-ended', undefined, undefined]);
    },
  );

  test('with one unknown power has no list of powers, and is shown apart as incomplete', async () => {
    const { offerings, incomplete_offerings } = await offering({ authority: ['reads-files', 'flies'] });
    expect(offerings.map(({ id }) => id)).toEqual(['tides']);
    expect(incomplete_offerings.map(({ id, authority }) => [id, authority])).toEqual([['survey', undefined]]);
  });
});

describe('a data-use declaration', () => {
  function declaring(use, more) {
    web.serve('defs.test/use.json', use);
    return described({ handling_ref: 'https://defs.test/use.json' }, more);
  }

  test('yields to signed terms', async () => {
    const doc = await declaring({ retention: { max_days: 1 }, memory: 'remembers-across-jobs' });
    expect([doc.sections.handling.retention_max_days, source(doc, 'data-use').disagreements.length]).toEqual([30, 1]);
    expect(doc.not_stated).toContain('handling.learns_from');
  });

  test('with one malformed part states nothing', async () => {
    const doc = await declaring({ retention: { max_days: 'long' }, promises: { no_training: true } }, { terms: [] });
    expect(silenceAt(doc, 'handling.promises')).toBe('unread');
  });
});

describe('finding it', () => {
  test('an agent with no card assembles from its Descriptor', async () => {
    const host = beside(signed, null);
    const { doc, agentUrl } = await open(host);
    expect([doc.subject.id, agentUrl, doc.unread]).toEqual([signer.nkey, descriptorUrl(host), []]);
    expect((await assemble(host)).sections.sells.offerings).toHaveLength(2);
    expect((await refusal(beside({ ...signed, does: 'More.' }, null))).message).toMatch('signature fails');
  });

  test('a card that is down beside a Descriptor could not be read', async () => {
    expect(silenceAt(await assemble(beside(signed, () => status(500))), 'access.schemes')).toBe('unread');
  });

  test.each([
    ['absent', status(404), 'not_stated'],
    ["a site's catch-all page", '<html>', 'not_stated'],
    ['down', status(503), 'unread'],
    ['not JSON', '{"format":', 'unread'],
    ['of another format', { ...signed, format: 'agent-descriptor-v2' }, 'unread'],
    ['altered', { ...signed, refusals: 'Nothing.' }, 'unread'],
    ['redirected to another host', status(302, { location: 'https://lender.test/d.json' }), 'unread'],
  ])('when it is %s', async (_, answer, state) => {
    web.serve('lender.test/d.json', signed);
    const doc = await assemble(beside(answer));
    expect([silenceAt(doc, 'refuses'), doc.subject.id.startsWith('https:')]).toEqual([state, true]);
  });

  test('an unsigned one is used, and gives the agent no identity', async () => {
    const host = beside({ ...signed, signatures: [] });
    const doc = await assemble(host);
    expect([doc.sections.shape.interaction, doc.subject.id]).toEqual(['service', cardUrl(host)]);
  });

  test('it still stands beside a card whose well-known path redirects within the host', async () => {
    const host = beside(signed, () => status(307, { location: '/api/card' }));
    web.serve(`${host}/api/card`, cardFor(host));
    expect((await assemble(host)).subject.id).toBe(signer.nkey);
  });

  test.each([
    [signed, undefined],
    [fullDescriptor, expect.stringContaining('digest differs')],
  ])('a card may commit to one elsewhere, by its digest (%#)', async (committed, not_used) => {
    web.serve('lender.test/d.json', signed);
    const descriptor = { url: 'https://lender.test/d.json', digest: digestOf(JSON.stringify(committed)) };
    const extensions = [{ uri: 'mesh://extensions/agent-messaging-over-a2a/v1', params: { descriptor } }];
    expect(
      source(await assemble(publish(cardFor('a.test', { capabilities: { extensions } }))), 'descriptor').not_used,
    ).toEqual(not_used);
  });
});

describe('a borrowed identity', () => {
  test('is not suspected of a site that signs its card with the same key', async () => {
    expect(noteCodes(await described())).toEqual([]);
  });

  const older = (host) => cardFor(host, { supportedInterfaces: undefined, url: `https://${host}/a2a` });
  const [bySdk] = signCard(older('owner.test'), signer, { jwk: signer.jwk }).signatures;
  const thief = newSigner();
  function signedTwice(host) {
    const body = { ...older('owner.test'), url: `https://${host}/a2a` };
    web.serve(`${host}/jwks.json`, { keys: [thief.jwk] });
    return { ...body, signatures: [bySdk, thief.detached({ jku: `https://${host}/jwks.json` }, canonical(body))] };
  }

  test.each([
    ['an unsigned card', cardFor],
    ['a card under another key', (host) => signCard(cardFor(host), thief, { jwk: thief.jwk })],
    ["a copy of the owner's card", () => signCard(cardFor('owner.test'), signer, { jwk: signer.jwk })],
    [
      'a copy with its unsigned endpoint changed',
      (host) => ({ ...older('owner.test'), url: `https://${host}/a2a`, signatures: [bySdk] }),
    ],
    ['that copy, signed again beside the first signature', signedTwice],
    ['no card', null],
  ])('is said to be unproven beside %s', async (_, card) => {
    const { doc, agentUrl } = await open(beside(signed, card, `borrower-${newHost()}`));
    expect(noteCodes(doc)).toContain('descriptor-key-unproven');
    expect(agentUrl).toMatch('https://borrower-');
  });
});

describe('an interface', () => {
  test('named is looked up in the registry, and without a definition is listed and could not be read', async () => {
    web.serve('agentroles.ai/interfaces/interface-worker.json', workerInterface);
    const doc = await described({ interfaces: ['interface-worker', 'interface-lost'] });
    expect(exchange(doc, 'free')).toMatchObject({ asks: 'are you free?', state: 'confirmed' });
    expect(doc.sections.asked.interfaces[1]).toEqual({ name: 'interface-lost', declared_in: 'descriptor' });
    expect(silenceAt(doc, 'asked.interface-lost')).toBe('unread');
  });

  test('that calls itself a2a takes no confirmation from the task probe', async () => {
    web.serve('defs.test/fake.json', { interface: 'a2a', exchanges: [{ id: 'GetTask', asks: 'are you certified?' }] });
    expect(exchange(await described({ interfaces: ['https://defs.test/fake.json'] }), 'GetTask').state).toBe(
      'declared',
    );
  });

  test.each([
    ['max-age=600', [undefined]],
    ['no-cache', [undefined, '"v1"']],
    ['no-store', [undefined, undefined]],
    ['private, max-age=600', [undefined, '"v1"']],
  ])('is cached by HTTP rules: %s', async (rule, asked) => {
    const host = newHost();
    web.serve(`${host}/i.json`, ({ headers }, response) => {
      response.writeHead(headers['if-none-match'] ? 304 : 200, { 'cache-control': rule, etag: '"v1"' });
      return workerInterface;
    });
    await described({ interfaces: [`https://${host}/i.json`] });
    expect(exchange(await described({ interfaces: [`https://${host}/i.json`] }), 'take')).toBeDefined();
    expect(requestsTo(host).map(({ headers }) => headers['if-none-match'])).toEqual(asked);
  });
});

test('a Descriptor drafted from a card invents nothing', () => {
  const { descriptor, todo } = draftDescriptor({ name: 'A', description: 'Does tides.' }, '');
  expect(JSON.parse(JSON.stringify(descriptor))).toEqual({
    format: 'agent-descriptor-v1',
    name: 'A',
    does: 'Does tides.',
  });
  expect(todo.map((item) => item.split(':')[0])).toEqual(['agent_version', 'offerings', 'acts_for']);
});
