// An AgentDoc as we write it: Common Agent Specification 0.42.0 §9.4, with our additions.
import { z } from 'zod';
import { SIGNATURE_STATES } from '../../crypto/verdict.ts';
import type { Quoted } from './section-parts.ts';
import { SECTION_SHAPES, type Sections } from './sections.ts';

const text = z.string();
const pointer = text.describe('A JSON Pointer.');

const sourceSchema = z.object({
  id: text,
  kind: text,
  url: text.optional().describe('The address that finally served it, with only those parameters that choose an agent.'),
  requested_url: text.optional().describe('The address asked for, where a redirect led elsewhere.'),
  fetched_at: text.optional(),
  digest: text.optional().describe('`sha256:` and the hash of the bytes as received.'),
  a2a_version: text.optional().describe('The A2A-Version header sent, on which the bytes may depend.'),
  site_part: text.optional().describe("For a page or a file of the agent's site: which one it is, such as `privacy`."),
  host: z
    .enum(['own-site', 'shared-host', 'other-host'])
    .optional()
    .describe("Whose host it is on. `shared-host` is the card's site, outside the folder that the agent has there."),
  content_type: text.optional().describe('The Content-Type that a page came with, on which its text depends.'),
  text_digest: text.optional().describe("`sha256:` and the hash of a page's visible text, which outlasts its markup."),
  signature: z.enum(SIGNATURE_STATES).optional(),
  why: text.optional().describe('Why the signature failed or was not checked.'),
  key: text.optional().describe('The key that verified: an RFC 7638 thumbprint, or an nkey.'),
  key_origin: text.optional().describe('Where that key was found: an address, or "the document itself".'),
  key_publisher: z.enum(['own-site', 'other-host', 'document']).optional(),
  key_source: text.optional().describe('The id of the source that holds the key.'),
  payload_form: text.optional(),
  uncovered: z.array(pointer).optional().describe('Topmost parts that the signature ignores.'),
  withheld: z.array(pointer).optional().describe('Credentials and bindings, which were not copied.'),
  committed_by: text.optional().describe('The id of the source that names this one by digest.'),
  linked_by: text.optional().describe('The id of the source that names this one without a digest.'),
  same_key_as: text.optional().describe('The id of another source that this key also signed.'),
  published_by: z.literal('the assembler').optional().describe("On our own list of a protocol's operations."),
  agent_version: text.optional(),
  disagreements: z.array(text).optional(),
  not_used: text.optional().describe('Why this source states nothing.'),
  at: text.optional().describe('When an observation was made.'),
  what: text.optional().describe('What an observation asked, and what came back.'),
  is_our_limit: z.literal(true).optional().describe("The assembler's own limit cut this observation short."),
  is_inconclusive: z.literal(true).optional().describe('Neither the agent nor its gate answered this probe.'),
  is_unguarded: z
    .literal(true)
    .optional()
    .describe('A probe was answered without the credentials that a card requires.'),
  demanded: z.enum(['credentials', 'payment']).optional().describe('What a probe was asked for in place of an answer.'),
});

const citationSchema = z.object({
  at: pointer,
  source: text,
  pointer: pointer.optional(),
  signed: z.boolean().describe('This very value is inside bytes that verified.'),
  restated: z.literal(true).optional().describe('A closed vocabulary was mapped, so the value is not literally there.'),
});

const unreadSchema = z.object({
  kind: text,
  url: text.optional(),
  source: text.optional().describe('The id of the source, where only parts of it could not be read.'),
  parts: z.array(pointer).optional().describe('Those parts. The rest of the source stands.'),
  why: text,
  affects: z.array(text).describe('The paths that it could have filled, and that nothing else did.'),
  is_prose: z
    .literal(true)
    .optional()
    .describe('It is part of the site, or a list of tools, and overrides no other source.'),
  is_our_limit: z.literal(true).optional().describe("The assembler's own limit or a visitor's choice kept it unread."),
  could_fill: z.array(text).optional().describe('Every path that it could have filled, if `affects` differs.'),
});

