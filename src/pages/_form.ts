import { Problem } from '../runtime/problem.ts';

export async function readForm(request: Request): Promise<FormData> {
  try {
    return await request.formData();
  } catch {
    throw new Problem('bad_request', 'This page takes a form, sent from the home page.');
  }
}

export function fieldOf(form: FormData, name: string): string {
  const value = form.get(name);
  return typeof value === 'string' ? value : '';
}
