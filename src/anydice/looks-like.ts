// Apart from the interpreter, so that a page can ask before it loads that.

const STATEMENTS = [
  /(^|[ }])output ?[-+!#]? ?([\d([{]|d ?[-\dA-Z({[]|[A-Z_]{1,40}(d[\dA-Z({[]|\b))/,
  /(^|[ }])function ?:/,
  /(^|[ }])loop [A-Z_]{1,40} over\b/,
  /(^|[ }])set "(explode|maximum|position) /,
];

/** For a text that did not read as a formula: whether it has a statement that only AnyDice has. */
export function looksLikeAnyDice(text: string): boolean {
  const bare = text.replace(/\\[^\\]*\\/g, " ").replace(/[\s\p{Default_Ignorable_Code_Point}]+/gu, " ");
  // A rule may have a name `output` of its own.
  return !/\blet output\b/.test(bare) && STATEMENTS.some((statement) => statement.test(bare));
}
