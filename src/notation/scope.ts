// Which names are in sight at each point of a rule.
import { DiceError, type Span } from "../core/errors.js";
import { quote } from "../core/quote.js";
import { FUNCTIONS } from "../rules/functions/index.js";
import type { Define, Name } from "../tree/nodes.js";
import { keyOf, objectionTo } from "./names.js";
import { isMisspelling, nearest } from "./nearest.js";
import { offering, replacing } from "./suggestions/edits.js";

type Meaning = Name | Define;

interface Frame {
  readonly kind: "text" | "brackets" | "repeat" | "times" | "recipe";
  readonly names: Map<string, Meaning>;
  /** Names from outside these brackets that a repeat inside them sets. */
  readonly sets: Name[];
}

export function isRecipe(meaning: Meaning): meaning is Define {
  return "body" in meaning;
}

export class Scope {
  readonly #frames: Frame[] = [{ kind: "text", names: new Map(), sets: [] }];
  /** Why a word that was written as a name cannot be used here. */
  readonly #gone = new Map<string, string>();
  readonly #coming = new Set<string>();
  readonly #results = new Set<string>();
  readonly #spent = new Set<Name>();

  within<Value>(kind: Frame["kind"], read: () => Value): Value {
    const frame: Frame = { kind, names: new Map(), sets: [] };
    this.#frames.push(frame);
    const value = read();
    this.#frames.pop();
    for (const key of frame.names.keys())
      this.#gone.set(key, "ended with the brackets or the recipe that it was named in");
    for (const name of frame.sets) this.#spent.add(name);
    return value;
  }

  find(word: string): Meaning | undefined {
    const key = keyOf(word);
    const place = this.#frames.findLastIndex(({ names }) => names.has(key));
    const meaning = this.#frames[place]?.names.get(key);
    const hidden = place < this.#frames.findLastIndex(({ kind }) => kind === "recipe");
    return meaning && (isRecipe(meaning) || !hidden) ? meaning : undefined;
  }

  /** Whether a step that starts after this one could use the word: it is a name, or is being made one. */
  willKnow(word: string): boolean {
    const key = keyOf(word);
    return this.#coming.has(key) || this.#frames.some(({ names }) => names.has(key));
  }

  /** Whether the rule has had this name, in sight or not. */
  hasHad(word: string): boolean {
    const key = keyOf(word);
    return this.#gone.has(key) || this.#frames.some(({ names }) => names.has(key));
  }

  /** As `t3` after `t1` and `t2`: more likely a slip than a die, unless it has a usual number of sides. */
  continuesSeries(word: string): boolean {
    if (!/^.\d+$/.test(word) || /^.(?:4|6|8|10|12|20|1?00)$/.test(word)) return false;
    return [1, 2].some((back) => this.hasHad(word.charAt(0) + (Number(word.slice(1)) - back)));
  }

  /** Whether this is inside a recipe or a loop. */
  repeats(): boolean {
    return this.#frames.some(({ kind }) => kind === "recipe" || kind === "repeat");
  }

  /** Refuses a word that cannot be a new name here. */
  checkFree(word: string, span: Span): void {
    const key = keyOf(word);
    const taken = this.find(word) || (this.#frames.length === 1 && this.#results.has(key));
    const why = objectionTo(key) ?? (taken ? "is already a name" : undefined);
    if (why) throw new DiceError("INVALID", `${quote(word)} ${why}. Choose another name.`, span);
  }

  add(word: string, meaning: Meaning): void {
    this.#coming.delete(keyOf(word));
    this.#frames.at(-1)?.names.set(keyOf(word), meaning);
  }

  /** Says why the word is unknown until it is added. */
  beingNamed(word: string, what: "recipe" | "roll"): void {
    this.#coming.add(keyOf(word));
    this.#gone.set(
      keyOf(word),
      what === "recipe"
        ? "cannot call itself"
        : "cannot be used in its own roll. If a new step starts with a sign, end the last with a semicolon",
    );
  }

  addResult(word: string, span: Span): void {
    const key = keyOf(word);
    if (this.#results.has(key)) throw new DiceError("INVALID", `Two results are named ${quote(word)}.`, span);
    this.#results.add(key);
    this.#gone.set(key, "names a result, which later steps cannot use. Name the roll with let");
  }

  /** Arithmetic has no side effects, so what is set inside brackets cannot be read after them. */
  checkUsable(name: Name, span: Span): void {
    if (!this.#spent.has(name)) return;
    const message = `${quote(name.text)} was set inside brackets, and cannot be used after them. Move the repeat out.`;
    throw new DiceError("INVALID", message, span);
  }

  checkSettable(name: Name, span: Span): void {
    const refuse = (why: string): DiceError => new DiceError("INVALID", why, span);
    const home = this.#frames.findLastIndex(({ names }) => names.get(keyOf(name.text)) === name);
    const between = this.#frames.slice(home + 1);
    if (between.length === 0) throw refuse("set changes only a name from outside its repeat.");
    const place = between.findLastIndex(({ kind }) => kind === "brackets");
    if (between.slice(0, Math.max(place, 0)).some(({ kind }) => kind !== "brackets"))
      throw refuse(
        `${quote(name.text)} is from outside brackets that are rolled again and again. Name it inside them.`,
      );
    between[place]?.sets.push(name);
  }

  unknown(word: string, span: Span): DiceError {
    const key = keyOf(word);
    const hidden = this.#frames.some(({ names }) => names.has(key));
    const why = hidden ? "is outside this recipe. Pass it as an argument" : this.#gone.get(key);
    if (why) return new DiceError("INVALID", `${quote(word)} ${why}.`, span);
    const refuse = (advice: string): DiceError =>
      new DiceError("INVALID", `Nothing is named ${quote(word)}. ${advice}`, span);
    const [, count, dice] = /^(.+)(d\d+)$/i.exec(word) ?? [];
    if (count && this.find(count))
      return offering(refuse(`Did you mean (${count})${dice}?`), replacing(span, `(${count})${dice}`));
    const best = this.#nearest(word);
    if (!best) return refuse("A roll is named with let, and a variable starts with @.");
    const error = refuse(`Did you mean ${quote(best.word)}?`);
    return isMisspelling(word, best) ? offering(error, replacing(span, best.word)) : error;
  }

  #nearest(word: string): ReturnType<typeof nearest> {
    const names = this.#frames
      .flatMap(({ names }) =>
        [...names.values()].map((meaning) => (isRecipe(meaning) ? meaning.name : meaning.text)),
      )
      .filter((name) => this.find(name));
    const [name, known] = [nearest(word, names), nearest(word, Object.keys(FUNCTIONS))];
    return known && known.slips < Math.min(name?.slips ?? 3, word.length / 2) ? known : name;
  }
}
