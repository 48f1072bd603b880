import { randomInt } from 'node:crypto';
import { cardFor } from '../tests/support/agents.js';

const syllable = () => 'bdfgklmnprstvz'[randomInt(14)] + 'aeiou'[randomInt(5)];
const VOCABULARY = Array.from({ length: 5000 }, () => syllable() + syllable() + syllable());

/** A few words are very common and most are rare, as in real text. */
export const wordOfRank = (rank) => VOCABULARY[rank];
export const word = () => wordOfRank(Math.floor(VOCABULARY.length ** Math.random()) - 1);
export const words = (count) => Array.from({ length: count }, word).join(' ');

const skill = (index) => ({
  id: `${word()}-${index}`,
  name: words(2),
  description: `${words(50)}.`,
  tags: [word(), word(), word()],
  examples: [`${words(8)}?`, `${words(8)}?`],
  latencySeconds: randomInt(60),
});

export function cardOfSize(host, kilobytes) {
  const card = cardFor(host, {
    name: words(2),
    description: `${words(30)}.`,
    pricing: { model: 'per-request', details: words(8) },
    skills: [],
  });
  for (
    let size = JSON.stringify(card).length;
    size < kilobytes * 1000 - 200;
    size += JSON.stringify(card.skills.at(-1)).length
  ) {
    card.skills.push(skill(card.skills.length));
  }
  return card;
}

/** As a browser sends the paste box. */
export const asForm = (content) => ({
  body: `--edge\r\ncontent-disposition: form-data; name="content"\r\n\r\n${content}\r\n--edge--\r\n`,
  headers: { 'content-type': 'multipart/form-data; boundary=edge', 'accept-encoding': 'br' },
});
