// Choosing a fact lights its lines in the AgentDoc and in its source; choosing a line finds its fact.
import { isWithin } from '../../json/pointer.ts';
import { escapeInvisible } from '../../words/invisible.ts';
import { light, load, pointersOf } from './json-lines.ts';

const pointerOf = (fact: Element) => decodeURI(fact.id).replace(/~2\d*$/, '');

/** The narrowest fact that holds this place, or else the first one inside it. */
function factAt(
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

function provenanceOf({ dataset: { source, pointer } }: HTMLElement, mark: string): string {
  const row = [...document.querySelectorAll<HTMLElement>('[data-source-row]')].find(
    ({ dataset }) => dataset.sourceRow === source,
  );
  if (source === undefined || !row) return 'This line has no citation of its own.';
  const { kind = '', time } = row.dataset;
  const state = mark.split(' · ')[1];
  return escapeInvisible(
    `From ${source} (${kind})${pointer ? `, at ${pointer}` : ''}${time ? `, ${time}` : ''}.${state ? ` ${state.charAt(0).toUpperCase()}${state.slice(1)}.` : ''}`,
  );
}

export function enableTracing(aside: HTMLElement): void {
  const [main, ...sources] = aside.querySelectorAll<HTMLElement>('.json');
  const trace = document.getElementById('trace');
  if (!main || !trace) return;
  const facts = [...document.querySelectorAll<HTMLElement>('.fact[id]')];
  const base = aside.dataset.panes;
  let chosen: HTMLElement | undefined;

  async function showSource(id: string | undefined): Promise<HTMLElement | undefined> {
    for (const pane of sources) pane.hidden = pane.dataset.source !== id;
    for (const tab of aside.querySelectorAll<HTMLElement>('[data-tab]'))
      tab.ariaCurrent = tab.dataset.tab === id ? 'true' : null;
    const pane = sources.find(({ hidden }) => !hidden);
    if (pane && base) await load(pane, `${base}/${encodeURIComponent(id ?? '')}`);
    return pane;
  }

  const choose = async (fact: HTMLElement | undefined, scrolls = false) => {
    chosen?.classList.remove('chosen');
    chosen = fact;
    fact?.classList.add('chosen');
    trace.textContent = fact ? provenanceOf(fact, fact.querySelector('.mark')?.textContent ?? '') : '';
    if (fact) history.replaceState(null, '', `#${fact.id}`);
    if (fact && scrolls) {
      fact.closest('details')?.setAttribute('open', '');
      // On a narrow screen the pane is below the text, and scrolling would take it away.
      if (getComputedStyle(aside).position === 'sticky' || !aside.contains(document.activeElement))
        fact.scrollIntoView({ block: 'center' });
    }
    const [pane] = await Promise.all([showSource(fact?.dataset.source), fact && base && load(main, base)]);
    if (chosen !== fact) return;
    light(main, fact && pointerOf(fact));
    if (pane) light(pane, fact?.dataset.pointer);
  };

  const factsIn = (pane: HTMLElement) =>
    pane === main ? facts : facts.filter(({ dataset }) => dataset.source === pane.dataset.source);

  document.addEventListener('click', (event) => {
    const target = event.target as HTMLElement;
    const [fact, tab, pane] = ['.fact[id]', '[data-tab]', '.json'].map((selector) =>
      target.closest<HTMLElement>(selector),
    );
    if (event.ctrlKey || event.metaKey || target.closest('a:not(.mark, [data-tab], [data-load])')) return;
    if (fact ?? tab ?? pane) event.preventDefault();
    if (fact) void choose(fact);
    else if (tab) void showSource(tab.ariaCurrent ? undefined : tab.dataset.tab);
    else if (target.closest('[data-load]') && base) void load(main, base);
    else if (pane) {
      const pointer = pointersOf(pane)[[...pane.children].findIndex((line) => line.contains(target))];
      const found = pointer
        ? factAt(factsIn(pane), pointer, pane === main ? pointerOf : ({ dataset }) => dataset.pointer)
        : undefined;
      if (found) void choose(found, true);
    }
  });

  // In a pane, left and right step through its facts; up and down still scroll.
  document.addEventListener('keydown', (event) => {
    const pane = (event.target as HTMLElement).closest<HTMLElement>('.json');
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (event.key === 'Escape') void choose(undefined);
    if (!pane || !step || event.altKey) return;
    event.preventDefault();
    const list = factsIn(pane);
    void choose(list[Math.max(0, (chosen ? list.indexOf(chosen) : -1) + step)] ?? chosen, true);
  });

  const chooseLinked = () => {
    const id = location.hash.slice(1);
    const fact = id.startsWith('/') ? factAt(facts, id, (one) => one.id) : undefined;
    if (fact) void choose(fact, true);
  };
  addEventListener('hashchange', chooseLinked);
  chooseLinked();
  if (base && main.dataset.later === 'now') void load(main, base);
}
