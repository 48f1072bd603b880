// The manual in docs/, which the site serves as pages and as plain text.
import { readPackageFolder } from '../../runtime/package-files.ts';

export interface ManualPage {
  slug: string;
  title: string;
  summary: string;
  markdown: string;
}

let manual: { index: string; pages: ManualPage[] } | undefined;

/** docs/README.md lists the pages, and so gives their order and their summaries. */
export function readManual(): { index: string; pages: ManualPage[] } {
  if (manual) return manual;
  const files = readPackageFolder('docs');
  const index = String(files.get('README.md'));
  const pages = [...index.matchAll(/^- \[(.+?)\]\(([\w-]+)\.md\): (.+)$/gm)].flatMap(
    ([, title = '', slug = '', summary = '']) => {
      const file = files.get(`${slug}.md`);
      return file ? { slug, title, summary, markdown: file.toString() } : [];
    },
  );
  return (manual = { index, pages });
}
