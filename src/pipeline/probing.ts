// Sends each probe as soon as a source calls for it, and turns what came back into evidence.
import { publicAddress } from '../addresses/query.ts';
import { type Evidence, isObservation, OBSERVATION, type Probe, type Source } from '../document/evidence.ts';
import type { Note, Unread } from '../document/schema/agentdoc.ts';
import { findEcho } from '../net/echo.ts';
import { UNGUARDED } from '../probes/gate.ts';
import { PROBERS } from '../probes/index.ts';
import type { ProbeContext, ProbeFindings, Prober } from '../probes/probe.ts';
import { distinctBy } from '../runtime/distinct.ts';
import { price } from '../topics/price.ts';
import { sourceOf, unreadOf } from './context.ts';
import { type Branch, type FollowContext, followLinksOfProbe } from './follow.ts';

/** A probe that was sent before gathering began, because its answer is what stands in for the card. */
export type Asked = [Prober, ProbeFindings];

export interface Probed extends Pick<Evidence, 'probes' | 'sources' | 'unread' | 'notes'> {
  /** What the answers pointed at. */
  branches: Branch[];
}

function notSentNotes(all: ProbeFindings[], { probing }: ProbeContext): Note[] {
  const unsent = all.flatMap(({ notSent }) => notSent ?? []);
  const isAnySent = all.some(({ probe }) => probe);
  const telling = unsent.filter(({ isMoot }) => !isMoot);
  const told = distinctBy(isAnySent || telling.length > 0 ? telling : unsent, ({ why }) => why);
  return told.map(({ to, why }) => ({
    code: 'not-probed',
    section: 'asked',
    text: `No probe was sent${isAnySent || told.length > 1 ? ` to ${to}` : ''}: ${why}`,
    turned_off: probing === 'none' ? 'probe' : undefined,
  }));
}

function unguardedNotes(probes: Probe[]): Note[] {
  const requests = probes
    .flatMap(({ observation, exchange }) => (observation.is_unguarded ? exchange : []))
    .join(' and ');
  const text = `${UNGUARDED} That was seen of ${requests} alone, and other requests may need them.`;
  return requests ? [{ code: 'answered_without_credentials', section: 'access', text }] : [];
}

const brokenQuotes = (probes: Probe[]): Unread[] =>
  probes
    .filter(({ hasBrokenQuote }) => hasBrokenQuote)
    .map(({ url }) =>
      unreadOf(OBSERVATION, url, 'It asks for payment, with an x402 quote that cannot be read.', [
        price.silence?.path ?? '',
      ]),
    );

export function startProbing(context: ProbeContext, asked?: Asked) {
  const sent = new Map<Prober, Promise<ProbeFindings>>();
  if (asked) sent.set(asked[0], Promise.resolve({ ...asked[1], answer: undefined }));

  function onSource(source: Source): void {
    for (const prober of PROBERS.filter((one) => !sent.has(one) && one.isCalledFor(source, context))) {
      const sending = prober.send(context, source).then((findings) => {
        if (findings.probe) findings.probe.observation.linked_by = source.id;
        return findings;
      });
      // It is awaited in `finish`. Until then a failure must not count as unhandled.
      sending.catch(() => undefined);
      sent.set(prober, sending);
    }
  }

  /** For when every other source is in. */
  async function finish(following: FollowContext, sources: Source[]): Promise<Probed> {
    const all = await Promise.all(
      PROBERS.map(async (prober) => (await sent.get(prober)) ?? prober.ifNotCalledFor?.(sources, context) ?? {}),
    );
    const probes = all.flatMap(({ probe }) => probe ?? []);
    const probed: Probed = {
      probes,
      sources: [],
      unread: [...all.flatMap(({ unread = [] }) => unread), ...brokenQuotes(probes)],
      notes: [...notSentNotes(all, context), ...all.flatMap(({ notes = [] }) => notes), ...unguardedNotes(probes)],
      branches: [],
    };
    for (const { probe, answer } of all) {
      if (!probe || !answer) continue;
      const source = sourceOf(answer.id, answer.kind, answer, probe.url);
      const echo = await findEcho(following, answer.url, answer);
      if (echo) probed.unread.push(unreadOf(answer.kind, publicAddress(answer.url), echo.why));
      else probed.sources.push({ ...source, entry: { ...source.entry, linked_by: probe.observation.id } });
    }
    // The site may have given the very same file at its usual address.
    const digests = new Set(sources.map(({ entry }) => entry.digest));
    const isNew = ({ found }: Branch) => !found || isObservation(found) || !digests.has(found.entry.digest);
    const branches = await Promise.all(probes.map((probe) => followLinksOfProbe(following, context.main, probe)));
    return { ...probed, branches: branches.flat().filter(isNew) };
  }

  return { onSource, finish };
}
