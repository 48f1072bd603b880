// Fifty agents with whole sites, under the default limits, when every answer takes 200 ms.
import { hash } from 'node:crypto';
import { serveSigned } from '../tests/support/agents.js';
import { status } from '../tests/support/web.js';
import { call, delayed, list, milliseconds, withSite } from './harness.mjs';
import { words } from './inputs.mjs';
import { openApiOf, pageOf } from './sites.mjs';

/** Most of a real page's bytes are script and style. */
const withScript = (page, kilobytes) => `${page}<script>${words(kilobytes * 143)}</script>`;

/** About 500 KB. The privacy page can be found only by its link. */
const filesOfSite = () => ({
  '/': withScript(`${pageOf(5)}<a href="/legal/our-data">Privacy policy</a>`, 200),
  '/legal/our-data': withScript(pageOf(20), 80),
  '/terms': withScript(pageOf(25), 80),
  '/llms.txt': `# ${words(2)}\n\n${words(500)}.\n`,
  '/openapi.json': openApiOf(60, JSON.stringify),
});

/** Gives every answer a validator, and counts the bodies that are sent. */
function withValidators(web, sent) {
  const answerWith = (body, etag) => (request, response) => {
    if (request.headers['if-none-match'] === etag) return status(304, { etag })(request, response);
    sent.bodies++;
    status(200, { etag }, body)(request, response);
  };
  return {
    serve(url, page) {
      const body = typeof page === 'object' ? JSON.stringify(page) : page;
      web.serve(url, typeof page === 'function' ? page : answerWith(body, `"${hash('sha1', body)}"`));
    },
  };
}

async function measure({ site, web, api, page, vitals }) {
  const [slow, sent] = [delayed(web, 200), { bodies: 0 }];
  const validating = withValidators(slow, sent);
  const urls = list(50, () => {
    const { url } = serveSigned(validating);
    slow.serve(`${url}/**`, status(404));
    for (const [path, file] of Object.entries(filesOfSite())) validating.serve(url + path, file);
    return url;
  });
  let id;
  const keepId = (answer) => ([, id] = /\/compare\/(\w{32})/.exec(answer));
  async function sitesRead() {
    const links = String(await call(`${site.origin}/compare/${id}.csv`)).match(/\/d\/\w{32}/g) ?? [];
    const documents = await Promise.all(
      links.map(async (link) => JSON.parse(await call(`${site.origin}${link}.json`))),
    );
    return documents.filter(({ sources }) => sources.filter(({ site_part }) => site_part).length === 5).length;
  }
  const steps = {
    'Compared (goal 5,000 ms)': async () => keepId(await api('compare', { urls })),
    'Read again, unchanged (goal 0 bodies)': async () =>
      keepId(await call(`${site.origin}/progress/again`, { body: `id=${id}` })),
    'The table, with requirements': () => page(`/compare/${id}?require=signed,retention<=30`),
    'Its CSV': () => page(`/compare/${id}.csv`),
    'Its feed': () => page(`/compare/${id}.atom`),
  };
  const rows = [
    ['50 whole sites', 'ms', 'CPU ms', 'Bodies downloaded', 'Sites read in full', 'Longest stall, CPU ms', 'Peak MB'],
  ];
  for (const [name, run] of Object.entries(steps)) {
    await vitals();
    sent.bodies = 0;
    const ms = await milliseconds(run);
    const { cpuMs, busyMs, peakMb } = await vitals();
    rows.push([name, ...[ms, cpuMs, sent.bodies, await sitesRead(), busyMs, peakMb].map(Math.round)]);
  }
  return rows;
}

export const wholeSites = () => withSite(measure, { AGENTDOC_RATE_LIMIT: '120' });
