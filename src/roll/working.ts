// A roll's working, as the public tree of parts.
import { toDecimal, toNumber } from "../core/exact.js";
import type { Memo } from "../notation/memo.js";
import { PRODUCT, precedence } from "../notation/precedence.js";
import { printComparison, printHead, printStep } from "../notation/print.js";
import { facesHeld, heldOf } from "../rules/choice.js";
import type { Arithmetic, Braces, Node, RowKey, Step } from "../tree/nodes.js";
import { isLooseDice, isSum, unlabelled } from "../tree/traverse.js";
import { isWord, wordsOf } from "../tree/types.js";
import { DrawnDie, marksIn, membersOf, type Particulars, type Worked } from "./drawn.js";
import { hasSymbols, itemOf } from "./members.js";
import type { Check, Part, PartType } from "./result.js";
import type { RolledResult } from "./results.js";

type Shown = Pick<RolledResult, "working" | "drawn" | "type" | "memo">;

/** In a lazy working, a part has `open` and no `parts` until `partsOf` is asked for them. */
type Unfinished = { -readonly [Key in keyof Part]: Part[Key] } & { open?: (() => Part[]) | undefined };

const NONE: readonly never[] = Object.freeze([]);

export function workingOf(result: Shown): Part {
  return new Builder(result, false).partOf(result.working, true);
}

/** For a short line of a long roll, which then costs only the parts that it prints. Read it by `partsOf`. */
export function lazyWorkingOf(result: Shown): Part {
  return new Builder(result, true).partOf(result.working, true);
}

export function partsOf(part: Part): readonly Part[] {
  const lazy: Unfinished = part;
  if (typeof lazy.open === "function") [lazy.parts, lazy.open] = [lazy.open(), undefined];
  return lazy.parts;
}

class Builder {
  readonly #memo: Memo;
  readonly #lazy: boolean;
  /** The indexes of each part's own dice. */
  readonly #dice = new Map<Worked, number[]>();
  /** The value of one of the result's own words is its number among them. */
  readonly #wordValues: ReadonlyMap<string, number> | undefined;
  #stepTexts: Map<Step, string> | undefined;

