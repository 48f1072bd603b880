import { probingFor } from '../app/documents/open-address.ts';
import { readContent, suppliedDocument } from '../app/documents/read-content.ts';
import { changeInWords } from '../changes/change.ts';
import { diffDocuments } from '../changes/index.ts';
import { Problem } from '../runtime/problem.ts';
import { judgeRequirements, parseRequirements } from '../topics/requirements.ts';
import { type AgainstOptions, failingChanges, judgementInWords } from './guard.ts';
import { pretty, readInput, say, writeOutput } from './terminal.ts';
import { openInput, withApp } from './workspace.ts';

interface Options extends AgainstOptions {
  out?: string;
  html?: boolean;
  probe: boolean;
  readSite: boolean;
  header?: string[];
  as?: string[];
  with?: string[];
  require?: string[];
  self?: boolean;
}

async function readEarlier(file: string) {
  const earlier = suppliedDocument(readContent(await readInput(file)));
  if (!earlier)
    throw new Problem('unrecognised', `${file} is not an AgentDoc, so there is nothing to compare against.`);
  return earlier;
}

export async function assemble(input: string, options: Options): Promise<number> {
  const fails = failingChanges(options);
  const earlier = options.against === undefined ? undefined : await readEarlier(options.against);
  const records = await Promise.all((options.with ?? []).map((file) => readInput(file)));
  const requirements = parseRequirements(options.require?.join(','));
  const assembledBy = options.self
    ? { assembledBy: "the subject's own operator, with agentdoc-viewer's command line" }
    : {};

  return withApp(async (app) => {
    const record = await openInput(app, input, {
      probing: probingFor(options.probe),
      readSite: options.readSite,
      header: options.header,
      as: options.as,
      records,
      ...assembledBy,
    });
    if (record.origin === 'supplied' && records.length > 0)
      throw new Problem('unrecognised', "That is somebody else's AgentDoc, and --with cannot add to it.");
    const unmet = judgeRequirements(record, requirements).filter(({ result }) => result !== 'met');
    const changes = earlier ? await diffDocuments(earlier, record) : [];

    // Astro and the pages are loaded only when a page is wanted.
    const pages = options.html ? await import('../server/standalone.ts') : undefined;
    writeOutput(pages ? await pages.standalonePage(app, record) : pretty(record.original), options.out);
    say(...unmet.map(judgementInWords), ...changes.map(changeInWords));
    return unmet.length > 0 || fails(changes) ? 1 : 0;
  });
}
