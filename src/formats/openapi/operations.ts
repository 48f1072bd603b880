import type { Cursor } from '../../document/claim.ts';

const METHOD = /^(?:get|put|post|delete|patch|options|head|trace|query)$/;

export const operationsOf = (root: Cursor): Cursor[] =>
  root
    .get('paths')
    .members()
    .flatMap((path) => path.members().filter(({ key }) => METHOD.test(key)));
