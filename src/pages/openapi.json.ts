import type { APIRoute } from 'astro';
import { openApi } from '../server/openapi.ts';
import { JSON_TYPE, respond } from '../server/responses.ts';

let json: string | undefined;

export const GET: APIRoute = () => respond(JSON_TYPE, (json ??= JSON.stringify(openApi())));
