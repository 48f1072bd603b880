// What must not be copied into a public document, or stored from a paste.
import { PAGE_LIMIT } from '../runtime/limits.ts';
import { parseIfJson } from './parse.ts';
import { leavesOf, valueAt } from './pointer.ts';
import type { Json } from './values.ts';

const RECOGNISABLE: Record<string, RegExp> = {
  'a private key': /-----BEGIN [A-Z ]{0,20}PRIVATE KEY|\bS[UAONCX][A-Z2-7]{56}\b/,
  'an API key': /\b[sr]k[-_](?=[\w-]{0,40}\d)[\w-]{24,}|\bAIza[\w-]{35}|\bAKIA[A-Z0-9]{16}\b/,
  'an access token': /\bgh[pousr]_[A-Za-z0-9]{30,}|\bgithub_pat_\w{40,}|\bglpat-[\w-]{20,}|\bxox[abprs]-[\w-]{20,}/,
  'a bearer token': /\bBearer (?=[\w.~+/-]{0,40}\d)[\w.~+/-]{24,}/,
  'a password in an address': /:\/\/[^\s/:@"]{1,64}:(?!(?:password|PASSWORD|secret|[*x]+)@)[^\s/@"<{$]{6,128}@/,
};
const ANY_RECOGNISABLE = new RegExp(
  Object.values(RECOGNISABLE)
    .map(({ source }) => source)
    .join('|'),
);

/** Names the kind of secret that this text unmistakably holds. */
export function recognisableSecret(text: string): string | undefined {
  if (!ANY_RECOGNISABLE.test(text)) return undefined;
  return Object.entries(RECOGNISABLE).find(([, pattern]) => pattern.test(text))?.[0];
}

const SECRET_NAME = /(?:credentials?|secret(?:_?key)?|token|api_?key|private_?key)(?:\/\d+)?$/i;
/** Under such a name, prose, a URL, a coin's symbol or its contract address describes access and grants none. */
const HARMLESS = /\s|^https?:|^0x[\da-f]{40}$|^[a-z_-]{0,11}$|^.{0,7}$/i;
const PRIVATE_JWK_MEMBER = /(?:jwk|key|keys\/\d+)\/(?:d|p|q|dp|dq|qi|k)$/i;
/** These also name things that are no secret, so the value has to look random too. */
const DOUBTFUL_NAME = /(?:api-key|access[-_]?key|signing[-_]?key|authorization|passphrase|bearer|jwt)$/i;
/** A Lake badge is a credential in the other sense: a public statement about the agent. */
const BADGE = /\/badges\/\d+\/credential$/;

/** Whether a string, at this pointer in its source, looks like a credential. */
export function looksLikeCredential(pointer: string, value: string): boolean {
  if (ANY_RECOGNISABLE.test(value)) return true;
  if (SECRET_NAME.test(pointer)) return !HARMLESS.test(value) && !BADGE.test(pointer);
  if (DOUBTFUL_NAME.test(pointer)) return /^[\w+/=.-]{32,}$/.test(value) && /\d/.test(value);
  if (PRIVATE_JWK_MEMBER.test(pointer)) return /^[\w-]{32,}$/.test(value);
  return /password$/i.test(pointer) && /^\S+$/.test(value);
}

const KEY_TYPE = /\bkty\\*["']?\s{0,20}:/;
const PRIVATE_PART = /(?<![\w-])[dk]\\*["']?\s{0,20}:\s{0,20}\\*["']?[\w-]{32}/;
/** How a JSON object begins in base64, as the header of a signature does. */
const ENCODED_OBJECT = /(?<![\w-])e[wy][\w+/-]{42,}/g;

const plainSecret = (text: string) =>
  recognisableSecret(text) ?? (KEY_TYPE.test(text) && PRIVATE_PART.test(text) ? 'a private key' : undefined);

/** Names a key or a token in text of any format, or in a signature's header inside it. */
function secretInText(text: string): string | undefined {
  const headers = (text.match(ENCODED_OBJECT) ?? []).map((run) => Buffer.from(run, 'base64').toString());
  return [text, ...headers].map(plainSecret).find(Boolean);
}

/** A file's own names prove nothing here, since an API's description gives examples under such names. */
export function secretInFile(bytes: Uint8Array): string | undefined {
  const parsed = parseIfJson(bytes, PAGE_LIMIT);
  // Written out again, JSON has lost all escapes but those of controls, which would join a secret to the word before it.
  const unescaped = parsed && JSON.stringify(parsed.value).replace(/\\[nrt]/g, ' ');
  return secretInText(Buffer.from(bytes).toString()) ?? (unescaped && secretInText(unescaped));
}

/** Says what and where, if JSON holds a secret plain enough to refuse it over. */
export function findSecret(root: Json): string | undefined {
  for (const [pointer, value] of leavesOf(root)) {
    if (typeof value !== 'string') continue;
    const recognised = secretInText(value);
    if (recognised) return `${recognised} at ${pointer}`;
    const isPrivateJwk = pointer.endsWith('/d') && valueAt(root, `${pointer.slice(0, -1)}kty`) !== undefined;
    if (isPrivateJwk) return `a private key at ${pointer}`;
    const isRandom = value.length >= 24 && /\d/.test(value);
    if (isRandom && looksLikeCredential(pointer, value)) return `a credential at ${pointer}`;
  }
  return undefined;
}
