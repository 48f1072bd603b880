import { afterAll, beforeAll } from 'vitest';
import { startSite } from './site.js';
import { startWeb } from './web.js';

/** A site and its stand-in web, for all the tests of a file. */
export function useSite(env) {
  const [site, web] = [{}, {}];
  beforeAll(async () => {
    Object.assign(web, await startWeb());
    Object.assign(site, await startSite({ ...web.env, ...env }));
  });
  afterAll(async () => {
    web.close?.();
    await site.stop?.();
  });
  return { site, web };
}
