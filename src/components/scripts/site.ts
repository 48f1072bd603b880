// Everything works without this. It adds tracing, copying, dropping files and live progress.
import { enableCopying } from './copy.ts';
import { enableDropping } from './drop.ts';
import { enableProgress } from './progress.ts';
import { enableTracing } from './trace.ts';

enableCopying();
document.querySelectorAll<HTMLFormElement>('form[data-drop]').forEach(enableDropping);
document.querySelectorAll<HTMLFormElement>('form[data-progress]').forEach(enableProgress);
document.querySelectorAll<HTMLElement>('.pane').forEach(enableTracing);
