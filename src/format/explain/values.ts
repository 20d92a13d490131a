// Values in plain words.
import { type Operator, toDecimal } from "../../core/exact.js";
import { testInWords } from "../../notation/print.js";
import { FUNCTIONS } from "../../rules/functions/index.js";
import { FATE_FACES } from "../../tree/build.js";
import type { Braces, Call, Dice, Node } from "../../tree/nodes.js";
import { deckOf } from "../../tree/traverse.js";
import { eachThingInWords, faceInWords, keyInWords, runInWords } from "./lists.js";
import { modifierSteps } from "./modifiers.js";
import { stepInWords } from "./steps.js";
import { countInWords, listed, type Voice } from "./words.js";

const OPERATORS: Record<Operator, string> = {
  "+": "add",
  "-": "subtract",
  "*": "multiply by",
  "/": "divide by",
  "%": "take the remainder after dividing by",
  "**": "raise to the power of",
};

export const VOICE: Voice = { noun, clause, orders: joinedOrders };

function joinedOrders(node: Node): string {
  const all = orders(node);
  return all.length > 2 || (all[0]?.includes(" and ") && all.length > 1)
    ? `${all.slice(0, -1).join(", ")}, and ${all.at(-1)}`
    : all.join(" and ");
}

/** A value as instructions, such as "roll two dice" and "add 3". Each acts on the result so far. */
function orders(node: Node): string[] {
  switch (node.type) {
    case "number":
    case "variable":
    case "name":
    case "recipe":
      return [`take ${noun(node)}`];
    case "word":
      return [`say "${node.word}"`];
    case "negate":
      return node.operand.type === "number"
        ? [`take ${noun(node)}`]
        : [...orders(node.operand), "change the sign"];
    case "arithmetic":
      return [
        ...orders(node.first),
        ...node.rest.map(({ operator, operand }) => `${OPERATORS[operator]} ${noun(operand)}`),
      ];
    case "call":
      return callOrders(node);
    case "compare": {
      const target = noun(node.right);
      const wanted =
        node.comparison === "!=" ? `anything but ${target}` : testInWords(node.comparison, target);
      return [...orders(node.left), `score 1 (a pass) if the result is ${wanted}, else 0`];
    }
    case "and":
    case "or":
    case "not":
      return [`score 1 (a pass) if ${clause(node)}, else 0`];
    case "if": {
      const branches = node.branches.map(
        ({ condition, value }) => `if ${clause(condition)}, ${branchInWords(value)}`,
      );
      return [`${branches.join("; or else, ")}; otherwise ${branchInWords(node.otherwise)}`];
    }
    case "times": {
      const { count } = node;
      const times =
        count.type === "number"
          ? `${countInWords(count.value)} ${count.value === 1 ? "subtotal" : "subtotals"}`
          : `subtotals (as many as ${noun(count)})`;
      return [`roll ${times} one by one, each ${noun(node.each)}`];
    }
    case "run":
      return [`take ${noun(node)}`];
    case "table": {
      const rows = node.rows.map(({ key, value }) => `on ${keyInWords(key)}, ${branchInWords(value)}`);
      return [...orders(node.subject), `look that up: ${rows.join("; ")}`];
    }
    case "each":
      return [`for ${eachThingInWords(node, VOICE)}, take ${noun(node.value)}`, "make a pool of those"];
    case "draw": {
      const { count, pool } = node;
      const cards = count.type === "number" ? countInWords(count.value) : `as many as ${noun(count)}`;
      return [
        `draw ${cards} at random from ${noun(pool)}${deckOf(node) ? " (which loses what is drawn)" : ""}`,
      ];
    }
    case "block":
      return [
        [...node.steps.map((step) => stepInWords(step, VOICE)), `then ${joinedOrders(node.value)}`].join(
          "; ",
        ),
      ];
    case "label": {
      const [first, ...rest] = orders(node.operand);
      return node.operand.type !== "call" && rest.length === 0
        ? [`${first} ${labelTag(node.labels)}`]
        : [first as string, ...rest, `call that "${node.labels.join(", ")}"`];
    }
    case "dice":
      return [`roll ${diceInWords(node)}`, ...modifierSteps(node, noun)];
    case "pool": {
      const reads = node.items.length === 1 && ["name", "call", "recipe"].includes(node.items[0]?.type ?? "");
      return [
        `${reads ? "take" : "pool the dice from"} ${listed(node.items.map(noun), "and")}`,
        ...modifierSteps(node, noun),
      ];
    }
    case "group":
      return [...groupOrders(node), ...modifierSteps(node, noun)];
  }
}

