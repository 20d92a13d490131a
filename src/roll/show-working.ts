// A roll's working as a player would write it.
import { isFunction, takesPools } from "../rules/functions/index.js";
import type { Part } from "./result.js";
import { type Showing, showDice } from "./show-dice.js";

const SIGNS: Readonly<Record<string, string>> = { "*": "×", "**": "^" };

/** Up to its value: the steps and conditions, then the formula and what its parts came to. */
export function tell(part: Part, showing: Showing): string {
  const { type, text, parts } = part;
  if (type === "if" || type === "steps" || type === "recipe" || type === "round") {
    const main = parts.find(({ aside }) => !aside);
    const asides = parts.filter((each) => each.aside && !isWrittenArgument(each, type));
    const last = !main ? [] : [type === "round" ? answered(main, showing) : tell(main, showing)];
    return [...asides.map((each) => tellAside(each, showing)), ...last].join("; ");
  }
  const working = varies(part) ? show(part, showing) : "";
  const words = showing.style.words(text);
  const said = working === "" || (part.dice.length === 0 && working === showValue(part, showing));
  return said ? words : `${words}: ${working}`;
}

/** The sign between a part's working and its value. */
export function signBefore(part: Part): string {
  const main =
    part.type === "if" || part.type === "steps" || part.type === "recipe"
      ? part.parts.find(({ aside }) => !aside)
      : undefined;
  if (main) return signBefore(main);
  return part.type === "comparison" && varies(part) ? " → " : " = ";
}

/** Whether the formula alone does not show its value's makings. */
function varies({ type, dice, parts }: Part): boolean {
  return dice.length > 0 || type === "variable" || type === "name" || type === "recipe" || parts.some(varies);
}

function isWrittenArgument(part: Part, within: Part["type"]): boolean {
  return within === "recipe" && !varies(part);
}

function showValue({ word, value }: Part, { style }: Showing): string {
  return word === undefined ? `${value}` : `"${style.words(word)}"`;
}

/** With its value, unless that is already plain to see. */
function tellInFull(part: Part, showing: Showing): string {
  const [told, value] = [tell(part, showing), showValue(part, showing)];
  const plain = told === value || told.endsWith(`; ${value}`) || told.endsWith(`: [${value}]`);
  return plain ? told : told + signBefore(part) + value;
}

function tellAside(part: Part, showing: Showing): string {
  const { type, name = "", parts } = part;
  if (type === "repeat")
    return parts.map((round, place) => `round ${place + 1} (${tell(round, showing)})`).join("; ");
  const [named] = parts;
  if (!named || (type !== "let" && type !== "set")) return answered(part, showing);
  const told = tellInFull(named, showing);
  const several = named.type === "if" || named.type === "steps" || named.type === "recipe";
  return `${showing.style.words(name)} = ${several ? `(${told})` : told}`;
}

function answered(condition: Part, showing: Showing): string {
  const working = varies(condition) ? `${show(condition, showing)}, ` : "";
  return `${showing.style.words(condition.text)}? ${working}${condition.value === 0 ? "no" : "yes"}`;
}

