// An OpenAPI description, 3.x or Swagger 2, in JSON or YAML.
import { Cursor } from '../../document/claim.ts';
import type { Claims } from '../../document/draft.ts';
import { parseJson } from '../../json/parse.ts';
import { asObject, isObject, type Json } from '../../json/values.ts';
import { parseYaml } from '../../json/yaml.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import { PAGE_LIMIT } from '../../runtime/limits.ts';
import { auth } from '../../topics/auth.ts';
import { limits } from '../../topics/limits.ts';
import { price } from '../../topics/price.ts';
import type { Format, ReadContext } from '../format.ts';
import { siteLinksIn } from '../own-fields/site-links.ts';
import { jsonProse, type SiteContent, type SiteFile } from '../site-kind.ts';
import { readExtensions } from './extensions.ts';
import { readSecurity } from './security.ts';

const OPENAPI = 'agentdoc:openapi';
const NAMES_VERSION = /^ {0,8}["']?(?:openapi|swagger)["']? ?: /m;

function isOpenApi(value: Json): boolean {
  const { openapi, swagger, info, paths } = asObject(value);
  const version = openapi ?? swagger;
  return typeof version !== 'object' && /^[23]/.test(String(version)) && (isObject(info) || isObject(paths));
}

async function read({ bytes }: SiteFile): Promise<SiteContent> {
  const text = new TextDecoder().decode(bytes);
  const isJson = text.trimStart().startsWith('{');
  const mayBe = isJson || NAMES_VERSION.test(text);
  const value = mayBe ? (await (isJson ? parseJson : parseYaml)(bytes, PAGE_LIMIT)).value : null;
  return isOpenApi(value) ? { value } : { value, fault: { is: 'absent', why: 'It is not an OpenAPI description.' } };
}

async function readClaims(root: Cursor, context: ReadContext): Promise<Claims> {
  const own = readExtensions(root, context);
  await yieldToEventLoop();
  return {
    ...own,
    identity: { terms_of_service: root.get('info').get('termsOfService').text() },
    access: { ...own.access, schemes: readSecurity(root, context) },
  };
}

export const openApi: Format = {
  source: {
    kind: OPENAPI,
    name: 'OpenAPI description',
    proves:
      "The operator's unsigned description of an HTTP API, which may be wider than this agent or stand beside it.",
    couldFill: [],
    site: {
      parts: {
        openapi: {
          id: 'openapi',
          name: 'OpenAPI description',
          paths: ['openapi.json', 'openapi.yaml', '.well-known/openapi.json'],
          mayAnswer: [price, auth, limits],
        },
      },
      accept: 'application/json, application/yaml;q=0.9, */*;q=0.1',
      limit: PAGE_LIMIT,
      read,
    },
    siteLinks: (source) => ['info', 'externalDocs'].flatMap((name) => siteLinksIn(Cursor.over(source).get(name))),
    prose: jsonProse('api'),
  },
  claims: { [OPENAPI]: readClaims },
};
