import { braces, childrenOf, type Node, unlabelled } from "../tree/nodes.js";
import { checkComparison, checkTerm, twoReadings } from "./ambiguity.js";
import { BANGS_AND_SORTS, type Dialect, KEEP_AND_DROP, type Spelling } from "./dialect.js";
import { isLooseDice } from "./known.js";
import { modify } from "./modify.js";
import type { Parser } from "./parser.js";

/** A word that Foundry and Roll20 use in two senses. */
function disputed(sense: string, name: string, otherSense: string, otherName: string): Spelling {
  return ({ scanner }, word) => {
    const why = "Foundry and Roll20 read this differently";
    throw twoReadings(
      why,
      [sense, scanner.mend(word, name)],
      [otherSense, scanner.mend(word, otherName)],
      word,
    );
  };
}

/** The dice that braces without commas hold, if they hold nothing else. */
export function poolItems(item: Node, { bracketed }: Parser): readonly Node[] | undefined {
  const items =
    item.type === "arithmetic" && item.steps.every(({ operator }) => operator === "+")
      ? childrenOf(item)
      : [item];
  const loose = items.map(unlabelled);
  return loose.every(isLooseDice) && ![item, ...items, ...loose].some((node) => bracketed.includes(node))
    ? items
    : undefined;
}

export const standard: Dialect = {
  noCommand: true,
  modifiers: {
    ...KEEP_AND_DROP,
    ...BANGS_AND_SORTS,
    k: ({ scanner }) => (scanner.sees(/[<>=]/y) ? "k" : "kh"),
    d: ({ scanner }) => (scanner.sees(/[<>=]/y) ? "d" : "dl"),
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
    r: disputed("reroll once", "ro", "keep rerolling", "rr"),
    cs: disputed("count dice", "count", "mark them", "crit"),
    cf: disputed("count dice", "count", "mark them", "fumble"),
  },

  braces(items, commas, span, parser) {
    const held = commas ? items : poolItems(items[0] as Node, parser);
    if (held) return parser.modified(braces(commas ? "group" : "pool", held, span));
    throw twoReadings(
      "Braces without commas hold only dice joined by +",
      ["take one subtotal", parser.scanner.mend({ start: span.end - 1, end: span.end }, ",}")],
      ["test each die", "the test less the bonus: 3d20count>=16"],
      span,
    );
  },

  term(term, written, parser) {
    const modified = written.length === 0 ? term : modify(term, written);
    checkTerm(modified, written, parser);
    return modified;
  },

  compare: checkComparison,
};
