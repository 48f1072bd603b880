import { passesOver, quotes } from '../reading.js';

quotes(
  'refusals',
  'card',
  `It does not give navigation advice.
  Will not sign contracts on your behalf.
  Refuses requests for personal data.
  This is not financial advice.
  I never execute trades.
  The agent cannot place orders.
  Not intended for medical diagnosis.
  Questions about criminal law are declined.
  Tax planning is out of scope.
  Never moves funds.
  We do not accept adult content.
  It does not verify identities.
  It won't write essays for students.
  Not for use in emergencies.
  Cannot help with anything other than currency conversion.
  Only answers questions about the weather.
  Does not provide medical, legal or tax advice.
  For informational purposes only.
  We won't generate images of real people.
  Rejects requests that involve weapons.`,
);

quotes(
  'refusals',
  'terms',
  `You may not use the Service to send spam.
  Nothing on this site constitutes legal advice.`,
);

passesOver(
  'refusals',
  'card',
  `It does not require an API key.
  It does not store your data.
  Finds pages that do not load.
  Explains why a card was declined.
  Tells you when a parcel has not arrived.
  Never miss a tide again.
  Flags suppliers that will not accept returns.
  You do not need to install anything.
  It does not just search, it reasons.`,
);

passesOver(
  'refusals',
  'privacy',
  `We do not sell your information.
  We may decline requests that are repetitive.`,
);

passesOver('refusals', 'terms', `We do not warrant that the Service will be uninterrupted.`);
