// Advice on the files and pages beside a card.
import { FORMATS } from './index.ts';
import { info, type Rule, warning } from './lint-finding.ts';
import { silencesOf } from './silences.ts';

const MAKE_READABLE =
  'If buyers should read it, serve it in a form that needs no script or login, where robots.txt allows.';

export const unreadSources: Rule = ({ doc, text }) =>
  doc.unread.flatMap(({ url, why, kind, affects, is_prose, is_our_limit }) => {
    // What our own limits or the user's options kept from being read is nothing for the operator to mend.
    if (is_our_limit) return [];
    const message = `${url ?? kind} could not be read. ${why}`;
    if (!is_prose || text.includes(`"${url ?? ''}"`))
      return warning('unread', '', message, 'Mend it, or take out the link to it.');
    // A page that the card does not link to matters only while it might have answered something.
    return affects.length > 0 ? info('unread', '', message, MAKE_READABLE) : [];
  });

/** A format gives its advice only to an operator who already publishes in it. */
export const otherSilences: Rule = ({ doc }) => {
  const published = new Set(doc.sources.flatMap(({ kind, not_used }) => (not_used ? [] : kind)));
  const advice = FORMATS.flatMap(({ source, advice = [] }) => (source && published.has(source.kind) ? advice : []));
  return silencesOf(doc).flatMap(({ state, topic, path, words }) => {
    const [, where, snippet] = advice.find(([pattern]) => pattern.test(path)) ?? [];
    return where && state === 'not_stated' && !topic
      ? info('also-not-stated', '', `Nothing says ${words}.`, `Say it in ${where}.`, snippet)
      : [];
  });
};
