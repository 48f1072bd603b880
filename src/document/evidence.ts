// What gathering found. Assembly reads nothing else.
import type { Verdict } from '../crypto/verdict.ts';
import type { Json } from '../json/values.ts';
import type { Claim } from './claim.ts';
import type { Note, SourceEntry, Unread } from './schema/agentdoc.ts';
import type { STATES } from './schema/section-parts.ts';
import type { DOMAIN_PROOFS } from './schema/sections.ts';

export type State = (typeof STATES)[number];

export const KINDS = {
  card: 'a2a-card',
  descriptor: 'agent-descriptor',
  terms: 'sow-standing-proposal',
  interface: 'interface-definition',
  evaluation: 'eval-record',
  report: 'reputation-report',
  observation: 'observation',
  dataUse: 'agentdoc:data-use',
  samples: 'agentdoc:samples',
  keys: 'agentdoc:key-set',
  domainProof: 'agentdoc:domain-proof',
} as const;

export interface Source {
  id: string;
  /** Its entry in the document, less what the verdict adds. */
  entry: Omit<SourceEntry, 'id'> & { digest: string };
  bytes: Uint8Array;
  value: Json;
  /** Where the document proper stands in `value`, if it is wrapped. */
  root?: string;
  verdict: Verdict;
  /** For terms: the offerings that the card says they are for. */
  offerings?: Claim<string>[];
}

export interface Observation {
  id: string;
  at: string;
  what: string;
}

export interface Probe {
  interface: string;
  exchange: string;
  state: State;
  observation: Observation;
}

export interface DeclaredInterface {
  declaredIn: Source;
  /** The name or address as declared. */
  declaredAs: Claim<string>;
  /** A2A itself, which a card declares by stating an endpoint. */
  isA2a?: boolean;
  definition?: Source;
}

export interface DomainProof {
  kind: (typeof DOMAIN_PROOFS)[number];
  state: State;
  witness: Source | Observation;
}

export interface Evidence {
  /** The URL that finally served the card or Descriptor, or a pasted card's digest. */
  subjectId: string;
  sources: Source[];
  interfaces: DeclaredInterface[];
  probes: Probe[];
  domainProofs: DomainProof[];
  unread: Unread[];
  notes: Note[];
}

export const isUsed = (source: Source): boolean => source.entry.not_used === undefined;

export const usedSources = ({ sources }: Pick<Evidence, 'sources'>, kind: string): Source[] =>
  sources.filter((source) => source.entry.kind === kind && isUsed(source));

/** What a source of each kind could have filled, had it been read. */
export const COULD_FILL: Record<string, string[]> = {
  [KINDS.terms]: [
    'sells.offerings.price',
    'handling.retention_max_days',
    'handling.processed_in',
    'handling.promises',
    'handling.processors',
    'refuses',
  ],
  [KINDS.card]: ['asked', 'sells', 'access', 'refuses', 'handling', 'standing'],
  [KINDS.interface]: ['asked'],
  [KINDS.dataUse]: ['handling'],
  [KINDS.descriptor]: [
    'identity.acts_for',
    'shape.interaction',
    'asked',
    'role',
    'sells',
    'refuses',
    'reaches',
    'leaves',
    'configs',
    'triggers',
    'handling',
  ],
  [KINDS.domainProof]: ['lake.domain_proofs'],
  [KINDS.evaluation]: ['standing'],
  [KINDS.report]: ['standing'],
};

/** RFC 3339, to the second. */
export const timestamp = (time: Date): string => `${time.toISOString().slice(0, 19)}Z`;
