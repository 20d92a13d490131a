import { FUNCTIONS } from "../rules/functions/index.js";
import { braces } from "../tree/build.js";
import type { Node, Term } from "../tree/nodes.js";
import { isCount, isLooseDice, unlabelled } from "../tree/traverse.js";
import { checkComparison, checkTerm, twoReadings } from "./ambiguity.js";
import { subtotalOrDice } from "./bonus-in-braces.js";
import { BANGS_AND_SORTS, type Dialect, KEEP_AND_DROP, type Spelling, type Written } from "./dialect.js";
import { joinedByPlus, modify, poolItems } from "./modify.js";
import { isVariableName } from "./names.js";
import { givesSeveral } from "./precedence.js";
import { checkBracketedTimes } from "./rule-ambiguity.js";

/** A word that Foundry and Roll20 use in two senses. */
function disputed(sense: string, name: string, otherSense: string, otherName: string): Spelling {
  return (scanner, word) => {
    const why = "Foundry and Roll20 read this differently";
    throw twoReadings(why, [sense, word, name], [otherSense, word, otherName], word, scanner);
  };
}

/** Whether it is a part of a rule that may give a pool. Its type is checked once the names are known. */
function mayGivePool(node: Node): boolean {
  if (node.type === "call") return FUNCTIONS[node.name].gives === "pool";
  if (node.type === "pool" || node.type === "group") return !isCount(node) && !isLooseDice(node);
  return ["name", "recipe", "if", "times", "block", "table", "draw"].includes(node.type);
}

function joinedPools(item: Node): readonly Node[] | undefined {
  const items = joinedByPlus(item);
  const bare = items.map(unlabelled);
  const fits = (node: Node): boolean => mayGivePool(node) || isLooseDice(node) || node.type === "variable";
  return bare.some(mayGivePool) && bare.every(fits) ? items : undefined;
}

/** A group's subtotals take no `min` or `max`, but a list or an each is a pool, which does. */
function asPoolIfBounded(term: Term, written: readonly Written[]): Term {
  const isList = term.type === "group" && term.items.some(({ type }) => type === "run" || type === "each");
  return isList && written.some(({ modifier }) => modifier.kind === "bound")
    ? braces("pool", [term], term.span)
    : term;
}

export const standard: Dialect = {
  hasRules: true,
  modifiers: {
    ...KEEP_AND_DROP,
    ...BANGS_AND_SORTS,
    k: (scanner) => (scanner.sees(/[<>=]/y) ? "k" : "kh"),
    d: (scanner) => (scanner.sees(/[<>=]/y) ? "d" : "dl"),
    "": "count",
    count: "count",
    f: "f",
    ro: "ro",
    rr: "rr",
    "!o": "!o",
    min: "min",
    max: "max",
    crit: "crit",
    fumble: "fumble",
    u: "u",
    r: disputed("reroll once", "ro", "keep rerolling", "rr"),
    cs: disputed("count dice", "count", "mark them", "crit"),
    cf: disputed("count dice", "count", "mark them", "fumble"),
  },

  /** `@{max hp}` is read but `@{str}` is not, so that a Roll20 formula is not taken for a standard one. */
  value(reader) {
    const { scanner } = reader;
    const start = scanner.at;
    const text = scanner.peek() === "@" && scanner.sees(/@\{[^{}]+\}/y);
    const name = text && scanner.cased.slice(start + 2, start + text.length - 1);
    if (!text || !name || isVariableName(name)) return undefined;
    scanner.at += text.length;
    return reader.variable(name, start);
  },

  braces(items, commas, span, reader) {
    const item = items[0] as Node;
    if (commas || givesSeveral(item)) {
      const group = reader.modified(braces("group", items, span));
      if (commas && (unlabelled(group) as Term).modifiers.length > 0) checkBracketedTimes(items, reader);
      return group;
    }
    const held = poolItems(item, reader) ?? joinedPools(item);
    if (held) return reader.modified(braces("pool", held, span));
    throw subtotalOrDice(item, span, reader);
  },

  term(term, written, reader) {
    const modified = written.length === 0 ? term : modify(asPoolIfBounded(term, written), written);
    checkTerm(modified, written, reader);
    return modified;
  },

  compare: checkComparison,
};
