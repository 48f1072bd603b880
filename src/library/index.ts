// The library: the same use cases as the site, with no server and no store. Importing it starts nothing, and
// nothing in it writes to the disk.
import { checkFile } from '../app/checking/check.ts';
import { lintContent, lintOf } from '../app/checking/lint.ts';
import { assembleAddress } from '../app/documents/assemble.ts';
import { probingFor } from '../app/documents/open-address.ts';
import { readContent } from '../app/documents/read-content.ts';
import { signContent } from '../app/publishing/own-files.ts';
import { diffDocuments } from '../changes/index.ts';
import { hasNote } from '../document/schema/agentdoc.ts';
import { Problem } from '../runtime/problem.ts';
import { reportOn } from '../topics/report.ts';
import { parseRequirements } from '../topics/requirements.ts';
import { addressFrom, asPlainJson, bytesOf, documentFrom } from './inputs.ts';
import { withServices } from './services.ts';
import type { AgentDoc, Answers, Change, CheckResult, LintFinding } from './types.ts';

export type { AgentDoc, Answers, Change, CheckResult, LintFinding } from './types.ts';

/** A JSON document: parsed, as text, or as the bytes of a file. */
export type Input = object | string | Uint8Array;

export interface NetworkOptions {
  /** Lets it reach localhost and private networks. Leave it off if the address comes from a stranger. */
  allowPrivate?: boolean;
}

export interface AssembleOptions extends NetworkOptions {
  /** With false, the agent's endpoint is sent nothing. */
  probe?: boolean;
  /** With false, only the agent's own files are read, and none of its site's pages. */
  readSite?: boolean;
  /** An Ed25519 private key in PEM, to sign the document as its assembler. Without one it is unsigned. */
  signingKey?: string;
}

const ASSEMBLED_BY = "agentdoc-viewer's library";

/** Reads the agent at an address, and writes its AgentDoc. */
export async function assemble(address: string | { href: string }, options: AssembleOptions = {}): Promise<AgentDoc> {
  const { probe, readSite } = options;
  const { doc, origin } = await withServices(options, (services) =>
    assembleAddress(services, addressFrom(address), {
      probing: probingFor(probe, 'task'),
      readSite,
      assembledBy: ASSEMBLED_BY,
    }),
  );
  // Once it is a plain object, nothing could tell it from a document whose every claim was checked here.
  if (origin === 'supplied')
    throw new Problem('no_card', "That address serves somebody else's AgentDoc, and no card to assemble one from.");
  return asPlainJson(doc);
}

/**
 * The typed answer to each of a buyer's questions, and a judgement for each requirement, such as `retention<=30`.
 * It takes the document at its word, so give it only one that you assembled or whose assembler you trust.
 */
export function answers(doc: Input, require?: string | string[]): Answers {
  const rules = parseRequirements(Array.isArray(require) ? require.join(',') || undefined : require);
  const record = documentFrom(doc);
  if (hasNote(record.doc, 'local-copy'))
    throw new Problem(
      'unrecognised',
      'That document was read from a local copy with --as. Assemble the published agent.',
    );
  return asPlainJson(reportOn({ ...record, origin: 'assembled' }, rules)) as Answers;
}

/** Checks an AgentDoc or a bundle, offline. `signed_by` is the assembler's key, if its signature verifies. */
export async function check(doc: Input): Promise<CheckResult & { signed_by?: string }> {
  const { signedBy, ...result } = await checkFile(bytesOf(doc));
  return asPlainJson({ ...result, signed_by: signedBy });
}

/** What changed between two AgentDocs, by meaning, with the most important first. */
export async function diff(before: Input, after: Input): Promise<Change[]> {
  return asPlainJson(await diffDocuments(documentFrom(before), documentFrom(after)));
}

/** The faults in a card, or in the card at an address. The keys and files that it links to are fetched. */
export async function lint(cardOrAddress: Input, options: NetworkOptions = {}): Promise<LintFinding[]> {
  const findings = await withServices(options, async (services) =>
    typeof cardOrAddress === 'string' && !cardOrAddress.trim().startsWith('{')
      ? lintOf(await assembleAddress(services, addressFrom(cardOrAddress), { probing: 'none' }))
      : lintContent(services, readContent(bytesOf(cardOrAddress))),
  );
  if (!findings) throw new Problem('no_card', 'That address serves no card to lint.');
  return asPlainJson(findings);
}

/** Signs a card with an Ed25519 private key in PEM. `jku` is where you publish its JWKS; without it the key is embedded. */
export function signCard(card: Input, privateKey: string, options: { jku?: string } = {}): Record<string, unknown> {
  const content = readContent(bytesOf(card));
  if (content.is.kind !== 'card' && content.is.kind !== 'unknown')
    throw new Problem('unrecognised', 'That is not an agent card.');
  return signContent(content, privateKey, options.jku, new Date()).signed;
}
