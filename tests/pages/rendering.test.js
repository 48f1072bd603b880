import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { canonical, withoutSignatures } from '../../src/crypto/canonical.ts';
import { leavesOf } from '../../src/json/pointer.ts';
import { newSigner, servePlain, serveSigned, termsFor } from '../support/agents.js';
import { useSite } from '../support/use-site.js';
import { status } from '../support/web.js';
import { EARLY_DOCUMENT } from './documents.js';

const { site, web } = useSite();
const htmlOf = async ({ id }) => (await site.get(`/d/${id}`)).text();
const textOf = ({ id }) => site.text(`/d/${id}`);
const signedBy = (signer, doc) => ({
  ...doc,
  signatures: [signer.entry('agentdoc-assembly-v1', canonical(withoutSignatures(doc)))],
});

test('the example has its seven exchanges, four sources and figures', async () => {
  const text = await site.text('/example');
  expect(/What it can be asked[^]*How it meets/.exec(text)[0].match(/Declared/g)).toHaveLength(6);
  expect(text).toMatch(
    /illustrative[^]*4 sources[^]*12,000 XCR per document[^]*9,000 XCR per document[^]*minimum 50[^]*600,000 XCR per month[^]*Confirmed 29 Aug 2026, 18:04/,
  );
});

describe("somebody else's document", () => {
  test('is shown whole, as an old view, with its failed checks', async () => {
    const text = await textOf(await site.paste(EARLY_DOCUMENT));
    for (const [, value] of leavesOf(EARLY_DOCUMENT).filter(([, leaf]) => String(leaf).includes(' ')))
      expect(text).toContain(value);
    expect(text).toMatch(/This is an old view[^]*Assemble again[^]*Not in this document[^]*sells-scope/);
  });

  test('has its good news worded as its own claim, and never in our green', async () => {
    const stored = await site.paste(EARLY_DOCUMENT);
    expect(await textOf(stored)).toMatch(
      /Its assembler says: confirmed[^]*Its assembler says: verified[^]*signed by nobody/,
    );
    expect(await htmlOf(stored)).not.toContain('badge good');
  });

  test('shows the key that signed it, alone or in a wrapper', async () => {
    const signer = newSigner();
    expect(await textOf(await site.paste(signedBy(signer, EARLY_DOCUMENT)))).toMatch(
      new RegExp(`signed by another key[^]*${signer.nkey}`),
    );
    const body = { format: 'agentdoc-signed-v1', doc: EARLY_DOCUMENT, by: signer.nkey, at: 'early in March' };
    const text = await textOf(
      await site.paste({ ...body, sig: signer.signBody('agentdoc-signed-v1', canonical(body)) }),
    );
    expect(text).toMatch(/40 XCR per night[^]*signed by another key[^]*early in March/);
  });

  test('is not ours once one of ours has been edited', async () => {
    const { doc } = await site.assemble(serveSigned(web).url);
    doc.sections.handling.retention_max_days = 1;
    const stored = await site.paste(doc);
    expect(await textOf(stored)).toContain('Its assembly signature does not match');
    expect(await htmlOf(stored)).not.toMatch(/badge good|Assembled and signed by this site/);
  });

  test('loses no text, whatever stands wherever', async () => {
    const keys =
      'name id kind state grade price offerings interfaces exchanges inputs schedule rates ceiling amount currency most value own_words slot values term label vocabulary_uri entries domain_proofs by_terms terms schemes statement out_of_scope examples confirmed_at confirmed_by scope focus trial weight every description from sources url why key uncovered disagreements affects text pointer'.split(
        ' ',
      );
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 5 },
        fc.nat(1e6).map((number) => `said ${number}.`),
        fc.constantFrom(1, 0.5, true, null, 'confirmed', 'open-ended', 'card', 'enforced'),
        fc.array(tie('value'), { maxLength: 2 }),
        tie('object'),
        tie('object'),
      ),
      object: fc.dictionary(fc.constantFrom(...keys), tie('value'), { maxKeys: 5, noNullPrototype: true }),
    }));
    const names = fc.constantFrom(
      ...'identity sells asked access refuses handling standing lake eidos other'.split(' '),
    );
    const document = fc.record({
      sections: fc.dictionary(names, value, { minKeys: 3 }),
      sources: fc.array(value, { maxLength: 2 }),
      unread: value,
      notes: value,
      also_stated: value,
      not_stated: value,
      subject: value,
    });
    await fc.assert(
      fc.asyncProperty(document, async (doc) => {
        const text = await textOf(await site.paste({ agentdoc: 'v1', ...doc }));
        const lost = leavesOf(doc).filter(([, leaf]) => String(leaf).startsWith('said ') && !text.includes(leaf));
        expect(lost).toEqual([]);
        expect(text).not.toMatch(/\[object|undefined|Something went wrong/);
      }),
      { seed: 4, numRuns: 400, endOnFailure: true },
    );
  });
});

