// The entry of the thread that reads one large YAML file.
import { parentPort, workerData } from 'node:worker_threads';
import type { SizeLimit } from '../runtime/limits.ts';
import { isProblem, type Problem } from '../runtime/problem.ts';
import { yamlAsJson } from './yaml-as-json.ts';

/** An error loses its class on the way between threads. */
export type ThreadAnswer = string | Pick<Problem, 'code' | 'message'>;

function answerFor({ bytes, limit }: { bytes: Uint8Array; limit: SizeLimit }): ThreadAnswer {
  try {
    return yamlAsJson(bytes, limit);
  } catch (error) {
    if (!isProblem(error)) throw error;
    return { code: error.code, message: error.message };
  }
}

parentPort?.postMessage(answerFor(workerData as Parameters<typeof answerFor>[0]));
