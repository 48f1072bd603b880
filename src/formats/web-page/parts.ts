// The pages that a site may have, where they usually stand, and what each may answer.
import type { Purpose } from '../../prose/block.ts';
import { auth } from '../../topics/auth.ts';
import { limits } from '../../topics/limits.ts';
import { price } from '../../topics/price.ts';
import { refusals } from '../../topics/refusals.ts';
import { region } from '../../topics/region.ts';
import { retention } from '../../topics/retention.ts';
import { training } from '../../topics/training.ts';
import type { SitePart } from '../site-kind.ts';

const ON_USE = [price, auth, limits, refusals];
const ON_DATA = [retention, region, training];

export const PAGE_PARTS = {
  home: { id: 'home-page', name: 'Home page', paths: ['', 'index.md'], mayAnswer: ON_USE, isHome: true },
  privacy: {
    id: 'privacy-page',
    name: 'Privacy page',
    paths: ['privacy', 'privacy-policy', 'privacy.html', 'privacy.md', 'legal/privacy'],
    mayAnswer: ON_DATA,
    isFollowedFromSite: true,
  },
  terms: {
    id: 'terms-page',
    name: 'Terms page',
    paths: ['terms', 'terms-of-service', 'terms.html', 'terms.md'],
    mayAnswer: [price, ...ON_DATA, refusals],
    isFollowedFromSite: true,
  },
  pricing: {
    id: 'pricing-page',
    name: 'Pricing page',
    paths: ['pricing', 'pricing.html', 'pricing.md'],
    mayAnswer: [price, limits],
    isFollowedFromSite: true,
  },
  llms: { id: 'llms', name: 'llms.txt', paths: ['llms.txt'], mayAnswer: ON_USE },
  auth: { id: 'auth-page', name: 'Page on credentials', paths: ['auth.md'], mayAnswer: [auth] },
  documentation: { id: 'docs-page', name: 'Documentation', paths: [], mayAnswer: ON_USE },
} satisfies Partial<Record<Purpose, SitePart>>;

export const isPagePart = (part: string): part is keyof typeof PAGE_PARTS => Object.hasOwn(PAGE_PARTS, part);
