// The facts on a page: where each stands, and where it came from.
import { isWithin } from '../../json/pointer.ts';
import { escapeInvisible } from '../../words/invisible.ts';

export const FACT = '.fact:is([id], [data-at])';

export const pointerOf = (fact: HTMLElement): string => fact.dataset.at ?? decodeURI(fact.id).replace(/~2\d*$/, '');

export const quotationOf = (fact: HTMLElement): string | undefined =>
  (fact.querySelector('q') ?? fact.querySelector('bdi'))?.textContent;

/** The narrowest fact that holds this place, or else the first one inside it. */
export function factAt(
  facts: HTMLElement[],
  pointer: string,
  placeOf: (fact: HTMLElement) => string | undefined,
): HTMLElement | undefined {
  const placed = facts.flatMap((fact) => {
    const place = placeOf(fact);
    return place ? [{ fact, place }] : [];
  });
  const [holder] = placed
    .filter(({ place }) => isWithin(pointer, place))
    .sort((a, b) => b.place.length - a.place.length);
  return (holder ?? placed.find(({ place }) => isWithin(place, pointer)))?.fact;
}

export function provenanceOf({ dataset: { source, pointer, signed } }: HTMLElement): string {
  const row = [...document.querySelectorAll<HTMLElement>('[data-source-row]')].find(
    ({ dataset }) => dataset.sourceRow === source,
  );
  if (source === undefined || !row) return 'This line has no citation of its own.';
  const { kind = '', time } = row.dataset;
  return escapeInvisible(
    `From ${source} (${kind})${pointer ? `, at ${pointer}` : ''}${time ? `, ${time}` : ''}${signed ? `: ${signed}` : ''}.`,
  );
}

export function unfold(element: Element): void {
  for (let fold = element.closest('details'); fold; fold = fold.parentElement?.closest('details') ?? null)
    fold.open = true;
}

/** Each section is one stop for the Tab key, and the arrows move between its facts. */
export function enableArrowKeys(): void {
  for (const body of document.querySelectorAll('.fold .body')) body.querySelector(FACT)?.setAttribute('tabindex', '0');
  document.addEventListener('keydown', (event) => {
    const fact = (event.target as HTMLElement).closest<HTMLElement>(FACT);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!fact || !step) return;
    const shown = [...document.querySelectorAll<HTMLElement>(FACT)].filter((one) => one.checkVisibility());
    const next = shown[shown.indexOf(fact) + step];
    if (!next) return;
    event.preventDefault();
    focusOn(next);
  });
}

export function focusOn(fact: HTMLElement): void {
  if (!fact.hasAttribute('tabindex')) fact.tabIndex = -1;
  fact.focus();
}
