// A roll's working as an outline: a line for each name, condition, branch and subtotal.
import type { Part, RolledDie, StoredRoll } from "../../../src/index.js";
import { shortTotal } from "../../../src/internal.js";

const MOST_STEPS = 60;
const MOST_DICE = 120;
const MOST_DICE_IN_STEP = 60;
const MOST_VARIABLES = 20;
const LONGEST_TEXT = 120;

const SIGNS: Readonly<Record<string, string>> = {
  "*": "×",
  "**": "^",
  ">=": "≥",
  "<=": "≤",
  "==": "=",
  "!=": "≠",
};
const SEQUENCES: readonly Part["type"][] = ["steps", "if", "recipe", "round"];
const TESTS: readonly Part["type"][] = ["comparison", "and", "or", "not"];
const TEST_WORDS = ["if", "until", "while", "given"];
/** These are written out on one line, with a value in place of each term. */
const INLINE: readonly Part["type"][] = [...TESTS, "sum", "product", "power", "negation"];

export interface OutlineLine {
  /** The name that it gives a value, if any. */
  readonly name?: string | undefined;
  /** Its part in a branch or a loop. */
  readonly keyword?: string | undefined;
  readonly text: string;
  /** The text with values put in. */
  readonly filled?: string | undefined;
  readonly value: string;
  /** Such as "dropped". */
  readonly fate?: string;
  readonly dropped?: boolean;
  readonly dice?: readonly RolledDie[];
  readonly moreDice?: number;
  readonly steps: readonly OutlineLine[];
}

export function countOf(steps: readonly OutlineLine[]): number {
  return steps.reduce((count, step) => count + 1 + countOf(step.steps), 0);
}

export interface Outline {
  readonly steps: readonly OutlineLine[];
  /** Those that held a number, as "@name = value". Those with dice have steps. */
  readonly variables: readonly string[];
  /** Whether steps are left out. */
  readonly cut: boolean;
}

type Heading = Pick<OutlineLine, "name" | "keyword">;

export function signOf(operator: string): string {
  return SIGNS[operator] ?? operator;
}

function short(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
}

function valueText({ word, value, type, symbols }: Part): string {
  if (symbols !== undefined) return `${shortTotal(value)} ${symbols}`;
  if (word !== undefined) return `“${word}”`;
  return TESTS.includes(type) ? (value ? "yes" : "no") : shortTotal(value);
}

/** What is in a pool, if the part lists it. */
function poolText({ pool, faces, word }: Part): string {
  if (word !== undefined || !(faces ?? pool)) return "";
  const items = faces
    ?.slice(0, LONGEST_TEXT)
    .map(({ number, word }) => [number, word].filter(Boolean).join(" ") || "blank");
  return `[${(items ?? pool?.slice(0, LONGEST_TEXT).map(shortTotal))?.join(", ")}]`;
}

function isStep({ type, step }: Part): boolean {
  return type === "let" || type === "set" || type === "repeat" || step !== undefined;
}

/** The part with the value of each term, as `14 + 5 ≥ 15`. */
function filled(part: Part): string {
  const { type, parts } = part;
  const term = (each: Part): string => {
    if (!INLINE.includes(each.type))
      return each.value < 0 && type !== "comparison" ? `(${valueText(each)})` : valueText(each);
    const bare =
      type === "comparison"
        ? !TESTS.includes(each.type)
        : TESTS.includes(type)
          ? each.type === "comparison"
          : type === "sum" && each.type === "product";
    return bare ? filled(each) : `(${filled(each)})`;
  };
  if (type === "negation") return `-${parts.map(term).join()}`;
  if (type === "not") return `not ${parts.map(term).join()}`;
  return parts
    .slice(0, LONGEST_TEXT)
    .map((each, index) => {
      if (index === 0) return term(each);
      const [less] = type === "sum" && each.type === "negation" ? each.parts : [];
      if (less) return `- ${term(less)}`;
      return `${type === "sum" ? "+" : signOf(each.operator ?? type)} ${term(each)}`;
    })
    .join(" ");
}

