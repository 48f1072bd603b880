// What an HTML element means for a page's text: whether a reader sees it, and whether it starts a new line.

export type Attributes = Record<string, string | undefined>;

const names = (list: string) => new Set(list.split(' '));

/** Their content is program text, so it does not even interrupt a sentence. */
export const PROGRAMS = names('script style');
export const STARTS_LINE = names(
  'address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form ' +
    'h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table td th tr ul',
);

const UNSEEN = names(
  'title template noscript svg canvas iframe object video audio select textarea datalist rt del s strike',
);
const AROUND_THE_PAGE = names('nav footer dialog');
const AROUND_ROLE = /^(?:navigation|contentinfo|menu|menubar|search|dialog|alertdialog)$/;
/** Whole names only, because "has-sidebar" and "cookie-policy" are put on the page's own text. */
const AROUND_NAME =
  /(?:^|\s)(?:(?:(?:site|main|page|global|top|mobile)[-_]?)?(?:nav|navbar|navigation|menu|footer|sidebar|breadcrumbs?|toc)|(?:cookies?|consent|gdpr|cc)[-_]?(?:banner|consent|bar|popup|modal|dialog|window|notice)(?:[-_](?:banner|container|wrapper))?|onetrust-(?:banner|consent)-sdk|CybotCookiebotDialog)(?:\s|$)/i;
const HIDING_STYLE = /(?:^|[;\s])(?:display: ?none|visibility: ?hidden)/i;
const HIDING_CLASS = /(?:^|\s)(?:hidden|d-none|is-hidden|line-through)(?:\s|$)/;
/** As in "hidden md:block", which hides only on a narrow screen. */
const SHOWING_CLASS = /:(?:block|flex|grid|inline|table)|\bd-(?:sm|md|lg|xl)-/;
const WHOLE_PAGE = names('html body main');

function isHidden({ hidden, id = '', style = '', class: classes = '' }: Attributes): boolean {
  // React streams a page's own text in hidden elements with such ids, and then moves it into place.
  if (hidden !== undefined) return hidden !== 'until-found' && !/^S:[\da-f]+$/.test(id);
  return HIDING_STYLE.test(style) || (HIDING_CLASS.test(classes) && !SHOWING_CLASS.test(classes));
}

/** Whether the element, with all that is in it, is left out of the page's text. */
export function isLeftOut(name: string, attributes: Attributes): boolean {
  if (WHOLE_PAGE.has(name)) return false;
  if (UNSEEN.has(name) || AROUND_THE_PAGE.has(name) || PROGRAMS.has(name) || isHidden(attributes)) return true;
  const { role = '', id = '', class: classes = '' } = attributes;
  return AROUND_ROLE.test(role) || AROUND_NAME.test(classes) || (!/^h\d$/.test(name) && AROUND_NAME.test(id));
}

/** Some sites put a whole policy in `pre`. Code has many more symbols than that has. */
export const isProse = (preformatted: string): boolean =>
  preformatted.length > 120 && (preformatted.match(/[{}<>=$#_\\/"]/g)?.length ?? 0) < preformatted.length / 100;
