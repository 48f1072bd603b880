import { checkFile } from '../app/checking/check.ts';
import { pretty, print, readInput, writeOutput } from './terminal.ts';

export async function check(file: string, { json }: { json?: boolean }): Promise<number> {
  const { signedBy, ...result } = await checkFile(await readInput(file));
  if (json) writeOutput(pretty({ ...result, signed_by: signedBy }));
  else {
    print(
      ...result.findings.map(
        ({ severity, check: id, pointer, message }) => `${severity} ${id} ${pointer || '/'}: ${message}`,
      ),
    );
    print(
      result.ok
        ? 'The document passes. That says nothing of the agent.'
        : `The document fails: ${result.fail.join(', ')}.`,
    );
    print(signedBy ? `Its assembly is signed by ${signedBy}.` : 'No assembly signature verifies.');
  }
  return result.ok ? 0 : 1;
}
