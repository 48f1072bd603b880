import { extname } from 'node:path';

export interface HttpRequest {
  url: URL;
  method: 'GET' | 'POST' | 'DELETE';
  headers: Record<string, string>;
  body?: string;
}

export interface HttpReply {
  status: number;
  /** A header that came in several lines is one value here. */
  headers: Record<string, string | undefined>;
  /** Decompressed. */
  bytes: Uint8Array;
  /** The body was not wanted, so `bytes` is at most its start. */
  isCut?: true;
}

/** Answers for some hosts in this process, in place of the network. */
export interface Transport {
  serves(hostname: string): boolean;
  answer(request: HttpRequest): HttpReply;
  txt(name: string): string[];
}

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.htm': 'text/html',
  '.md': 'text/markdown',
  '.txt': 'text/plain',
  '.json': 'application/json',
  '.yaml': 'application/yaml',
  '.yml': 'application/yaml',
};

/** A transport's reply, with the type that a static host would give a file of this name. */
export function replyWith(status: number, body: Uint8Array | string = '', name = 'reply.json'): HttpReply {
  const type = CONTENT_TYPES[extname(name)];
  return { status, headers: { 'content-type': type && `${type}; charset=utf-8` }, bytes: Buffer.from(body) };
}
