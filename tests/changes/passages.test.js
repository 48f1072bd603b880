// Changes in the sentences that a document quotes from pages.
import { expect, test } from 'vitest';
import { advance, diffDocuments } from '../../src/changes/index.ts';
import { markedWords } from '../../src/changes/word-diff.ts';
import { readLeniently } from '../../src/document/lenient.ts';

const urlOf = (page) => `https://tides.test/${page}`;

/** Each page is its sentences on retention, best first. Every reading of a page has other bytes. */
let nonce = 0;
function reading(pages, members) {
  const original = {
    sources: [
      { id: 'card', kind: 'a2a-card', url: urlOf('card'), digest: 'sha256:card' },
      ...Object.keys(pages).map((id) => ({
        id,
        kind: 'agentdoc:web-page',
        site_part: id,
        url: urlOf(id),
        digest: `sha256:${++nonce}`,
      })),
    ],
    passages: Object.entries(pages).flatMap(([source, texts]) =>
      texts.map((text) => ({ topic: 'retention', source, text })),
    ),
    ...members,
  };
  return { original, doc: readLeniently(original) };
}
const brief = (changes) =>
  changes.map(({ change, before, after, unread }) => (unread ? [unread] : [change, before, after]));
const between = async (before, after) => brief(await diffDocuments(reading(before), reading(after)));

const [MONTH, YEAR] = [30, 365].map((days) => `We keep your uploads for ${days} days.`);
const OTHERS = [
  'Logs are deleted after a week.',
  'Backups remain for ninety days.',
  'Invoices are retained as the law requires.',
  'Chat history is purged once an account closes.',
  'Crash reports expire within a fortnight.',
];
const [FOUR, FIFTH] = [OTHERS.slice(0, 4), OTHERS[4]];
const REWRITTEN = 'Files stay until you ask otherwise.';

test.each([
  ['a nonce', { privacy: [MONTH] }, { privacy: [MONTH] }, []],
  ['a new order', { privacy: [MONTH, ...FOUR] }, { privacy: [...FOUR, MONTH] }, []],
  ['a move to another page', { privacy: [MONTH], terms: [] }, { privacy: [], terms: [MONTH] }, []],
  ['a new figure', { privacy: [MONTH, ...FOUR] }, { privacy: [...FOUR, YEAR] }, [['changed', MONTH, YEAR]]],
  ['a rewriting', { privacy: [MONTH] }, { privacy: [REWRITTEN] }, [['changed', MONTH, REWRITTEN]]],
  ['a sentence taken out', { privacy: [MONTH, FIFTH] }, { privacy: [FIFTH] }, [['removed', MONTH, undefined]]],
  ['a sixth that pushes one out', { privacy: OTHERS }, { privacy: [MONTH, ...FOUR] }, [['added', undefined, MONTH]]],
  ['one of six taken out', { privacy: [MONTH, ...FOUR] }, { privacy: OTHERS }, [['removed', MONTH, undefined]]],
  [
    'a copy that stays behind',
    { privacy: [MONTH], terms: [] },
    { privacy: [YEAR], terms: [MONTH] },
    [['changed', MONTH, YEAR]],
  ],
])('%s', async (_name, before, after, expected) => expect(await between(before, after)).toEqual(expected));

test('a sentence on two topics is one change, and a withdrawn one is worse', async () => {
  const twice = (text) =>
    reading(
      { privacy: [] },
      { passages: ['retention', 'training'].map((topic) => ({ topic, source: 'privacy', text })) },
    );
  expect(await diffDocuments(twice(MONTH), twice(YEAR))).toMatchObject([
    { what: `Retention, in prose at ${urlOf('privacy')}`, worse: undefined, after_cited: { source: 'privacy' } },
  ]);
  expect(await diffDocuments(twice(MONTH), reading({ privacy: [] }))).toMatchObject([{ worse: true }]);
});

test('a change made while a page is down or left unread is told once, and its stand-ins never', async () => {
  const unread = [{ kind: 'agentdoc:web-page', url: urlOf('privacy'), why: 'It failed.', affects: [], is_prose: true }];
  const told = [];
  let baselines = [];
  for (const next of [
    reading({ privacy: [MONTH], terms: [] }),
    reading({}, { notes: [{ code: 'site-not-read', text: '' }] }),
    reading({ terms: [FIFTH] }, { unread }),
    reading({}, { notes: [{ code: 'site-not-read', text: '' }] }),
    reading({ terms: [FIFTH] }, { unread }),
    reading({ privacy: [YEAR], terms: [] }),
    reading({ privacy: [YEAR], terms: [] }),
  ]) {
    const step = await advance(baselines, next);
    ({ baselines } = step);
    told.push(brief(step.changes));
  }
  expect(told).toEqual([[], [], [['after']], [], [], [['changed', MONTH, YEAR]], []]);
  expect(baselines).toHaveLength(1);
});

test.each([
  ['It costs $0.05 a call.', 'It costs $0.50 a call.', ['0.05'], ['0.50']],
  ['We never sell data.', 'We may freely sell data.', ['never'], ['may freely']],
  ['数据保留30天。', '数据保留365天。', ['30'], ['365']],
])('the words that differ in %s are marked whole', (before, after, ...expected) => {
  const sides = markedWords(before, after);
  expect(sides.map((words) => words.map(({ text }) => text).join(''))).toEqual([before, after]);
  expect(sides.map((words) => words.filter(({ change }) => change).map(({ text }) => text.trim()))).toEqual(expected);
});
