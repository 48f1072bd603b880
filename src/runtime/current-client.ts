import { AsyncLocalStorage } from 'node:async_hooks';

/** Whom the running code works for, so that clients can take turns. */
export const currentClient = new AsyncLocalStorage<string>();

/** Outside a request, this is the empty string. */
export const clientNow = (): string => currentClient.getStore() ?? '';
