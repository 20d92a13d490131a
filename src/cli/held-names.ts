// The values that the prompt has rolled. Each is kept as notation with no chance in it, and goes before any line that uses it.
import { keyOf, NAME } from "../notation/names.js";
import type { KeptName } from "../roll/keeping.js";
import type { Roll, RollData } from "../roll/result.js";
import { type Type, wordsOn } from "../tree/types.js";

const WORDS = new RegExp(NAME, "gu");

interface HeldName extends KeptName {
  /** `text`, with the symbols that it could have had. */
  readonly notation: string;
}

export class HeldNames {
  readonly #byKey = new Map<string, HeldName>();

  get all(): KeptName[] {
    return [...this.#byKey.values()];
  }

  get(name: string): KeptName | undefined {
    return this.#byKey.get(keyOf(name));
  }

  keep(kept: KeptName, type: Type): void {
    this.#byKey.set(keyOf(kept.name), { ...kept, notation: withAllSymbols(kept.text, type) });
  }

  forget(name: string): void {
    this.#byKey.delete(keyOf(name));
  }

  /** `let hp = hp-3` can only mean `set`. */
  withSet(text: string): string {
    const [first, name = "", ...rest] = (text.split(/[;\n]/, 1)[0]?.match(WORDS) ?? []).map(keyOf);
    return first === "let" && this.#byKey.has(name) && rest.includes(name)
      ? text.replace(/^let/i, "set")
      : text;
  }

  /** A `let` for each name that the text mentions, unless the text starts that name afresh. */
  stepsFor(text: string): string {
    const [wanted, fresh] = [new Set<string>(), new Set<string>()];
    for (const step of text.split(/[;\n]/)) {
      const [first, name = "", ...rest] = (step.match(WORDS) ?? []).map(keyOf);
      const starts = first === "let" || first === "define";
      for (const key of starts ? rest : [first ?? "", name, ...rest]) if (!fresh.has(key)) wanted.add(key);
      if (starts) fresh.add(name);
    }
    return [...this.#byKey]
      .flatMap(([key, { name, notation }]) => (wanted.has(key) ? `let ${name} = ${notation};\n` : []))
      .join("");
  }
}

/** A hand that was dealt no land must still be able to count its lands, so it gets `0 of "land"`. */
function withAllSymbols(text: string, type: Type): string {
  const absent = [...wordsOn(type).keys()].filter((word) => !text.includes(`"${word}"`));
  if (absent.length === 0 || !text.startsWith("{")) return text;
  const faces = text === "{0 of 0}" ? [] : [text.slice(1, -1).replace(/,$/, "")];
  const list = [...faces, ...absent.map((word) => `0 of ${type.is === "symbols" ? "" : "0 "}"${word}"`)];
  // A name that holds one face is written as a die with that face, as a list would be typed as several.
  return `${"single" in type && type.single && faces.length > 0 ? "1d" : ""}{${list.join(", ")}}`;
}

/** The roll as if the held names had not been spelled out. */
export function withoutSteps(roll: Roll, held = ""): RollData {
  const data = roll.toJSON();
  if (data.working.type !== "steps") return data;
  const names = new Set(held.split("\n").map((step) => step.split(" ")[1]));
  const parts = data.working.parts.filter(({ type, name }) => type !== "let" || !names.has(name));
  return { ...data, working: { ...data.working, parts } };
}
