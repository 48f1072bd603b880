#!/usr/bin/env node
import { requireRecentNode } from '../scripts/launcher/node.mjs';

await requireRecentNode();
(await import('node:module')).enableCompileCache();
await import('../dist/server/cli.mjs');
