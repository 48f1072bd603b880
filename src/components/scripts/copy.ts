export function enableCopying(): void {
  for (const button of document.querySelectorAll<HTMLElement>('[data-copy], [data-copy-from]')) {
    const label = button.textContent;
    button.ariaLive = 'polite';
    const copy = async () => {
      const text = button.dataset.copy ?? document.getElementById(button.dataset.copyFrom ?? '')?.textContent ?? '';
      try {
        await navigator.clipboard.writeText(text);
        button.textContent = 'Copied';
        setTimeout(() => (button.textContent = label), 1800);
      } catch {
        // There is no clipboard on plain HTTP.
        prompt('Copy this:', text);
      }
    };
    button.addEventListener('click', () => void copy());
  }
}
