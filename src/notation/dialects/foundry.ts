import { amountOf, diceLeft, facesMeeting } from "../../rules/known.js";
import { arithmetic, braces, FATE_FACES } from "../../tree/build.js";
import type { Bound, Mark, Modifier, Term } from "../../tree/nodes.js";
import {
  type Dialect,
  KEEP_AND_DROP,
  refused,
  type Spelling,
  unsupported,
  type Written,
} from "../dialect.js";
import { modifyInStages } from "../modify.js";
import type { ModifierName } from "../spellings.js";

/** A number before the test caps how many dice it acts on. */
function uncapped(name: ModifierName): Spelling {
  return (scanner, word) => {
    if (scanner.sees(/\d+[<>=]/y)) throw unsupported("a cap, as in r1=1 or x2=6", word);
    return name;
  };
}

export const foundry: Dialect = {
  pastes: true,
  modifiers: {
    ...KEEP_AND_DROP,
    r: uncapped("ro"),
    rr: uncapped("rr"),
    x: uncapped("!"),
    xo: uncapped("!o"),
    cs: "count",
    cf: "count",
    df: "f",
    ms: "count",
    min: "min",
    max: "max",
    even: refused("even"),
    odd: refused("odd"),
    sf: refused("sf"),
  },

  braces: (items, _commas, span, reader) => reader.modified(braces("group", items, span)),

  compare(_compare, operator) {
    throw unsupported("a test without cs; write {1d20+5}cs>=15", operator);
  },

  term(term, written, reader) {
    const margin = written.find(({ word }) => word === "ms" && term.type === "dice");
    // A bound sets only what a face is worth, which a later count overwrites.
    const counted = written.findIndex(({ word }) => word === "cs" || word === "cf");
    const rest = written.filter(
      (each, place) => each !== margin && !(place < counted && each.modifier.kind === "bound"),
    );
    for (const [place, each] of rest.entries()) {
      const what = objection(term, each, rest.slice(0, place));
      if (what) throw unsupported(`${each.word} ${what}`, each.span);
    }
    const total = modifyInStages(term, rest, reader, false);
    const test = (margin?.modifier as Mark | undefined)?.test;
    if (typeof test !== "object") return total;
    const { comparison, target } = test;
    return comparison === "<" || comparison === "<="
      ? arithmetic(target, "-", total, term.span)
      : arithmetic(total, "-", target, term.span);
  },
};

/** Where Foundry, which tests the face rolled and counts as it goes, would total differently from the tree. */
function objection(term: Term, { modifier, word }: Written, earlier: readonly Written[]): string | false {
  const before = earlier.map((each) => each.modifier);
  const count = earlier.find((each) => each.modifier.kind === "success");
  if (word === "ms") return "on braces, or twice";
  if (modifier.kind === "failure") {
    const apart =
      count?.word === "cs" && facesMeeting(term, (count.modifier as Mark).test, modifier.test) === "none";
    return !apart && "except on faces that cs leaves";
  }
  if (modifier.kind === "keep" || modifier.kind === "drop")
    return (
      (amountOf(modifier) === 0 || diceLeft(term, [...before, modifier]) <= 0) &&
      "of no dice, or of every die"
    );
  if (count) return "after a count";
  if (before.some((each) => each.kind === "bound" && !mayFollow(each, modifier))) return "after min or max";
  const bare = modifier.kind === "reroll" && typeof modifier.test === "string";
  return bare && term.type === "dice" && term.sides === FATE_FACES && "on dF without a test";
}

/** After a bound, only the other bound is safe, and only if the two do not cross. */
function mayFollow(bound: Bound, next: Modifier): boolean {
  if (next.kind !== "bound" || next.side === bound.side) return false;
  return (amountOf(next) - amountOf(bound)) * (next.side === "max" ? 1 : -1) >= 0;
}
