import { arithmetic, braces, FATE_FACES, type ModifierName, type Node, type Term } from "../../tree/nodes.js";
import { type Dialect, KEEP_AND_DROP, type Spelling, unsupported, type Written } from "../dialect.js";
import { amountOf, diceLeft, facesMeeting } from "../known.js";
import { modifyInStages } from "../modify.js";

/** A number before the test caps how many dice it acts on. */
function uncapped(name: ModifierName): Spelling {
  return (parser, word) => {
    if (parser.scanner.sees(/\d+[<>=]/y)) throw parser.unsupported("a cap, as in r1=1 or x2=6", word);
    return name;
  };
}

export const foundry: Dialect = {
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
    even: unsupported("even"),
    odd: unsupported("odd"),
    sf: unsupported("sf"),
  },

  braces: (items, _commas, span, parser) => parser.modified(braces("group", items, span)),

  compare(_compare, operator, parser) {
    throw parser.unsupported("a test without cs; write {1d20+5}cs>=15", operator);
  },

  term(term, written, parser) {
    const margin = written.find(({ word }) => word === "ms" && term.type === "dice");
    // A bound sets only what a face is worth, which a later count overwrites.
    const counted = written.findIndex(({ word }) => word[0] === "c");
    const rest = written.filter(
      (each, place) => each !== margin && !(place < counted && each.name[0] === "m"),
    );
    for (const [place, each] of rest.entries()) {
      const what = objection(term, each, rest.slice(0, place));
      if (what) throw parser.unsupported(`${each.word} ${what}`, each.span);
    }
    const total = modifyInStages(term, rest, parser, false);
    if (!margin) return total;
    const target = margin.number as Node;
    return margin.comparison?.[0] === "<"
      ? arithmetic(target, "-", total, term.span)
      : arithmetic(total, "-", target, term.span);
  },
};

/** Where Foundry, which tests the face rolled and counts as it goes, would total differently from the tree. */
function objection(term: Term, modifier: Written, before: readonly Written[]): string | false {
  const { name, word, number } = modifier;
  const count = before.find((each) => each.name === "count");
  if (word === "ms") return "on braces, or twice";
  if (word === "df")
    return (
      (count?.word !== "cs" || facesMeeting(term, count, modifier) !== "none") &&
      "except on faces that cs leaves"
    );
  if (word[0] === "k" || word[0] === "d") {
    return (
      (amountOf(modifier) === 0 || diceLeft(term, [...before, modifier]) <= 0) &&
      "of no dice, or of every die"
    );
  }
  if (count) return "after a count";
  // After a bound, only the other bound is safe, and only if the two do not cross.
  const clear = (bound: Written): boolean =>
    bound.name[0] !== "m" ||
    (name[0] === "m" &&
      bound.name !== name &&
      (amountOf(modifier) - amountOf(bound)) * (name === "max" ? 1 : -1) >= 0);
  if (!before.every(clear)) return "after min or max";
  return (
    word[0] === "r" && !number && term.type === "dice" && term.sides === FATE_FACES && "on dF without a test"
  );
}