function branchInWords(value: Node): string {
  return ["if", "table", "block"].includes(value.type) ? `(${joinedOrders(value)})` : joinedOrders(value);
}

function groupOrders(group: Braces): string[] {
  const [first, second] = group.items;
  if ((first?.type === "times" || first?.type === "each") && !second) return orders(first);
  if (isList(group)) return [`take ${listInWords(group)}`];
  const items = group.items.map((item) =>
    item.type === "times" ? `those of (${joinedOrders(item)})` : noun(item),
  );
  return [`take ${second ? "as subtotals" : "as one subtotal"} ${listed(items, "and")}`];
}

/** Braces that list faces, and do not only hold subtotals. */
function isList({ items }: Braces): boolean {
  return items.some(({ type }) => type === "run") && items.every(({ type }) => type !== "times");
}

function listInWords({ items }: Braces): string {
  return `the list (${listed(items.map(noun), "and")})`;
}

/** Something that is true or not. */
function clause(node: Node): string {
  const inner = (item: Node): string =>
    item.type === "and" || item.type === "or" ? `(${clause(item)})` : clause(item);
  if (node.type === "and" || node.type === "or") return node.items.map(inner).join(` ${node.type} `);
  if (node.type === "not") return `it is not so that ${inner(node.operand)}`;
  if (node.type !== "compare") return `${noun(node)} is not 0`;
  const target = noun(node.right);
  return `${noun(node.left)} is ${node.comparison === "!=" ? `not ${target}` : testInWords(node.comparison, target)}`;
}

/** Undefined for a function that is said as an instruction, such as "round down". */
function callNoun({ name, items }: Call): string | undefined {
  const { words } = FUNCTIONS[name];
  return "noun" in words ? words.noun(...items.map(noun)) : undefined;
}

function callOrders(call: Call): string[] {
  const { words } = FUNCTIONS[call.name];
  const [first, ...others] = call.items;
  return first && "order" in words
    ? [...orders(first), words.order(...others.map(noun))]
    : [`take ${callNoun(call)}`];
}

/** A value inside another's sentence. Brackets hold any orders of its own. */
function noun(node: Node): string {
  if (node.type === "number") return toDecimal(node.value);
  if (node.type === "word") return `the word "${node.word}"`;
  if (node.type === "name") return `"${node.name.text}"`;
  if (node.type === "negate" && node.operand.type === "number") return `-${noun(node.operand)}`;
  if (node.type === "variable") {
    const { name, fallback } = node;
    const given = typeof fallback === "object" ? toDecimal(fallback) : fallback;
    return `the variable "${name}"${given === undefined ? "" : ` (by default ${given})`}`;
  }
  if (node.type === "run") return runInWords(node, VOICE);
  if (node.type === "group" && node.modifiers.length === 0 && isList(node)) return listInWords(node);
  if (node.type === "label") return `${noun(node.operand)} ${labelTag(node.labels)}`;
  if (node.type === "recipe") {
    const given = node.items.map(
      (item, index) => `${noun(item)} as "${node.recipe.parameters[index]?.text}"`,
    );
    return `a new roll of ${node.recipe.name}${given.length > 0 ? ` (with ${listed(given, "and")})` : ""}`;
  }
  if (node.type === "dice" && node.modifiers.length === 0) return `a roll of ${diceInWords(node)}`;
  return (node.type === "call" && callNoun(node)) || `the result of (${joinedOrders(node)})`;
}

function labelTag(labels: readonly string[]): string {
  return `labelled "${labels.join(", ")}"`;
}

function diceInWords({ count, sides }: Dice): string {
  const dice = count.type === "number" && count.value === 1 ? "die" : "dice";
  let kind: string;
  if (sides === FATE_FACES) kind = `Fate ${dice} (-1, 0 or 1)`;
  else if (sides.type === "runs") kind = `${dice} whose faces are ${listed(sides.runs.map(noun), "and")}`;
  else if (sides.type === "faces") {
    const { list = [], words } = sides.faces;
    kind = `${dice} with the faces ${listed(words?.map(faceInWords) ?? list.map(String), "and")}`;
  }
  // "100 100-sided dice" would be hard to read.
  else if (sides.type === "number" && Number(sides.value) > 20) kind = `${dice} with ${sides.value} sides`;
  else if (sides.type === "number") kind = `${countInWords(sides.value)}-sided ${dice}`;
  else kind = `${dice} with as many sides as ${noun(sides)}`;
  return count.type === "number"
    ? `${countInWords(count.value)} ${kind}`
    : `${kind} (as many as ${noun(count)})`;
}
