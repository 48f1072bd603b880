// A2A §8.4.1 says what a card's signature is made over, and real signers read it in five ways.
import { type AgentCard, canonicalizeAgentCard } from '@a2a-js/sdk';
import { canonical } from '../../../crypto/canonical.ts';
import { childPointer } from '../../../json/pointer.ts';
import { isEmpty, isObject, type Json, type JsonObject } from '../../../json/values.ts';
import { PYTHON_DEFAULTS, throughPythonModel } from './python-0-3-model.ts';
import { pythonJson } from './python-json.ts';

export interface PayloadForm {
  name: string;
  /** The exact text that this signer would have signed. */
  text: string;
  /** Members that this signer leaves out because they hold its defaults. */
  defaults?: RegExp;
}

/** Required fields and those with explicit presence, which stay when empty; and entries of maps. */
const KEPT_BY_SPEC = new RegExp(
  [
    '^/(name|description|version|supportedInterfaces|capabilities|default(In|Out)putModes|skills|iconUrl|documentationUrl)$',
    '^/skills/\\d+/(id|name|description|tags)$',
    '^/provider/(url|organization)$',
    '^/supportedInterfaces/\\d+/(url|protocolBinding|protocolVersion)$',
    '/(schemes|securitySchemes|scopes)/[^/]+$',
    '/(scopes|mtlsSecurityScheme)$',
  ].join('|'),
);
const FALSE_BY_DEFAULT = /^\/capabilities\/extensions\/\d+\/required$|\/pkceRequired$/;

export const isDefaultFalse = (pointer: string, value: Json | undefined): boolean =>
  value === false && FALSE_BY_DEFAULT.test(pointer);

export function bySpecification(value: Json, pointer = ''): Json {
  if (Array.isArray(value)) return value.map((item, index) => bySpecification(item, childPointer(pointer, index)));
  if (!isObject(value) || pointer.endsWith('/params')) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, child = null]) => {
      const at = childPointer(pointer, key);
      const isDefault = child === null || isDefaultFalse(at, child) || (isEmpty(child) && !KEPT_BY_SPEC.test(at));
      return isDefault ? [] : [[key, bySpecification(child, at)]];
    }),
  );
}

export function sdkPayload(card: JsonObject): string | undefined {
  try {
    return canonicalizeAgentCard(card as unknown as AgentCard);
  } catch {
    // The SDK cannot read this card, so it cannot have signed it.
    return undefined;
  }
}

function* everyForm(card: JsonObject): Generator<PayloadForm> {
  yield { name: 'served', text: canonical(card) };
  yield { name: 'spec', text: canonical(bySpecification(card)) };
  const sdk = sdkPayload(card);
  if (sdk !== undefined) {
    yield { name: 'sdk', text: sdk };
    // Whether a whole number is printed as 12000.0 depends on the signer's protobuf release.
    yield { name: 'python-1.1', text: pythonJson(JSON.parse(sdk) as Json, 'as-floats') };
    yield { name: 'python-1.1', text: pythonJson(JSON.parse(sdk) as Json, 'as-integers') };
  }
  const older = throughPythonModel(card);
  yield { name: 'python-0.3', text: pythonJson(older, 'as-integers'), defaults: PYTHON_DEFAULTS };
  yield { name: 'python-0.3', text: pythonJson(older, 'as-floats'), defaults: PYTHON_DEFAULTS };
}

/** The distinct payloads for a card without its signatures, widest coverage first, each made when first reached. */
export function payloadForms(card: JsonObject): () => Iterable<PayloadForm> {
  const remaining = everyForm(card);
  const made: PayloadForm[] = [];
  return function* () {
    yield* made;
    for (let next = remaining.next(); !next.done; next = remaining.next()) {
      const form = next.value;
      if (made.some(({ text }) => text === form.text)) continue;
      made.push(form);
      yield form;
    }
  };
}
