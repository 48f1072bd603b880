// The filters of the directory and of a comparison.
import { z } from 'zod';

const flag = (meaning: string) =>
  z.union([z.boolean(), z.stringbool()]).optional().describe(`${meaning} False is no filter.`);

const word = (meaning: string) => z.string().max(500).optional().describe(meaning);

export const filtersRequest = z.object({
  q: word('Words that must all occur.'),
  input: word('Takes this media type, such as application/pdf or pdf.'),
  auth: word('Accepts this scheme alone: bearer, apikey, oauth2, openidconnect, mutualtls or none.'),
  signed: flag("Verified by a key that the card's own site publishes, with the endpoint covered."),
  answers: flag('Its endpoint answered the task probe.'),
  retention: flag('States how long it keeps data.'),
  region: flag('States where data is processed.'),
  price: flag('States a price.'),
  framework: word('Uses this framework, by URI or name.'),
  slot: word('Fills this eidos slot.'),
  disposition: word('Has this eidos disposition term, alone or as axis:term.'),
  role: word('Has this Lake role.'),
  tag: word('Has this Lake or skill tag.'),
});

export type Filters = z.infer<typeof filtersRequest>;
