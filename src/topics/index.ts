// Each question that a buyer asks is a topic, and one file here holds all that is known of it. The first screen,
// comparisons, filters, requirements, diffs, lint and the vendor email all read the one answer that a topic gives.
import { answering } from './answering.ts';
import { auth } from './auth.ts';
import { limits } from './limits.ts';
import { price } from './price.ts';
import { refusals } from './refusals.ts';
import { region } from './region.ts';
import { retention } from './retention.ts';
import { signed } from './signed.ts';
import type { Checked, Question, Topic } from './topic.ts';
import { training } from './training.ts';

/** What the agent's own sources answer, in the order in which a page asks. */
export const QUESTIONS: Question[] = [price, retention, region, training, auth, limits, refusals];

/** What we answer ourselves, by checking. */
export const CHECKS: Topic<Checked>[] = [answering, signed];

export const TOPICS: Topic[] = [...CHECKS, ...QUESTIONS];
