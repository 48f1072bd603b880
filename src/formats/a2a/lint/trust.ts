// What assembling the card showed about its signature and its secrets.
import { isPrivateHost } from '../../../addresses/web-address.ts';
import { repeatedKeys } from '../../../crypto/repeated-keys.ts';
import { valueAt } from '../../../json/pointer.ts';
import { asText } from '../../../json/values.ts';
import { error, info, type Linted, type LintFinding, quoted, type Rule, warning } from '../../lint-finding.ts';
import { schemesInSdkForm, SERVE_THE_FILE } from './security.ts';

const KEYS = '.well-known/jwks.json';
/** The commands are run above the published folder, so that the private key is not made inside it. */
const CARD = 'site/.well-known/agent-card.json';

function signCommand({ site, hasFixedKey }: Linted): string {
  return `agentdoc sign ${CARD} ${hasFixedKey ? '' : `--jku ${site}/${KEYS} `}-o ${CARD}`;
}

function publishAndSign(linted: Linted): string {
  if (linted.hasFixedKey) return `Sign it with the key that its extension names: ${signCommand(linted)}`;
  return `Publish a key on the card's own site and sign with it: agentdoc keygen --jwks site/${KEYS} && ${signCommand(linted)}`;
}

function mismatch(linted: Linted, at: string, why: string): LintFinding {
  const { card, home } = linted;
  const [rewritten] = schemesInSdkForm(card);
  if (rewritten) {
    const message = `${why} The server rewrote ${rewritten.pointer} into the SDK's in-memory form.`;
    return error('signature-fails', at, message, `${SERVE_THE_FILE} If you edited the card, also sign it again.`);
  }
  const changedByServer = home
    ? 'If the signed file passes lint by itself, your server changes it, and has to serve it as it is. '
    : '';
  return error('signature-fails', at, why, `${changedByServer}If you edited it, sign it again: ${signCommand(linted)}`);
}

function unchecked(linted: Linted, at: string, why: string): LintFinding {
  const isUnpublished = !linted.home || isPrivateHost(linted.home);
  const hint = isUnpublished
    ? `If the key is not published yet, lint your folder or local server with --as ${linted.site}.`
    : "If Express serves the key, it hides .well-known until you mount that folder itself: app.use('/.well-known', express.static('site/.well-known')).";
  const hasOwnForm = !linted.card.get('signatures').items()[0]?.get('protected').exists;
  return warning(
    'signature-not-checked',
    at,
    why,
    hasOwnForm ? publishAndSign(linted) : `${hint} Otherwise: ${publishAndSign(linted)}`,
  );
}

export const signature: Rule = (linted) => {
  const { card, doc, home, hasFixedKey, text } = linted;
  const {
    signature: state,
    why = '',
    uncovered = [],
    key_publisher,
  } = doc.sources.find(({ id }) => id === 'card') ?? {};
  const at = `${card.pointer}/signatures`;
  // A repeated name also fails the signature, and has a finding of its own.
  if (state === 'failed') return repeatedKeys(text).length > 0 ? [] : [mismatch(linted, at, why)];
  if (state === 'not_checked') return [unchecked(linted, at, why)];
  // Where an extension demands a signature, its own lint says so.
  if (state !== 'verified' && hasFixedKey) return [];
  if (state !== 'verified')
    return [
      info(
        'unsigned',
        at,
        'The card is not signed, so nobody can tell whether it was altered.',
        publishAndSign(linted),
      ),
    ];

  const findings = uncovered.map((pointer) =>
    warning(
      'outside-signature',
      pointer,
      'The signature does not cover this, so it can be changed unnoticed.',
      `Sign the card exactly as it is served, with anything that your server adds: ${signCommand(linted)}`,
    ),
  );
  if (key_publisher === 'document' && !hasFixedKey) {
    const message = 'Only the card itself carries the key, so anyone could alter it and sign it again.';
    findings.push(info('key-in-card', at, message, publishAndSign(linted)));
  }
  if (key_publisher === 'other-host' && home && !isPrivateHost(home)) {
    const message = "The key is published on another site, so the signature does not count as this site's.";
    findings.push(info('key-elsewhere', at, message, publishAndSign(linted)));
  }
  return findings;
};

export const repeatedNames: Rule = ({ text }) =>
  repeatedKeys(text).map(({ name, pointer, line }) =>
    error(
      'repeated-key',
      pointer,
      `${quoted(name)} is given again at line ${line}. Readers differ on which one counts, and no signature over it is valid.`,
      'Keep one of them.',
    ),
  );

export const secrets: Rule = ({ card, doc }) =>
  (doc.sources.find(({ id }) => id === 'card')?.withheld ?? []).map((pointer) => {
    const fix = 'Remove it, and revoke it if the card was ever served.';
    // Words alone, as in YOUR_API_KEY, are most often a placeholder.
    return /^[\p{L}_ <>{}$-]+$/u.test(asText(valueAt(card.source.value, pointer)) ?? '')
      ? warning('secret', pointer, 'This stands where a credential would, and a card is public.', fix)
      : error('secret', pointer, 'This looks like a credential, and a card is public.', fix);
  });
