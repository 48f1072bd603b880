const KB = 1024;
const MB = 1024 * KB;

export interface SizeLimit {
  /** What the limit is on, as it reads in a sentence. */
  of: string;
  bytes: number;
  values: number;
}

export const SOURCE_LIMIT: SizeLimit = { of: 'a source', bytes: 512 * KB, values: 10_000 };
export const PAGE_LIMIT: SizeLimit = {
  of: 'a page, an OpenAPI file or a list of tools',
  bytes: 2 * MB,
  values: 100_000,
};
export const DOCUMENT_LIMIT: SizeLimit = { of: 'an AgentDoc', bytes: 4 * MB, values: 100_000 };
/** Room for an AgentDoc, and for all that an assembly may fetch in base64. */
export const BUNDLE_LIMIT: SizeLimit = { of: 'a bundle', bytes: 10 * MB, values: 101_000 };
export const ASSEMBLY_LIMIT = { requests: 64, bytes: 4 * MB, values: 400_000, seconds: 10 };
/** How long an agent's site may take, beyond the card's own sources. */
export const SITE_SECONDS = 3;
/** Room for a bundle, escaped as a JSON string or in base64. */
export const REQUEST_BYTES = 14 * MB;
export const MAX_DEPTH = 32;
export const MAX_REDIRECTS = 5;

export const sizeInWords = (bytes: number): string => (bytes >= MB ? `${bytes / MB} MB` : `${bytes / KB} KB`);

export const MOST_COMPARED = 50;
