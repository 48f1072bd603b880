import { setFlagsFromString } from 'node:v8';

const YOUNG_SIZE = '--max-semi-space-size';

/** Left alone, V8 sizes its heap by the machine, and a busy site holds far more memory than it needs. */
export function keepHeapLean(): void {
  const { execPath, execArgv, argv, env } = process;
  const isChosen = [...execArgv, env.NODE_OPTIONS ?? ''].some((flag) => flag.includes(YOUNG_SIZE));
  // V8 reads this one only as it starts, so the process starts over, under the same id.
  if (!isChosen && process.platform !== 'win32')
    process.execve?.(execPath, [execPath, `${YOUNG_SIZE}=8`, ...execArgv, ...argv.slice(1)], env);
  setFlagsFromString('--heap-growing-percent=60');
}
