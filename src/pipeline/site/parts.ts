// Every part that a site may have, with the format that reads it.
import type { Link } from '../../document/evidence.ts';
import type { SourceKind } from '../../formats/format.ts';
import { FORMATS } from '../../formats/index.ts';
import type { SiteKind, SitePart } from '../../formats/site-kind.ts';

export interface Part extends SitePart {
  key: string;
  kind: SourceKind['kind'];
  site: SiteKind;
}

export const PARTS = new Map(
  FORMATS.flatMap(({ source: { kind = '', site } = {} }) =>
    site ? Object.entries(site.parts).map(([key, part]): [string, Part] => [key, { ...part, key, kind, site }]) : [],
  ),
);

/** A place where a part of the site may be. */
export interface Lead {
  part: Part;
  link: Link & { url: string };
}

export const leadTo = (part: Part, url: string, isGuess = false): Lead => ({
  part,
  link: {
    name: part.id,
    url,
    part: part.key,
    isGuess,
    affects: part.mayAnswer.flatMap(({ silence }) => silence?.path ?? []),
  },
});
