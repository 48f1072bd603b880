// Where a card names its terms.
import type { Claim, Cursor } from '../../document/claim.ts';
import type { Link } from '../../document/evidence.ts';
import { asText } from '../../json/values.ts';
import { getOrMake } from '../../runtime/get-or-make.ts';
import { paramsOf } from '../a2a/extensions.ts';

export const TERMS = 'sow-standing-proposal';
export const TERMS_EXTENSION = 'https://agentsow.com/extensions/a2a-terms/v1';

export const proposalsIn = (card: Cursor): Cursor[] =>
  paramsOf(card, TERMS_EXTENSION).flatMap((params) =>
    params.get('proposals').exists ? params.get('proposals').each() : [params],
  );

/** Each proposal once, however many offerings the card lists it for. */
export function termsLinks(card: Cursor): Link[] {
  const links = new Map<string, Link & { about: Claim<string>[] }>();
  for (const proposal of proposalsIn(card)) {
    const [url, digest] = [
      (proposal.get('url').text() ?? proposal.text())?.value,
      asText(proposal.get('digest').value),
    ];
    const { about } = getOrMake(links, JSON.stringify([url, digest]), () => ({
      name: 'terms',
      url,
      digest,
      about: [],
    }));
    const offering = proposal.get('offering').text();
    if (offering) about.push(offering);
  }
  return [...links.values()];
}
