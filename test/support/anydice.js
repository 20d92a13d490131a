import { anydice } from "../../src/anydice/index.js";
import { Fraction } from "../../src/index.js";

/** `3` for a sure total, `1:1/4 2:3/4` for several, and `empty`. */
export function inWords(odds) {
  if (!odds) return "empty";
  const { outcomes, denominator } = odds;
  if (outcomes.length === 1 && outcomes[0].weight === denominator) return String(outcomes[0].value);
  return outcomes.map(({ value, weight }) => `${value}:${new Fraction(weight, denominator)}`).join(" ");
}

/** Each output in words, parted by semicolons. */
export function outputsOf(program, options) {
  return anydice(program, options)
    .outputs.map(({ odds }) => inWords(odds))
    .join("; ");
}
