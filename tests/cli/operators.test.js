import { expect, test } from 'vitest';
import { operatorsFolder } from '../support/guide.js';
import { useWeb } from '../support/helpers.js';

const web = useWeb();

test('the guide can be followed twice, loses nothing, and leaves CI able to fail', { timeout: 300_000 }, async () => {
  const { shell, read, follow } = operatorsFolder(web);
  const kept = () => ['key.pem', 'site/.well-known/jwks.json', 'site/.well-known/agent-card.json'].map(read);
  const ran = await follow();
  const before = kept();
  await follow();
  expect(kept()).toEqual(before);

  const [bare, answered, published, ...later] = ran.filter(({ command }) => command.includes(' lint '));
  expect(bare.stdout).toMatch(/^Buyers .*: price, retention, region, training, auth, limits, refusals\.\n/);
  expect(bare.stdout.split('\n').length).toBeLessThan(33);
  expect(bare.stdout).not.toMatch(/Descriptor|admission|visibility/);
  for (const { stdout } of [answered, published])
    expect(stdout).toMatch(
      /^For your README.*\n.*\/agent\?url=https%3A%2F%2Ftides\.example.*\n\n0 errors, 0 warnings\.\n$/,
    );
  for (const { stdout } of later) expect(stdout).toContain('0 errors, 0 warnings');
  expect(read('preview.html')).toContain('0.25 EUR');

  const doc = JSON.parse(read('published.json'));
  const verified = doc.sources.filter(({ signature }) => signature === 'verified');
  expect([verified.map(({ id }) => id), doc.unread]).toEqual([['card', 'descriptor', 'terms'], []]);

  await shell(`sed -i 's/30 days/90 days/' site/.well-known/agent-card.json`);
  const inCi = ran.slice(-5).map(({ command }) => shell(command));
  expect((await Promise.all(inCi)).map(({ code }) => code)).toEqual([1, 1, 1, 1, 1]);
});
