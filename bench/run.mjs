// npm run bench [part...]: prints Markdown tables. Every input is generated afresh, and everything runs on loopback.
import { availableParallelism, cpus } from 'node:os';
import { features } from './features.mjs';
import { greedy } from './greedy.mjs';
import { growth } from './growth.mjs';
import { withSite } from './harness.mjs';
import { ratios } from './ratios.mjs';
import { scale } from './scale.mjs';
import { sites } from './sites.mjs';
import { stores } from './stores.mjs';
import { wholeSites } from './whole-sites.mjs';

const USUAL = {
  ratios: () => withSite(ratios),
  features: () => withSite(features),
  sites: () => withSite(sites),
  fifty: wholeSites,
  stores,
  growth: () => withSite(growth),
};
/** Each of the last two takes minutes, and runs only when it is named. */
const PARTS = { ...USUAL, greedy, scale: () => withSite(scale) };

const asked = process.argv.slice(2);
if (asked.some((name) => !(name in PARTS))) {
  console.error(`The parts are: ${Object.keys(PARTS).join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0].model}`);
for (const name of asked.length > 0 ? asked : Object.keys(USUAL)) {
  const [heading, ...rows] = await PARTS[name]();
  console.log(
    ['', ...[heading, heading.map(() => '-'), ...rows].map((cells) => `| ${cells.join(' | ')} |`)].join('\n'),
  );
}
