// Evaluation records and reputation reports. Nothing points at them, so whoever runs the command supplies them.
import { webUrl } from '../addresses/web-address.ts';
import { verifyEvaluation, verifyReport } from '../crypto/tagged-signature.ts';
import { KINDS, type Source } from '../document/evidence.ts';
import { recognise } from '../formats/recognise.ts';
import { parseJson } from '../json/parse.ts';
import { valueAt } from '../json/pointer.ts';
import { asObject, asText, objectsIn, textsIn } from '../json/values.ts';
import { isMiss } from '../net/retrieve.ts';
import { SOURCE_LIMIT } from '../runtime/limits.ts';
import { Problem } from '../runtime/problem.ts';
import { combine, type Findings, follow, type GatherContext, numbered, setAside, sourceOf } from './context.ts';

function unverified({ verdict }: Source): string | undefined {
  if (verdict.state === 'unsigned') return 'It is not signed.';
  return verdict.state === 'verified' ? undefined : verdict.why;
}

/** Anyone can sign a report, so its key has to be one that the named bureau publishes. */
async function withBureauKey(context: GatherContext, report: Source): Promise<Findings> {
  const bureau = webUrl(valueAt(report.value, '/report/bureau'));
  const link = `${bureau?.origin ?? ''}/api/bureau-key`;
  const result = await follow(context, "Bureau's key", link);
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
  context: GatherContext,
  files: Uint8Array[],
  names: { key?: string; handles: string[] },
): Promise<Findings> {
  const findings = files.map(async (bytes, index): Promise<Findings> => {
    const read = { bytes, parsed: parseJson(bytes, SOURCE_LIMIT), at: context.now() };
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
    return why ? setAside(report, undefined, why) : withBureauKey(context, report);
  });
  return combine(await Promise.all(findings));
}
