// A source's bytes as they are stored.
import { promisify } from 'node:util';
import { brotliCompress, brotliDecompress, constants } from 'node:zlib';
import type { SourceBytes } from '../document/record.ts';
import type { Tables } from './tables.ts';

type Blob = Tables['blobs'];
export type PackedSource = Blob & Pick<SourceBytes, 'id'>;

/** Compressing less than a page of the database saves little, and would slow the commonest assembly. */
const SMALL = 4096;
const QUICK = { params: { [constants.BROTLI_PARAM_QUALITY]: 4 } };

export async function pack(source: SourceBytes): Promise<PackedSource> {
  if (source.bytes.length <= SMALL) return { ...source, encoding: null };
  return { ...source, bytes: await promisify(brotliCompress)(source.bytes, QUICK), encoding: 'br' };
}

export const unpack = async ({ bytes, encoding }: Blob): Promise<Uint8Array> =>
  encoding ? promisify(brotliDecompress)(bytes) : bytes;
