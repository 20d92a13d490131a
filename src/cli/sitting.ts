// What the prompt remembers from one line to the next: variables, recipes, and the values of names.
import { DiceError } from "../core/errors.js";
import { printable } from "../core/quote.js";
import { linesOf } from "../format/error.js";
import { gameNamed } from "../games/shipped.js";
import { parseText } from "../notation/parser/grammar.js";
import { checkOneResult, type Reading } from "../notation/reading.js";
import { withVariables } from "../notation/variables.js";
import { rollKeeping } from "../roll/keeping.js";
import type { RollData } from "../roll/result.js";
import type { Draw } from "../roll/throws.js";
import type { Type } from "../tree/types.js";
import { playingBest } from "./best-play.js";
import { complain, type Input, showNotes } from "./complain.js";
import { readingIn } from "./formula-options.js";
import { HeldNames, withoutSteps } from "./held-names.js";
import { definitionsIn, definitionsOf, withDefinitions } from "./held-recipes.js";
import { writeLines } from "./output.js";
import { type RollFlags, rollLines, rollText } from "./roll-lines.js";

const UNSHOWN_RESULT = "\n;0";
const USES_ITSELF =
  "A variable cannot use itself. For a number that changes, write let hp = 10, and later set hp = hp-3.";
const STARTS_WITH_STEP = /^(?:let|set|define|repeat|if)\b/i;

/** What a roll's line says of its steps, if anything. */
function withoutResult(line: string): string[] {
  const end = line.lastIndexOf(" → ");
  return end > 0 ? [line.slice(0, end)] : [];
}

export class Sitting {
  flags: RollFlags;
  readonly #draw: Draw;
  readonly #names = new HeldNames();

  constructor(draw: Draw, flags: RollFlags) {
    this.#draw = draw;
    this.flags = flags;
  }

  holds(name: string): boolean {
    return this.#names.get(name) !== undefined;
  }

  /** Everything that has a name. */
  words(): string[] {
    return [
      ...Object.keys(this.flags.var ?? {}).map((name) => `@${name}`),
      ...(this.flags.recipes?.names ?? []).map((name) => `${name}(`),
      ...this.#names.all.map(({ name }) => name),
    ];
  }

  /** The same, with what each stands for. */
  lines(): string[] {
    return [
      ...Object.entries(this.flags.var ?? {}).map(([name, value]) => `@${name} = ${value}`),
      ...[...definitionsOf(this.flags.recipes).values()].flatMap(linesOf),
      ...this.#names.all.map(({ name, text }) => `let ${name} = ${text}`),
    ];
  }

  /** What could never be rolled is refused now, and not at its first use, when the old value would be gone. */
  setVariables(variables: RollFlags["var"] = {}): void {
    const all = { ...this.flags.var, ...variables };
    for (const [name, text] of Object.entries(variables)) {
      if (typeof text !== "string") continue;
      try {
        const reading = readingIn({ text }, this.flags);
        checkOneResult(reading, "A variable holds one.");
        const itself = reading.uses.find(({ variable }) => variable.name === name);
        if (itself) throw new DiceError("INVALID", USES_ITSELF, itself.variable.span);
        withVariables(reading, all);
      } catch (error) {
        complain(error, { text });
        return;
      }
    }
    this.flags = { ...this.flags, var: all };
  }

  input(typed: string): Input {
    const game = this.holds(typed) ? undefined : gameNamed(typed);
    if (game) return { text: game.rule, game };
    const held = this.#names.stepsFor(typed);
    return { text: held + typed, held };
  }

  /** A line that is refused changes nothing. */
  async roll(line: string): Promise<void> {
    // Whoever types the name of a hand wants its cards, and not their sum.
    const held = this.#names.get(line);
    if (held) return writeLines([printable(`${held.name} = ${held.text}`)]);
    const typed = this.#names.withSet(line);
    const input = this.input(typed);
    if (input.game || (this.flags.dialect ?? "standard") !== "standard")
      return rollText(input, this.#draw, this.flags);
    try {
      const reading = this.#read(input, typed);
      const rolls = this.#rollAndKeep(reading, input);
      if (!rolls) return await rollText(input, this.#draw, this.flags);
      const lines = [...rollLines(rolls, this.flags)];
      if (reading.text !== input.text) return await writeLines(lines.flatMap(withoutResult));
      await writeLines(lines);
      showNotes(reading, this.flags.var, input);
    } catch (error) {
      complain(error, input);
    }
  }

  /** Rolls nothing, and gives undefined, if the text has nothing to keep. */
  #rollAndKeep(reading: Reading, input: Input): RollData[] | undefined {
    const { written } = parseText(reading.text, reading.dialect);
    const definitions = definitionsIn(reading.text, written);
    // A recipe with several results brings names of its own, which are not kept.
    const own = written.flatMap((step) =>
      step.type === "let" || step.type === "choose" ? step.name.text : [],
    );
    if (own.length === 0 && definitions.size === 0) return undefined;
    const recipes =
      definitions.size > 0 ? withDefinitions(this.flags.recipes, definitions) : this.flags.recipes;
    const types = this.#typesOf(own, input);
    const ready = withVariables(reading, this.flags.var);
    const { rolls, names } = rollKeeping(ready, this.#draw, playingBest(ready, this.flags));
    // Nothing can be refused from here on.
    this.flags = { ...this.flags, recipes };
    for (const name of definitions.keys()) this.#names.forget(name);
    for (const kept of names) {
      const type = types[own.indexOf(kept.name)];
      if (type) this.#names.keep(kept, type);
    }
    return rolls.map((roll) => withoutSteps(roll, input.held));
  }

  /** A rule needs a result, so a line that has only steps is given one. */
  #read(input: Input, typed: string): Reading {
    try {
      return readingIn(input, this.flags);
    } catch (error) {
      if (!STARTS_WITH_STEP.test(typed)) throw error;
      try {
        return readingIn({ text: input.text + UNSHOWN_RESULT }, this.flags);
      } catch (other) {
        throw other instanceof DiceError && (other.span?.end ?? 0) > input.text.length ? error : other;
      }
    }
  }

  /** Asks the checker, by making each name a result. */
  #typesOf(names: readonly string[], { text }: Input): readonly Type[] {
    if (names.length === 0) return [];
    const reading = readingIn({ text: [text, ...names].join("\n;") }, this.flags);
    return withVariables(reading, this.flags.var).types.slice(-names.length);
  }
}
