import { expect, test } from 'vitest';
import { purposeOfLink } from '../../../src/formats/web-page/link-purpose.ts';

test.each([
  ['/legal/x7', 'Privacy', 'privacy'],
  ['/x', 'Acme Privacy Policy', 'privacy'],
  ['/x', 'Privacy & Cookies', 'privacy'],
  ['/privacy-policy.html', 'here', 'privacy'],
  ['/de/datenschutzerkl%C3%A4rung/', '', 'privacy'],
  ['/x', 'Politique de confidentialité', 'privacy'],
  ['/x', 'プライバシーポリシー', 'privacy'],
  ['/x', '개인정보 처리방침', 'privacy'],
  ['/x', 'Terms & Conditions', 'terms'],
  ['/tos', '', 'terms'],
  ['/legal/terms_of_service/index.html', '', 'terms'],
  ['/x', "Conditions générales d'utilisation", 'terms'],
  ['/x', 'Términos y condiciones', 'terms'],
  ['/x', '服务条款', 'terms'],
  ['/pricing.md', 'What it costs', 'pricing'],
  ['/x', 'Plans & Pricing →', 'pricing'],
  ['/docs/api/pricing', '', 'pricing'],
  ['/x', 'Preços', 'pricing'],
  ['/blog/pricing', 'Pricing', undefined],
  ['/2026/05/privacy', '', undefined],
  ['/how-we-chose-our-pricing', 'How we chose our pricing', undefined],
  ['/x', 'Why privacy matters', undefined],
  ['/x', 'Dynamic pricing', undefined],
  ['/search-terms', 'Search terms', undefined],
  ['/api/v1/prices', 'Prices', undefined],
  ['/privacy.png', '', undefined],
  ['/%E0%A4%A', '', undefined],
])('%s named "%s" is %s', (path, text, expected) => {
  expect(purposeOfLink({ url: `https://tides.example${path}`, text })).toBe(expected);
});
