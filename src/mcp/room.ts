// Ways to say less that leave what is said true.
import { sentencesOf } from '../prose/sentences.ts';

/** The start of a list: as many whole items as fit in so many characters of JSON, and how many more there are. */
export function startOf<Item>(items: Item[], room: number): { shown: Item[]; more?: number } {
  const end = items.findIndex((item) => (room -= JSON.stringify(item).length + 1) < 0);
  return end < 0 ? { shown: items } : { shown: items.slice(0, end), more: items.length - end };
}

const LONGEST_REMARK = 600;

/** One of our own remarks, which may quote a value of any length. Cut short, it could lose a unit or a "not". */
export const wholeRemark = (text: string): string =>
  text.length <= LONGEST_REMARK ? text : "Too long to give here. Read it on the document's page.";

/** The start of a name or a description. A sentence that is cut ends before its first number, whose unit may be lost. */
export function openingOf(text: string, room: number): string {
  if (text.length <= room) return text;
  const { start = 0 } = sentencesOf(text.slice(0, room)).at(-1) ?? {};
  const [beforeNumber = ''] = text.slice(start, room).split(/\p{N}/u, 1);
  const words = beforeNumber.slice(0, beforeNumber.lastIndexOf(' ') + 1 || undefined);
  return `${text.slice(0, start)}${words}…`.toWellFormed();
}
