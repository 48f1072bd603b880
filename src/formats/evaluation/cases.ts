// A verified evaluation record confirms or fails single members, case by case (§9.4).
import { settled } from '../../document/checked-state.ts';
import { type Claim, Cursor } from '../../document/claim.ts';
import { type Claims, itemsOf, type Parts, quoteMembers, reference, textsOf } from '../../document/draft.ts';
import type { Source } from '../../document/evidence.ts';
import type { Checkable } from '../../document/schema/section-parts.ts';

type Name = { value: string } | undefined;
interface Target {
  member: Parts<Checkable>;
  names: string[];
  /** §6.11: it claims no ability, so no pass confirms it. A failure is still recorded. */
  isOpenEnded?: boolean;
}

const spellings = (name: Name, prefixes: string[]) => (name ? prefixes.map((prefix) => prefix + name.value) : []);

/** The format gives no syntax for naming a member, so these are the spellings that evaluators are known to use. */
function targetsIn({ asked, sells, refuses, leaves, triggers }: Claims): Target[] {
  const exchanges = itemsOf(asked?.interfaces).flatMap(({ name, exchanges: list }) =>
    itemsOf(list).map((member) => ({
      member,
      names: spellings(
        member.id,
        ['/', '.', ':'].map((joint) => `${name?.value ?? ''}${joint}`),
      ),
    })),
  );
  const statement = refuses?.statement;
  const refusal =
    statement && 'value' in statement && typeof statement.value === 'string'
      ? [{ member: refuses, names: [statement.value] }]
      : [];
  return [
    ...exchanges,
    ...refusal,
    ...itemsOf(sells?.offerings).map((member) => ({
      member,
      names: spellings(member.id, ['', 'offering:', 'offerings/', 'offering-']),
      isOpenEnded: member.scope?.value === 'open-ended',
    })),
    ...itemsOf(leaves?.records).map((member) => ({ member, names: spellings(member.name, ['record:', 'records/']) })),
    ...[...itemsOf(triggers?.events), ...itemsOf(triggers?.schedules)].map((member) => ({
      member,
      names: spellings(member.does, ['', 'trigger:']),
    })),
  ];
}

function settle(member: Parts<Checkable>, passed: boolean, at: Claim<string>): void {
  // A failure outranks any pass, and may not be relabelled.
  if (member.state?.value === 'failed') return;
  Object.assign(
    member,
    { confirmed_at: undefined, confirmed_by: undefined },
    settled(passed ? 'confirmed' : 'failed', at),
  );
}

export function applyEvaluation(source: Source, drafts: Claims): void {
  const record = Cursor.over(source);
  const at = record.get('produced_at').text();
  const targets = new Map(targetsIn(drafts).flatMap((target) => target.names.map((name) => [name as unknown, target])));
  const unmatched = record
    .get('cases')
    .items()
    .filter((one) => {
      const target = targets.get(one.get('source').value) ?? targets.get(one.get('id').value);
      const verdict = one.get('verdict').value;
      const member = target?.isOpenEnded && verdict === 'pass' ? undefined : target?.member;
      if (member && at && (verdict === 'pass' || verdict === 'fail')) settle(member, verdict === 'pass', at);
      return !member;
    });
  const entry = itemsOf(drafts.standing?.entries).find(({ record: by }) => by?.value === source.id);
  if (entry) entry.unmatched_cases = unmatched.map((one) => textsOf(one, 'id', 'verdict'));

  const offering = itemsOf(drafts.sells?.offerings).find(({ id }) => id && id.value === record.get('offering').value);
  if (offering && offering.scope?.value !== 'open-ended' && record.get('evaluation_set').exists) {
    const set = record.get('evaluation_set');
    const result = {
      set: { ...textsOf(set, 'name', 'digest'), version: set.get('version').label() },
      result: quoteMembers(record.get('result').members()),
      record: reference(source),
    };
    offering.evaluated_against = [...itemsOf(offering.evaluated_against), result];
  }
}
