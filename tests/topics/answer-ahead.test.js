import { expect, test } from 'vitest';
import { withAnswersAhead } from '../../src/topics/answer-ahead.ts';
import { reportOn } from '../../src/topics/report.ts';
import { servePlain } from '../support/agents.js';
import { useReader } from '../support/reader.js';

const { web, open } = useReader();

test('answers that were worked out in steps are those that are worked out at once', async () => {
  const skills = Array.from({ length: 600 }, (_, index) => ({ id: `s${index}`, pricing: { amount: index + 1 } }));
  const { json } = await open(servePlain(web, { skills, pricing: { currency: 'EUR' } }).host);
  const [inSteps, atOnce] = [1, 2].map(() => ({ json, doc: JSON.parse(json), origin: 'assembled' }));
  const report = reportOn(await withAnswersAhead(inSteps), []);
  expect([json.length > 200_000, report.answers.price.values.at(-1).text]).toEqual([true, '600 EUR, for s599']);
  expect(report).toEqual(reportOn(atOnce, []));
});
