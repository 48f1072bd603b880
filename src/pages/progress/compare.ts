import { compareAgents, compareFromForm } from '../../app/agents/compare.ts';
import { progressEndpoint } from '../../server/progress.ts';

export const POST = progressEndpoint(async ({ app, client }, form, report) => {
  const request = { ...compareFromForm(form), report };
  return `/compare/${(await compareAgents(app, client, request)).id}`;
});
