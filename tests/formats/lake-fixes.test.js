// Each fix that lint offers a Lake card is applied as its words say, and the card is linted again.
import { expect, test } from 'vitest';
import { lintOf } from '../../src/app/checking/lint.ts';
import { signCard } from '../../src/formats/a2a/signature/sign.ts';
import { newHost } from '../support/agents.js';
import { applySnippet, copy, remove, setAt, useLint } from '../support/fixes.js';
import { lakeCard } from '../support/lake.js';

const { web, open, signer, lint, sign, expectCleared } = useLint();

const resigned =
  (remedy = applySnippet) =>
  (card, ...rest) =>
    signCard(copy(remedy(card, ...rest) ?? card), signer, {});
const changed = (change) => (host) => resigned(change)(lakeCard(host, signer));
const EXTENSION = '/capabilities/extensions/0';
const moved = ({ extensions, ...card }) => ({ ...card, capabilities: { extensions } });
const LAKE = [
  ['lake-key', (host) => lakeCard(host, signer, { publicJwk: { ...signer.jwk, d: 'x' } }), resigned(remove)],
  ...['role', 'webId', 'lakeVersion', 'ownerDomain', 'tags'].map((name) => [
    'lake-card',
    (host) => lakeCard(host, signer, { [name]: undefined }),
    resigned(),
  ]),
  ['lake-card', changed((card) => setAt(card, `${EXTENSION}/required`, false)), resigned()],
  [
    'lake-card',
    changed((card) => ({ ...card, capabilities: {}, extensions: card.capabilities.extensions })),
    resigned(moved),
  ],
  [
    'lake-card',
    (host) => ({ ...lakeCard(host, signer), signatures: undefined }),
    (card, ...rest) => sign(copy(card), ...rest),
  ],
  // The SDK's signer, which Lake uses, leaves an empty list out of what it signs.
  [
    'outside-signature',
    (host) => {
      const card = lakeCard(host, signer, { tags: [] });
      return { ...card, signatures: card.signatures.slice(0, 1) };
    },
    sign,
  ],
];
test.each(LAKE)('%s %#', async (rule, make, remedy) => {
  const host = newHost();
  web.txt.set(`_lake.${host}`, [`lake-key=${signer.jwk.kid}`]);
  await expectCleared(rule, make(host), host, remedy);
});

test('lake-domain-proof, where there is none and where it names another key', async () => {
  const [host, other] = [newHost(), newHost()];
  await expectCleared('lake-domain-proof', lakeCard(host, signer), host, (_card, { fix, snippet }) =>
    web.serve(/https:\S+json/.exec(fix)[0], snippet),
  );
  web.txt.set(`_lake.${other}`, ['lake-key=another']);
  await expectCleared(
    'lake-domain-proof',
    lakeCard(other, signer),
    other,
    () => void web.txt.set(`_lake.${other}`, [`lake-key=${signer.jwk.kid}`]),
  );
});

test('lake-location', async () => {
  const host = newHost();
  const card = lakeCard(host, signer, { host: `${host}/t/ann` });
  const { fix } = (await lint(card, host)).find(({ rule }) => rule === 'lake-location');
  const [place] = /https:\S+json/.exec(fix);
  web.serve(place, card);
  expect(lintOf(await open(place)).map(({ rule }) => rule)).not.toContain('lake-location');
});

test('nothing that is in place is told to move', async () => {
  const host = newHost();
  const findings = await lint(changed((card) => setAt(card, `${EXTENSION}/required`, false))(host), host);
  expect(JSON.stringify(findings)).not.toMatch(/move|belongs/i);
});
