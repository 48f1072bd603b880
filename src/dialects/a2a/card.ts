// An A2A agent card, 0.1 to 1.0, and the variations on it that people publish.
import type { Claim, Cursor } from '../../model/claim.ts';
import { type Claims, quoteMembers, word } from '../../model/draft.ts';
import { KINDS } from '../../model/evidence.ts';
import type { Dialect } from '../dialect.ts';
import { type Endpoint, endpointsOf } from './endpoints.ts';
import { extensionsOf } from './extensions.ts';
import { findOwnWords, type OwnWords } from './own-words.ts';
import { readSchemes } from './schemes.ts';
import { readSkill, skillsOf } from './skills.ts';

/** The first of these that is text, at the top or in the block where the card describes itself. */
function about(card: Cursor, ...keys: string[]): Claim<string> | undefined {
  for (const holder of [card, card.get('identity'), card.get('agent')].filter(({ exists }) => exists)) {
    for (const key of keys) {
      const member = holder.get(key);
      const found = member.label() ?? member.get('url').text() ?? member.get('en').text();
      if (found) return found;
    }
  }
  return undefined;
}

export const cardName = (card: Cursor) => about(card, 'name', 'agentName', 'displayName');

function identity(card: Cursor, ownWords: OwnWords): Claims['identity'] {
  const provider = card.get('provider', 'owner', 'organization', 'operator');
  return {
    name: cardName(card),
    operator: provider.text() ?? provider.get('organization').text() ?? provider.get('name').text(),
    url: provider.get('url', 'website').text() ?? about(card, 'homepage', 'website'),
    description: about(card, 'description', 'summary'),
    version: about(card, 'version'),
    documentation: about(card, 'documentationUrl', 'documentation', 'docs'),
    icon: about(card, 'iconUrl', 'logo', 'image', 'icon'),
    contact: ownWords.on('contact', card),
    built_with: ownWords.on('built_with', card),
  };
}

export function capabilitiesOf(card: Cursor) {
  const capabilities = card.get('capabilities');
  const flag = (at: Cursor) =>
    at.boolean() ?? (at.value === 'true' || at.value === 'false' ? at.restate(at.value === 'true') : undefined);
  const declared = (name: string) =>
    flag(capabilities.get(name)) ??
    capabilities
      .items()
      .find(({ value }) => value === name)
      ?.restate(true);
  return {
    streaming: declared('streaming'),
    push_notifications: declared('pushNotifications'),
    state_transition_history: declared('stateTransitionHistory'),
    extended_card:
      declared('extendedAgentCard') ?? flag(card.get('supportsAuthenticatedExtendedCard', 'supportsExtendedAgentCard')),
  };
}

const address = ({ address, transport, protocolVersion, tenant }: Endpoint) => ({
  address,
  transport,
  protocol_version: protocolVersion,
  tenant,
});

function access(card: Cursor, ownWords: OwnWords): Claims['access'] {
  const [first, ...others] = endpointsOf(card);
  const elsewhere = ['endpoints', 'interfaces', 'mcp', 'mcpEndpoint'].map((key) => card.get(key));
  const own_words = { limits: ownWords.on('limits', card), endpoints: first ? [] : quoteMembers(elsewhere) };
  if (!first) return { ...readSchemes(card), own_words };
  return {
    ...address(first),
    protocol: first.a2a && word('a2a'),
    other_addresses: others.map(address),
    ...readSchemes(card),
    capabilities: capabilitiesOf(card),
    extensions: extensionsOf(card).map((extension) => ({
      uri: extension.text() ?? extension.get('uri').text(),
      description: extension.get('description').text(),
      required: extension.get('required').boolean(),
    })),
    own_words,
  };
}

export const a2aCard: Dialect = {
  reads: KINDS.card,
  claims(card) {
    const skills = skillsOf(card);
    const ownWords = findOwnWords(card, skills);
    const modes = (name: string) => (skills.length > 0 ? card.get(name).texts() : undefined);
    return {
      identity: identity(card, ownWords),
      sells: {
        offerings: skills.map((skill) => ({ ...readSkill(skill), price: { own_words: ownWords.on('price', skill) } })),
        input_modes: modes('defaultInputModes'),
        output_modes: modes('defaultOutputModes'),
        own_words: { price: ownWords.on('price', card) },
      },
      access: access(card, ownWords),
      refuses: { own_words: { refusals: ownWords.on('refusals', card) } },
      handling: {
        own_words: {
          retention: ownWords.on('retention', card),
          region: ownWords.on('region', card),
          promises: ownWords.on('promises', card),
          privacy: ownWords.on('privacy', card),
        },
      },
    };
  },
};
