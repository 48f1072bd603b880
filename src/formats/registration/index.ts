// A file that registers an agent and points at its card: an ERC-8004 registration file, or a directory's record.
// It is only a way to the card. Where that card cannot be had, the file is read as a card itself, for what it says.
import { isCardFile } from '../../addresses/typed-address.ts';
import { webUrl } from '../../addresses/web-address.ts';
import type { Cursor } from '../../document/claim.ts';
import { asText } from '../../json/values.ts';
import { namesA2a } from '../a2a/endpoints.ts';
import type { Format } from '../format.ts';

const CARD_MEMBERS = [
  ...['agentCardUrl', 'agentCardURL', 'agentCardUri', 'agentCard', 'a2aCardUrl', 'cardUrl', 'cardUri', 'card'],
  ...['wellKnownURI', 'wellKnownUri', 'wellKnownUrl'],
];

/** The text of a member, or of the address inside it. */
const addressIn = (member: Cursor) => asText(member.value) ?? asText(member.get('endpoint', 'url', 'href').value);

/** ERC-8004 lists `services`, which its first drafts called `endpoints`. Some files key them by name. */
const a2aServices = (file: Cursor) =>
  [file.get('services'), file.get('endpoints')].flatMap((list) => [
    ...list.items().filter(namesA2a),
    list.get('a2a', 'A2A'),
  ]);

function pointsAtCardFile(address: string | undefined): boolean {
  const url = webUrl(address);
  return url !== undefined && isCardFile(url);
}

function cardAddress(file: Cursor): string | undefined {
  const named = [file, file.get('links'), file.get('endpoints')]
    .filter(({ exists }) => exists)
    .flatMap((holder) => CARD_MEMBERS.map((name) => holder.get(name)))
    .flatMap((member) => (member.exists ? [addressIn(member)] : []));
  // A card may list its services too, and those are then its endpoints.
  const isCard = file.get('supportedInterfaces', 'protocolVersion').exists && !file.get('registrations').exists;
  const services = a2aServices(file)
    .map(addressIn)
    .filter((address) => !isCard || pointsAtCardFile(address));
  const others = [file.get('url'), file.get('endpoint'), ...file.get('locators').items()].map(addressIn);
  return [...named, ...services, ...others.filter(pointsAtCardFile)].find((address) =>
    /^([a-z]+:\/)?\//i.test(address ?? ''),
  );
}

export const registration: Format = { cardAddress };
