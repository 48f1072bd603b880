// Pages for the stand-in web, and a short way to ask what a document makes of them.
import { answerOf } from '../../src/topics/answer.ts';
import { QUESTIONS } from '../../src/topics/index.ts';
import { judgeRequirements, parseRequirements } from '../../src/topics/requirements.ts';
import { newHost } from './agents.js';
import { status } from './web.js';

export const KEPT = 'We delete uploaded files 30 days after each job ends.';
export const ABOUT = 'We look up tides for small harbours, and a person will reply to any question about this page.';

export const typed = (type, body, headers) => status(200, { 'content-type': type, ...headers }, body);
export const html = (body, headers) =>
  typed('text/html', `<!doctype html><html lang="en"><body>${body}</body></html>`, headers);
export const policy = (sentence = KEPT, headers) => html(`<h1>Privacy</h1><p>${sentence}</p>`, headers);
export const linking = (links) =>
  html(
    `<p>${ABOUT}</p><footer>${Object.entries(links)
      .map(([url, text]) => `<a href="${url}">${text}</a>`)
      .join(' ')}</footer>`,
  );
export const redirect = (location) => status(302, { location });

export const answer = (doc, name) =>
  answerOf(
    doc,
    QUESTIONS.find((topic) => topic.name === name),
  );
export const topicsThatAre = (doc, state) =>
  QUESTIONS.filter((topic) => answerOf(doc, topic).state === state).map(({ name }) => name);
export const judged = (doc, rule) => judgeRequirements({ doc, origin: 'assembled' }, parseRequirements(rule))[0];
export const siteSources = (doc) => doc.sources.filter(({ site_part }) => site_part).map(({ id }) => id);
export const lookedAt = (doc, end) => doc.looked.find(({ url }) => url.endsWith(end));

/** Serves a card with these members and these files, each by its path or address, and assembles it. */
export const siteReader =
  ({ web, read }) =>
  (files, members, host = newHost()) => {
    for (const [path, file] of Object.entries(files)) web.serve(path.startsWith('/') ? host + path : path, file);
    return read(members, host);
  };
