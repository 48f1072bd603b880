export interface HttpRequest {
  url: URL;
  method: 'GET' | 'POST';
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
