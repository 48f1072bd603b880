// From a card or a Descriptor to all the evidence. Whatever can be fetched at once is.
import { withoutQuery } from '../addresses/typed-address.ts';
import { Cursor } from '../document/claim.ts';
import { type Evidence, isUsed, KINDS, type Source } from '../document/evidence.ts';
import { bindingWarnings, shareKey } from '../formats/a2a/binding-warnings.ts';
import { endpointsOf } from '../formats/a2a/endpoints.ts';
import { descriptorSource, findDescriptor, followReferences } from '../formats/descriptor/index.ts';
import { a2aInterface, declaredInterfaces, resolveInterfaces } from '../formats/interface-definition/index.ts';
import { findDomainProofs } from '../formats/lake/domain-proofs.ts';
import { lakeIdentity } from '../formats/lake/identity.ts';
import { cursorOver } from '../formats/recognise.ts';
import { bureausOf } from '../formats/reputation/index.ts';
import { termsLinks } from '../formats/terms/claims.ts';
import { followCardTerms, followTerms, withoutRepeatedTerms } from '../formats/terms/index.ts';
import type { Parsed } from '../json/parse.ts';
import { valueAt } from '../json/pointer.ts';
import { asText } from '../json/values.ts';
import type { Target } from '../probes/a2a-wire.ts';
import {
  canBeProbed,
  chooseTarget,
  notProbed,
  type ProbeCooldown,
  probeFree,
  probeTask,
  type Probing,
  WORKER,
} from '../probes/index.ts';
import { Problem } from '../runtime/problem.ts';
import { combine, combineAll, type Findings, type GatherContext, numbered, sourceOf } from './context.ts';
import { A2A_VERSION, type Discovery } from './discover.ts';
import { checkCardSignature } from './keys.ts';
import { readRecords } from './supplied.ts';

export interface Plan {
  probing: Probing;
  probeCooldown: ProbeCooldown;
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
  context: GatherContext,
  descriptor: Source,
  target: Target | string,
  cardTerms: (string | undefined)[],
  plan: Plan,
): Promise<Findings> {
  const declared = declaredInterfaces(descriptor);
  const askFree = () =>
    typeof target === 'string' ? {} : probeFree(context, target, plan.probing, plan.probeCooldown);
  const free = declared.some(({ value }) => value === WORKER) ? askFree() : undefined;
  const resolving = resolveInterfaces(context, descriptor, declared);
  // An interface given by address is known to be the worker's only once its definition is read.
  const freeOnceResolved = async () =>
    (await resolving).sources.some(({ value }) => valueAt(value, '/interface') === WORKER) ? askFree() : {};

  const priceRef = Cursor.over(descriptor).get('price_ref');
  const url = (priceRef.text() ?? priceRef.get('url').text())?.value;
  const isNew = priceRef.exists && !(url && cardTerms.includes(url));
  const terms = isNew
    ? followTerms(
        context,
        numbered('terms', cardTerms.length),
        { url, offerings: [] },
        'descriptor',
        Promise.resolve(descriptor),
      )
    : {};
  return combineAll([terms, ...followReferences(context, descriptor), resolving, free ?? freeOnceResolved()]);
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
  context: GatherContext,
  card: Source,
  parsed: Parsed,
  plan: Plan,
  discovery?: Discovery,
): Promise<Evidence> {
  const root = Cursor.over(card);
  const endpoints = endpointsOf(root);
  const endpoint = endpoints.find(canBeProbed) ?? endpoints[0];
  const target = chooseTarget(context, root, endpoint, plan.probing);
  const links = termsLinks(root);
  const lake = lakeIdentity(root);

  // In the order that they should get the request budget, should it run out.
  const signature = checkCardSignature(context, parsed, card.root ?? '');
  const task = typeof target === 'string' ? notProbed(`No probe was sent: ${target}`) : probeTask(context, target);
  const proofs = lake
    ? findDomainProofs(
        context,
        lake,
        signature.then(({ verdict }) => verdict),
      )
    : {};
  const described = findDescriptor(context, root, discovery);
  const descriptor = described.then(({ sources }) => sources?.find(isUsed));
  const terms = followCardTerms(context, links, descriptor);
  const termsUrls = links.map(({ url }) => url);
  const beyond = descriptor.then((found) => (found ? beyondDescriptor(context, found, target, termsUrls, plan) : {}));
  const records = descriptor.then((found) => readRecords(context, plan.records ?? [], namesOf(found, root)));
  const a2a = endpoint ? a2aInterface(context, card, endpoint, plan.publicUrl) : {};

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
    notes: [...gathered.notes, ...bindingWarnings(gathered, endpoints, context.home)],
  };
}

async function gatherDescriptor(
  context: GatherContext,
  { hit, notes, unread }: Discovery,
  plan: Plan,
): Promise<Evidence> {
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
    beyondDescriptor(context, descriptor, why, [], plan),
    readRecords(context, plan.records ?? [], namesOf(descriptor, cursorOver({}))),
  ]);
  const gathered = combine([{ sources: [descriptor], notes, unread }, notProbed(`No probe was sent: ${why}`), found]);
  return {
    ...gathered,
    subjectId: withoutQuery(hit.url),
    notes: [...gathered.notes, ...bindingWarnings(gathered, [], hit.url)],
  };
}

export function gatherDiscovered(context: GatherContext, discovery: Discovery, plan: Plan): Promise<Evidence> {
  const { hit } = discovery;
  const atHome = { ...context, home: hit.url };
  if (hit.is.kind !== 'card') return gatherDescriptor(atHome, discovery, plan);
  const requested_url = hit.asked.href === hit.url.href ? undefined : withoutQuery(hit.asked);
  const card = { ...sourceOf('card', KINDS.card, hit, { requested_url, a2a_version: A2A_VERSION }), root: hit.is.root };
  return gatherCard(atHome, card, hit.parsed, plan, discovery);
}

export function gatherPasted(
  context: GatherContext,
  { bytes, parsed, root }: PastedCard,
  plan: Plan,
): Promise<Evidence> {
  const card = { ...sourceOf('card', KINDS.card, { bytes, parsed, at: context.now() }), root };
  return gatherCard(context, card, parsed, plan);
}
