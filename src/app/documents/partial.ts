// Documents that lack something which the next visitor would be given. They are never handed on.
import type { AgentDoc } from '../../document/schema/agentdoc.ts';
import { outOfTime } from '../../net/budget.ts';
import { proxyFailed } from '../../net/failure.ts';

/** Its visitor turned off the probes or the site. */
export const isCutByOptions = ({ notes }: AgentDoc): boolean => notes.some(({ turned_off }) => turned_off);

/** The limits on requests and bytes are left out, since they cut every reading of an agent alike. */
const PASSING_TROUBLES = [outOfTime().message, proxyFailed('').message];

/** A trouble of ours kept it from something, and may be over by the next reading. */
export const isCutByChance = ({ unread, looked, sources }: AgentDoc): boolean =>
  [
    ...unread.map(({ is_our_limit, why }) => is_our_limit && why),
    ...looked.map(({ is_our_limit, answer }) => is_our_limit && answer),
    ...sources.map(({ is_our_limit, what }) => is_our_limit && what),
  ].some((why) => PASSING_TROUBLES.some((trouble) => why?.includes(trouble)));