function within(part: Part, found: Part[] = []): Part[] {
  found.push(part);
  for (const each of part.parts) within(each, found);
  return found;
}

/** Whether it says more than its text and the values that are shown already. */
function tells(part: Part): boolean {
  return (
    part.dice.length > 0 ||
    part.type === "recipe" ||
    (part.type === "variable" && part.parts.length > 0) ||
    part.parts.some(tells)
  );
}

class Outliner {
  cut = false;
  dice: readonly RolledDie[] = [];
  #stepsLeft = MOST_STEPS;
  #diceLeft = MOST_DICE;

  /** Stops making steps once there is no more room. */
  each(parts: readonly Part[], make: (part: Part, index: number) => OutlineLine[]): OutlineLine[] {
    const steps: OutlineLine[] = [];
    for (const [index, part] of parts.entries()) {
      this.cut ||= this.#stepsLeft <= 0;
      if (this.cut) break;
      steps.push(...make(part, index));
    }
    return steps;
  }

  drawn(indexes: readonly number[]): Pick<OutlineLine, "dice" | "moreDice"> {
    const shown = indexes.slice(0, Math.min(MOST_DICE_IN_STEP, this.#diceLeft));
    this.#diceLeft -= shown.length;
    return {
      dice: shown.flatMap((index) => this.dice[index] ?? []),
      moreDice: indexes.length - shown.length,
    };
  }

  step(part: Part, heading: Heading = {}): OutlineLine {
    const { type, parts, name } = part;
    const [named] = parts;
    if (named && part.step === "choose") return this.#choice(part);
    if (named && (type === "let" || type === "set")) return this.step(named, { name });
    if (named && part.step === "given")
      return {
        ...this.step(named, { keyword: "given" }),
        fate: (part.tries ?? 1) > 1 ? `try ${part.tries}` : "",
      };
    if (named && part.step === "aim") return this.step(named, { ...heading, keyword: "aim" });
    this.#stepsLeft--;
    const tested = TEST_WORDS.includes(heading.keyword ?? "");
    const line = {
      ...heading,
      // A bare number or word is its own value.
      text: (type === "number" || type === "word") && !part.label ? "" : short(part.text),
      value: tested ? (part.value ? "yes" : "no") : valueText(part),
    };
    if (type === "repeat") return this.#loop(part);
    if (SEQUENCES.includes(type))
      return { ...line, text: type === "recipe" ? line.text : "", steps: this.#sequence(part) };
    if (type === "variable" && named) {
      const inner = this.step(named, { name: line.text });
      return heading.name === undefined && !heading.keyword ? inner : { ...line, steps: [inner] };
    }
    if (type === "group" || type === "times")
      return { ...line, filled: short(poolText(part)), steps: this.#items(part) };
    const [indexes, nested]: [number[], Part[]] = [[], []];
    const gather = (each: Part): void => {
      const plain = each.type === "dice" || (each.type === "pool" && !each.pool);
      if (each !== part && !plain && !INLINE.includes(each.type)) {
        if (tells(each)) nested.push(each);
        return;
      }
      for (const index of each.dice) indexes.push(index);
      for (const inner of each.parts) {
        if (INLINE.includes(each.type) || (inner.type === "dice" && !inner.aside)) gather(inner);
        else if (tells(inner)) nested.push(inner);
      }
    };
    gather(part);
    const values = INLINE.includes(type) ? filled(part) : poolText(part);
    const adds = ![part.text, line.value].includes(values.replaceAll(" ", "")) && values !== part.text;
    return {
      ...line,
      filled: adds ? short(values) + (TESTS.includes(type) ? "?" : "") : undefined,
      ...this.drawn(indexes),
      steps: this.each(nested, (each) => [this.step(each)]),
    };
  }

  #choice({ name, parts }: Part): OutlineLine {
    this.#stepsLeft--;
    const pick = parts.at(-1) as Part;
    const steps = this.each(parts.slice(0, -1).filter(tells), (each) => [this.step(each)]);
    return {
      keyword: "choose",
      text: name ?? "",
      value: short(poolText(pick).slice(1, -1)) || (pick.pool ? "none" : valueText(pick)),
      steps,
    };
  }

  #loop({ parts, step }: Part): OutlineLine {
    this.#stepsLeft--;
    let rounds = 0;
    const steps = this.each(parts, (part) => {
      if (part.type !== "round") {
        if (step === "while") return [this.step(part, { keyword: step })];
        return tells(part) ? [this.step(part)] : [];
      }
      rounds++;
      return [
        {
          keyword: `round ${rounds}${part.thing ? `, for ${short(part.thing.text)}` : ""}`,
          text: "",
          value: "",
          steps: this.#sequence(part),
        },
      ];
    });
    const count = parts.filter(({ type }) => type === "round").length;
    return { keyword: "repeat", text: "", value: `${count} ${count === 1 ? "round" : "rounds"}`, steps };
  }

  #items({ parts, kept }: Part): OutlineLine[] {
    return this.each(parts, (item) => {
      // The text shows a list's own faces.
      if (item.aside || item.listed) return tells(item) ? [this.step(item)] : [];
      // All within a dropped subtotal is not kept, but only the subtotal itself was dropped.
      const dropped = kept && !item.kept;
      return [
        {
          ...this.step(item, { keyword: item.thing && `for ${short(item.thing.text)}` }),
          dropped,
          fate: [...(dropped ? ["dropped"] : []), ...(item.marks ?? [])].join(", "),
        },
      ];
    });
  }

  /** Steps and conditions, and then the value that they lead to. */
  #sequence({ type, parts, step, row }: Part): OutlineLine[] {
    return this.each(parts, (part, index) => {
      // The call shows an argument that is a plain number.
      if (type === "recipe" && part.aside && part.parts[0]?.type === "number") return [];
      if (type === "round") return part.aside ? this.aside(part) : [this.step(part, { keyword: "until" })];
      if (step === "if") return isStep(part) ? this.aside(part) : [this.step(part, { keyword: "if" })];
      if (row !== undefined)
        return [this.step(part, { keyword: part.aside ? "table" : `row ${short(row)}` })];
      if (type === "if")
        return [this.step(part, { keyword: part.aside ? "if" : parts[index - 1]?.value ? "then" : "else" })];
      return !part.aside && SEQUENCES.includes(part.type) && part.type !== "recipe"
        ? this.#sequence(part)
        : this.aside(part);
    });
  }

