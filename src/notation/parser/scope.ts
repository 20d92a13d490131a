// Which names are in sight at each point of a rule.
import { DiceError, type Span } from "../../core/errors.js";
import { quote } from "../../core/quote.js";
import { FUNCTIONS } from "../../rules/functions/index.js";
import type { Name } from "../../tree/nodes.js";
import { keyOf, objectionTo } from "../names.js";
import { isMisspelling, nearest } from "../nearest.js";
import type { Recipe, SharedRecipes } from "../recipes/written.js";
import { inserting, offering, replacing } from "../suggestions/edits.js";
import { ResultNames } from "./result-names.js";

type Meaning = Name | Recipe;

interface Frame {
  /** `again` is a `times`, an each or a filter. All but `text` and `brackets` may be rolled more than once. */
  readonly of: "text" | "brackets" | "loop" | "until" | "again" | "recipe";
  readonly names: Map<string, Meaning>;
  /** Names from outside that are set in it, each with where that is written. */
  readonly sets: Map<Name, Span>;
}

export function isRecipe(meaning: Meaning): meaning is Recipe {
  return "parameters" in meaning;
}

export class Scope {
  /** Those of the text itself. */
  readonly results = new ResultNames();
  readonly #frames: Frame[] = [{ of: "text", names: new Map(), sets: new Map() }];
  /** Why a word that was written as a name cannot be used here. */
  readonly #gone = new Map<string, string>();
  readonly #coming = new Set<string>();
  readonly #spent = new Set<Name>();

  readonly #shared: SharedRecipes | undefined;

  constructor(shared?: SharedRecipes) {
    this.#shared = shared;
  }

  get #top(): Frame {
    return this.#frames.at(-1) as Frame;
  }

  /** Whether the text has had no name so far, not even a result's. */
  get isUnused(): boolean {
    return this.#frames.length === 1 && this.#gone.size === 0 && this.#top.names.size === 0;
  }

  within<Value>(of: Frame["of"], read: () => Value): Value {
    const frame: Frame = { of, names: new Map(), sets: new Map() };
    this.#frames.push(frame);
    const value = read();
    this.#frames.pop();
    for (const key of frame.names.keys())
      this.#gone.set(key, "ended with the brackets or the recipe that it was named in");
    for (const [name, span] of frame.sets) this.set(name, span);
    return value;
  }

  /** The names of the innermost brackets. */
  innermost(): ReadonlyMap<string, Meaning> {
    return this.#top.names;
  }

  /** A text's own name hides a shared recipe, so a new recipe takes no name away from a stored rule. */
  find(word: string): Meaning | undefined {
    const key = keyOf(word);
    return this.#findOwn(key) ?? this.#shared?.byName.get(key)?.recipe;
  }

  #findOwn(key: string): Meaning | undefined {
    let inRecipe = false;
    for (let index = this.#frames.length - 1; index >= 0; index--) {
      const { of, names } = this.#frames[index] as Frame;
      const meaning = names.get(key);
      if (meaning) return isRecipe(meaning) || !inRecipe ? meaning : undefined;
      inRecipe ||= of === "recipe";
    }
    return undefined;
  }

  /** Whether a step that starts after this one could use the word: it is a name, or is being made one. */
  willKnow(word: string): boolean {
    const key = keyOf(word);
    return (
      this.#coming.has(key) ||
      this.find(word) !== undefined ||
      this.#frames.some(({ names }) => names.has(key))
    );
  }

  /** Whether the rule has had this name, in sight or not. */
  hasHad(word: string): boolean {
    return this.hasOwn(word) || this.find(word) !== undefined;
  }

  /** As `hasHad`, but not counting shared recipes. */
  hasOwn(word: string): boolean {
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
    return this.#frames.some(({ of }) => of === "recipe" || of === "loop");
  }

  /** Refuses a word that cannot be a new name here. */
  checkFree(word: string, span: Span): void {
    const key = keyOf(word);
    // A loop's test may reuse one of the round's names, and so hide it.
    const hides = this.#frames.findLast(({ names }) => names.has(key))?.of === "until";
    const taken = (this.#findOwn(key) && !hides) || (this.#frames.length === 1 && this.results.has(key));
    const why = objectionTo(key) ?? (taken ? "is already a name" : undefined);
    if (why) throw new DiceError("INVALID", `${quote(word)} ${why}. Choose another name.`, span);
  }

  add(word: string, meaning: Meaning): void {
    this.#coming.delete(keyOf(word));
    this.#top.names.set(keyOf(word), meaning);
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

  /** Says `why` a word is unknown, for as long as a part is read. */
  withoutName<Value>(word: string, why: string, read: () => Value): Value {
    const key = keyOf(word);
    const before = this.#gone.get(key);
    this.#gone.set(key, why);
    const value = read();
    if (before === undefined) this.#gone.delete(key);
    else this.#gone.set(key, before);
    return value;
  }

  markResult(word: string): void {
    this.#gone.set(keyOf(word), "names a result, which later steps cannot use. Name the roll with let");
  }

  /** Arithmetic has no side effects, so what is set inside brackets cannot be read after them. */
  checkUsable(name: Name, span: Span): void {
    if (!this.#spent.has(name)) return;
    const message = `${quote(name.text)} was set inside brackets, and cannot be used after them. Move the step that sets it out of them.`;
    throw new DiceError("INVALID", message, span);
  }

  isInnermost(name: Name): boolean {
    return this.#top.names.get(keyOf(name.text)) === name;
  }

  /** Says that a step here changes a name. */
  set(name: Name, span: Span): void {
    if (!this.isInnermost(name) && !this.#top.sets.has(name)) this.#top.sets.set(name, span);
  }

  /** For brackets that turn out to give a value. Any outer name that they set cannot be used after them. */
  giveValue(): void {
    for (const [name, span] of this.#top.sets) {
      const home = this.#frames.findLastIndex(({ names }) => names.get(keyOf(name.text)) === name);
      if (this.#frames.slice(home + 1).some(({ of }) => of !== "brackets")) {
        const why = "is from outside brackets that are rolled again and again. Name it inside them.";
        throw new DiceError("INVALID", `${quote(name.text)} ${why}`, span);
      }
      this.#spent.add(name);
    }
    this.#top.sets.clear();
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
    if (best && isMisspelling(word, best))
      return offering(refuse(`Did you mean ${quote(best.word)}?`), replacing(span, best.word));
    const error = refuse("A roll is named with let, a variable starts with @, and a word goes in quotes.");
    return /\d/.test(word)
      ? error
      : offering(error, { changes: [inserting(span.start, "@")], lastResort: true });
  }

  #nearest(word: string): ReturnType<typeof nearest> {
    const names = this.#frames
      .flatMap(({ names }) =>
        [...names.values()].map((meaning) => (isRecipe(meaning) ? meaning.name : meaning.text)),
      )
      .filter((name) => this.find(name))
      .concat([...(this.#shared?.byName.values() ?? [])].map(({ recipe }) => recipe.name));
    const [name, known] = [nearest(word, names), nearest(word, Object.keys(FUNCTIONS))];
    return known && known.slips < Math.min(name?.slips ?? 3, word.length / 2) ? known : name;
  }
}
