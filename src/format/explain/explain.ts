import { printable } from "../../core/quote.js";
import { onOneLine } from "../../notation/comments.js";
import { type Formula, type ParseOptions, readingOf } from "../../notation/formula.js";
import { findingsOn } from "../../notation/notes/notes.js";
import type { Reading } from "../../notation/reading.js";
import { stepInWords } from "./steps.js";
import { VOICE } from "./values.js";

/** Says what a formula or a rule does, as it was understood. */
export function explain(formula: string | Formula, options?: ParseOptions): string {
  return sentencesOf(readingOf(formula, options)).join(" ");
}

/** One for each step, and then any notes. */
export function sentencesOf(reading: Reading): string[] {
  const notes = new Set(findingsOn(reading).map(({ message }) => `Note: ${message}`));
  return [...stepsInWords(reading), ...notes];
}

export function stepsInWords({ rule, comments, types }: Reading): string[] {
  let results = 0;
  return rule.map((step) => {
    let words: string;
    if (step.type !== "result") words = stepInWords(step, VOICE);
    else if (step.isAim) words = "that is the result too";
    else {
      results++;
      const which =
        step.name === undefined
          ? types.length > 1
            ? `for result ${results}, `
            : ""
          : `for "${step.name}", `;
      words = which + VOICE.orders(step.value);
    }
    const comment = comments?.get(step);
    return printable(
      `${words.replace(/^./, (first) => first.toUpperCase())}.${comment ? ` Comment: ${onOneLine(comment)}` : ""}`,
    );
  });
}
