// Does to a card what a lint finding tells its operator to do.
import { expect } from 'vitest';
import { lintOf } from '../../src/app/checking/lint.ts';
import { signCard } from '../../src/formats/a2a/signature/sign.ts';
import { keysOf, parentOf, valueAt } from '../../src/json/pointer.ts';
import { cardFor, newSigner } from './agents.js';
import { useReader } from './reader.js';

export const olderCard = (host, members) =>
  cardFor(host, { supportedInterfaces: undefined, url: `https://${host}/a2a`, protocolVersion: '0.3.0', ...members });

const holderOf = (card, pointer) => valueAt(card, parentOf(pointer));

export const setAt = (card, pointer, value) => void (holderOf(card, pointer)[keysOf(pointer).at(-1)] = value);

/** A snippet's members go beside the member that the finding points at. At `/-`, it is one more item of the list. */
export function applySnippet(card, { pointer, snippet }) {
  if (!pointer.endsWith('/-')) return void Object.assign(holderOf(card, pointer), JSON.parse(snippet));
  setAt(card, parentOf(pointer), [...(holderOf(card, pointer) ?? []), JSON.parse(snippet)]);
}

export const faults = (findings) => findings.filter(({ severity }) => severity !== 'info');
export const copy = (value) => JSON.parse(JSON.stringify(value));

// A remedy changes the card in place, or returns the card to serve instead.
export const set =
  (value) =>
  (card, { pointer }, host) =>
    setAt(card, pointer, typeof value === 'function' ? value(host) : value);
export const remove = set(undefined);

export function useLint() {
  const { web, open, publish } = useReader();
  const signer = newSigner();
  const lint = async (card, host) => lintOf(await open(publish(card, host), { probing: 'none', fresh: true }));

  /** Signs as the command in the fix does. */
  function sign(card, { fix }, host) {
    expect(fix).toContain('agentdoc sign');
    web.serve(`https://${host}/.well-known/jwks.json`, { keys: [signer.jwk] });
    const [, jku] = /--jku (\S+)/.exec(fix) ?? [];
    return signCard(card, signer, jku ? { jku } : {});
  }

  /** Following the fix ends that finding, and brings no error or warning with it. */
  async function expectCleared(rule, card, host, remedy = applySnippet) {
    const finding = (await lint(card, host)).find((one) => one.rule === rule);
    expect(finding, 'the finding').toBeDefined();
    const after = await lint(remedy(card, finding, host) ?? card, host);
    expect([faults(after), after.filter((one) => one.rule === rule)]).toEqual([[], []]);
  }

  return { web, open, signer, lint, sign, expectCleared };
}
