import { Resolver } from 'node:dns';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { webUrl } from '../../addresses/web-address.ts';
import { createSigner } from '../../crypto/signer.ts';
import type { ProxySettings } from '../../net/proxy.ts';
import { Problem } from '../../runtime/problem.ts';

type Environment = Record<string, string | undefined>;

const list = (text: string) =>
  text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
const whole = (byDefault: number) => z.coerce.number({ error: 'Give a whole number' }).int().min(0).default(byDefault);
const origin = z
  .string()
  .refine((text) => webUrl(text)?.pathname === '/', 'Give an origin, such as https://agents.example')
  .transform((text) => new URL(text).origin);

const hostMap = z
  .string()
  .transform((text) => list(text).map((entry) => entry.split('=')))
  .pipe(
    z.array(
      z.tuple([z.string().trim().toLowerCase(), origin], { error: 'Give host=origin pairs, with commas between' }),
    ),
  )
  .transform((pairs) => new Map(pairs));

const SIZE = /^(\d+(?:\.\d+)?)\s*(?:([KMGT])i?)?B?$/i;
const size = z
  .string()
  .regex(SIZE, 'Give a size, such as 10GB')
  .transform((text) => {
    const [, amount, unit = ' '] = SIZE.exec(text) ?? [];
    return Number(amount) * 1024 ** ' KMGT'.indexOf(unit.toUpperCase());
  });

/** Turns a function that throws on a bad value into a test of it. */
const takenBy =
  <Value>(use: (value: Value) => unknown) =>
  (value: Value) => {
    try {
      use(value);
      return true;
    } catch {
      return false;
    }
  };
const signingKey = z
  .string()
  .refine(takenBy(createSigner), 'Give the text of an Ed25519 private key in PEM, as `agentdoc keygen` writes it');
const dnsServers = z
  .string()
  .transform(list)
  .refine(
    takenBy((servers: string[]) => new Resolver().setServers(servers)),
    'Give IP addresses, each with or without a port',
  );

/** As for curl, the scheme may be left out. */
const proxy = z
  .string()
  .transform((text) => (text.includes('://') ? text : `http://${text}`))
  .refine(
    (text) => webUrl(text)?.pathname === '/' && takenBy(decodeURIComponent)(text),
    'Give an address such as http://user:password@proxy.example:3128, with any signs in the password percent-encoded',
  )
  .optional();

const PROXY_ENVIRONMENT = {
  HTTPS_PROXY: proxy,
  https_proxy: proxy,
  HTTP_PROXY: proxy,
  http_proxy: proxy,
  NO_PROXY: z.string().optional(),
  no_proxy: z.string().optional(),
};

/** The variables that name a proxy, which every program on a machine shares. */
export const proxyVariables = (environment: Environment): Environment =>
  Object.fromEntries(Object.keys(PROXY_ENVIRONMENT).map((name) => [name, environment[name]]));

function proxyOf(read: z.infer<typeof ENVIRONMENT>): ProxySettings | undefined {
  const httpProxy = read.http_proxy ?? read.HTTP_PROXY ?? '';
  const httpsProxy = read.https_proxy ?? read.HTTPS_PROXY ?? '';
  return httpProxy || httpsProxy ? { httpProxy, httpsProxy, noProxy: read.no_proxy ?? read.NO_PROXY ?? '' } : undefined;
}

const ENVIRONMENT = z.object({
  HOST: z.string().default('127.0.0.1'),
  PORT: whole(4321).pipe(z.number().max(65535)),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:/, 'Give a postgres:// address')
    .optional(),
  AGENTDOC_DATA_DIR: z.string().default('data'),
  AGENTDOC_SIGNING_KEY: signingKey.optional(),
  AGENTDOC_PUBLIC_URL: origin.optional(),
  AGENTDOC_TRUST_PROXY: z
    .union([z.stringbool().transform(Number), whole(0)], { error: 'Give the number of proxies in front' })
    .default(0),
  AGENTDOC_RATE_LIMIT: whole(120),
  AGENTDOC_MAX_STORE: size.prefault('10GB'),
  AGENTDOC_ALLOW_PRIVATE: z.stringbool({ error: 'Give 1 or 0' }).default(false),
  AGENTDOC_HOST_MAP: hostMap.optional(),
  AGENTDOC_DNS_SERVERS: dnsServers.optional(),
  ...PROXY_ENVIRONMENT,
});

export type Settings = ReturnType<typeof readSettings>;

export const sqlitePath = ({ dataDir }: Settings): string => join(dataDir, 'agentdoc.sqlite');

export function readSettings(environment: Environment) {
  const { data: read, error } = ENVIRONMENT.safeParse(
    Object.fromEntries(Object.entries(environment).filter(([, value]) => value !== '')),
  );
  if (!read)
    throw new Problem(
      'bad_request',
      error.issues.map(({ path, message }) => `${String(path[0])} cannot be read. ${message}.`).join(' '),
    );
  return {
    host: read.HOST,
    port: read.PORT,
    databaseUrl: read.DATABASE_URL,
    dataDir: resolve(read.AGENTDOC_DATA_DIR),
    signingKey: read.AGENTDOC_SIGNING_KEY,
    publicUrl: read.AGENTDOC_PUBLIC_URL,
    trustedProxies: read.AGENTDOC_TRUST_PROXY,
    rateLimit: read.AGENTDOC_RATE_LIMIT,
    maxStoreBytes: read.AGENTDOC_MAX_STORE,
    allowPrivate: read.AGENTDOC_ALLOW_PRIVATE,
    hostMap: read.AGENTDOC_HOST_MAP,
    dnsServers: read.AGENTDOC_DNS_SERVERS,
    proxy: proxyOf(read),
  };
}
