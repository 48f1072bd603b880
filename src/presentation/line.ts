// This folder turns a document's sections into what a reader sees, with no HTML: groups of labelled rows of lines.
// One line is one fact.

export type Tone = 'good' | 'bad' | 'warn' | 'plain';

export interface Badge {
  text: string;
  tone: Tone;
  /** It gives a clause's grade, which the section then explains. */
  isGrade?: boolean;
}

export interface Line {
  /** The pointer of the value in its document. A line without one is our own remark. */
  at?: string;
  label?: string;
  text: string;
  /** Short particulars that follow the text. */
  aside?: string;
  style?: 'code' | 'strong' | 'quiet';
  href?: string;
  badges?: Badge[];
  /** From 0 to 1, drawn as a bar. */
  weight?: number;
  depth?: number;
}

export interface Row {
  label: string;
  isCode?: boolean;
  lines: Line[];
}

export interface Group {
  heading?: Line;
  /** For an offering, which is a row of a table: its heading, these two cells, and its rows on request. */
  cells?: Record<'does' | 'price', Line[]>;
  rows: Row[];
}

export const remark = (text: string, depth = 0): Line => ({ text, style: 'quiet', depth });