test("an agent's text stays text, and its invisible characters show", async () => {
  const markup = '"></pre><img src=x onerror=alert(1)>';
  const stored = await site.assemble(
    servePlain(web, {
      name: 'pay\u202elap\u200b',
      description: markup,
      documentationUrl: 'javascript:alert(1)',
      [markup]: markup,
    }).url,
  );
  const html = await htmlOf(stored);
  expect(html.replace(/="[^"]*"/g, '')).not.toContain('<img');
  expect(html).not.toMatch(/href="javascript|[\u202e\u200b]/);
  expect(await textOf(stored)).toContain('pay⟨U+202E⟩lap⟨U+200B⟩');
});

test('a link preview carries name, operator and date, and an unlisted page is not indexed', async () => {
  const html = await htmlOf(await site.assemble(servePlain(web).url));
  expect(html).toMatch(
    /og:title" content="Tide Clerk"[^]*og:description" content="By Harbour Office · agent-\d+\.test · assembled \d/,
  );
  expect(html).toContain('name="robots" content="noindex"');
});

test('what could not be read is kept apart from what is not stated', async () => {
  const agent = serveSigned(web);
  web.serve(agent.termsUrls[0], status(503));
  const [, notStated, unread] = /of a buyer's questions([^]*?)Could not be read([^]*?)Nor does any field/.exec(
    await textOf(await site.assemble(agent.url)),
  );
  expect(unread).toMatch(/what it costs[^]*how long it keeps your documents/);
  expect(notStated).toContain('how much you may ask');
  expect(notStated).not.toMatch(/how long it keeps|what it costs/);
});

test('a field outside the signature is marked wherever it shows', async () => {
  const text = await textOf(await site.assemble('added.sample.example'));
  expect(text).toMatch(/signed only in part[^]*\/pricing[^]*Verified in part[^]*card · outside the signature/);
});

test('the chain names its gaps', async () => {
  const [, chain] = /<svg [^>]*aria-label="([^"]*)"/.exec(await htmlOf(await site.assemble('lawworks.example')));
  expect(chain).toMatch(
    /lawworks\.example publishes key [^]* signs card[^]*\(gap: no digest\)[^]*card commits by digest to terms/,
  );
});

test('money is printed as a person reads it, and grants apart from files', async () => {
  const price = {
    arrangement: 'time_and_materials',
    currency: 'EUR',
    schedule: [{ meter: 'tokens', per: 1000, per_unit: 5 }],
    cap: { amount: 123456 },
    reservation: { window_days: 30 },
    grade: 'enforced',
  };
  const inputs = [
    { name: 'ledger', kind: 'shared_resource', access: 'read', when: 'per_task' },
    { name: 'archive', kind: 'shared_resource', access: 'read', when: 'standing' },
  ];
  const text = await textOf(await site.assemble(serveSigned(web, { terms: [termsFor({ price, inputs })] }).url));
  expect(text).toMatch(
    /0\.05 EUR per 1,000 tokens graded enforced[^]*Capped at 1,234\.56 EUR[^]*write 5; 123,456[^]*access that you grant it archive[^]*ledger[^]*you send chart/,
  );
});

test('an open offering shows its scope in words, and no claim to be able', async () => {
  const ceilings = {
    job_seconds: { most: 60, decided_by: 'model' },
    cost_per_job: { most: { amount_micro: 250000, currency: 'USD' } },
  };
  const offerings = [
    {
      id: 'anything',
      name: 'Anything',
      scope: 'open-ended',
      does: 'Works wonders.',
      authority: ['reads-files'],
      ceilings,
    },
  ];
  const text = await textOf(await site.assemble(serveSigned(web, { descriptor: { offerings } }).url));
  expect(text).toMatch(
    /Open-ended: takes any instruction[^]*At most 60 a limit that the model is asked to keep[^]*At most 0\.25 USD what enforces it is not stated/,
  );
  expect(text).not.toContain('Works wonders');
});

test.each([
  ['/no/such/page', 404],
  ['/d/0123456789abcdef0123456789abcdef', 404],
  ['/docs/nothing', 404],
  ['/standalone', 404],
  ['/diff', 400],
  ['/view?url=', 400],
])('%s is a proper page with status %i', async (path, code) => {
  const response = await site.get(path);
  expect([response.status, response.headers.get('content-type')]).toEqual([code, 'text/html; charset=utf-8']);
  expect(await response.text()).toMatch(/<h1[^]*<\/html>/);
});
