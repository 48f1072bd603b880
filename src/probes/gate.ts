// What stood between a probe and the agent, beside what its card says: a demand for payment or credentials, or nothing.
import { Cursor } from '../document/claim.ts';
import type { Observation, Probe, Source } from '../document/evidence.ts';
import { credentialsIn } from '../formats/a2a/schemes.ts';
import { readChallenges } from '../formats/http-challenge/index.ts';
import { readQuotes } from '../formats/x402/quote.ts';
import { NetFailure } from '../net/failure.ts';
import { isWebPage } from '../net/retrieve.ts';
import type { Fetched, Reply } from '../net/session.ts';
import { bodyOf } from './outcome.ts';

type Gate = Pick<Probe, 'quotes' | 'hasBrokenQuote' | 'challenges' | 'isUnguarded'> &
  Pick<Observation, 'demanded'> & { saw: string };

type Claimed = ReturnType<typeof credentialsIn>;

export const UNGUARDED = 'It answered without credentials, though its card requires them.';

function askedForPayment(reply: Reply): Gate {
  const quoted = readQuotes(reply.headers['payment-required'], bodyOf(reply));
  const how = quoted.quotes
    ? ', with an x402 quote'
    : quoted.hasBrokenQuote
      ? ', with a quote that cannot be read'
      : '';
  return { ...quoted, demanded: 'payment', saw: `It asks for payment (HTTP 402)${how}. Nothing was paid.` };
}

const BESIDE_CARD = {
  required: ', as its card says',
  named: ', as its card says',
  none: ', though its card says that none are needed',
};

/** A firewall that dislikes us answers 403 too, so that counts only with a challenge, or as a card has foretold it. */
function askedForCredentials({ status, headers, bytes }: Reply, claimed: Claimed): Gate | undefined {
  const challenges = readChallenges(headers['www-authenticate']);
  const isForetold = claimed === 'required' && !isWebPage(bytes);
  if (status !== 401 && !(status === 403 && (challenges.length > 0 || isForetold))) return undefined;
  const how = [`HTTP ${status}`, ...challenges.map(({ scheme }) => scheme)].join(', ');
  const saw = `It asked for credentials${claimed ? BESIDE_CARD[claimed] : ''} (${how}).`;
  return { demanded: 'credentials', challenges: challenges.length > 0 ? challenges : undefined, saw };
}

/** `outcome` is what the probe itself made of the answer. It stands unless the gate says more. */
export function readGate(
  fetched: Fetched,
  isAnswered: boolean,
  { card, hadCredentials }: { card?: Source; hadCredentials: boolean },
  outcome: string,
): Gate {
  if (fetched instanceof NetFailure) return { saw: outcome };
  if (fetched.status === 402 && !isAnswered) return askedForPayment(fetched);
  const claimed = card && credentialsIn(Cursor.over(card));
  if (!isAnswered) return askedForCredentials(fetched, claimed) ?? { saw: outcome };
  const isUnguarded = claimed === 'required' && !hadCredentials;
  return isUnguarded ? { isUnguarded, saw: `${outcome} ${UNGUARDED}` } : { saw: outcome };
}
