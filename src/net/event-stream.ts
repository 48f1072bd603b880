// Finds one event in a stream of server-sent events, which the other side may hold open after sending it.
import { createParser } from 'eventsource-parser';

/** Gives a reader that takes the stream's bytes in order, and returns the first wanted event's data once it has come. */
export function eventFinder(isWanted: (data: string) => boolean): (chunk: Uint8Array) => string | undefined {
  const decoder = new TextDecoder();
  let found: string | undefined;
  const parser = createParser({ onEvent: ({ data }) => void (found ??= isWanted(data) ? data : undefined) });
  return (chunk) => {
    parser.feed(decoder.decode(chunk, { stream: true }));
    return found;
  };
}
