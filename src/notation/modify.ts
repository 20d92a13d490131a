// How every dialect puts modifiers on a term.
import { DiceError } from "../core/errors.js";
import { braces, dice, isLanding, type Term } from "../tree/nodes.js";
import type { Written } from "./dialect.js";
import type { Parser } from "./parser.js";

/** The term with these modifiers, if they make sense together. */
export function modify(term: Term, written: readonly Written[]): Term {
  let counts = 0;
  let { start, end } = term.span;
  let last: Written | undefined;
  for (const each of written) {
    const { name, span } = each;
    let complaint: string | undefined;
    if (term.type === "group" && !/^(k|d|count|f$)/.test(name)) {
      complaint = "Subtotals take only keep, drop and count.";
    } else if (name === "count" ? counts++ !== 0 : name === "f" && counts++ !== 1) {
      complaint = "Dice take one count, and then one f, as in 6d10count>=6f1.";
    } else if (name[0] === "!" && last?.name[0] === "!" && !last.number) {
      complaint = "To explode on several faces, name each, as in 1d6!5!6.";
    }
    if (complaint) throw new DiceError("SYNTAX", complaint, span);
    end = Math.max(end, span.end);
    last = each;
  }
  const span = { start, end };
  return term.type === "dice"
    ? dice(term.count, term.sides, span, written)
    : { ...term, modifiers: written, span };
}

/** As `modify`, where each reroll or explosion is a stage of its own, unless neighbours of one kind `merge`. */
export function modifyInStages(
  term: Term,
  written: readonly Written[],
  parser: Parser,
  merge: boolean,
): Term {
  let inner = term;
  let stage: Written[] = [];
  for (const each of written) {
    const last = stage.at(-1);
    if (last && isLanding(last) && isLanding(each) && !(merge && last.name === each.name)) {
      const done = modify(inner, stage);
      inner = parser.deepened(braces("pool", [done], done.span));
      stage = [];
    }
    stage.push(each);
  }
  return modify(inner, stage);
}
