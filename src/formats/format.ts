// What a format may declare. Every part is optional, and none of it does any I/O.
import type { Signer } from '../crypto/signer.ts';
import type { KeyLoader, Verdict } from '../crypto/verdict.ts';
import type { Claim, Cursor, IsBinding } from '../document/claim.ts';
import type { Claims } from '../document/draft.ts';
import type { Evidence, Link, Probe, Source } from '../document/evidence.ts';
import type { Restatement } from '../document/restatement.ts';
import type { AgentDoc, Note, SourceEntry } from '../document/schema/agentdoc.ts';
import type { Sections } from '../document/schema/sections.ts';
import type { MergeContext, OfferingRole, RulesBySection } from '../document/section-rules.ts';
import type { SilenceWords } from '../document/silence-words.ts';
import type { Parsed } from '../json/parse.ts';
import type { Json, JsonObject } from '../json/values.ts';
import type { SectionLayouts } from '../presentation/section-layouts.ts';
import type { Prose } from '../prose/block.ts';
import type { SizeLimit } from '../runtime/limits.ts';
import type { Topic } from '../topics/topic.ts';
import type { Inspected } from './inspection.ts';
import type { Rule } from './lint-finding.ts';
import type { SiteKind, SiteLink } from './site-kind.ts';

/** A source is verified with keys that the caller fetches, or takes from a bundle. */
export interface VerifyContext {
  loadKeys: KeyLoader;
  /** The time at which a key has to be in force, if that is not the present. */
  now?: Date;
  /** The one key that may sign this card, where one of its extensions fixes that. */
  onlyKey?: JsonObject;
}

/** For a kind of source that can describe an agent which has no card. */
export interface StandsAlone {
  /** Its id where it does. */
  id: string;
  /** Its usual addresses within the well-known folder. */
  files: string[];
  /** It is wanted beside a card too, so it is asked for together with one. */
  isBesideCard?: boolean;
  /** Whether this is one, for a file that only its address may tell from a card. */
  isAt?: (url: URL, value: Json) => boolean;
  /** Where its site's well-known folder would be, if its own address does not show that. */
  wellKnownFolder?: (url: URL) => URL;
}

/** A kind of source: an entry in a document's `sources`. */
export interface SourceKind {
  kind: string;
  /** What a page calls it. */
  name: string;
  /** One sentence on what a source of this kind proves, and what it does not. */
  proves: string;
  /** How the card leads to it in the drawing of what vouches for what, where that is not by a plain link. */
  relation?: string;
  /** The paths that read "could not be read" when one is linked and cannot be had. */
  couldFill: string[];
  /** What to say of a file that is linked as one and is something else. */
  whenUnrecognised?: string;
  offerings?: OfferingRole;
  standsAlone?: StandsAlone;
  /** It is the answer to a probe, so fetching its address does not give it again. */
  isProbeAnswer?: boolean;
  /** For one that can be read in part: whether `cut` got as far as the statement at a place in `whole`. */
  reachedBy?: (cut: AgentDoc, whole: AgentDoc) => (at: string) => boolean;
  /** Its size limit, if that is not a source's. A file of the site has its own in `site`. */
  limit?: SizeLimit;
  /** The id for one that is given with `--with`, if nothing links to this kind. */
  suppliedAs?: string;
  /** Two with the same bytes are one source, whatever their addresses. */
  isSameWhereverServed?: boolean;
  /** A document quotes nothing from it, however large it is. */
  isNeverQuoted?: boolean;
  /** What no section takes from it goes to `also_stated`. A diff passes over the pointers that `bookkeeping` matches. */
  alsoStated?: { bookkeeping?: RegExp };
  /** The values that are copied nowhere. Its entry in `sources` lists them as `withheld`. */
  isBinding?: IsBinding;
  verify?: (parsed: Parsed, context: VerifyContext) => Verdict | Promise<Verdict>;
  /** How it is found and read, if it is a page or a file of the agent's site. */
  site?: SiteKind;
  /** The parts of the agent's site that it points to. */
  siteLinks?: (source: Source) => SiteLink[];
  /** Its sentences, which are searched for passages. `part` is the part of the site that it was reached as. */
  prose?: (source: Source, part?: string) => Prose | Promise<Prose>;
  /** Further members for its entry in `sources`. */
  details?: (value: Json) => Partial<SourceEntry>;
  /** Why it is no source at all, so that not even its bytes are kept. */
  whyUnreadable?: (source: Source) => string | undefined;
  /** Why it is listed and states nothing. Its own links are then not followed. */
  whyUnusable?: (source: Source, now: Date) => string | undefined;
  /** The same, for a reason that shows only once every source is in. */
  whyAnotherAgents?: (source: Source, evidence: Evidence) => string | undefined;
  /** The id that it proves for the agent. */
  subjectId?: (source: Source) => string | undefined;
  /** What a reader should know before leaning on a fact from it, in a few words. */
  caution?: (doc: AgentDoc, section: string) => string | undefined;
}

