// How every dialect puts modifiers on a term.
import { DiceError } from "../core/errors.js";
import { orderOf } from "../rules/order.js";
import { braces, dice } from "../tree/build.js";
import { isChained } from "../tree/modifiers.js";
import type { Modifier, Node, Term } from "../tree/nodes.js";
import { childrenOf, isLooseDice, unlabelled } from "../tree/traverse.js";
import type { Reader, Written } from "./dialect.js";
import { nameOf } from "./spellings.js";

const ON_SUBTOTALS: readonly Modifier["kind"][] = ["keep", "drop", "filter", "success", "failure"];

/** The term with these modifiers, if they make sense together. */
export function modify(term: Term, written: readonly Written[]): Term {
  let counts = 0;
  let { start, end } = term.span;
  const modifiers: Modifier[] = [];
  for (const { modifier, span } of written) {
    const { kind } = modifier;
    const last = modifiers[modifiers.length - 1];
    let complaint: string | undefined;
    if (term.type === "group" && !ON_SUBTOTALS.includes(kind)) {
      complaint = "Subtotals take only keep, drop and count.";
    } else if (kind === "success" ? counts++ !== 0 : kind === "failure" && counts++ !== 1) {
      complaint = "Dice take one count, and then one f, as in 6d10count>=6f1.";
    } else if (kind === "explode" && last?.kind === "explode" && typeof last.test === "string") {
      complaint = "To explode on several faces, name each, as in 1d6!5!6.";
    } else if (kind === "unique" && (last || term.type !== "dice")) {
      complaint = "u goes straight after dice, as in 4d6u.";
    }
    if (complaint) throw new DiceError("SYNTAX", complaint, span);
    end = Math.max(end, span.end);
    modifiers.push(modifier);
  }
  const span = { start, end };
  const modified =
    term.type === "dice" ? dice(term.count, term.sides, span, modifiers) : { ...term, modifiers, span };
  // Refuses those that have no order.
  if (modifiers.length > 1) orderOf(modified);
  return modified;
}

/** As `modify`, where each reroll or explosion is a stage of its own, unless neighbours of one kind `merge`. */
export function modifyInStages(
  term: Term,
  written: readonly Written[],
  reader: Reader,
  merge: boolean,
): Term {
  let inner = term;
  let stage: Written[] = [];
  for (const each of written) {
    const [last, next] = [stage.at(-1)?.modifier, each.modifier];
    if (last && isChained(last) && isChained(next) && !(merge && nameOf(last) === nameOf(next))) {
      const done = modify(inner, stage);
      inner = reader.deepened(braces("pool", [done], done.span));
      stage = [];
    }
    stage.push(each);
  }
  return modify(inner, stage);
}

/** The parts of what braces without commas hold. */
export function joinedByPlus(item: Node): readonly Node[] {
  return item.type === "arithmetic" && item.rest.every(({ operator }) => operator === "+")
    ? childrenOf(item)
    : [item];
}

/** The dice that braces without commas hold, if they hold nothing else. */
export function poolItems(item: Node, reader: Reader): readonly Node[] | undefined {
  const items = joinedByPlus(item);
  const loose = items.map(unlabelled);
  const bare = ![item, ...items, ...loose].some((node) => reader.isBracketed(node));
  return bare && loose.every(isLooseDice) ? items : undefined;
}
