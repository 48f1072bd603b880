// A typed query string has three kinds of parameter: those that choose an agent, which are part of its address;
// tracking, which is dropped; and all others, which may be secrets, and are sent but never stored or shown.

export type Parameter = [name: string, value: string];

const CHOOSES_AN_AGENT = new Set(['assistant_id', 'agent_id', 'agent', 'tenant', 'qualifier']);

/** A second parameter may be riding in the value, behind a separator that only some servers know. */
const choosesAgent = ([name, value]: Parameter) => CHOOSES_AN_AGENT.has(name) && !/[;?&][^;?&]*=/.test(value);
const isTracking = ([name]: Parameter) => /^utm_/i.test(name);

/** The rest stay exactly as they were written, since a signed address has to. */
export function withoutParameters(url: URL, isDropped: (parameter: Parameter) => boolean): URL {
  const isKept = (pair: string) => [...new URLSearchParams(pair)].some((parameter) => !isDropped(parameter));
  return Object.assign(new URL(url), { search: url.search.slice(1).split('&').filter(isKept).join('&') });
}

export const withoutTracking = (url: URL): URL => withoutParameters(url, isTracking);

export const privateParameters = (url: URL): Parameter[] =>
  [...url.searchParams].filter((parameter) => !choosesAgent(parameter) && !isTracking(parameter));

export const hasPrivateQuery = (url: URL): boolean => privateParameters(url).length > 0;

/** The parameters that choose an agent, in one order and one spelling, with a "?" before them if there are any. */
export function publicQuery(parameters: URLSearchParams): string {
  const chosen = new URLSearchParams([...parameters].filter(choosesAgent));
  chosen.sort();
  return chosen.size > 0 ? `?${chosen.toString()}` : '';
}

/** All of an address that is ever stored or shown. */
export const publicAddress = (url: URL): string => url.origin + url.pathname + publicQuery(url.searchParams);
