import { passesOver, quotes } from '../reading.js';

quotes(
  'price',
  'card',
  `Each lookup costs $0.04.
  $0.01 USDC per call via x402.
  Plans start at €19 a month.
  Price: 500 sats.
  Free to use.
  This API is free.
  Summarises a web page ($0.002).
  The first 100 requests are free.
  We take a 2% fee on each swap.
  Each report uses 5 credits.
  0.1 XRP per audit.
  Billed per request.
  No payment required.
  Free weather data for sailors.
  Costs two cents per query.
  USD 12.50 per document.
  Translations are charged at £0.08 per word.
  Requires a paid subscription.
  Checks a VAT number for $0.05.
  There is no charge for failed requests.
  Looks up a harbour, free.
  Less than $0.01 per request.
  Costs 3 USDC.
  Pricing: $5 per 1,000 pages.
  All tools are free.
  Paid endpoint (0.05 USDC).
  Every answer is $0.10.
  Subscription: 9,99 € / month.
  Available at no cost.
  No charge.
  Premium reports cost $2.
  Pay 0.001 ETH to mint a report.
  $5 one-off setup.
  This skill is paid.`,
);

quotes(
  'price',
  'pricing',
  `Pro $49
  Enterprise plans are billed annually.`,
);

quotes(
  'price',
  'terms',
  `The subscription fee is $10 per month.
  The Service is provided free of charge.`,
);

passesOver(
  'price',
  'card',
  `Tracks share prices and shipping costs, and predicts customer retention in Europe.
  Finds flights under $300.
  Accepts free-text questions.
  Suggests gluten-free recipes.
  Feel free to ask about anything.
  Returns the price of Bitcoin in USD.
  Estimates slippage at $10k and $50k.
  Compares the fees of 40 banks.
  Finds free parking near you.
  Calculates what a loan will cost each month.
  Pay with USDC on Base.
  Supports the x402 USDC payment protocol.
  Agents earn $5 per task.
  Finds free slots in your calendar.
  Finds hotels from $80 per night.
  Alerts you when the price of a product drops below $50.
  Has processed $2M in payments.
  Checks whether a domain name is free.
  Free up disk space by removing old builds.
  Tracks the $SOL token and 20 others.
  Answers questions such as what costs less than $5.
  Splits a $120 bill between friends.
  Tells you which plan costs the least.
  Issues refunds of up to $100 per request.
  Generates royalty-free music.
  Negotiates a contract price for you, from $1,000 to $1M.`,
);

passesOver(
  'price',
  'privacy',
  `You may ask for a copy of your data free of charge.
  We may charge a fee of £10 for each access request.
  Call our toll-free number.`,
);

passesOver(
  'price',
  'terms',
  `Our total liability will not exceed the $100 that you paid.
  You are free to stop using the Service.`,
);
