import { passesOver, quotes } from '../reading.js';

quotes(
  'limits',
  'card',
  `Rate limit: 60 requests per minute.
  100 calls/day per IP.
  Files may be at most 25 MB.
  Accepts up to 50 pages per request.
  Maximum input length is 8,000 characters.
  Requests are rate-limited.
  Requests are limited to 60 per minute.
  Searches are capped at 200 a day.
  There are no rate limits.
  Limited to 5 concurrent tasks.
  Throttled at 10 rps.
  Translates up to 500 characters.
  Uploads larger than 10 MB are rejected.
  One request per second.
  Jobs time out after 120 seconds.
  No more than 20 messages an hour.
  Daily quota: 1,000.
  Documents must be under 5 MB.
  Max 10 URLs per call.
  5 req/s.
  Free accounts can make 50 searches a day.
  Responses are capped at 4,000 tokens.
  Handles PDFs of up to 100 pages.
  10MB max.`,
);

passesOver(
  'limits',
  'card',
  `Places limit orders on 3 exchanges.
  Gives forecasts up to 14 days ahead.
  Implements rate limiting for your services.
  Processes 2M events per day for our customers.
  Looks up the speed limit on a road.
  Returns the maximum temperature for 7 days.
  Costs $1 per 1,000 requests.
  Fills in a request to a limited company.`,
);

passesOver('limits', 'terms', `Our liability is limited to 12 months of fees.`);
