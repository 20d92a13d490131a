// Apart from the interpreter, so that a page can ask before it loads that.

const STATEMENT =
  /(^|[\s}])(output\s*[\d([{#!-]|output\s+(d\s?[\dA-Z({[]|[A-Z_]+(d[\dA-Z({[]|\b))|function\s?:|loop\s[A-Z_]{1,40}\sover\b|set\s"(explode|maximum|position) )/;

/** For a text that did not read as a formula: whether it has a statement that only AnyDice has. */
export function looksLikeAnyDice(text: string): boolean {
  return STATEMENT.test(text.replace(/\\[^\\]*\\/g, " ").replace(/\s+/g, " "));
}
