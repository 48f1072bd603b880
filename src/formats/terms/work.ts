// What goes in, what comes back and how much of it, Agent SoW §5.3, §5.4 and §5.6.
import { z } from 'zod';
import type { Cursor } from '../../document/claim.ts';
import { isStated, type Parts } from '../../document/draft.ts';
import type { Artifact, Offering } from '../../document/schema/section-parts.ts';
import { isObject } from '../../json/values.ts';
import { readArtifacts } from '../descriptor/artifacts.ts';
import { type ClauseRule, count, digest, gradeOf, prose, readClause, readGraded, type Report } from './clause.ts';

type Work = Pick<Offering, 'inputs' | 'volume' | 'deliverables'>;

const rule = <Shape>(name: string, cite: string, shape: z.ZodType<Shape>, more?: Partial<ClauseRule<Shape>>) =>
  ({ name, cite, shape, section: 'sells', ...more }) satisfies ClauseRule<Shape>;

const flag = z.boolean();
const rights = z.object({
  exclusivity: z.enum(['non_exclusive', 'exclusive', 'work_for_hire']),
  modify: flag,
  redistribute: flag,
  self_operable: flag,
});
const acceptance = z.object({
  measure: prose,
  threshold: z.object({ min_fraction: z.number().min(0).max(1).optional() }),
  test_set: z.object({ digest, ref: prose.optional(), withheld: flag.optional() }),
  deemed_accepted_after_days: count,
});
const RIGHTS = rule('rights clause', '§5.4.1', rights.partial(), { strongest: 'recorded' });
const ACCEPTANCE = rule('acceptance clause', '§5.4.2', acceptance.partial(), { strongest: 'evidence' });
const VOLUME = rule('volume clause', '§5.6', z.object({ per_hour: count, per_day: count }).partial());

/** A list with an item missing would understate what is owed. */
const artifacts = z.array(z.union([prose, z.object({})], 'is not an object'));
const DELIVERABLES = rule(
  'deliverables clause',
  '§5.4',
  z.object({ per_task: artifacts, interim: artifacts }).partial(),
);
const INPUTS = rule('inputs clause', '§5.3', artifacts);

export function readWork(root: Cursor, covered: string[], unread: Report): Parts<Work> {
  const isValid = (at: Cursor, clause: ClauseRule, member: string) =>
    readClause(at, { ...clause, affects: covered.map((id) => `sells.offerings.${id}.${member}`) }, unread);
  const ofTerms = (at: Cursor): Parts<Artifact> => ({
    kind: at.get('kind').oneOf(['shared_resource']),
    access: at.get('access').oneOf(['read', 'read-write']),
    rights: readGraded(at.get('rights'), RIGHTS, unread),
    acceptance: readGraded(at.get('acceptance'), ACCEPTANCE, unread),
  });

  const [given, owed] = [root.get('inputs'), root.get('deliverables')];
  const inputs = isObject(given.value) && given.get('items').exists ? given.get('items') : given;
  const lists = isValid(owed, DELIVERABLES, 'deliverables') && {
    per_task: readArtifacts(owed.get('per_task'), ofTerms),
    interim: readArtifacts(owed.get('interim'), ofTerms),
  };
  const volume = readClause(root.get('volume'), VOLUME, unread);
  return {
    inputs: isValid(inputs, INPUTS, 'inputs') ? readArtifacts(inputs, ofTerms) : undefined,
    volume: isStated(volume) ? { ...volume, grade: gradeOf(root.get('volume'), VOLUME, unread) } : undefined,
    deliverables: lists && isStated(lists) ? { ...lists, grade: gradeOf(owed, DELIVERABLES, unread) } : undefined,
  };
}
