import { remark } from '../../presentation/line.ts';
import { linesOf, restLines } from '../../presentation/lines.ts';
import type { SectionLayout } from '../../presentation/section-layouts.ts';
import { type Rows, taking, unlessEmpty } from '../../presentation/special-rows.ts';

const LABEL_ONLY =
  "It names only the key's label, which any key can carry, so it counts only for the domain's own card, and not for a tenant's.";
const PROOFS = new Map<unknown, [name: string, proves: string]>([
  [
    'dns-txt',
    ['DNS record', `When confirmed, it shows that whoever controls the domain's DNS vouches for a key. ${LABEL_ONLY}`],
  ],
  [
    'lake-json',
    [
      'lake.json',
      `When confirmed, it shows that whoever controls the domain's website vouches for a key. ${LABEL_ONLY}`,
    ],
  ],
  [
    'did-web',
    [
      'did:web',
      "When confirmed, it shows that whoever controls the domain's website vouches for this very key. It does not show who runs the endpoint, or that the card is true.",
    ],
  ],
  [
    'did-configuration',
    [
      'DID configuration',
      'When confirmed, it shows that the domain and a DID name each other, and that DID lists this very key. It does not show that the card is true.',
    ],
  ],
]);

const lakeRows: Rows<'lake'> = (section, attribution) => [
  ...taking(section, attribution, 'role', 'owner_domain', 'web_id'),
  ...unlessEmpty(
    'domain proofs',
    section.takeList('domain_proofs').flatMap((proof) => {
      const [text, proves] = PROOFS.get(proof.take('kind')?.known) ?? [];
      if (!text || !proves) return linesOf(proof, attribution);
      proof.take('record', (id) => attribution.source(id));
      return [
        { at: proof.at, text, badges: attribution.badgesOf(proof).badges },
        remark(proves, 1),
        ...restLines(proof, attribution, 1),
      ];
    }),
  ),
];

export const lakeLayout: SectionLayout<'lake'> = {
  title: 'In the Lake',
  summary: ({ role, owner_domain }) => [role, owner_domain && `claiming ${owner_domain}`],
  rows: lakeRows,
};
