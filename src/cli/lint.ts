import { hasPrivateQuery } from '../addresses/query.ts';
import { isPrivateHost, webUrl } from '../addresses/web-address.ts';
import { lintContent, lintOf } from '../app/checking/lint.ts';
import { readContent } from '../app/documents/read-content.ts';
import type { Remedy } from '../formats/lint-finding.ts';
import { type Fault, type LintReport, lintReport, livingLink, placeInWords } from '../formats/lint-report.ts';
import { packagePath } from '../runtime/package-files.ts';
import { Problem } from '../runtime/problem.ts';
import { isFile, pretty, print, readInput, writeOutput } from './terminal.ts';
import { openInput, withApp } from './workspace.ts';

interface Options {
  json?: boolean;
  readSite: boolean;
  header?: string[];
  as?: string[];
}

const indented = (lines: string[]) => lines.map((line) => `  ${line}`);
const remedyLines = ({ fix, snippet }: Remedy) => [fix, ...indented(snippet?.split('\n') ?? [])];

const faultLines = (fault: Fault) => [
  `${[fault.severity, fault.rule, placeInWords(fault)].filter(Boolean).join(' ')}: ${fault.message}`,
  ...indented(remedyLines(fault)),
];

const LONGEST_LINE = 160;
const HOW_FAR: Record<string, string> = { 'in-prose': ' (only in prose)', 'stated-in-part': ' (only in part)' };

/** A short snippet shares one line, so that the advice fits on a screen. */
function compact({ fix, snippet }: Remedy): Remedy {
  const line = snippet?.replace(/\n */g, ' ') ?? '';
  return { fix, snippet: line.length <= LONGEST_LINE ? line : snippet };
}

function questionLines({ questions, fields, links, signed }: LintReport, guide: string): string[] {
  if (questions.length === 0) return [];
  const open = questions.map(({ topic = '', rule }) => topic + (HOW_FAR[rule] ?? ''));
  return [
    `Buyers ask seven questions, and these have no plain answer: ${open.join(', ')}.`,
    ...[...fields, ...links].map(compact).flatMap(remedyLines),
    ...(signed.length > 0 ? [`To make your answers binding, sign them as terms. The guide shows how: ${guide}`] : []),
  ];
}

function linkLines(cardUrl: URL | undefined, viewer: string | undefined): string[] {
  if (!cardUrl || isPrivateHost(cardUrl) || hasPrivateQuery(cardUrl)) return [];
  const lead = viewer ? 'For your README:' : 'For your README, with the host of the viewer that you use:';
  return [lead, `  ${livingLink(viewer ?? 'https://VIEWER', cardUrl.href)}`];
}

export async function lint(input: string, { json, ...options }: Options): Promise<number> {
  const { findings, cardUrl, viewer } = await withApp(async (app) => {
    const record =
      isFile(input) && !options.as ? undefined : await openInput(app, input, { ...options, probing: 'none' });
    return {
      findings: record ? lintOf(record) : await lintContent(app, readContent(await readInput(input)), options),
      cardUrl: webUrl(options.as ? record?.doc.sources[0]?.url : record?.agentUrl),
      viewer: app.settings.publicUrl,
    };
  });
  if (!findings) throw new Problem('no_card', 'That address serves no card to lint.');
  const hasErrors = findings.some(({ severity }) => severity === 'error');
  if (json) writeOutput(pretty({ findings }));
  else {
    const report = lintReport(findings);
    const guide = viewer ? `${viewer}/docs/operators` : packagePath('docs', 'operators.md');
    // Advice would push the errors off the screen, so it waits until there are none.
    const advice = hasErrors
      ? []
      : [questionLines(report, guide), report.suggestions.flatMap(faultLines), linkLines(cardUrl, viewer)];
    const parts = [report.faults.flatMap(faultLines), ...advice].filter((lines) => lines.length > 0);
    const isHeldBack = hasErrors && findings.some(({ severity }) => severity === 'info');
    print(
      ...parts.flatMap((lines) => [...lines, '']),
      `${report.tally}.${isHeldBack ? ' Mend the errors and lint again, to see the advice on what buyers ask.' : ''}`,
    );
  }
  return hasErrors ? 1 : 0;
}
