// The format's 12 checks that need no network.
import { expect, test } from 'vitest';
import { checkDocument } from '../../src/checks/static-checks.ts';
import { FORMAT_SECTIONS } from '../../src/document/silence.ts';

/** A sound document with these sections, and `silent` beside the sections that it lacks. */
const doc = (sections = {}, silent = [], top = {}) => ({
  agentdoc: 'v1',
  assembled_at: 'then',
  sources: [{ id: 'card', fetched_at: 'then' }],
  sections: Object.fromEntries(
    Object.entries(sections).map(([name, members]) => [name, { from: ['card'], ...members }]),
  ),
  not_stated: [...FORMAT_SECTIONS.filter((name) => !(name in sections)), ...silent],
  ...top,
});
const selling = (offering, silent) => doc({ sells: { offerings: [offering] } }, silent);
const ceilings = { job_seconds: null, cost_per_job: 0 };
const ended = { scope: 'open-ended', authority: [], ceilings };
const focused = { ...ended, scope: 'open-with-focus', focus: 'data', workspace: [], outputs: [{}] };
const claim = { enforced: true, decided_by: 'rule' };
const access = { schemes: [], admission: null };
const remembers = { memory: 'remembers-across-jobs' };
const inPackage = ['subject', 'shape.visibility', 'sells.offerings.price'];

const CASES = {
  'section-has-source': {
    passes: [doc(), doc({ told: {} })],
    fails: [
      null,
      [],
      'text',
      doc({ role: { from: [] } }),
      doc({ role: { from: 'card' } }),
      doc({}, [], { sections: { told: null } }),
    ],
  },
  'sources-exist': {
    passes: [doc({ role: { name_from: 'lost', declared_in: 'lost', inner: { from: ['lost'] } } })],
    fails: [
      doc({ role: { from: ['card', 'lost'] } }),
      doc({ role: { from: [7] } }),
      doc({ role: {} }, [], { sources: {} }),
    ],
  },
  'no-summary-grade': {
    passes: [doc({ role: { Grade: 'evidence', scores: 1, trustScore: 1, x_trust: 1, note: 'score', my_badges: 1 } })],
    fails: [
      ...'badge badges RANK rating Score stars tier trust trust_label trust_level trust_mark x_badge x_rank x_rating x_score x_stars x_tier'
        .split(' ')
        .map((key) => doc({}, [], { signatures: [[{ [key]: null }]] })),
      doc({ role: { grade: 'A+' } }),
      doc({ role: { clause_grade: 'enforced' } }),
    ],
  },
  'visibility-supports-claim': {
    passes: [
      doc({ shape: { visibility: 'verifiable' }, role: claim }),
      doc({ shape: { visibility: 'observed' }, access: { ...access, ...claim, limits: [claim] } }),
      doc({ role: { enforced: 'true' }, refuses: { enforced: 1 } }, [], { outside: claim }),
    ],
    fails: [
      doc({ shape: { visibility: 'observed' }, accessories: claim }),
      doc({ shape: { visibility: 'opaque' }, access: { ...access, ...claim } }),
      doc({ access: { ...access, ...claim } }),
    ],
  },
  'decided-by-rule': {
    passes: [doc({ role: { decided_by: 'model' } })],
    fails: [
      { enforced: true, decided_by: 'model' },
      { decided_by: 'rule', inner: { enforced: true, authority_decided_by: 'rule' } },
    ].map((role) => doc({ shape: { visibility: 'verifiable' }, role })),
  },
  'sells-scope': {
    passes: [selling({ scope: 'undefined-scope', does: 'x', steps: [{}] }), doc({ sells: { offerings: {} } })],
    fails: [selling({}), selling({ scope: '' }), selling(null)],
  },
  'open-offering-members': {
    passes: [
      selling(ended),
      selling(focused),
      selling({ ...focused, outputs: [], deliverables: { per_task: [{}] } }),
      selling({ ...ended, authority: ['spends-money'], ceilings: { ...ceilings, spend_per_job: 1 } }),
    ],
    fails: [
      { authority: 'all' },
      { ceilings: { job_seconds: 1 } },
      { ceilings: { cost_per_job: 1 } },
      { authority: ['spends-money'] },
      { authority: ['sends-messages'] },
      { focus: '' },
      { workspace: null },
      { outputs: [] },
    ].map((members) => selling({ ...focused, ...members })),
  },
  'open-ended-no-claim': {
    passes: [selling({ ...ended, description: 'x', tags: [], inner: { does: 'x' } })],
    fails: ['can_do', 'capabilities', 'does', 'examples', 'focus', 'role', 'skills'].map((key) =>
      selling({ ...ended, [key]: null }),
    ),
  },
  'assembled-at': {
    passes: [doc({}, inPackage, { package: null, assembled_at: undefined })],
    fails: [doc({}, [], { assembled_at: '' }), doc({}, [], { assembled_at: 2026 })],
  },
  'fetched-at': {
    passes: [
      doc({}, [], { sources: [{ kind: 'observation', at: 'then' }] }),
      doc({}, inPackage, { package: {}, sources: [{}] }),
    ],
    fails: [doc({}, [], { sources: [{ at: 'then' }] }), doc({}, [], { sources: [null] })],
  },
  'not-stated-complete': {
    passes: [
      doc({ access }),
      doc({ triggers: { events: [], sets_own: false } }, ['triggers.schedules', 'triggers.contacts']),
      doc({ handling: { ...remembers, memory_pool: 'each-caller' } }),
      doc({ handling: remembers }, ['handling.learns_from']),
      doc({ asked: { interfaces: [{ name: 'a.b' }, {}] } }, ['asked.a']),
    ],
    fails: [
      doc({}, [], { not_stated: 'identity' }),
      doc({ identity: {} }, ['identity.acts']),
      doc({ shape: {} }),
      doc({ access: { schemes: [] } }),
      doc({ triggers: { events: [] } }),
      doc({ handling: remembers }),
      doc({ asked: { interfaces: [{ name: 'w', exchanges: [] }] } }, ['asked.interfaces.w']),
      doc({}, [], { package: {} }),
    ],
  },
  'no-default': {
    passes: [
      selling({ id: 'a', scope: 'x', price: 1 }, [
        'sells.offerings.a.price',
        'told',
        7,
        'sells.constructor',
        'sells.offerings.length',
      ]),
    ],
    fails: [
      doc({ role: {} }, ['role']),
      doc({}, ['subject'], { subject: null }),
      doc({ sells: { offerings: [{ scope: 'x' }, { scope: 'x', price: 0 }] } }, ['sells.offerings.price']),
    ],
  },
};

const rows = (verdict) =>
  Object.entries(CASES).flatMap(([check, cases]) => cases[verdict].map((one, index) => [check, index, one]));

test.each(rows('passes'))('%s passes case %i', async (_check, _index, one) => {
  expect(await checkDocument(one)).toMatchObject({ ok: true, fail: [] });
});

test.each(rows('fails'))('%s alone fails case %i', async (check, _index, one) => {
  expect(await checkDocument(one)).toMatchObject({ ok: false, fail: [check] });
});

test('every check runs, and each failure has its pointer', async () => {
  const { findings } = await checkDocument(doc({ role: { enforced: true, 'a/b_score': 1 } }));
  expect(findings.map(({ check, pointer }) => [check, pointer])).toEqual([
    ['no-summary-grade', '/sections/role/a~1b_score'],
    ['visibility-supports-claim', '/sections/role'],
    ['decided-by-rule', '/sections/role'],
  ]);
});
