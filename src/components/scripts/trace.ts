// Choosing a fact lights its lines in the AgentDoc and in its source. Choosing a line finds its fact.
import { enableArrowKeys, FACT, factAt, focusOn, pointerOf, provenanceOf, quotationOf, unfold } from './facts.ts';
import { isProse, light, linesOf, load, pointersOf } from './json-lines.ts';

const MOST_LINES_IN_PLACE = 14;

/** On a narrow screen the pane is far below, so the lit lines open under the fact itself. */
function openInPlace(fact: HTMLElement, says: string, lines: HTMLElement[]): void {
  const box = Object.assign(document.createElement('div'), { className: 'in-place' });
  const text = Object.assign(document.createElement('pre'), { className: 'json' });
  text.append(...lines.slice(0, MOST_LINES_IN_PLACE).map((line) => line.cloneNode(true)));
  box.append(Object.assign(document.createElement('p'), { textContent: says }), text);
  fact.after(box);
}

export function enableTracing(aside: HTMLElement): void {
  const [main, ...sources] = aside.querySelectorAll<HTMLElement>('.json');
  const trace = document.getElementById('trace');
  if (!main || !trace) return;
  const facts = [...document.querySelectorAll<HTMLElement>(FACT)];
  const base = aside.dataset.panes;
  const isBeside = () => getComputedStyle(aside).position === 'sticky';
  let chosen: HTMLElement | undefined;

  async function showSource(id: string | undefined): Promise<HTMLElement | undefined> {
    for (const pane of sources) pane.hidden = pane.dataset.source !== id;
    for (const tab of aside.querySelectorAll<HTMLElement>('[data-tab]'))
      tab.ariaCurrent = tab.dataset.tab === id ? 'true' : null;
    const pane = sources.find(({ hidden }) => !hidden);
    if (pane && base) await load(pane, `${base}/${encodeURIComponent(id ?? '')}`);
    return pane;
  }

  const clear = (says = '') => {
    chosen?.classList.remove('chosen');
    chosen = undefined;
    document.querySelector('.in-place')?.remove();
    for (const pane of [main, ...sources]) light(pane, []);
    trace.textContent = says;
  };

  const choose = async (fact: HTMLElement, scrolls = false) => {
    clear(provenanceOf(fact));
    chosen = fact;
    fact.classList.add('chosen');
    history.replaceState(null, '', `#${fact.id || encodeURI(pointerOf(fact))}`);
    const isFromPane = aside.contains(document.activeElement);
    if (scrolls) unfold(fact);
    // On a narrow screen, scrolling would take the pane away from whoever is reading it.
    if (scrolls && (isBeside() || !isFromPane)) fact.scrollIntoView({ block: 'center' });
    const [pane] = await Promise.all([showSource(fact.dataset.source), base && load(main, base)]);
    if (chosen !== fact) return;
    const inDocument = linesOf(main, pointerOf(fact));
    const inSource = pane ? linesOf(pane, fact.dataset.pointer, quotationOf(fact)) : [];
    light(main, inDocument);
    if (pane) light(pane, inSource);
    if (!isBeside()) openInPlace(fact, trace.textContent, inSource.length > 0 ? inSource : inDocument);
  };

  const factsIn = (pane: HTMLElement) =>
    pane === main ? facts : facts.filter(({ dataset }) => dataset.source === pane.dataset.source);

  function chooseLine(pane: HTMLElement, line: HTMLElement): void {
    const pointer = isProse(pane) ? undefined : pointersOf(pane)[[...pane.children].indexOf(line)];
    const found = pointer
      ? factAt(factsIn(pane), pointer, pane === main ? pointerOf : ({ dataset }) => dataset.pointer)
      : factsIn(pane).find((fact) => linesOf(pane, undefined, quotationOf(fact)).includes(line));
    if (found) void choose(found, true);
    else {
      clear('No fact on this page cites that line.');
      light(pane, [line]);
    }
  }

  document.addEventListener('click', (event) => {
    const target = event.target as HTMLElement;
    const [fact, tab, line] = [FACT, '[data-tab]', '.pane .json > span'].map((selector) =>
      target.closest<HTMLElement>(selector),
    );
    if (event.ctrlKey || event.metaKey || target.closest('a:not(.fact .mark, [data-tab], [data-load])')) return;
    if (fact ?? tab ?? target.closest('[data-load]')) event.preventDefault();
    // A link that is followed from the keyboard has no click count.
    if (fact && fact === chosen && event.detail === 0 && isBeside()) main.focus();
    else if (fact) void choose(fact);
    else if (tab) void showSource(tab.ariaCurrent ? undefined : tab.dataset.tab);
    else if (target.closest('[data-load]') && base) void load(main, base);
    else if (line?.parentElement) chooseLine(line.parentElement, line);
  });

  document.addEventListener('keydown', (event) => {
    const target = event.target as HTMLElement;
    const pane = target.closest<HTMLElement>('.pane .json');
    if (event.key === 'Enter' && target.matches(FACT)) target.click();
    if (event.key === 'Escape') {
      // The focus goes back to the fact, and never with a pane that is being hidden.
      if (!aside.contains(target)) clear();
      else if (chosen) focusOn(chosen);
    }
    // In a pane, left and right step through its facts. Up and down still scroll.
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!pane || !step || event.altKey) return;
    event.preventDefault();
    const list = factsIn(pane);
    const next = list[Math.max(0, (chosen ? list.indexOf(chosen) : -1) + step)];
    if (next) void choose(next, true);
  });

  const chooseLinked = () => {
    const id = location.hash.slice(1);
    const target = document.getElementById(id);
    const fold = target?.matches('.fold') ? target.firstElementChild : target;
    if (fold) unfold(fold);
    const answer = id.startsWith('answer-') ? target?.querySelector<HTMLElement>(FACT) : undefined;
    const fact = answer ?? (id.startsWith('/') ? factAt(facts, id, (one) => encodeURI(pointerOf(one))) : undefined);
    if (fact) void choose(fact, true);
  };
  addEventListener('hashchange', chooseLinked);
  chooseLinked();
  enableArrowKeys();
  if (base && main.dataset.later === 'now') void load(main, base);
}