export interface LinkContext {
  /** The folder that holds the card's file, if the card stands in one of its own. */
  cardFolder?: URL;
  /** This site's own address, if it knows it. */
  publicUrl?: string;
}

/** A part of a source that cannot be used, while the rest of the source stands. None of its values is left over. */
export interface UnreadPart {
  at: Cursor[];
  why: string;
  /** The section in which a reader is told. */
  section: keyof Sections;
  /** The paths that it could have filled. */
  affects?: string[];
}

export interface ReadContext extends Pick<MergeContext, 'repeated'> {
  evidence: Evidence;
  /** The A2A extensions that some format reads. */
  knownExtensions: string[];
  note: (note: Note) => void;
  unread: (part: UnreadPart) => void;
  /** Quotes a field that speaks to a topic and gives no value. Give the best first. */
  remark: (topic: Topic, field: Claim<Json>, name: string | undefined) => void;
}

/** How an operator who already publishes in a format ends a silence in it. The snippet's values are examples. */
type Advice = [path: RegExp, where: string, snippet: JsonObject];

/** How a diff tells of a list whose items come and go one by one. */
export interface ItemList {
  /** What an item is called, from its id. */
  nameOf: (id: string) => string;
  inWords?: (item: JsonObject) => string;
  /** Whether a buyer is worse off when this member of an item has a new value. */
  isWorse?: (member: string, after: Json) => boolean;
  /** Whether a document holds only the start of the list, so that an item which it lacks may still be there. */
  isCutShort?: (doc: AgentDoc) => boolean;
}

export interface SignOptions {
  signer: Signer;
  now: Date;
  /** For a card: where its key is published, or the key that one of its extensions fixes. */
  jku?: string;
  onlyKey?: JsonObject;
}

export interface Format {
  /** Whether a piece of JSON is a file of this format. */
  recognise?: (value: Json) => boolean;
  /** What is wrong with a file that is plainly meant as one, and is not recognised. */
  whyBroken?: (value: JsonObject) => string | undefined;
  /** For a file that only points at an agent's card: the address that it gives. */
  cardAddress?: (file: Cursor) => string | undefined;
  source?: SourceKind;
  /** The URI of the A2A extension whose parameters it reads. */
  extension?: string;
  /** Where sources of its kind are found, by the kind of source that leads there. The pipeline follows these. */
  links?: Record<string, (from: Cursor, context: LinkContext) => Link[]>;
  /** What it claims, by the kind of source that it reads. */
  claims?: Record<string, (root: Cursor, context: ReadContext) => Claims | Promise<Claims>>;
  /** What it claims from the answer to a probe, and the sources of its kind to which that answer points. */
  observes?: (probe: Probe, context: ReadContext) => Claims;
  linksOfProbe?: (probe: Probe) => Link[];
  /** The closed tables through which its claims restate a value. */
  restatements?: readonly Restatement[];
  /** Changes what other sources claimed, once it is all merged. */
  amend?: (source: Source, drafts: Claims) => void;
  /** Remarks on how its sources relate to the others. */
  notes?: (evidence: Evidence) => Note[];
  /** For a card with this format's extension: the one key that may sign it, and why it must not be probed. */
  cardKey?: (card: Cursor) => JsonObject | undefined;
  whyNoProbe?: (card: Cursor) => string | undefined;

  /** The rules and the wording for sections of its own. A layout for a standard section adds to that section's. */
  sections?: RulesBySection;
  layouts?: SectionLayouts;
  /** By path, such as `sells.tools`. */
  itemLists?: Record<string, ItemList>;
  silences?: SilenceWords[];
  /** Bad news that belongs at the top of the page. */
  alerts?: (doc: AgentDoc) => { lead: string; text: string }[];
  /** What the directory finds an agent by. `q` holds words for the text search. */
  searchValues?: (doc: AgentDoc) => Record<string, (string | undefined)[]>;

  lint?: Rule[];
  advice?: Advice[];
  /** Lays out those of the documents given together that are its own. */
  inspect?: (documents: Json[], now: Date) => Inspected | Promise<Inspected>;
  /** `digest` is what another document would commit to. */
  sign?: (document: JsonObject, options: SignOptions) => { signed: JsonObject; digest?: string };
}
