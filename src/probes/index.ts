// The questions that we put to an agent itself, one file for each. None sends credentials or pays anything.
import { freeProber } from './free.ts';
import { mcpProber } from './mcp.ts';
import type { Prober } from './probe.ts';
import { taskProber } from './task.ts';

export const PROBERS: Prober[] = [taskProber, freeProber, mcpProber];