  /** An `if` among steps has no value, and so no line of its own. */
  aside(part: Part): OutlineLine[] {
    return part.step === "if" ? this.#sequence(part) : [this.step(part)];
  }
}

export function outlineOf(rolls: readonly StoredRoll[]): Outline {
  const outliner = new Outliner();
  const variables = new Set<string>();
  const shown = new Set<string>();
  const steps = rolls.flatMap(({ working, dice, name, formula, kind, total }): OutlineLine[] => {
    outliner.dice = dice;
    if (!working)
      return [
        { text: short(formula), value: shortTotal(total), ...outliner.drawn([...dice.keys()]), steps: [] },
      ];
    for (const part of within(working))
      if (part.type === "variable" && part.parts.length === 0)
        variables.add(`${short(part.text)} = ${valueText(part)}`);
    const seen = new Map<string, number>();
    return outliner.each(working.type === "steps" ? working.parts : [working], (part) => {
      if (!part.aside) {
        const step = outliner.step(part, { name });
        if (name === undefined && step.text === "" && step.steps.length > 0 && rolls.length === 1)
          return [...step.steps];
        return [kind === "check" ? { ...step, value: total ? "pass" : "fail" } : step];
      }
      // Each result carries the named rolls that it reads.
      const same = JSON.stringify([part.text, within(part).map(({ value }) => value)]);
      // One result may have two steps that are alike.
      const count = (seen.get(same) ?? 0) + 1;
      seen.set(same, count);
      if (shown.has(count + same)) return [];
      shown.add(count + same);
      return outliner.aside(part);
    });
  });
  return { steps, variables: [...variables].slice(0, MOST_VARIABLES), cut: outliner.cut };
}
