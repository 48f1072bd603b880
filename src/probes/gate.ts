// What stood between a probe and the agent, beside what its card says: a demand for payment or credentials, or nothing.
import { publicAddress } from '../addresses/query.ts';
import { Cursor } from '../document/claim.ts';
import type { Challenge, Observation, Probe, Source } from '../document/evidence.ts';
import { credentialsIn } from '../formats/a2a/schemes.ts';
import { readChallenges } from '../formats/http-challenge/index.ts';
import { readQuotes } from '../formats/x402/quote.ts';
import { mayHoldSecret, type Secret } from '../net/echo.ts';
import { NetFailure } from '../net/failure.ts';
import { isWebPage } from '../net/retrieve.ts';
import type { Fetched, Reply } from '../net/session.ts';
import { bodyOf } from './outcome.ts';

type Gate = Pick<Probe, 'quotes' | 'hasBrokenQuote' | 'challenges'> &
  Pick<Observation, 'demanded' | 'is_unguarded'> & { saw: string };

type Claimed = ReturnType<typeof credentialsIn>;

export const UNGUARDED = 'It answered without credentials, though its card requires them.';

function askedForPayment(reply: Reply, secrets: Secret[]): Gate {
  const read = readQuotes(reply.headers['payment-required'], bodyOf(reply));
  const isEcho = read.quotes?.some((quote) => mayHoldSecret(Object.values(quote).join(), secrets));
  const quoted: typeof read = isEcho ? { hasBrokenQuote: true } : read;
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

/** A server often builds its metadata's address from the one that was asked, query string and all. */
function withoutEchoes({ scheme, scopes, metadata }: Challenge, asked: URL, secrets: Secret[]): Challenge[] {
  const isSafe = (text: string | undefined) => text !== undefined && !mayHoldSecret(text, secrets);
  const url = metadata === undefined ? null : URL.parse(metadata, asked.href);
  const address = [metadata, url ? publicAddress(url) : undefined].find(isSafe);
  return isSafe(scheme) ? [{ scheme, scopes: scopes?.filter(isSafe), metadata: address }] : [];
}

/** A firewall that dislikes us answers 403 too, so that counts only with a challenge, or as a card has foretold it. */
function askedForCredentials(
  { status, headers, bytes, url }: Reply,
  claimed: Claimed,
  secrets: Secret[],
): Gate | undefined {
  const challenges = readChallenges(headers['www-authenticate']).flatMap((one) => withoutEchoes(one, url, secrets));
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
  { card, hadCredentials, secrets }: { card?: Source; hadCredentials: boolean; secrets: Secret[] },
  outcome: string,
): Gate {
  if (fetched instanceof NetFailure) return { saw: outcome };
  if (fetched.status === 402 && !isAnswered) return askedForPayment(fetched, secrets);
  const claimed = card && credentialsIn(Cursor.over(card));
  if (!isAnswered) return askedForCredentials(fetched, claimed, secrets) ?? { saw: outcome };
  const isUnguarded = claimed === 'required' && !hadCredentials;
  return isUnguarded ? { is_unguarded: true, saw: `${outcome} ${UNGUARDED}` } : { saw: outcome };
}
