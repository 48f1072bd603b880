// Does to a card what a lint finding tells its operator to do.
import { keysOf, parentOf, valueAt } from '../../src/json/pointer.ts';
import { cardFor } from './agents.js';

export const olderCard = (host, members) =>
  cardFor(host, { supportedInterfaces: undefined, url: `https://${host}/a2a`, protocolVersion: '0.3.0', ...members });

const holderOf = (card, pointer) => valueAt(card, parentOf(pointer));

export const setAt = (card, pointer, value) => void (holderOf(card, pointer)[keysOf(pointer).at(-1)] = value);

/** A snippet's members go beside the member that the finding points at. At `/-`, it is one more item of the list. */
export function applySnippet(card, { pointer, snippet }) {
  if (!pointer.endsWith('/-')) return void Object.assign(holderOf(card, pointer), JSON.parse(snippet));
  setAt(card, parentOf(pointer), [...(holderOf(card, pointer) ?? []), JSON.parse(snippet)]);
}