const passageSchema = z.object({
  topic: text,
  source: text,
  pointer: pointer.optional().describe('Where its string stands, in a JSON source.'),
  heading: text.optional().describe("The heading above it, or its field's name."),
  text: text.describe("One unbroken stretch of the source's visible text."),
});

const lookedSchema = z.object({
  url: text,
  answer: text,
  not_followed: z.literal(true).optional().describe('It is a link that was not asked, and `answer` says why.'),
  is_inconclusive: z.literal(true).optional().describe('It did not answer 404 or 410, so something may be there.'),
  is_our_limit: z.literal(true).optional().describe("The assembler's own limit kept it from being asked."),
});

const NOTE_CODES = [
  'sample',
  'local-copy',
  'site-not-read',
  'card-from-root',
  'older-path',
  'plain-http',
  'endpoint-elsewhere',
  'endpoint-unsigned',
  'key-vouched-for',
  'not-probed',
  'answered_without_credentials',
  'mcp-by-address',
  'descriptor-key-unproven',
  'terms-not-tied',
  'terms-partial',
  'terms-unread',
  'part-unread',
  'owner-unconfirmed',
  'processor-elsewhere',
  'offering-incomplete',
  'domain-proof',
  'frameworks-breach',
] as const;

const noteSchema = z.object({
  code: z.enum(NOTE_CODES),
  section: text.optional().describe('The section that it qualifies.'),
  turned_off: z.enum(['probe', 'read_site']).optional().describe("The visitor's own choice that this follows from."),
  text,
});

const sectionsSchema = z
  .object(
    Object.fromEntries(
      Object.entries(SECTION_SHAPES).map(([name, shape]) => [name, shape.extend({ from: z.array(text).min(1) })]),
    ),
  )
  .partial() as unknown as z.ZodType<{ [Name in keyof Sections]?: Sections[Name] & { from: string[] } }>;

export const agentDocSchema = z.object({
  agentdoc: z.literal('v1'),
  subject: z.object({ id: text, handle: text.optional(), name: text.optional() }),
  assembled_at: text,
  assembled_by: text,
  stale_after: text,
  sources: z.array(sourceSchema),
  sections: sectionsSchema,
  not_stated: z.array(text),
  passages: z.array(passageSchema).describe('Prose that speaks to a topic, best first, at most five for each.'),
  looked: z.array(lookedSchema).describe('Each place that was tried and gave no source.'),
  unread: z.array(unreadSchema),
  notes: z.array(noteSchema).describe("The assembler's own remarks on how the sources were found and how they relate."),
  also_stated: z.array(
    z.object({ source: text, pointer, value: z.union([text, z.number(), z.boolean()]), signed: z.boolean() }),
  ),
  citations: z.array(citationSchema),
  signatures: z.array(z.object({ tag: text, by: text, alg: text, sig: text })),
});

export type AgentDoc = z.infer<typeof agentDocSchema>;
export type SourceEntry = z.infer<typeof sourceSchema>;
export type Citation = z.infer<typeof citationSchema>;
export type Unread = z.infer<typeof unreadSchema>;
export type Looked = z.infer<typeof lookedSchema>;
export type Note = z.infer<typeof noteSchema>;

export const hasNote = ({ notes }: AgentDoc, code: Note['code']): boolean => notes.some((note) => note.code === code);

type NamesIn<T> = [Quoted] extends [T]
  ? never
  : T extends (infer Item)[]
    ? NamesIn<Item>
    : T extends object
      ? { [Key in keyof T]-?: Key | NamesIn<T[Key]> }[keyof T]
      : never;

/** The name of any member at any depth. Wording that is keyed by these stops compiling when one is renamed. */
export type MemberName = NamesIn<AgentDoc>;
