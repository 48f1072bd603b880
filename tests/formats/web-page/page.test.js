import { describe, expect, test } from 'vitest';
import { pageAsText, readPage } from '../../../src/formats/web-page/page.ts';
import { read, textsOn } from '../../prose/reading.js';

const html = (body) => read(body, 'text/html');
const shown = async (body) => pageAsText(await html(body));
const url = 'https://tides.example/';

describe('HTML', () => {
  test('gives its title, language and blocks, each under its heading', async () => {
    const page = await html(`<html lang="en-GB"><title> Tides &amp; more </title><h1>Privacy</h1><h2>Files</h2>
      <p>We keep <b>these</b>\n things:<ul><li>Logs<li>Bills</ul><h3>Times</h3>
      <table><tr><th>Kind<th>Time<tr><td><p>Logs</p><td>30&nbsp;days</table>`);
    expect(page).toEqual({
      title: 'Tides & more',
      language: 'en-GB',
      asksForPassword: false,
      links: [],
      needsScript: false,
      blocks: [
        { kind: 'heading', text: 'Privacy', afterGap: true },
        { kind: 'heading', text: 'Files', heading: 'Privacy' },
        { kind: 'paragraph', text: 'We keep these things:', heading: 'Files' },
        { kind: 'item', text: 'Logs', heading: 'Files', leadIn: 'We keep these things:' },
        { kind: 'item', text: 'Bills', heading: 'Files', leadIn: 'We keep these things:' },
        { kind: 'heading', text: 'Times', heading: 'Files' },
        { kind: 'row', text: 'Kind | Time', heading: 'Times', outerHeading: 'Files' },
        { kind: 'row', text: 'Logs | 30 days', heading: 'Times', outerHeading: 'Files', leadIn: 'Kind | Time' },
      ],
    });
  });

  test.each([
    '<nav>Away</nav>',
    '<footer><p>Away</p></footer>',
    '<div class="a site-footer">Away</div>',
    '<div id="cookie-banner">Away</div>',
    '<div role="dialog">Away</div>',
    '<p hidden>Away</p>',
    '<p style="color: red; display: none">Away</p>',
    '<script>"<p>Away</p>"</script><style>p { color: red }</style>',
    '<template><p>Away</p></template><!-- Away -->',
    '<pre><code>Away</code></pre><pre>curl away</pre>',
    '<svg><title>Away</title></svg><select><option>Away</select>',
    '<s>$20</s>',
  ])('leaves out %s', async (part) => {
    expect(await shown(`<p>Before.</p>${part}<p>After.</p>`)).toBe('Before.\nAfter.');
  });

  test.each([
    '<div class="has-sidebar cookie-policy">Here.</div>',
    '<div class="hidden md:block">Here.</div>',
    '<div hidden id="S:1">Here.</div>',
    '<body style="display:none">Here.',
    '<nav>Menu<main>Here.</main>',
    '<details><p>Here.</p></details>',
  ])('keeps %s', async (part) => {
    expect(await shown(part)).toBe('Here.');
  });

  test('keeps a policy that is preformatted', async () => {
    const line = 'We keep the files that you send to us for thirty days, and after that';
    expect(
      await shown(`<pre>${line}\nwe delete them from every one of our servers and backups.\n\nThank you.</pre>`),
    ).toBe(`${line} we delete them from every one of our servers and backups.\nThank you.`);
  });

  test('does not join words across hidden ones', async () => {
    expect((await html('<p>One <span hidden>two</span> three</p>')).blocks).toMatchObject([
      { text: 'One' },
      { text: 'three', afterGap: true },
    ]);
  });

  test('keeps a price with its unit, and labels apart', async () => {
    expect(await shown('<div><span>Pro</span><span>$29</span></div><div>/month</div>')).toBe('Pro $29 /month');
  });

  test('reads a table that only lays out the page as paragraphs', async () => {
    expect(await shown('<table><tr><td>Logo<td><h1>Privacy</h1>One.<br><br>Two.</table>')).toBe(
      'Logo\nPrivacy\nOne.\nTwo.',
    );
  });

  test('takes a short line above prose as a heading', async () => {
    const { blocks } = await html(
      '<p><b>7. Data retention</b><p>Whatever you send us is gone again before the end of the following month.',
    );
    expect(blocks[1].heading).toBe('7. Data retention');
  });

  test('gives links from everywhere, resolved, once each', async () => {
    const { links } = await html(`<base href="/en/"><link rel="terms-of-service" href="t"><a href="#top">Top</a>
      <a href="javascript:go()">Go</a><footer><a href="p#a"><b>Privacy</b> policy</a><a href="p">Privacy policy</a></footer>`);
    expect(links).toEqual([
      { url: `${url}en/t`, text: 'terms-of-service' },
      { url: `${url}en/p`, text: 'Privacy policy' },
    ]);
  });

  test("keeps a footer's privacy link after thousands of others", async () => {
    const many = Array.from({ length: 5000 }, (_, index) => `<a href="/${index}">Item</a>`).join('');
    const { links } = await html(`${many}<a href="/p">Privacy</a>`);
    expect([links.length, links.at(-1).text]).toEqual([2001, 'Privacy']);
  });

  test.each([
    ['<div id="root"></div><script src="/app.js"></script>', true],
    ['<nav>Home</nav><h1>Privacy</h1><p>You need to enable JavaScript to run this app.</p><script></script>', true],
    ['<h1>Privacy</h1><iframe src="https://policies.example/1"></iframe>', true],
    ['<p>We store nothing that you send to us.</p><script src="/count.js"></script>', false],
    ['<h1>Privacy</h1>', false],
  ])('%s needs script: %s', async (body, expected) => {
    expect((await html(body)).needsScript).toBe(expected);
  });

  test('reads text below any depth of nesting', async () => {
    expect(await shown(`${'<div><font>'.repeat(50_000)}Deep.${'</i>'.repeat(50_000)}`)).toBe('Deep.');
  });
});

