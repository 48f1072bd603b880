// The Model Context Protocol: a server's card, the `mcp` interface of any agent that names a server, and what that
// server answers when it is asked for its tools.
import type { Format } from '../format.ts';
import { mcpInterface } from './interface.ts';
import { mcpServerCard } from './server-card.ts';
import { mcpServer } from './server.ts';

export const mcp: Format[] = [mcpServerCard, mcpInterface, mcpServer];
