// What gathering found. Assembly reads nothing else.
import type { Verdict } from '../crypto/verdict.ts';
import type { Json } from '../json/values.ts';
import type { Prose } from '../prose/block.ts';
import type { Claim } from './claim.ts';
import type { Looked, Note, SourceEntry, Unread } from './schema/agentdoc.ts';
import { STATES } from './schema/section-parts.ts';

export type State = (typeof STATES)[number];

/** The three kinds of source that the pipeline itself knows. Every other kind belongs to a format. */
export const CARD = 'a2a-card';
export const KEY_SET = 'agentdoc:key-set';
export const OBSERVATION = 'observation';

/** A place where a format expects a source of its own kind. */
export interface Link {
  /** The id for what is found there. Links with one name are numbered: `terms`, `terms-2`. */
  name: string;
  /** The address as given, or a `dns:` address for a TXT record. It is absent where a source names no usable one. */
  url: string | undefined;
  /** The digest by which the linking source commits to the content. */
  digest?: string;
  /** Nothing points there. It is only a usual address, so finding nothing is silence and no fault. */
  isGuess?: boolean;
  /** It stands in the card's own folder, so it may need the query string that opened the card. */
  isBesideCard?: boolean;
  /** Many agents link to this one file, so it is kept for as long as its headers allow. */
  isShared?: boolean;
  /** The content, for a file that this site publishes itself. */
  bytes?: Uint8Array;
  /** Whether what was found is the thing expected, where the format's own `recognise` is too wide or too narrow. */
  accepts?: (value: Json) => boolean;
  /** The paths that it could fill, where they are not those of its kind. */
  affects?: string[];
  /** What the linking source says that it is for. */
  about?: Claim<string>[];
  /** The part of the agent's site that it leads to, if it does. */
  part?: string;
}

export interface Source {
  id: string;
  /** Its entry in the document, less what the verdict and its link add. */
  entry: Omit<SourceEntry, 'id'> & { digest: string };
  bytes: Uint8Array;
  /** It is null for a source that holds only text. */
  value: Json;
  /** What a reader sees of a source that holds only text. */
  text?: Omit<Prose, 'purpose'>;
  /** Where the document proper stands in `value`, if it is wrapped. */
  root?: string;
  verdict: Verdict;
  /** How it was reached, unless it is where gathering began. */
  via?: { from: Source; link: Link };
  /** Its link gave a digest, and that digest matches. */
  isCommitted?: boolean;
}

export interface Observation extends Pick<
  SourceEntry,
  'is_our_limit' | 'is_inconclusive' | 'is_unguarded' | 'demanded' | 'linked_by'
> {
  id: string;
  at: string;
  what: string;
  /** The records that a look-up found. */
  records?: string[];
}

/** One way to pay that a 402 offered. `amount` is in the asset's smallest unit. */
export interface Quote {
  scheme?: string;
  network: string;
  asset: string;
  amount: string;
  pay_to?: string;
}

/** One way to authenticate that a 401 asked for. */
export interface Challenge {
  scheme: string;
  scopes?: string[];
  /** The address of the endpoint's OAuth metadata. */
  metadata?: string;
}

/** It is plain JSON, because an answer to `free` is stored for ten minutes. */
export interface Probe {
  interface: string;
  exchange: string;
  /** The endpoint that was asked. */
  url: string;
  state: State;
  observation: Observation;
  quotes?: Quote[];
  challenges?: Challenge[];
  /** It asked for payment with a quote that could not be read. */
  hasBrokenQuote?: true;
}

/** A link with what it led to, if anything. */
export interface FollowedLink {
  kind: string;
  from: Source;
  link: Link;
  found?: Source | Observation;
}

export interface Evidence {
  /** The URL that finally served the first source, or a pasted card's digest. */
  subjectId: string;
  /** That URL. A pasted card has none. */
  home?: URL;
  at: Date;
  /** The first is the card, or whatever stands in its place. */
  sources: Source[];
  links: FollowedLink[];
  probes: Probe[];
  unread: Unread[];
  looked: Looked[];
  notes: Note[];
}

export const isObservation = (found: Source | Observation): found is Observation => 'what' in found;

/** Whether an entry in `sources` records a probe, and not a look-up in the DNS. */
export const isProbe = ({ id, kind }: SourceEntry): boolean => kind === OBSERVATION && id.startsWith('probe');

export const isUsed = (source: Source): boolean => source.entry.not_used === undefined;

export const usedSources = ({ sources }: Pick<Evidence, 'sources'>, kind: string): Source[] =>
  sources.filter((source) => source.entry.kind === kind && isUsed(source));

/** Whether one key verified both. */
export const shareKey = ({ verdict: a }: Source, { verdict: b }: Source): boolean =>
  a.state === 'verified' && b.state === 'verified' && a.thumbprints.some((key) => b.thumbprints.includes(key));
