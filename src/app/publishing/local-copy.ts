// Reads an agent that is not published yet, from a local server or a build folder, as if it stood at its real address.
// Only the command line calls this.
import { parseAddress } from '../../addresses/typed-address.ts';
import { isPrivateHost } from '../../addresses/web-address.ts';
import type { DocumentRecord } from '../../document/record.ts';
import { folderTransport } from '../../net/folder-transport.ts';
import { isSampleHost } from '../../net/sample-transport.ts';
import type { ProbeCooldown } from '../../probes/probe.ts';
import { isProblem, Problem } from '../../runtime/problem.ts';
import { assembleAddress, type AssemblyOptions } from '../documents/assemble.ts';
import { createNetwork, type Services } from '../services.ts';

export type LocalCopy = { folder: string } | { server: URL };

const refuse = (why: string) => new Problem('bad_request', why);

/** The address that is read. The first origin is the card's, and any other is one more that the server stands in for. */
function addressFor(copy: LocalCopy, origins: URL[]): URL {
  const [first] = origins;
  if (!first || origins.some(({ search, hostname }) => search || isSampleHost(hostname)))
    throw refuse('Give --as the origin at which you will publish, such as https://agent.example.');
  if ('folder' in copy) {
    if (origins.length > 1) throw refuse('A folder stands at one address, so give --as once.');
    return first;
  }
  if (!isPrivateHost(copy.server))
    throw refuse(
      `--as reads a folder or a local server, and ${copy.server.host} is public. Leave --as out to read it.`,
    );
  if (origins.some(({ pathname }) => pathname !== '/'))
    throw refuse("Give --as an origin with no path. If the agent is under a path, put that in the server's address.");
  return new URL(first.origin + copy.server.pathname + copy.server.search);
}

/** What a local server answered must never be recalled as the real endpoint's answer, nor the other way round. */
const keptApart = (cooldown: ProbeCooldown, place: string): ProbeCooldown => ({
  reserve: (key, until, now) => cooldown.reserve(`${place} ${key}`, until, now),
  record: (key, value) => cooldown.record(`${place} ${key}`, value),
  recall: (key, now) => cooldown.recall(`${place} ${key}`, now),
});

export async function assembleLocalCopy(
  { settings, now, cooldown }: Services,
  copy: LocalCopy,
  typedOrigins: string[],
  { headers = {}, ...options }: AssemblyOptions & { headers?: Record<string, string> },
): Promise<DocumentRecord> {
  const origins = typedOrigins.map(parseAddress);
  const address = addressFor(copy, origins);
  const isFolder = 'folder' in copy;
  const mapped = isFolder ? [] : origins.map(({ host }) => [host, copy.server.origin] as const);
  const network = createNetwork({ ...settings, hostMap: new Map([...(settings.hostMap ?? []), ...mapped]) }, now, {
    local: isFolder ? folderTransport(copy.folder, address) : undefined,
  });
  const place = isFolder ? 'a folder' : 'a local server';
  const hosts = origins.map(({ host }) => host).join(' and ');
  const text = `It was read from ${place}, as if that stood at ${hosts}. Nothing here shows what is really published there.${isFolder ? ' A folder cannot answer a probe, so none was sent.' : ''}`;
  try {
    // An assembly signature would vouch that these addresses were fetched, so there is no signer.
    const services = { ...network, settings, now, cooldown: keptApart(cooldown, isFolder ? '' : copy.server.origin) };
    const record = await assembleAddress(services, address, {
      ...options,
      ...(isFolder && { probing: 'none' }),
      trust: { origin: address.origin, headers },
      assembledBy: `${options.assembledBy ?? 'agentdoc-viewer'}, from ${place} and not from ${hosts}`,
      notes: [{ code: 'local-copy', text }],
    });
    if (record.origin === 'supplied')
      throw new Problem('no_card', 'It holds a finished AgentDoc, and no card to read.');
    return { ...record, agentUrl: undefined };
  } catch (error) {
    // The message names the real address, which was never asked.
    if (isProblem(error)) error.message = `Reading ${place} in place of ${hosts}: ${error.message}`;
    throw error;
  } finally {
    await network.net.close();
  }
}
