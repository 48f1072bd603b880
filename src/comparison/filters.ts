// The filters of the directory and of a comparison.
import { z } from 'zod';
import { auth } from '../topics/auth.ts';
import { QUESTIONS } from '../topics/index.ts';

const flag = (meaning: string) =>
  z.union([z.boolean(), z.stringbool()]).optional().describe(`${meaning} False is no filter.`);

const word = (meaning: string) => z.string().max(500).optional().describe(meaning);

/** Each of these is a filter that keeps the agents which speak to it. `auth` names a scheme instead. */
export const FLAG_TOPICS = QUESTIONS.filter((topic) => topic !== auth);

export const filtersRequest = z.strictObject({
  q: word('Words that must all occur.'),
  input: word('Takes this media type, such as application/pdf or pdf.'),
  auth: word('Accepts this scheme alone: bearer, apikey, oauth2, openidconnect, mutualtls or none.'),
  signed: flag("Verified by a key that the card's own site publishes, with the endpoint covered."),
  answers: flag('Its endpoint answered the task probe.'),
  ...Object.fromEntries(
    FLAG_TOPICS.map(({ name, silence }) => [name, flag(`Says ${silence?.words ?? name}, in a field or in prose.`)]),
  ),
  framework: word('Uses this framework, by URI or name.'),
  slot: word('Fills this eidos slot.'),
  disposition: word('Has this eidos disposition term, alone or as axis:term.'),
  role: word('Has this Lake role.'),
  tag: word('Has this Lake or skill tag.'),
});

export type Filters = z.infer<typeof filtersRequest>;
