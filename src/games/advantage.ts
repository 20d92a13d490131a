import { DiceError } from "../core/errors.js";
import { checkOptions } from "../core/options.js";
import { quote } from "../core/quote.js";
import { withAdvantage } from "../notation/advantage.js";
import type { Formula } from "../notation/formula.js";
import { type RewriteOptions, rewritten } from "./rewrite.js";

export interface AdvantageOptions extends RewriteOptions {
  /** The default is `"advantage"`. */
  readonly kind?: "advantage" | "disadvantage" | undefined;
}

/** The formula with its first lone d20 rolled twice, to keep the higher or the lower. */
export function advantage(formula: string | Formula, options?: AdvantageOptions): Formula {
  checkOptions(options, "kind");
  const kind = options?.kind ?? "advantage";
  if (kind !== "advantage" && kind !== "disadvantage")
    throw new DiceError("INVALID", `The kinds are advantage and disadvantage, not ${quote(kind)}.`);
  const keep = kind === "advantage" ? "highest" : "lowest";
  return rewritten(formula, options, (rule) => withAdvantage(rule, { keep }));
}
