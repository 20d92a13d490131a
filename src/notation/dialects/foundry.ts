import { quote } from "../../core/quote.js";
import { amountOf, diceLeft, facesMeeting, mostDice } from "../../rules/known.js";
import { arithmetic, braces, FATE_FACES } from "../../tree/build.js";
import type { Bound, Mark, Modifier, Term } from "../../tree/nodes.js";
import { inBraces } from "../bonus-in-braces.js";
import {
  type Dialect,
  KEEP_AND_DROP,
  type Reader,
  refused,
  type Spelling,
  unsupported,
  type Written,
} from "../dialect.js";
import { modifyInStages } from "../modify.js";
import { VARIABLE } from "../names.js";
import type { ModifierName } from "../spellings.js";
import { offering, replacing } from "../suggestions/edits.js";
import { DICE_AHEAD, THOUSANDS } from "../words.js";

// A hyphen joins a path unless a value follows it: a number, dice, a function or another variable.
const HYPHEN = /-(?:(?!d[\d%({@f]|[a-z]+ *\()(?=[\p{L}_])|(?=\d+\.\p{L}))/u;
const PATH = new RegExp(`@${VARIABLE.source}(?:${HYPHEN.source}${VARIABLE.source})*`, "uy");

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

  command: / *\/(?:r|roll|gmr|gmroll|br|broll|blindroll|sr|selfroll|pr|publicroll)(?![a-z])/y,

  /** Damage parts end in their type. Elsewhere dice must follow, as 1,5 may be a decimal. */
  partsResults(scanner) {
    if (scanner.peek() !== "," || scanner.sees(THOUSANDS)) return false;
    const after = scanner.at + (scanner.sees(/, */y) as string).length;
    return (scanner.before() === "]" || scanner.sees(DICE_AHEAD, after) !== undefined) && scanner.eat(",");
  },

  value(reader) {
    const { scanner } = reader;
    const start = scanner.at;
    if (scanner.peek() !== "@" || !scanner.take(PATH)) return undefined;
    if (scanner.peek() === "-")
      reader.note(
        "Foundry itself takes a - straight after a variable for part of its name. Put a space before it.",
        scanner.span(start, scanner.at + 1),
      );
    return reader.variable(scanner.cased.slice(start + 1, scanner.at), start);
  },

  braces: (items, _commas, span, reader) => reader.modified(braces("group", items, span)),

  compare(compare, operator, { scanner }) {
    const { left } = compare;
    const edits = inBraces(compare, operator, "cs", scanner);
    // A test that touches several dice most likely counts them.
    if (edits[0] && left.type === "dice" && left.span.end === operator.start && mostDice(left) > 1)
      edits.unshift(replacing({ start: operator.start, end: operator.start }, "cs"));
    throw offering(unsupported("a test without cs; write {1d20+5}cs>=15", operator), ...edits);
  },

  term(term, written, reader) {
    noteDifferences(term, written, reader);
    const margin = written.find(({ word }) => word === "ms" && term.type === "dice");
    // In Foundry a count ignores an earlier `min` or `max`, so those are left out.
    const counted = written.findIndex(({ word }) => word === "cs" || word === "cf");
    const rest = written.filter(
      (each, index) => each !== margin && !(index < counted && each.modifier.kind === "bound"),
    );
    for (const [index, each] of rest.entries()) {
      const what = objection(term, each, rest.slice(0, index));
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

function noteDifferences(term: Term, written: readonly Written[], reader: Reader): void {
  const { scanner } = reader;
  const isBare = ({ word, span }: Written): boolean => span.end - span.start === word.length;
  for (const [index, each] of written.entries()) {
    const { modifier, word, span } = each;
    const last = written[index - 1];
    if (term.type === "dice" && term.sides === FATE_FACES && !/^(?:rr?|[kd][hl]?)$/.test(word)) {
      reader.note(
        `Foundry itself ignores ${quote(scanner.slice(span))} here, as its Fate dice take only rerolls, keeps and drops.`,
        span,
      );
    } else if (last && isBare(last) && last.span.end === span.start && !isBare(each)) {
      if ((modifier.kind === "keep" || modifier.kind === "drop") && amountOf(modifier) === 1) continue;
      const run = { start: last.span.start, end: span.end };
      reader.note(
        `Foundry itself drops the number of ${quote(scanner.slice(run))}, as its letters run together. Give ${last.word} a number of its own.`,
        run,
      );
    }
  }
}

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