  constructor({ drawn, type, memo }: Shown, lazy: boolean) {
    this.#memo = memo;
    this.#lazy = lazy;
    if (isWord(type)) this.#wordValues = new Map(wordsOf(type).map((word, index) => [word, index + 1]));
    let index = 0;
    let own: number[] = [];
    let owner: Worked | undefined;
    for (const each of drawn) {
      const { part } = each instanceof DrawnDie ? each.batch : each;
      if (part !== owner) {
        own = (owner && this.#dice.get(part)) ?? [];
        owner = part;
        this.#dice.set(part, own);
      }
      for (let left = each instanceof DrawnDie ? 1 : each.shown.length; left > 0; left--) own.push(index++);
    }
  }

  partOf(worked: Worked, withinKept: boolean): Unfinished {
    const { node, word, label, pool } = worked;
    const kept = withinKept && worked.kept;
    const type = typeOf(node);
    const part: Unfinished = {
      type,
      text: this.#textOf(worked),
      value: (word !== undefined && this.#wordValues?.get(word)) || toNumber(worked.value),
      kept,
      dice: ((type === "dice" || type === "pool") && this.#dice.get(worked)) || NONE,
      parts: worked.parts && !this.#lazy ? this.#partsOf(worked, kept) : NONE,
    };
    if (worked.parts && this.#lazy) part.open = () => this.#partsOf(worked, kept);
    if (label) part.label = label;
    if (word !== undefined) part.word = word;
    if (worked.symbols !== undefined) part.symbols = worked.symbols;
    if (worked.aside) part.aside = true;
    if (worked.marks) part.marks = marksIn(worked.marks);
    if (type !== "number" && type !== "dice" && type !== "sum") addKind(part, node);
    if (worked.particulars) addParticulars(part, worked.particulars);
    if (pool && type !== "dice" && listsPool(node)) {
      const members = membersOf(worked);
      if (members[0]?.word === undefined) part.pool = members.map(({ value }) => toNumber(value));
      if (members.some(hasSymbols)) part.faces = facesHeld(members.map(itemOf));
    }
    return part;
  }

  #partsOf({ node, parts: worked = [] }: Worked, kept: boolean): Unfinished[] {
    const parts = worked.map((each) => this.partOf(each, kept));
    if (node.type === "arithmetic") joinUp(node, parts);
    else if (node.type === "compare") (parts[1] as Unfinished).operator = printComparison(node.comparison);
    return parts;
  }

  #textOf(worked: Worked): string {
    const { node, labelled, parts = NONE } = worked;
    switch (node.type) {
      case "round":
        return "round";
      case "steps":
        return parts.map((each) => this.#textOf(each)).join("; ");
      case "faces":
        return heldOf(membersOf(worked).map(itemOf)).text;
      case "let":
      case "set":
      case "result":
        return printHead(node) + this.#textOf(parts[0] as Worked);
      case "repeat":
      case "if step":
      case "choose":
      case "given":
      case "aim": {
        this.#stepTexts ??= new Map();
        const text = this.#stepTexts.get(node) ?? printStep(node);
        this.#stepTexts.set(node, text);
        return text;
      }
      default:
        return this.#memo.textOf(labelled ?? (node satisfies Node));
    }
  }
}

/** `PartType` is public and cannot grow, so a construct with no type of its own takes the nearest one. */
function typeOf(node: Worked["node"]): PartType {
  switch (node.type) {
    case "arithmetic":
      return isSum(node) ? "sum" : node.rest[0]?.operator === "**" ? "power" : "product";
    case "group":
      return node.items[0]?.type === "each" && node.modifiers.length === 0 ? "times" : "group";
    case "each":
      return "times";
    case "negate":
      return "negation";
    case "call":
      return "function";
    case "compare":
      return "comparison";
    case "block":
    case "aim":
    // Never reached: the roller puts a label on the part inside it.
    case "label":
      return "steps";
    case "table":
    case "if step":
    case "given":
      return "if";
    case "run":
    case "draw":
    case "faces":
      return "pool";
    case "choose":
    case "result":
      return "let";
    default:
      return node.type;
  }
}

/** Adds the fields that say which construct a part is, where its `type` is not enough. */
function addKind(part: Unfinished, node: Worked["node"]): void {
  switch (node.type) {
    case "let":
    case "set":
      part.name = node.name.text;
      break;
    case "call":
    case "result":
      if (node.name) part.name = node.name;
      break;
    case "choose":
      part.name = node.name.text;
      part.step = node.type;
      break;
    case "given":
    case "aim":
      part.step = node.type;
      break;
    case "if step":
      part.step = "if";
      break;
    case "repeat":
      if (node.rounds.is !== "until") part.step = node.rounds.is;
      break;
    case "run":
      part.listed = true;
      break;
    default:
  }
}

function addParticulars(part: Unfinished, { thing, row, ...numbers }: Particulars): void {
  if (thing) part.thing = heldOf(thing.map(itemOf));
  if (row) part.row = rowText(row.key);
  Object.assign(part, numbers);
}

function rowText(key: RowKey): string {
  if (key === "else") return key;
  if ("word" in key) return `"${key.word}"`;
  const [from, to] = [key.from, key.to].map((end) => (end === undefined ? "" : toDecimal(end)));
  return from === to && from ? from : `${from}..${to}`;
}

/** Whether its members are more than its own dice or subtotals. */
function listsPool(node: Worked["node"]): boolean {
  if (node.type === "group") return node.modifiers.length > 0 && hasRun(node);
  if (node.type === "pool") return !isLooseDice(node);
  return node.type === "call" || node.type === "run" || node.type === "faces";
}

function hasRun({ items }: Braces): boolean {
  return items.some((item) => unlabelled(item).type === "run");
}

/** What is subtracted becomes a negation, so that a sum's value is the sum of its parts. */
function joinUp(node: Arithmetic, parts: Unfinished[]): void {
  for (let index = 1; index < parts.length; index++) {
    const part = parts[index] as Unfinished;
    const { operator, operand } = node.rest[index - 1] as Arithmetic["rest"][number];
    if (operator === "-") {
      const text = precedence(operand) < PRODUCT ? `-(${part.text})` : `-${part.text}`;
      parts[index] = {
        type: "negation",
        text,
        value: 0 - part.value,
        kept: part.kept,
        dice: NONE,
        parts: [part],
      };
    } else if (operator !== "+") part.operator = operator;
  }
}

/** The comparison of numbers that a result passes on, if it is one. */
export function checkOf(root: Worked): Check | undefined {
  let worked = root;
  while (worked.from) worked = worked.from;
  const [left, right] = worked.parts ?? [];
  if (worked.node.type !== "compare" || !left || !right || left.word !== undefined) return undefined;
  return {
    left: toNumber(left.value),
    comparison: printComparison(worked.node.comparison),
    right: toNumber(right.value),
  };
}
