import { whyUnmet } from '../../comparison/requirements.ts';
import type { DocumentRecord } from '../../document/record.ts';

export { parseRequirements } from '../../comparison/requirements.ts';

/** A sentence for each requirement that does not hold. */
export function unmetRequirements({ origin, doc }: DocumentRecord, requirements: string[]): string[] {
  return requirements.flatMap((requirement) => {
    const why =
      origin === 'supplied'
        ? "that is somebody else's AgentDoc, and their word does not meet a requirement."
        : whyUnmet(doc, requirement);
    return why ? [`Required ${requirement}: ${why}`] : [];
  });
}
