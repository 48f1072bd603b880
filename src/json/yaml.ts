// Other people's YAML, as the JSON that it stands for.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { clientNow } from '../runtime/current-client.ts';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import type { SizeLimit } from '../runtime/limits.ts';
import { packagePath } from '../runtime/package-files.ts';
import { Problem } from '../runtime/problem.ts';
import { createTurns } from '../runtime/turns.ts';
import { type Parsed, parseJson, tooManyValues } from './parse.ts';
import { yamlAsJson } from './yaml-as-json.ts';
import type { ThreadAnswer } from './yaml-thread.ts';

/** The parser cannot pause, so a file larger than this is read on a thread of its own. */
const LARGE = 128 * 1024;
const THREAD_FILE = packagePath(
  import.meta.url.endsWith('.ts') ? 'src/json/yaml-thread.ts' : 'dist/server/yaml-thread.mjs',
);
/** Ample for a file within the limits. One with far too many values runs out of it before they can be counted. */
const THREAD_MEMORY = { maxOldGenerationSizeMb: 64, maxYoungGenerationSizeMb: 8 };
const threadTurns = createTurns(1);

async function readOnThread(bytes: Uint8Array, limit: SizeLimit): Promise<string> {
  const thread = new Worker(THREAD_FILE, { workerData: { bytes, limit }, resourceLimits: THREAD_MEMORY, execArgv: [] });
  try {
    const [answer] = (await once(thread, 'message')) as [ThreadAnswer];
    if (typeof answer === 'string') return answer;
    throw new Problem(answer.code, answer.message);
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY' ? tooManyValues(limit) : error;
  } finally {
    await thread.terminate();
  }
}

/** Throws as `parseJson` does. */
export async function parseYaml(bytes: Uint8Array, limit: SizeLimit): Promise<Parsed> {
  const json =
    bytes.length > LARGE
      ? await threadTurns.run(clientNow(), () => readOnThread(bytes, limit))
      : yamlAsJson(bytes, limit);
  await yieldToEventLoop();
  // Quotes and brackets can make the JSON longer than its YAML.
  return parseJson(json, { ...limit, bytes: 2 * limit.bytes });
}
