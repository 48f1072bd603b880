import { passesOver, quotes } from '../reading.js';

quotes(
  'auth',
  'card',
  `No API key is needed.
  Requires an API key.
  Authentication is by OAuth 2.0.
  Send your key in the X-API-Key header.
  All endpoints need a bearer token.
  Works without authentication.
  No sign-up, no account.
  You don't need an account.
  Calls are authenticated with a signed JWT.
  Get your API key from the dashboard.
  Anonymous access is allowed.
  Clients must present a client certificate.
  Finds tide times, no API key required.
  Auth: none
  Sign in with Google to use this agent.
  Access is by invitation only.
  An API key is required for write operations.
  Public API, open to anyone, no credentials.
  Use your access token to call this endpoint.
  Protected by OAuth2 client credentials.
  Unauthenticated.
  Requests must be signed with your wallet.
  Login required.
  Only authenticated users may call this tool.`,
);

passesOver(
  'auth',
  'card',
  `Detects leaked API keys in a repository.
  Implements OAuth flows for your app.
  Returns the key findings of a report.
  Swaps tokens on Base.
  Finds books by author.
  Checks the balance of an account.
  Audits endpoints that have no authentication.
  Counts the tokens needed for a prompt.`,
);

passesOver(
  'auth',
  'privacy',
  `We use cookies for authentication.
  You need an account to post comments.`,
);
