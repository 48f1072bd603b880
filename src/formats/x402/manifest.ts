// An x402 manifest: what a site sells for a payment with each request. There is no one shape for it, so its prices are
// read as an operator's own fields are.
import { Cursor } from '../../document/claim.ts';
import { asObject, type Json } from '../../json/values.ts';
import { price } from '../../topics/price.ts';
import type { Format } from '../format.ts';
import { readSiteFields } from '../own-fields/site-file.ts';
import { siteLinksIn } from '../own-fields/site-links.ts';
import { jsonProse, jsonSiteKind } from '../site-kind.ts';

const X402_MANIFEST = 'agentdoc:x402-manifest';
const USUAL_MEMBER =
  /x402|^(?:accepts|resources|items|endpoints|routes|services|pay_?to|facilitators?|payments?|pricing)$/i;

function isManifest(value: Json): boolean {
  const manifest = asObject(value);
  return manifest.protocol === 'x402' || Object.keys(manifest).some((name) => USUAL_MEMBER.test(name));
}

const part = {
  id: 'x402',
  name: 'x402 manifest',
  paths: ['.well-known/x402', '.well-known/x402.json'],
  mayAnswer: [price],
};

export const x402Manifest: Format = {
  source: {
    kind: X402_MANIFEST,
    name: part.name,
    proves: "The operator's unsigned list of what is paid for with x402. A request may be quoted another price.",
    couldFill: [],
    site: jsonSiteKind({ x402: part }, isManifest, 'It is not an x402 manifest.'),
    siteLinks: (source) => siteLinksIn(Cursor.over(source)),
    prose: jsonProse('api'),
  },
  claims: { [X402_MANIFEST]: readSiteFields },
};
