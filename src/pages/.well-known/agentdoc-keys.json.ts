import { z } from 'zod';
import { endpoint } from '../../server/endpoint.ts';

export const GET = endpoint(
  {
    summary: 'The keys with which this site signs its assemblies',
    output: z.object({ current: z.string(), keys: z.array(z.string()) }),
  },
  async ({ app }) => ({ current: app.signer.nkey, keys: await app.store.keys() }),
);
