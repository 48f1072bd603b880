// Follows docs/operators.md: writes each file that it shows, and runs each command.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { marked } from 'marked';
import { expect, onTestFinished } from 'vitest';
import { a2aEndpoint } from './agents.js';
import { runProgram, testFolder } from './helpers.js';
import { BINARY } from './site.js';
import { status } from './web.js';

const GUIDE = readFileSync(new URL('../../docs/operators.md', import.meta.url), 'utf8');

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A scratch folder in which `site` is also what the stand-in web serves as tides.example. */
export function operatorsFolder(web) {
  const cwd = testFolder();
  symlinkSync(BINARY, join(cwd, 'agentdoc'));
  symlinkSync(fileURLToPath(new URL('../../node_modules', import.meta.url)), join(cwd, 'node_modules'));
  const PATH = [cwd, dirname(process.execPath), process.env.PATH].join(delimiter);
  const shell = (command) => runProgram(['sh', '-c', command], { cwd, env: { ...web.env, XDG_STATE_HOME: cwd, PATH } });
  const read = (path) => readFileSync(join(cwd, path), 'utf8');
  web.serve('https://tides.example/a2a', a2aEndpoint());
  web.serve('https://tides.example/**', (request, response) => {
    try {
      return read(join('site', request.path));
    } catch {
      return status(404)(request, response);
    }
  });

  /** Goes as far as the heading `until`, and gives each command with what it printed. */
  async function follow(until) {
    const text = GUIDE.slice(0, until && GUIDE.indexOf(`## ${until}`)).replaceAll('3000', await freePort());
    const blocks = marked.lexer(text).filter(({ type }) => type !== 'space');
    const ran = [];
    for (const [index, { lang, text: code }] of blocks.entries()) {
      if (lang === 'json' || lang === 'js') {
        const file = join(cwd, /^`(.+)`:$/.exec(blocks[index - 1].text)[1]);
        mkdirSync(dirname(file), { recursive: true });
        writeFileSync(file, code);
      }
      if (lang === 'js') {
        const server = spawn(process.execPath, ['server.mjs'], { cwd, stdio: ['ignore', 'pipe', 'inherit'] });
        onTestFinished(() => server.kill());
        await once(server.stdout, 'data');
      }
      const commands = lang === 'sh' ? code.split('\n') : lang === 'yaml' ? code.match(/agentdoc [a-z]+ .*/g) : [];
      for (const command of commands) {
        const result = await shell(command);
        expect(result, `${command}\n${result.stdout}${result.stderr}`).toMatchObject({ code: 0 });
        ran.push({ command, ...result });
      }
    }
    return ran;
  }
  return { shell, read, follow };
}
