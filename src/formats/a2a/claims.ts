// What a card claims in the members that A2A defines, under whichever names it gives them.
import { webUrl } from '../../addresses/web-address.ts';
import type { Claim, Cursor } from '../../document/claim.ts';
import { type Claims, word } from '../../document/draft.ts';
import type { Restatement } from '../../document/restatement.ts';
import type { ReadContext } from '../format.ts';
import { quoteFieldsNamed } from '../own-fields/find.ts';
import { readOwnFields } from '../own-fields/index.ts';
import { type Endpoint, endpointsOf } from './endpoints.ts';
import { extensionsOf } from './extensions.ts';
import { readSchemes, type Schemes, statedSchemes } from './schemes.ts';
import { readSkill, skillsOf } from './skills.ts';

/** The top, and the blocks where a card may describe itself. */
const holdersOf = (card: Cursor) => [card, card.get('identity'), card.get('agent')].filter(({ exists }) => exists);

/** The first of these that is text. */
function about(card: Cursor, ...keys: string[]): Claim<string> | undefined {
  for (const holder of holdersOf(card)) {
    for (const key of keys) {
      const member = holder.get(key);
      const found = member.label() ?? member.get('url').text() ?? member.get('en').text();
      if (found) return found;
    }
  }
  return undefined;
}

export const cardName = (card: Cursor) => about(card, 'name', 'agentName', 'displayName');

const OPERATORS = ['provider', 'owner', 'organization', 'operator', 'publisher', 'vendor', 'company', 'author'];

const partyName = (party: Cursor) =>
  party.text() ??
  party.get('organization').text() ??
  party.get('organization').get('name').text() ??
  party.get('name').text();

export function readIdentity(card: Cursor): NonNullable<Claims['identity']> {
  const parties = holdersOf(card).flatMap((holder) => OPERATORS.map((key) => holder.get(key)));
  const provider = parties.find(partyName) ?? card.get('provider');
  // `image` is as often a container's.
  const image = about(card, 'image');
  return {
    name: cardName(card),
    operator: partyName(provider),
    url:
      provider.get('url', 'website').text() ??
      card.get('provider').get('url').text() ??
      about(card, 'homepage', 'website'),
    description: about(card, 'description', 'summary'),
    version: about(card, 'version'),
    documentation: about(card, 'documentationUrl', 'documentation', 'docs'),
    terms_of_service: card.get('termsOfServiceUrl').text(),
    privacy_policy: card.get('privacyPolicyUrl').text(),
    icon: about(card, 'iconUrl', 'logo', 'icon') ?? (webUrl(image?.value) && image),
  };
}

const ANY_FLAG = /\/access\/capabilities\/\w+$/;
const FLAGS_AS_TEXT: Restatement<boolean>[] = [
  { at: ANY_FLAG, is: ['true'], means: true },
  { at: ANY_FLAG, is: ['false'], means: false },
];
const FLAGS_AS_LIST: Restatement<boolean>[] = [
  { at: /\/capabilities\/streaming$/, is: ['streaming'], means: true },
  { at: /\/capabilities\/push_notifications$/, is: ['pushNotifications'], means: true },
  { at: /\/capabilities\/state_transition_history$/, is: ['stateTransitionHistory'], means: true },
  { at: /\/capabilities\/extended_card$/, is: ['extendedAgentCard'], means: true },
];
export const FLAG_RESTATEMENTS = [...FLAGS_AS_TEXT, ...FLAGS_AS_LIST];

export function capabilitiesOf(card: Cursor) {
  const capabilities = card.get('capabilities');
  const flag = (at: Cursor) => at.boolean() ?? at.restate(FLAGS_AS_TEXT);
  const declared = (name: string) =>
    flag(capabilities.get(name)) ??
    capabilities
      .items()
      .find(({ value }) => value === name)
      ?.restate(FLAGS_AS_LIST);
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

const SPEAKS_OF_ADDRESSES =
  /^(((api|mcp|rpc|http|agent|service)_)?endpoints?(_url)?|(api|base|mcp|server|service)_url|interfaces|mcp)$/;

function access(
  card: Cursor,
  ownWords: NonNullable<Claims['access']>['own_words'],
  schemes: Schemes,
): Claims['access'] {
  const [first, ...others] = endpointsOf(card);
  const own_words = {
    ...ownWords,
    endpoints: first ? [] : quoteFieldsNamed(card, SPEAKS_OF_ADDRESSES),
  };
  if (!first) return { ...schemes, own_words };
  return {
    ...address(first),
    protocol: first.a2a && word('a2a'),
    other_addresses: others.map(address),
    ...schemes,
    capabilities: capabilitiesOf(card),
    extensions: extensionsOf(card).map((extension) => ({
      uri: extension.text() ?? extension.get('uri').text(),
      description: extension.get('description').text(),
      required: extension.get('required').boolean(),
    })),
    own_words,
  };
}

export function readCard(card: Cursor, context: Pick<ReadContext, 'remark' | 'knownExtensions'>): Claims {
  const skills = skillsOf(card);
  const own = readOwnFields(card, skills, context);
  const { sells, access: ownAccess, handling, ...others } = own.claims;
  const modes = (name: string) => (skills.length > 0 ? card.get(name).texts() : undefined);
  return {
    ...others,
    identity: { ...readIdentity(card), contact: own.on('contact', card), built_with: own.on('built_with', card) },
    sells: {
      offerings: skills.map((skill) => ({ ...readSkill(skill), price: { own_words: own.priceOf(skill) } })),
      input_modes: modes('defaultInputModes'),
      output_modes: modes('defaultOutputModes'),
      ...sells,
    },
    access: access(card, ownAccess?.own_words, statedSchemes(readSchemes(card), context)),
    handling: { own_words: { ...handling?.own_words, privacy: own.on('privacy', card) } },
  };
}
