import { createNetwork, type Services } from '../app/services.ts';
import { proxyVariables, readSettings } from '../app/site/settings.ts';
import { createSigner } from '../crypto/signer.ts';
import type { ProbeCooldown } from '../probes/probe.ts';

/** With nowhere to remember that an agent was asked whether it is free, the library never asks it that. */
const NEVER_ASKED: ProbeCooldown = {
  reserve: () => Promise.resolve(false),
  record: () => Promise.resolve(),
  recall: () => Promise.resolve(undefined),
};

/** Every connection is closed before this resolves, so nothing keeps the caller's process alive. */
export async function withServices<Result>(
  { allowPrivate, signingKey }: { allowPrivate?: boolean; signingKey?: string },
  work: (services: Services) => Promise<Result>,
): Promise<Result> {
  const { AGENTDOC_ALLOW_PRIVATE, AGENTDOC_HOST_MAP, AGENTDOC_DNS_SERVERS } = process.env;
  const read = readSettings({
    AGENTDOC_ALLOW_PRIVATE,
    AGENTDOC_HOST_MAP,
    AGENTDOC_DNS_SERVERS,
    ...proxyVariables(process.env),
  });
  const settings = { ...read, allowPrivate: allowPrivate ?? read.allowPrivate };
  const signer = signingKey === undefined ? undefined : createSigner(signingKey);
  const now = () => new Date();
  const network = createNetwork(settings, now);
  try {
    return await work({ ...network, settings, now, signer, cooldown: NEVER_ASKED });
  } finally {
    await network.net.close();
  }
}
