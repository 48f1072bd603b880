/**
 * Node sizes the young part of its heap by the machine's memory, and the site then holds up to 100 MB more for no gain
 * in speed. It can only be set as a process starts. The user's own options come later, and so win.
 */
export const SMALL_HEAP = { NODE_OPTIONS: `--max-semi-space-size=16 ${process.env.NODE_OPTIONS ?? ''}` };