describe('Markdown and plain text', () => {
  test('loses its marks, front matter and code samples', async () => {
    const page = await read(
      '---\nlayout: a\n---\n# Tides\n\nSend **a** [key](/k) as `Bearer` <token>.\n\n```\nAway\n```\n\n    Indented.',
    );
    expect([page.title, pageAsText(page)]).toEqual(['Tides', 'Tides\nSend a key as Bearer <token>.\nIndented.']);
  });

  test('joins wrapped lines, and no others', async () => {
    const page = await read('We do not\r\nkeep files.\r\nPrice: $5\r\nAuth: none\r\n• One', 'text/plain');
    expect(pageAsText(page)).toBe('We do not keep files.\nPrice: $5\nAuth: none\nOne');
  });

  test('a sentence is whole however it is wrapped', async () => {
    expect(await textsOn('region', 'Your data is never sent to the\nUnited States.')).toEqual([
      'Your data is never sent to the United States.',
    ]);
  });

  test('gives the links of an llms.txt, however they are written', async () => {
    const { links } = await read(
      `- [Privacy](${url}a.md): ours\n- Terms: ${url}b.\n- Pricing: /c\n\n[Legal]: ${url}d`,
      'text/plain',
    );
    expect(links.map(({ url, text }) => `${text} ${url}`)).toEqual([
      `Privacy ${url}a.md`,
      `Terms ${url}b`,
      `Pricing ${url}c`,
      `Legal ${url}d`,
    ]);
  });

  test('a long code sample stays out, and what follows it stays in', async () => {
    expect(pageAsText(await read(`Before.\n\n~~~\n${'away\n\n'.repeat(9000)}~~~\n\nAfter.`))).toBe('Before.\nAfter.');
  });

  test.each(['>', '- ', '[', '_a_b *', '`a``', '![[]()'])('reads on after a long run of %s', async (run) => {
    expect(pageAsText(await read(`${run.repeat(20_000)}\n\nAfter.`))).toMatch(/After\.$/);
  });

  test('is told from HTML when the server is wrong', async () => {
    expect(pageAsText(await read('# One\n\nTwo.', 'text/html', `${url}auth.md`))).toBe('One\nTwo.');
    expect(pageAsText(await read('<!DOCTYPE html><title>No</title><p>One.', 'text/plain'))).toBe('One.');
  });
});

test.each([
  ['a header', Buffer.from('<p>Café.', 'latin1'), 'text/html; charset=ISO-8859-1'],
  ['a meta element', Buffer.from('<meta charset="windows-1252"><p>Café.', 'latin1'), 'text/html'],
  ['a byte order mark', Buffer.from('\ufeffCafé.', 'utf16le'), 'text/plain'],
  ['nothing', Buffer.from('Café.'), undefined],
  ['an unknown name', Buffer.from('Café.'), 'text/plain; charset=nonsense'],
])('decodes text whose encoding is declared by %s', async (_, bytes, contentType) => {
  expect(pageAsText(await readPage({ bytes, contentType, url }))).toBe('Café.');
});
