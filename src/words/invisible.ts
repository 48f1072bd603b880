/** Controls, direction overrides and whatever takes no space; but not the joiners and selectors that a script or an emoji needs. */
const INVISIBLE =
  /(?![\t\n\r]|\ufe0f)(?!(?<=[^ -~])(?:\p{Join_Control}|\p{Variation_Selector})(?!\p{Variation_Selector}))[\p{Cc}\p{Default_Ignorable_Code_Point}\p{Zl}\p{Zp}\ufff9-\ufffb]/gu;

export const replaceInvisible = (text: string, shown: (hidden: string) => string): string =>
  /[^ -~]/.test(text) ? text.replace(INVISIBLE, shown) : text;

/** Shows as ⟨U+202E⟩ what could otherwise reorder or hide the text around it. */
export const escapeInvisible = (text: string): string =>
  replaceInvisible(text, (hidden) => `⟨U+${(hidden.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}⟩`);
