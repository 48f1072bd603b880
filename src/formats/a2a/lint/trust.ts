// What assembling the card showed about its signature and its secrets.
import { error, info, type Rule, warning } from '../../lint-finding.ts';

const SIGN =
  'Sign the card as served: agentdoc sign card.json --key key.pem --jku https://your.site/.well-known/jwks.json';

export const signature: Rule = ({ card, doc, hasFixedKey }) => {
  const {
    signature: state,
    why = '',
    uncovered = [],
    key_publisher,
  } = doc.sources.find(({ id }) => id === 'card') ?? {};
  const at = `${card.pointer}/signatures`;
  if (state === 'unsigned')
    return [info('unsigned', at, 'The card is not signed, so nobody can tell whether it was altered.', SIGN)];
  if (state === 'failed') return [error('signature-fails', at, why, SIGN)];
  if (state === 'not_checked')
    return [
      warning(
        'signature-not-checked',
        at,
        why,
        'Publish the key as a JWKS on your own site, and name it in the header\'s "jku".',
      ),
    ];
  return [
    ...uncovered.map((pointer) =>
      warning(
        'outside-signature',
        pointer,
        'The signature does not cover this, so it can be changed unnoticed.',
        `Move it into an extension's params, which every signer covers. Or: ${SIGN}`,
      ),
    ),
    ...(key_publisher === 'document' && !hasFixedKey
      ? [
          info(
            'key-in-card',
            at,
            'Only the card itself carries the key, so anyone could alter it and sign it again.',
            SIGN,
          ),
        ]
      : []),
  ];
};

export const secrets: Rule = ({ doc }) =>
  (doc.sources.find(({ id }) => id === 'card')?.withheld ?? []).map((pointer) =>
    error(
      'secret',
      pointer,
      'This looks like a credential, and a card is public.',
      'Remove it, and revoke it if the card was ever served.',
    ),
  );
