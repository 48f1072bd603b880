import type { AstroGlobal } from 'astro';
import { Problem } from '../runtime/problem.ts';

export async function readForm({ request, locals }: AstroGlobal): Promise<FormData> {
  try {
    return await new Response(locals.body as BodyInit, { headers: request.headers }).formData();
  } catch {
    throw new Problem('bad_request', 'This page takes a form, sent from the home page.');
  }
}

export function fieldOf(form: FormData, name: string): string {
  const value = form.get(name);
  return typeof value === 'string' ? value : '';
}
