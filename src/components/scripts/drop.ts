/** Files dropped anywhere on the page, or picked, are previewed at once. */
export function enableDropping(form: HTMLFormElement): void {
  const picker = form.querySelector<HTMLInputElement>('input[type=file]');
  if (!picker) return;
  picker.addEventListener('change', () => picker.files?.length && form.requestSubmit());
  // After Back, the file that was already opened must not be sent again with the next paste.
  addEventListener('pageshow', () => (picker.value = ''));
  document.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    form.classList.add('dropping');
  });
  document.addEventListener('dragleave', () => form.classList.remove('dropping'));
  document.addEventListener('drop', (event) => {
    form.classList.remove('dropping');
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    picker.files = event.dataTransfer.files;
    form.requestSubmit();
  });
}
