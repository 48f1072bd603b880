/**
 * What keeps the site's memory small, and can only be set as its process starts. Node sizes the young part of its heap
 * by the machine's memory, and glibc keeps large buffers that have been freed. The user's own settings win.
 */
export const SMALL_MEMORY = {
  NODE_OPTIONS: `--max-semi-space-size=16 ${process.env.NODE_OPTIONS ?? ''}`,
  MALLOC_ARENA_MAX: process.env.MALLOC_ARENA_MAX ?? '2',
  MALLOC_MMAP_THRESHOLD_: process.env.MALLOC_MMAP_THRESHOLD_ ?? '262144',
};
