// The dice of one roll as they are drawn: first throws, rerolls and explosions.
import { add, type Exact, order, tooLarge } from "../core/exact.js";
import type { Memo } from "../notation/memo.js";
import { type Faces, meetsAny } from "../rules/faces.js";
import { type Chain, checkEnds, type Rules } from "../rules/stages.js";
import type { Term } from "../tree/nodes.js";
import type { Allowance } from "./allowance.js";
import { COMPOUNDED, type Drawn, DrawnDie, MARK, type PlainDice, type Source, type Worked } from "./drawn.js";

export type Reason = "roll" | "reroll" | "explosion";

/** Gives the place of a face, counted from 1. `count` dice of this throw are still to come, this one included. */
export type Draw = (faces: Faces, count: number, reason: Reason, label: string | undefined) => number;

export class Throws {
  readonly drawn: Drawn[] = [];
  /** The nearest label round what is being rolled. */
  label: string | undefined = undefined;
  readonly #draw: Draw;
  readonly #allowance: Allowance;
  readonly #memo: Memo;
  readonly #perCharacter: number;

  constructor(draw: Draw, allowance: Allowance, memo: Memo, perCharacter: number) {
    this.#memo = memo;
    this.#draw = draw;
    this.#allowance = allowance;
    this.#perCharacter = perCharacter;
  }

  /** Dice with numbers and no modifier. */
  plain(count: number, faces: Faces, term: Term, part: Worked): void {
    const { label } = this;
    this.#allow(count, label, term);
    const shown = Array<number>(count);
    let sum: Exact = 0;
    for (let each = 0; each < count; each++) {
      const place = this.#draw(faces, count - each, "roll", label);
      const face = faces.list ? (faces.list[place - 1] as number) : place;
      shown[each] = face;
      sum = add(sum, face, term.span);
    }
    const dice: PlainDice = { faces, label, place: this.drawn.length, part, shown, kept: true, marks: 0 };
    this.drawn.push(dice);
    part.pool = dice;
    part.value = sum;
  }

  first(count: number, faces: Faces, term: Term, part: Worked): DrawnDie[] {
    const source = { faces, label: this.label, place: this.drawn.length, part };
    this.#allow(count, source.label, term);
    const dice = Array<DrawnDie>(count);
    for (let each = 0; each < count; each++) dice[each] = this.#throw(source, count - each, "roll", term);
    return dice;
  }

  /** Rerolls each die until it differs from those before it. */
  differ(dice: readonly DrawnDie[], term: Term): DrawnDie[] {
    const seen = new Set<number>();
    return dice.map((landed) => {
      let die = landed;
      while (seen.has(die.face)) die = this.#replace(die, term);
      seen.add(die.face);
      return die;
    });
  }

  /** Finishes one die's chain of rerolls and explosions before the next begins. */
  chain(dice: DrawnDie[], chain: Chain, term: Term): DrawnDie[] {
    const { explode, style } = chain;
    if (term.type === "pool")
      for (const faces of new Set(dice.map((die) => die.source.faces))) checkEnds(chain, faces, term.span);
    const firstExtra = this.drawn.length;
    const rerolls = chain.rerollUntil.length + chain.rerollOnce.length > 0;
    for (const landed of dice) {
      const first = rerolls ? this.#reroll(landed, chain, term) : landed;
      let die = first;
      let explodes = meetsAny(die.value, explode, die.source.faces);
      while (explodes) {
        die.marks |= MARK.exploded;
        die = this.#reroll(this.#throwExtra(die, "explosion", term), chain, term);
        explodes = style !== "once" && meetsAny(die.value, explode, die.source.faces);
        if (style === "penetrate") die.value--;
        if (style !== "compound") continue;
        first.value += die.value;
        if (!Number.isSafeInteger(first.value)) throw tooLarge(term.span);
        die.kept = false;
        die.marks |= COMPOUNDED;
      }
    }
    if (this.drawn.length === firstExtra) return dice;
    const kept = dice.filter((die) => die.kept);
    for (let place = firstExtra; place < this.drawn.length; place++) {
      const extra = this.drawn[place] as DrawnDie;
      if (extra.kept) kept.push(extra);
    }
    // In a pool, an extra die ranks with the dice of its own term when ties are settled.
    return term.type === "pool" ? kept.sort((a, b) => a.source.place - b.source.place) : kept;
  }

  /** Marks the dice that are kept, and sorts all that were drawn from `first` on. */
  finish(kept: readonly DrawnDie[], { critical, fumble, sort }: Rules, first: number): void {
    if (critical.length + fumble.length + Math.abs(sort) === 0) return;
    for (const die of kept) {
      if (meetsAny(die.value, critical, die.source.faces)) die.marks |= MARK.critical;
      if (meetsAny(die.value, fumble, die.source.faces)) die.marks |= MARK.fumble;
    }
    if (!sort) return;
    const valued = this.drawn
      .splice(first)
      .map((die) => ({ die, value: "shown" in die ? die.part.value : die.value }));
    for (const { die } of valued.sort((a, b) => sort * order(a.value, b.value))) this.drawn.push(die);
  }

  #reroll(landed: DrawnDie, { rerollUntil, rerollOnce }: Chain, term: Term): DrawnDie {
    for (let die = landed, onceLeft = true; ; die = this.#replace(die, term)) {
      if (meetsAny(die.value, rerollUntil, die.source.faces)) continue;
      if (!onceLeft || !meetsAny(die.value, rerollOnce, die.source.faces)) return die;
      onceLeft = false;
    }
  }

  #replace(die: DrawnDie, term: Term): DrawnDie {
    die.kept = false;
    die.marks |= MARK.rerolled;
    die.replacement = this.#throwExtra(die, "reroll", term);
    return die.replacement;
  }

  #throwExtra({ source }: DrawnDie, reason: Reason, term: Term): DrawnDie {
    this.#allow(1, source.label, term);
    return this.#throw(source, 1, reason, term);
  }

  #allow(count: number, label: string | undefined, term: Term): void {
    this.#allowance.throwDice(count, label ? label.length * this.#perCharacter : 0, term);
  }

  #throw(source: Source, count: number, reason: Reason, term: Term): DrawnDie {
    const { faces, label } = source;
    const place = this.#draw(faces, count, reason, label);
    const face = faces.list ? (faces.list[place - 1] as number) : place;
    const word = faces.words?.[place - 1];
    if (word) this.#allowance.grow(word.length * this.#perCharacter, term.span);
    const value = word === undefined ? face : this.#memo.symbolsOf(word).size;
    const die = new DrawnDie(source, face, value, word);
    this.drawn.push(die);
    return die;
  }
}
