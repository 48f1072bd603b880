import { openAddress, pageFor, requestFromForm } from '../../app/documents/open-address.ts';
import { progressEndpoint } from '../../server/progress.ts';

export const POST = progressEndpoint(async ({ app, client }, form, report) => {
  const request = { ...requestFromForm(form), report };
  return pageFor(request.url, await openAddress(app, client, request), form);
});
