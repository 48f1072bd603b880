import type { AgentDoc } from '../model/document.ts';
import type { Opened } from '../model/opened.ts';
import { whyUnmet } from '../review/requirements.ts';

export { parseRequirements } from '../review/requirements.ts';

/** A sentence for each requirement that does not hold. */
export function unmetRequirements({ origin, doc }: Opened, requirements: string[]): string[] {
  return requirements.flatMap((requirement) => {
    const why =
      origin === 'supplied'
        ? "that is somebody else's AgentDoc, and their word does not meet a requirement."
        : whyUnmet(doc as AgentDoc, requirement);
    return why ? [`Required ${requirement}: ${why}`] : [];
  });
}
