import type { Progress } from '../../runtime/progress.ts';
import { escapeInvisible } from '../../words/invisible.ts';

type Message = Progress | { location: string } | { problem: { detail: string } };

async function* messagesOf({ body }: Response): AsyncGenerator<Message> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split('\n');
    rest = lines.pop() ?? '';
    yield* lines.map((line) => JSON.parse(line) as Message);
  }
}

const element = (tag: string, text: string, className = '') =>
  Object.assign(document.createElement(tag), { textContent: escapeInvisible(text), className });

/** Shows each source as it arrives, then goes to the result. */
export function enableProgress(form: HTMLFormElement): void {
  const panel = form.querySelector<HTMLElement>('[data-progress-panel]');
  const [status, list] = panel?.children ?? [];
  if (!panel || !status || !list) return;
  const tell = (text: string, className = '') =>
    Object.assign(status, { textContent: escapeInvisible(text), className });

  let running: AbortController | undefined;
  const follow = async (signal: AbortSignal) => {
    const body = new URLSearchParams([...new FormData(form)] as string[][]);
    for await (const message of messagesOf(
      await fetch(form.dataset.progress ?? '', { method: 'POST', body, signal }),
    )) {
      if ('location' in message) {
        location.assign(message.location);
        return;
      }
      if ('problem' in message) return void tell(message.problem.detail, 'notice bad');
      const item = element('li', '', message.ok ? 'arrived' : '');
      item.append(
        element('b', message.what),
        element('span', message.url, 'address'),
        element('span', message.outcome),
      );
      list.append(item);
    }
    throw new Error('The answer was cut short.');
  };

  form.addEventListener('submit', (event) => {
    event.preventDefault();
    // A corrected address takes the place of one that hangs.
    running?.abort();
    const { signal } = (running = new AbortController());
    form.ariaBusy = 'true';
    panel.hidden = false;
    list.replaceChildren();
    tell('Fetching…');
    // If the stream breaks, the plain form still works.
    void follow(signal)
      .catch(() => signal.aborted || form.submit())
      .finally(() => signal.aborted || (form.ariaBusy = null));
  });
  // An error about the old address must not stand under a new one.
  form.addEventListener('input', () => form.ariaBusy ?? (panel.hidden = true));
  addEventListener('pageshow', ({ persisted }) => persisted && (panel.hidden = true));
}
