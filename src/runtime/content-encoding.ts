// Undoes the compression that a Content-Encoding header names, for uploads and for other servers' replies alike.
import { promisify } from 'node:util';
import { brotliDecompress, constants, unzip, zstdDecompress } from 'node:zlib';
import { Problem } from './problem.ts';

type Decoder = (bytes: Uint8Array, options: { maxOutputLength: number }) => Promise<Buffer>;

/** HTTP allows zstd a window of 8 MB (RFC 9659), and a frame could otherwise ask for 128. */
const ZSTD_PARAMS = { [constants.ZSTD_d_windowLogMax]: 23 };

const DECODERS = new Map<string, Decoder>([
  ['gzip', promisify(unzip)],
  ['x-gzip', promisify(unzip)],
  ['deflate', promisify(unzip)],
  ['br', promisify(brotliDecompress)],
  ['zstd', (bytes, options) => promisify(zstdDecompress)(bytes, { ...options, params: ZSTD_PARAMS })],
]);

export const isEncoded = (header: string | null | undefined): header is string => !/^(identity)?$/i.test(header ?? '');

/** Gives nothing if the result would be past `maxBytes`. Throws `unsupported_encoding` or `bad_request`. */
export async function decodeContent(bytes: Uint8Array, header: string, maxBytes: number): Promise<Buffer | undefined> {
  const decode = DECODERS.get(header.toLowerCase());
  if (!decode) {
    // The header is not quoted, since a server may have put a visitor's secret in it.
    const detail =
      'Its Content-Encoding is not one that is read here. Its sender can use gzip, deflate, br, zstd or none.';
    throw new Problem('unsupported_encoding', detail);
  }
  try {
    return await decode(bytes, { maxOutputLength: maxBytes });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') return undefined;
    throw new Problem('bad_request', `Its compressed body is damaged, or is not ${header} as its header says.`);
  }
}