/** The part with values in place of its dice, names and variables. */
function show(part: Part, showing: Showing): string {
  const { type, parts } = part;
  switch (type) {
    case "dice":
    case "pool":
      return showPool(part, showing);
    case "sum": {
      let text = "";
      for (const term of parts) {
        const less = text !== "" && term.type === "negation" ? term.parts[0] : undefined;
        text += less
          ? ` - ${inside(less, showing, "sum")}`
          : `${text && " + "}${inside(term, showing, "sum")}`;
      }
      return text;
    }
    case "product":
    case "power":
      return parts
        .map(
          (each) =>
            (each.operator ? ` ${SIGNS[each.operator] ?? showing.style.words(each.operator)} ` : "") +
            inside(each, showing, type),
        )
        .join("");
    case "negation":
      return `-${parts.map((each) => inside(each, showing, "power")).join()}`;
    case "function": {
      const { name = "", pool } = part;
      const hands = isFunction(name) && takesPools(name);
      if (hands && !hasDice(part)) return pool ? listOf(pool) : showValue(part, showing);
      const given = parts.map((each) => (hands ? asPool(each, showing) : inside(each, showing))).join(", ");
      return `${showing.style.words(name)}(${given})${pool ? ` → ${listOf(pool)}` : ""}`;
    }
    case "comparison":
      return parts.map((side) => withValue(side, showing)).join(" against ");
    case "and":
    case "or":
      return parts.map((each) => inside(each, showing)).join(` ${type} `);
    case "not":
      return `not ${parts.map((each) => inside(each, showing)).join()}`;
    case "group":
    case "times":
      return `${settings(part, showing)}{${parts.flatMap((each) => (each.aside ? [] : [showItem(each, showing)])).join(", ")}}`;
    case "if":
    case "steps":
    case "recipe":
      return `(${tellInFull(part, showing)})`;
    default: {
      const [dice] = parts;
      const value = dice ? `(${tellInFull(dice, showing)})` : showValue(part, showing);
      return part.label ? `${value} ${showing.style.words(part.label)}` : value;
    }
  }
}

/** In brackets, where it binds more loosely than the part round it. */
function inside(part: Part, showing: Showing, within?: "sum" | "product" | "power"): string {
  const { type, value } = part;
  const text = show(part, showing);
  if (type === "comparison" || type === "and" || type === "or" || type === "not")
    return `(${text} → ${value})`;
  if (within && part.pool && text.includes("→ [")) return `(${text})`;
  const loose =
    type === "sum"
      ? within
      : type === "product"
        ? within && within !== "sum"
        : within === "power" && (type === "power" || text[0] === "-");
  return loose ? `(${text})` : text;
}

/** As `[14] + 3 = 17`. */
function withValue(part: Part, showing: Showing): string {
  const [text, value] = [inside(part, showing), showValue(part, showing)];
  const plain =
    text === value || text === `[${value}]` || text.endsWith(` ${value})`) || part.type === "number";
  return plain ? text : `${text} = ${value}`;
}

function showItem(item: Part, showing: Showing): string {
  const text = withValue(item, showing);
  return [item.kept ? text : showing.style.discarded(text, "dropped"), ...(item.marks ?? [])].join(" ");
}

function hasDice({ dice, parts }: Part): boolean {
  return dice.length > 0 || parts.some(hasDice);
}

/** The computed numbers of a term. A name's value has been shown already. */
function settings({ parts }: Part, showing: Showing): string {
  let text = "";
  for (const each of parts)
    if (each.aside && each.type !== "name" && varies(each)) text += `(${tellInFull(each, showing)}) `;
  return text;
}

function showPool(part: Part, showing: Showing): string {
  const { dice, parts, kept, pool, value } = part;
  const counted = !kept && dice.reduce((sum, place) => sum + (showing.dice[place]?.value ?? 0), 0) === value;
  const own = showDice(dice, showing, counted);
  if (parts.length === 0) return own || "[]";
  const read = parts.filter(({ aside }) => !aside);
  if (read.length === 0) return settings(part, showing) + (own || "[]");
  if (dice.length === 0 && !read.some(hasDice))
    return settings(part, showing) + (pool ? listOf(pool) : showValue(part, showing));
  const all = [...read.map((each) => asPool(each, showing)), ...(own ? [own] : [])].join(" and ");
  return `${settings(part, showing)}${all}${pool ? ` → ${listOf(pool)}` : ""}`;
}

/** A name's value is its sum, which would pass for a die here. */
function asPool(part: Part, showing: Showing): string {
  return part.type === "name" || (part.type === "pool" && !part.pool && !hasDice(part))
    ? showing.style.words(part.text)
    : inside(part, showing);
}

function listOf(values: readonly number[]): string {
  return `[${values.join(", ")}]`;
}
