// What came back from a page's address: the page, or one of the things that sites send in its place.
import { digestOf } from '../../crypto/canonical.ts';
import { cursorOver } from '../../document/claim.ts';
import { parseIfJson } from '../../json/parse.ts';
import { asObject, isEmpty, type Json } from '../../json/values.ts';
import { canSearch } from '../../prose/language.ts';
import { PAGE_LIMIT, SOURCE_LIMIT } from '../../runtime/limits.ts';
import { siteLinksIn } from '../own-fields/site-links.ts';
import type { SiteContent, SiteFile, SiteLink } from '../site-kind.ts';
import { purposeOfLink, purposeOfWords } from './link-purpose.ts';
import { type Page, pageAsText, readPage } from './page.ts';

type Fault = SiteContent['fault'];

const NOT_TEXT = /^(?:image|audio|video|font)\/|pdf|zip|msword|officedocument/i;
const NOT_FOUND =
  /^\W{0,3}(?:error:? )?404\b|\bnot be found|\b(?:page|file|route|resource) (?:was )?not found|^not found|^cannot get\b|page (?:you.{0,40})?(?:does not|doesn.t|no longer) exist|(?:can.?t|cannot|could ?n.?t|could not) find (?:the|that|this) page|nicht gefunden|introuvable|no encontrada|não encontrada|页面不存在|見つかりません/i;
/** An error page or a login says little. A longer page may well mention an error, or have a login in its corner. */
const SHORT_PAGE = 1000;

const EMPTY: Fault = { is: 'absent', why: 'It is empty.' };
const MISSING: Fault = { is: 'absent', why: 'It says that there is no such page.' };

function faultOf({ title = '', blocks, needsScript, asksForPassword }: Page, text: string): Fault {
  const isShort = text.length < SHORT_PAGE;
  const opening = blocks.slice(0, isShort ? 3 : 0).map((block) => block.text);
  const headings = [...title.split(/ [|–—-] /), blocks.find(({ kind }) => kind === 'heading')?.text ?? ''];
  if ([...headings, ...opening].some((line) => line.length < 120 && NOT_FOUND.test(line))) return MISSING;
  if (asksForPassword && isShort) return { is: 'absent', why: 'It is a login page, so it needs credentials.' };
  if (needsScript) return { is: 'unreadable', why: 'Its text is put there by a script, which we do not run.' };
  return text === '' ? EMPTY : undefined;
}

function faultOfJson(value: Json): Fault {
  const { error, detail, message } = asObject(value);
  const isError =
    error !== undefined || [detail, message].some((said) => typeof said === 'string' && NOT_FOUND.test(said));
  return isEmpty(value) ? EMPTY : isError ? MISSING : undefined;
}

const siteLinksOf = ({ links }: Page): SiteLink[] =>
  links.flatMap((link) => {
    const part = purposeOfLink(link);
    return part ? [{ part, url: link.url, isVague: !purposeOfWords(link.text) }] : [];
  });

export async function readPageFile(file: SiteFile): Promise<SiteContent> {
  const { bytes, contentType = '' } = file;
  const opening = new TextDecoder().decode(bytes.subarray(0, 256)).trimStart();
  if (NOT_TEXT.test(contentType) || opening.startsWith('%PDF-'))
    return { value: null, fault: { is: 'unreadable', why: 'It is a PDF or another file that is not text.' } };
  const json = opening.startsWith('{') ? parseIfJson(bytes, PAGE_LIMIT)?.value : undefined;
  if (json)
    return {
      value: json,
      links: bytes.length > SOURCE_LIMIT.bytes ? [] : siteLinksIn(cursorOver(json)),
      fault: faultOfJson(json),
    };

  const page = await readPage(file);
  const text = pageAsText(page);
  return {
    value: null,
    text: { blocks: page.blocks, language: page.language },
    details: { content_type: file.contentType, text_digest: digestOf(text) },
    links: siteLinksOf(page),
    fault: faultOf(page, text),
    whyUnsearched: canSearch(page) ? undefined : 'It is in a language that we cannot search.',
  };
}
