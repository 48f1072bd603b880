import type { DocumentRecord } from '../../document/record.ts';
import type { AgentDoc } from '../../document/schema/agentdoc.ts';
import { whyUnmet } from '../../topics/requirements.ts';

export { parseRequirements } from '../../topics/requirements.ts';

/** A sentence for each requirement that does not hold. */
export function unmetRequirements({ origin, doc }: DocumentRecord, requirements: string[]): string[] {
  return requirements.flatMap((requirement) => {
    const why =
      origin === 'supplied'
        ? "that is somebody else's AgentDoc, and their word does not meet a requirement."
        : whyUnmet(doc as AgentDoc, requirement);
    return why ? [`Required ${requirement}: ${why}`] : [];
  });
}
