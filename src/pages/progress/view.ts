import { openPage, requestFromForm } from '../../app/documents/open-address.ts';
import { progressEndpoint } from '../../server/progress.ts';

export const POST = progressEndpoint(({ app, client }, form, report) =>
  openPage(app, client, { ...requestFromForm(form), report }, form),
);
