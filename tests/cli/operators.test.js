// Follows docs/operators.md: writes each file that it shows, and runs each command.
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { a2aEndpoint } from '../support/agents.js';
import { BINARY } from '../support/site.js';
import { status } from '../support/web.js';
import { runProgram, testFolder, useWeb } from '../support/helpers.js';

const web = useWeb();
const PAGE = readFileSync(new URL('../../docs/operators.md', import.meta.url), 'utf8');
const SERVED = [
  '.well-known/agent-card.json',
  '.well-known/agent-descriptor.json',
  '.well-known/jwks.json',
  'terms.json',
];

function serveFolder(folder) {
  web.serve('https://tides.example/a2a', a2aEndpoint());
  for (const path of SERVED) {
    const file = join(folder, path);
    web.serve(`https://tides.example/${path}`, (...call) =>
      existsSync(file) ? readFileSync(file) : status(404)(...call),
    );
  }
}

test('the page leads from a bare card to no silence that this operator can end', async () => {
  const cwd = testFolder();
  symlinkSync(BINARY, join(cwd, 'agentdoc'));
  const env = {
    ...web.env,
    XDG_STATE_HOME: cwd,
    PATH: [cwd, dirname(process.execPath), process.env.PATH].join(delimiter),
  };
  const shell = (command) => runProgram(['sh', '-c', command], { cwd, env });
  serveFolder(join(cwd, 'site'));

  const blocks = marked.lexer(PAGE).filter(({ type }) => type !== 'space');
  const ran = [];
  for (const [index, { lang, text }] of blocks.entries()) {
    if (lang === 'json') {
      const file = join(cwd, /^`(.+)`:$/.exec(blocks[index - 1].text)[1]);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text);
    }
    for (const command of lang === 'sh' ? text.split('\n') : []) {
      const result = await shell(command);
      expect(result, `${command}\n${result.stdout}${result.stderr}`).toMatchObject({ code: 0 });
      ran.push({ command, ...result });
    }
  }

  const doc = JSON.parse(readFileSync(join(cwd, 'last.json'), 'utf8'));
  expect([doc.not_stated.toSorted(), doc.unread]).toEqual([['access.admission', 'role', 'shape.visibility'], []]);
  expect(doc.sources.filter(({ signature }) => signature === 'verified').map(({ id }) => id)).toEqual([
    'card',
    'descriptor',
    'terms',
  ]);
  expect(ran.findLast(({ command }) => command.includes(' lint ')).stdout).toContain('0 errors, 0 warnings');
  expect(readFileSync(join(cwd, 'site/.well-known/agentdoc.html'), 'utf8')).toContain('0.25 EUR');

  await shell(`sed 's/"max_days": 30/"max_days": 90/' terms.json | agentdoc sign - -o site/terms.json`);
  expect(await shell(ran.at(-1).command)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('was At most 30 days; now At most 90 days'),
  });
});
