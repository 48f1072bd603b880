import { compareAgentsTool, getAnswersTool, searchAgentsTool } from './answer-tools.ts';
import { assembleTool, checkTool, diffTool, getTool } from './document-tools.ts';
import type { Tool } from './tool.ts';

/** The brief ones come first, since an assistant seldom needs more. */
export const TOOLS: Record<string, Tool> = {
  compare_agents: compareAgentsTool,
  get_answers: getAnswersTool,
  search_agents: searchAgentsTool,
  assemble_agentdoc: assembleTool,
  get_agentdoc: getTool,
  check_agentdoc: checkTool,
  diff_agentdocs: diffTool,
};
