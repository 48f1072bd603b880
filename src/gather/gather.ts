// From a card or a Descriptor to all the evidence. Whatever can be fetched at once is.
import { endpointsOf } from '../dialects/a2a/endpoints.ts';
import { lakeIdentity } from '../dialects/lake.ts';
import { cursorOver } from '../dialects/recognise.ts';
import { bureausOf } from '../dialects/records.ts';
import { termsLinks } from '../dialects/terms.ts';
import { Cursor } from '../model/claim.ts';
import { type Evidence, isUsed, KINDS, type Source } from '../model/evidence.ts';
import { asText } from '../model/json.ts';
import type { Parsed } from '../model/parse.ts';
import { valueAt } from '../model/pointer.ts';
import { Problem } from '../model/problem.ts';
import { checkCardSignature } from './card-signature.ts';
import { descriptorSource, findDescriptor, followReferences } from './descriptor.ts';
import { A2A_VERSION, type Discovery } from './discover.ts';
import { combine, combineAll, type Errand, type Findings, numbered, sourceOf } from './errand.ts';
import { findDomainProofs } from './domain-proofs.ts';
import { a2aInterface, declaredInterfaces, resolveInterfaces } from './interfaces.ts';
import type { Target } from './probe-wire.ts';
import {
  canBeProbed,
  chooseTarget,
  type FreeLog,
  notProbed,
  probeFree,
  type Probing,
  probeTask,
  WORKER,
} from './probes.ts';
import { readRecords } from './records.ts';
import { followCardTerms, followTerms, withoutRepeatedTerms } from './terms.ts';
import { shareKey, tieNotes } from './ties.ts';
import { withoutQuery } from './typed-address.ts';

export interface Plan {
  probing: Probing;
  freeLog: FreeLog;
  /** The site's own address, for citing its list of A2A's operations. */
  publicUrl?: string;
  records?: Uint8Array[];
}

export interface PastedCard {
  bytes: Uint8Array;
  parsed: Parsed;
  root: string;
}

/** Everything that a Descriptor leads to. */
async function beyondDescriptor(
  errand: Errand,
  descriptor: Source,
  target: Target | string,
  cardTerms: (string | undefined)[],
  plan: Plan,
): Promise<Findings> {
  const declared = declaredInterfaces(descriptor);
  const askFree = () => (typeof target === 'string' ? {} : probeFree(errand, target, plan.probing, plan.freeLog));
  const free = declared.some(({ value }) => value === WORKER) ? askFree() : undefined;
  const resolving = resolveInterfaces(errand, descriptor, declared);
  // An interface given by address is known to be the worker's only once its definition is read.
  const freeOnceResolved = async () =>
    (await resolving).sources.some(({ value }) => valueAt(value, '/interface') === WORKER) ? askFree() : {};

  const priceRef = Cursor.over(descriptor).get('price_ref');
  const url = (priceRef.text() ?? priceRef.get('url').text())?.value;
  const isNew = priceRef.exists && !(url && cardTerms.includes(url));
  const terms = isNew
    ? followTerms(
        errand,
        numbered('terms', cardTerms.length),
        { url, offerings: [] },
        'descriptor',
        Promise.resolve(descriptor),
      )
    : {};
  return combineAll([terms, ...followReferences(errand, descriptor), resolving, free ?? freeOnceResolved()]);
}

function namesOf(descriptor: Source | undefined, card: Cursor) {
  const handles = [
    valueAt(descriptor?.value, '/subject/handle'),
    ...bureausOf(card).map((bureau) => bureau.get('subject').value),
  ];
  return {
    key: descriptor?.verdict.state === 'verified' ? descriptor.verdict.key : undefined,
    handles: handles.flatMap((handle) => asText(handle) ?? []),
  };
}

