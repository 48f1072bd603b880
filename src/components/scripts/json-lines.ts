// A JSON pane's lines, and the pointer of each, worked out from their indentation.
import { childPointer, isWithin } from '../../json/pointer.ts';

const pointers = new WeakMap<Element, string[]>();

export function pointersOf(pane: HTMLElement): string[] {
  const known = pointers.get(pane);
  if (known || 'later' in pane.dataset) return known ?? [];
  const open: { pointer: string; items: number }[] = [];
  const found = [...pane.children].map(({ textContent }) => {
    const [, indent = '', key, first] = /^( *)(?:("(?:[^"\\]|\\.)*"): )?(.)/.exec(textContent) ?? [];
    const depth = indent.length / 2;
    if (first === '}' || first === ']') return open[depth]?.pointer ?? '';
    const parent = open[depth - 1];
    const pointer = parent ? childPointer(parent.pointer, key ? (JSON.parse(key) as string) : parent.items++) : '';
    open[depth] = { pointer, items: 0 };
    return pointer;
  });
  pointers.set(pane, found);
  return found;
}

export const isProse = (pane: HTMLElement): boolean => pane.firstElementChild?.classList.contains('prose') === true;

/** The lines of a value. In a page's text, they are the lines that hold the quotation. */
export function linesOf(pane: HTMLElement, pointer: string | undefined, quotation?: string): HTMLElement[] {
  const lines = [...pane.children] as HTMLElement[];
  if (!isProse(pane)) {
    const places = pointersOf(pane);
    return pointer === undefined ? [] : lines.filter((_, index) => isWithin(places[index] ?? '', pointer));
  }
  const start = quotation ? pane.textContent.indexOf(quotation) : -1;
  let end = 0;
  return lines.filter(
    ({ textContent: { length } }) =>
      (end += length) > start && start >= 0 && end - length < start + (quotation?.length ?? 0),
  );
}

/** Scrolls the pane, never the page, to show them. */
export function light(pane: HTMLElement, lines: HTMLElement[]): void {
  for (const line of pane.querySelectorAll('.lit')) line.classList.remove('lit');
  for (const line of lines) line.classList.add('lit');
  const top = lines[0]?.offsetTop;
  if (top !== undefined && (top < pane.scrollTop || top > pane.scrollTop + pane.clientHeight - 60))
    pane.scrollTop = top - pane.clientHeight / 3;
}

const loading = new WeakMap<Element, Promise<void>>();

/** Fills a pane that the page left to be loaded when wanted. */
export async function load(pane: HTMLElement, url: string): Promise<void> {
  if (!('later' in pane.dataset)) return;
  const fill = async () => {
    const response = await fetch(url).catch(() => undefined);
    if (!response?.ok) {
      loading.delete(pane);
      pane.textContent = 'This could not be loaded.';
      return;
    }
    pane.innerHTML = await response.text();
    delete pane.dataset.later;
  };
  if (!loading.has(pane)) loading.set(pane, fill());
  await loading.get(pane);
}
