// Evaluation records and reputation reports. Nothing points at them, so whoever runs the command supplies them.
import { recognise } from '../dialects/recognise.ts';
import { webUrl } from '../model/address.ts';
import { KINDS, type Source } from '../model/evidence.ts';
import { asObject, asText, objectsIn, textsIn } from '../model/json.ts';
import { SOURCE_LIMIT } from '../model/limits.ts';
import { parseJson } from '../model/parse.ts';
import { valueAt } from '../model/pointer.ts';
import { Problem } from '../model/problem.ts';
import { verifyEvaluation, verifyReport } from '../signatures/family.ts';
import { combine, type Errand, type Findings, follow, numbered, setAside, sourceOf } from './errand.ts';
import { isMiss } from './retrieve.ts';

function unverified({ verdict }: Source): string | undefined {
  if (verdict.state === 'unsigned') return 'It is not signed.';
  return verdict.state === 'verified' ? undefined : verdict.why;
}

/** Anyone can sign a report, so its key has to be one that the named bureau publishes. */
async function withBureauKey(errand: Errand, report: Source): Promise<Findings> {
  const bureau = webUrl(valueAt(report.value, '/report/bureau'));
  const link = `${bureau?.origin ?? ''}/api/bureau-key`;
  const result = await follow(errand, "Bureau's key", link);
  if (isMiss(result))
    return setAside(report, undefined, `The bureau's keys could not be had from ${link}. ${result.why}`);
  const { keys, key_set } = asObject(result.parsed.value);
  const published = [
    ...textsIn(keys),
    ...objectsIn(key_set)
      .filter(({ status }) => status !== 'revoked')
      .map(({ key }) => key),
  ];
  if (!published.includes(asObject(report.value).bureau_key))
    return setAside(report, undefined, 'Its key is not one that the bureau publishes.');
  const keySet = sourceOf(`${report.id}-keys`, KINDS.keys, result, { link });
  const verdict = { ...report.verdict, keyPlace: { url: link, sourceId: keySet.id, ownSite: false } };
  return { sources: [{ ...report, verdict }, keySet] };
}

/** `names` holds what this agent is known by: its key, its handle, and what its card calls it at each bureau. */
export async function readRecords(
  errand: Errand,
  files: Uint8Array[],
  names: { key?: string; handles: string[] },
): Promise<Findings> {
  const findings = files.map(async (bytes, index): Promise<Findings> => {
    const read = { bytes, parsed: parseJson(bytes, SOURCE_LIMIT), at: errand.now() };
    const { kind } = recognise(read.parsed.value);
    if (kind === 'evaluation') {
      const record = sourceOf(numbered('evaluation', index), KINDS.evaluation, read, {
        verdict: verifyEvaluation(read.parsed),
      });
      const isOurs = names.key !== undefined && valueAt(record.value, '/subject/agent_key') === names.key;
      const why =
        unverified(record) ?? (isOurs ? undefined : "Its subject is not the key of this agent's verified Descriptor.");
      return why ? setAside(record, undefined, why) : { sources: [record] };
    }
    if (kind !== 'report')
      throw new Problem('unrecognised', 'That is neither an evaluation record nor a reputation report.');
    const report = sourceOf(numbered('report', index), KINDS.report, read, { verdict: verifyReport(read.parsed) });
    const isOurs = names.handles.includes(asText(valueAt(report.value, '/report/subject')) ?? '');
    const why =
      unverified(report) ??
      (isOurs ? undefined : "Its subject is not a handle that this agent's card or Descriptor gives.");
    return why ? setAside(report, undefined, why) : withBureauKey(errand, report);
  });
  return combine(await Promise.all(findings));
}