async function gatherCard(
  errand: Errand,
  card: Source,
  parsed: Parsed,
  plan: Plan,
  discovery?: Discovery,
): Promise<Evidence> {
  const root = Cursor.over(card);
  const endpoints = endpointsOf(root);
  const endpoint = endpoints.find(canBeProbed) ?? endpoints[0];
  const target = chooseTarget(errand, root, endpoint, plan.probing);
  const links = termsLinks(root);
  const lake = lakeIdentity(root);

  // In the order that they should get the request budget, should it run out.
  const signature = checkCardSignature(errand, parsed, card.root ?? '');
  const task = typeof target === 'string' ? notProbed(`No probe was sent: ${target}`) : probeTask(errand, target);
  const proofs = lake
    ? findDomainProofs(
        errand,
        lake,
        signature.then(({ verdict }) => verdict),
      )
    : {};
  const described = findDescriptor(errand, root, discovery);
  const descriptor = described.then(({ sources }) => sources?.find(isUsed));
  const terms = followCardTerms(errand, links, descriptor);
  const termsUrls = links.map(({ url }) => url);
  const beyond = descriptor.then((found) => (found ? beyondDescriptor(errand, found, target, termsUrls, plan) : {}));
  const records = descriptor.then((found) => readRecords(errand, plan.records ?? [], namesOf(found, root)));
  const a2a = endpoint ? a2aInterface(errand, card, endpoint, plan.publicUrl) : {};

  const found = await combineAll([
    described,
    ...terms,
    task,
    beyond,
    a2a,
    signature.then(({ found: keys }) => keys),
    proofs,
    records,
  ]);
  // Claims made above already refer to this source, and are marked signed or not only when the document is written.
  card.verdict = (await signature).verdict;
  const gathered = combine([{ sources: [card], notes: discovery?.notes }, withoutRepeatedTerms(found)]);
  for (const source of gathered.sources.slice(1).filter((other) => shareKey(card, other)))
    source.entry.same_key_as = card.id;
  return {
    ...gathered,
    subjectId: card.entry.url ?? card.entry.digest,
    notes: [...gathered.notes, ...tieNotes(gathered, endpoints, errand.home)],
  };
}

async function gatherDescriptor(errand: Errand, { hit, notes, unread }: Discovery, plan: Plan): Promise<Evidence> {
  const descriptor = descriptorSource(hit);
  if (descriptor.verdict.state === 'failed') {
    const tried = [{ url: withoutQuery(hit.url), answer: descriptor.verdict.why }];
    throw new Problem(
      'no_card',
      `There is no card there, only a Descriptor whose signature fails. ${descriptor.verdict.why} Its operator needs to sign it again.`,
      { tried },
    );
  }
  const why = 'there is no card to give an endpoint.';
  const found = await combineAll([
    beyondDescriptor(errand, descriptor, why, [], plan),
    readRecords(errand, plan.records ?? [], namesOf(descriptor, cursorOver({}))),
  ]);
  const gathered = combine([{ sources: [descriptor], notes, unread }, notProbed(`No probe was sent: ${why}`), found]);
  return {
    ...gathered,
    subjectId: withoutQuery(hit.url),
    notes: [...gathered.notes, ...tieNotes(gathered, [], hit.url)],
  };
}

export function gatherDiscovered(errand: Errand, discovery: Discovery, plan: Plan): Promise<Evidence> {
  const { hit } = discovery;
  const atHome = { ...errand, home: hit.url };
  if (hit.is.kind !== 'card') return gatherDescriptor(atHome, discovery, plan);
  const requested_url = hit.asked.href === hit.url.href ? undefined : withoutQuery(hit.asked);
  const card = { ...sourceOf('card', KINDS.card, hit, { requested_url, a2a_version: A2A_VERSION }), root: hit.is.root };
  return gatherCard(atHome, card, hit.parsed, plan, discovery);
}

export function gatherPasted(errand: Errand, { bytes, parsed, root }: PastedCard, plan: Plan): Promise<Evidence> {
  const card = { ...sourceOf('card', KINDS.card, { bytes, parsed, at: errand.now() }), root };
  return gatherCard(errand, card, parsed, plan);
}
