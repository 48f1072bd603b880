// What `compare` saves for its next run: for each address, the documents that the next reading is compared with.
import { z } from 'zod';
import { readContent, suppliedDocument } from '../app/documents/read-content.ts';
import type { Baseline } from '../changes/compare.ts';
import { MOST_BASELINES } from '../changes/index.ts';
import { decodeText } from '../json/parse.ts';
import { MOST_COMPARED } from '../runtime/limits.ts';
import { Problem } from '../runtime/problem.ts';
import { readInput } from './terminal.ts';

const MOST_BYTES = 400 * 1024 * 1024;

const savedSchema = z.object({
  baselines: z
    .array(
      z.object({
        addresses: z.array(z.string()),
        documents: z
          .array(z.object({ agentdoc: z.unknown(), reported: z.record(z.string(), z.string()).optional() }))
          .max(MOST_BASELINES),
      }),
    )
    .max(MOST_COMPARED),
});

export interface Watched {
  /** The address as it was typed, and the one that served its card. Either finds it again. */
  addresses: string[];
  baselines: Baseline[];
}

export const savedForm = (watched: Watched[]): z.infer<typeof savedSchema> => ({
  baselines: watched.map(({ addresses, baselines }) => ({
    addresses,
    documents: baselines.map(({ original, reported }) => ({ agentdoc: original, reported })),
  })),
});

export async function readSaved(file: string): Promise<Watched[]> {
  const text = decodeText(await readInput(file, MOST_BYTES));
  try {
    return savedSchema.parse(JSON.parse(text)).baselines.map(({ addresses, documents }) => ({
      addresses,
      baselines: documents.map(({ agentdoc, reported }) => {
        const record = suppliedDocument(readContent(Buffer.from(JSON.stringify(agentdoc))));
        if (!record) throw new Error('It holds something that is not an AgentDoc.');
        return { doc: record.doc, original: record.original, reported };
      }),
    }));
  } catch (cause) {
    const detail = `${file} is not a saved comparison. Make one with: agentdoc compare <addresses> --save ${file}`;
    throw new Problem('unrecognised', detail, {}, { cause: cause instanceof z.ZodError ? undefined : cause });
  }
}
