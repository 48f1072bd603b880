export const MCP_SERVER_CARD = 'agentdoc:mcp-server-card';
/** The messages with which a server answered, each as it was received, in one JSON list. */
export const MCP_SERVER = 'agentdoc:mcp-server';

export const INTERFACE_NAME = 'mcp';
