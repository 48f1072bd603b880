// The use cases in this process, against the stand-in web, with a clock that a test can move.
import { readFileSync, rmSync } from 'node:fs';
import { afterAll, beforeAll, expect } from 'vitest';
import { parseAddress } from '../../src/addresses/typed-address.ts';
import { createApp } from '../../src/app/app.ts';
import { lintOf } from '../../src/app/checking/lint.ts';
import { assembleAddress, assembleCard } from '../../src/app/documents/assemble.ts';
import { readContent } from '../../src/app/documents/read-content.ts';
import { readSettings } from '../../src/app/site/settings.ts';
import { checkOffline } from '../../src/checks/offline.ts';
import { agentDocSchema } from '../../src/document/schema/agentdoc.ts';
import { isWithin, leavesOf } from '../../src/json/pointer.ts';
import { answerOf } from '../../src/topics/answer.ts';
import { QUESTIONS } from '../../src/topics/index.ts';
import { cardFor, cardUrl, newHost } from './agents.js';
import { scratchFolder } from './site.js';
import { startWeb } from './web.js';

export const fixture = (path) => readFileSync(new URL(`../fixtures/${path}`, import.meta.url));
export const parsed = (value) => ({ value, text: JSON.stringify(value) });
export const asBytes = (content) =>
  Buffer.from(typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content));

export const source = (doc, id) => doc.sources.find((one) => one.id === id);
export const noteCodes = (doc) => doc.notes.map(({ code }) => code);
export const isSilent = (doc, path) => doc.not_stated.some((entry) => `${path}.`.startsWith(`${entry}.`));
export const exchange = (doc, id) =>
  doc.sections.asked?.interfaces.flatMap(({ exchanges = [] }) => exchanges).find((one) => one.id === id);
export const endpointAt = (url, protocolBinding = 'JSONRPC', protocolVersion = '1.0') => ({
  supportedInterfaces: [{ url, protocolBinding, protocolVersion }],
});

function droppedFrom(card, doc) {
  const accounted = new Set([
    ...doc.also_stated.flatMap((one) => (one.source === 'card' ? one.pointer : [])),
    ...(source(doc, 'card').withheld ?? []),
  ]);
  const quoted = new Set(leavesOf(doc.sections).map(([, value]) => String(value)));
  const cited = doc.citations.filter((one) => one.source === 'card' && !one.restated).map(({ pointer }) => pointer);
  return leavesOf(card).filter(([pointer, value]) => {
    if (
      value === null ||
      value === '' ||
      accounted.has(pointer) ||
      /^(\/\w+|\/modules\/\d+\/data\/card_data)?\/signatures(\/|$)/.test(pointer)
    )
      return false;
    return !quoted.has(String(value)) || !cited.some((above) => isWithin(pointer, above));
  });
}

/** Each value of a Descriptor or terms is in a section, also stated, withheld, or in a part that could not be read. */
function droppedFromLinked({ id, withheld = [] }, value, doc) {
  const quoted = new Set(leavesOf(doc.sections).map(([, leaf]) => String(leaf)));
  const accounted = [
    '/signatures',
    ...withheld,
    ...doc.also_stated.flatMap((one) => (one.source === id ? one.pointer : [])),
    ...doc.unread.flatMap((one) => (one.source === id ? one.parts : [])),
  ];
  return leavesOf(value).filter(
    ([pointer, leaf]) =>
      leaf !== null && leaf !== '' && !quoted.has(String(leaf)) && !accounted.some((above) => isWithin(pointer, above)),
  );
}

/** What has to hold of every document that we write. Gives the document as a reader of its JSON gets it. */
export async function expectSound({ json, sources }) {
  const { is, parsed: reopened } = readContent(json);
  const doc = reopened.value;
  expect(is.kind).toBe('agentdoc');
  expect(agentDocSchema.parse(doc)).toEqual(doc);
  const { findings } = await checkOffline(doc, new Map(sources.map(({ id, bytes }) => [id, bytes])));
  expect(
    findings.filter(({ message, severity }) => severity === 'fail' || /is in none|None of the sources/.test(message)),
  ).toEqual([]);
  for (const topic of QUESTIONS.filter(({ silence }) => silence.isListed !== false)) {
    const isStated = answerOf(doc, topic).state === 'stated';
    expect(isSilent(doc, topic.silence.path), `${topic.name} is both stated and listed, or neither`).toBe(!isStated);
  }
  const card = sources.find(({ id }) => id === 'card');
  if (card) expect(droppedFrom(readContent(card.bytes).parsed.value, doc)).toEqual([]);
  for (const entry of doc.sources.filter(({ id, not_used }) => /^(descriptor|terms)(-\d+)?$/.test(id) && !not_used)) {
    const { bytes } = sources.find(({ id }) => id === entry.id);
    expect(droppedFromLinked(entry, JSON.parse(new TextDecoder().decode(bytes)), doc)).toEqual([]);
  }
  return doc;
}

export function useReader(env) {
  const web = {};
  const dataDir = scratchFolder();
  let [app, ahead] = [undefined, 0];
  beforeAll(async () => {
    Object.assign(web, await startWeb());
    const settings = readSettings({ ...web.env, AGENTDOC_DATA_DIR: dataDir, AGENTDOC_RATE_LIMIT: '0', ...env?.(web) });
    app = await createApp(settings, () => new Date(Date.now() + ahead));
  });
  afterAll(async () => {
    web.close();
    await app.close();
    rmSync(dataDir, { recursive: true });
  });

  const open = async (address, options) => assembleAddress(app, parseAddress(address), options);
  const assemble = async (address, options) => expectSound(await open(address, options));
  const openPasted = async (card, options) => assembleCard(app, readContent(asBytes(card)), options);
  function publish(card, host = newHost()) {
    web.serve(cardUrl(host), card);
    return host;
  }
  return {
    web,
    open,
    assemble,
    publish,
    openPasted,
    paste: async (card) => expectSound(await openPasted(card)),
    lint: async (card, host) =>
      lintOf(await (host ? open(publish(card, host), { probing: 'none' }) : openPasted(card))),
    /** An ordinary card with these members, served and not probed. */
    read: (members, host = newHost()) => assemble(publish(cardFor(host, members), host), { probing: 'none' }),
    refusal: (address) =>
      open(address).then(
        () => expect.unreachable('It assembled.'),
        (problem) => problem,
      ),
    requestsTo: (host) => web.requests.filter((request) => request.host === host),
    passMinutes: (minutes) => void (ahead += minutes * 60_000),
  };
}
