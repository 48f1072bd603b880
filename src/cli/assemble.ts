import { readContent, suppliedDocument } from '../app/content.ts';
import { diffOpened } from '../app/history.ts';
import { probingFor } from '../app/open-address.ts';
import { parseRequirements, unmetRequirements } from '../app/requirements.ts';
import { Problem } from '../model/problem.ts';
import { changeInWords } from '../model/value-words.ts';
import { standalonePage } from '../server/standalone.ts';
import { pretty, readInput, say, writeOutput } from './terminal.ts';
import { openInput, withApp } from './workspace.ts';

interface Options {
  out?: string;
  html?: boolean;
  probe: boolean;
  header?: string[];
  with?: string[];
  require?: string[];
  against?: string;
  self?: boolean;
}

async function readEarlier(file: string) {
  const earlier = suppliedDocument(readContent(await readInput(file)));
  if (!earlier)
    throw new Problem('unrecognised', `${file} is not an AgentDoc, so there is nothing to compare against.`);
  return earlier;
}

export async function assemble(input: string, options: Options): Promise<number> {
  const earlier = options.against === undefined ? undefined : await readEarlier(options.against);
  const records = await Promise.all((options.with ?? []).map(readInput));
  const requirements = parseRequirements(options.require ?? []);
  const assembledBy = options.self
    ? { assembledBy: "the subject's own operator, with agentdoc-viewer's command line" }
    : {};

  return withApp(async (app) => {
    const opened = await openInput(app, input, {
      probing: probingFor(options.probe),
      header: options.header,
      records,
      ...assembledBy,
    });
    if (opened.origin === 'supplied' && records.length > 0)
      throw new Problem('unrecognised', "That is somebody else's AgentDoc, and --with cannot add to it.");
    const failures = [
      ...unmetRequirements(opened, requirements),
      ...(earlier ? await diffOpened(earlier, opened) : []).map(changeInWords),
    ];
    writeOutput(options.html ? await standalonePage(app, opened) : pretty(opened.doc), options.out);
    say(...failures);
    return failures.length > 0 ? 1 : 0;
  });
}
