// Where an address has no card, it may be an endpoint that says what it is when it is asked.
import { isCardFile, WELL_KNOWN } from '../addresses/typed-address.ts';
import { namesJsonFile } from '../addresses/web-address.ts';
import { cursorOver } from '../document/claim.ts';
import { FORMATS } from '../formats/index.ts';
import { findEcho } from '../net/echo.ts';
import type { Miss } from '../net/retrieve.ts';
import { PROBERS } from '../probes/index.ts';
import { whyForbidden } from '../probes/target.ts';
import type { GatherContext } from './context.ts';
import type { Hit } from './look.ts';
import type { Asked } from './probing.ts';
import { isConclusive, isGreeting, type Searched } from './search.ts';

/** A card that is there and cannot be read is still a card, and what was typed is then its agent. */
function hasNoCard({ hit, isFallback, misses }: Searched): boolean {
  if (hit) return isFallback ? hit.is.kind !== 'card' : isGreeting(hit) && !isConclusive(hit);
  return misses.every(([{ url }, { cause }]) => !isCardFile(url) || ['absent', 'gated', 'not_asked'].includes(cause));
}

/** The address may be an endpoint of an agent that must not be probed, though its card does not name it. */
const isBesideForbidden = ({ passedOver = [] }: Searched) =>
  passedOver.some(({ is, parsed }) => is.kind === 'card' && whyForbidden(cursorOver(parsed.value, is.root)));

export async function askAddress(
  context: GatherContext,
  url: URL,
  searched: Searched,
): Promise<{ hit: Hit; probed: Asked } | Miss | undefined> {
  if (namesJsonFile(url) || url.pathname.includes(WELL_KNOWN) || !hasNoCard(searched) || isBesideForbidden(searched))
    return undefined;
  for (const prober of PROBERS) {
    const findings = (await prober.askAddress?.(context, url)) ?? {};
    const { answer, probe } = findings;
    if (probe?.observation.is_our_limit && !answer) return { cause: 'budget', why: probe.observation.what };
    const format = FORMATS.find(({ source }) => source?.kind === answer?.kind);
    if (!answer || !format) continue;
    const echo = await findEcho(context, url, answer);
    return echo ?? { hit: { ...answer, asked: url, is: { kind: 'other', format } }, probed: [prober, findings] };
  }
  return undefined;
}
