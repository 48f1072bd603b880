import { readAgainFromForm } from '../../app/agents/watchlist.ts';
import { progressEndpoint } from '../../server/progress.ts';

export const POST = progressEndpoint(({ app, client }, form, report) => readAgainFromForm(app, client, form, report));
