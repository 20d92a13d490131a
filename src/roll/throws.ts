// The dice of one roll as they are drawn: first throws, rerolls, explosions and cards.
import { add, type Exact, toNumber, tooLarge } from "../core/exact.js";
import type { Memo } from "../notation/memo.js";
import { type Faces, type FaceTest, faceAt, meetsAny } from "../rules/faces.js";
import { type Item, isCard, keyOfItem, orderItems } from "../rules/items.js";
import { type Chain, checkEnds, type Rules } from "../rules/stages.js";
import type { Draw as DrawNode, Term } from "../tree/nodes.js";
import type { Allowance } from "./allowance.js";
import { type Batch, COMPOUNDED, type Drawn, DrawnDie, MARK, type PlainDice, type Worked } from "./drawn.js";
import { itemOf, type Member } from "./members.js";

export type Reason = "roll" | "reroll" | "explosion";

/** The cards that are left to draw from, lowest first. It is a die with a side for each. */
export interface Deck extends Faces {
  readonly cards: readonly Member[];
}

/**
 * Gives the number of a side, from 1. `count` dice of this throw are still to come, this one included. `cause`
 * is the term that throws the die or, for an extra die, the turn of the die that it follows.
 */
export type Draw = (
  faces: Faces | Deck,
  count: number,
  reason: Reason,
  label: string | undefined,
  cause?: Term | DrawNode | number,
) => number;

// Finding a face goes through the items of a die's list.
const RUNS_PER_STEP = 32;

export class Throws {
  readonly drawn: Drawn[] = [];
  /** How many dice have been drawn. */
  turns = 0;
  /** The nearest label round what is being rolled. */
  label: string | undefined = undefined;
  readonly #draw: Draw;
  readonly #allowance: Allowance;
  readonly #memo: Memo;

  constructor(draw: Draw, allowance: Allowance, memo: Memo) {
    this.#memo = memo;
    this.#draw = draw;
    this.#allowance = allowance;
  }

  /** Dice with numbers and no modifier. */
  plain(count: number, faces: Faces, term: Term, part: Worked): void {
    const { label } = this;
    this.#allow(count, label, term);
    const shown = Array<number>(count);
    let sum: Exact = 0;
    for (let each = 0; each < count; each++) {
      const side = this.#draw(faces, count - each, "roll", label, term);
      const face = faces.list ? (faces.list[side - 1] as number) : side;
      this.turns++;
      shown[each] = face;
      sum = add(sum, face, term.span);
    }
    const dice: PlainDice = { faces, label, turn: this.turns - count, part, shown, kept: true, marks: 0 };
    this.drawn.push(dice);
    part.pool = dice;
    part.value = sum;
  }

  first(count: number, faces: Faces, term: Term, part: Worked): DrawnDie[] {
    const batch = { faces, label: this.label, turn: this.turns, part };
    this.#allow(count, batch.label, term);
    const dice = Array<DrawnDie>(count);
    for (let each = 0; each < count; each++)
      dice[each] = this.#throw(batch, count - each, "roll", term, term);
    return dice;
  }

  /** Takes one of `cards` out of the list. */
  card(cards: Member[], count: number, node: DrawNode, part: Worked): Member {
    const sides = cards.length;
    const deck: Deck = { sides, list: undefined, lowest: 1, highest: sides, cards };
    const side = this.#draw(deck, count, "roll", this.label, node);
    const card = cards.splice(side - 1, 1)[0] as Member;
    const { word, symbols, label = this.label } = card;
    this.#allowance.throwDice(1, label, 0, node.span);
    this.#allowance.addText(word ?? symbols ?? "", node.span);
    const batch = { faces: deck, label, turn: this.turns, part };
    // Equal cards cannot be told apart, so a card with no number records the first side that has its symbols.
    let first = side;
    while (word !== undefined && cards[first - 2]?.word === word) first--;
    const die = new DrawnDie(batch, this.turns++, word === undefined ? toNumber(card.value) : first);
    die.value = toNumber(card.value);
    die.word = word;
    die.symbols = symbols;
    this.drawn.push(die);
    return card;
  }

  /** Rerolls each die until it differs from those before it. */
  differ(dice: readonly DrawnDie[], term: Term): DrawnDie[] {
    const seen = new Set<string>();
    return dice.map((landed) => {
      let die = landed;
      while (seen.has(keyOfItem(itemOf(die)))) die = this.#replace(die, term);
      seen.add(keyOfItem(itemOf(die)));
      return die;
    });
  }

  /** Finishes one die's chain of rerolls and explosions before the next begins. */
  chain(dice: DrawnDie[], chain: Chain, term: Term): DrawnDie[] {
    const { explode, style } = chain;
    if (term.type === "pool")
      for (const faces of new Set(dice.map((die) => die.batch.faces))) checkEnds(chain, faces, term.span);
    const firstExtra = this.drawn.length;
    const rerolls = chain.rerollUntil.length + chain.rerollOnce.length > 0;
    for (const landed of dice) {
      const first = rerolls ? this.#reroll(landed, chain, term) : landed;
      let die = first;
      let explodes = passes(die, explode);
      while (explodes) {
        die.marks |= MARK.exploded;
        die = this.#reroll(this.#throwExtra(die, "explosion", term), chain, term);
        explodes = style !== "once" && passes(die, explode);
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
    for (let index = firstExtra; index < this.drawn.length; index++) {
      const extra = this.drawn[index] as DrawnDie;
      if (extra.kept) kept.push(extra);
    }
    // In a pool, an extra die ranks with the dice of its own term when ties are settled.
    return term.type === "pool" ? kept.sort((a, b) => a.batch.turn - b.batch.turn) : kept;
  }

  /** Marks the dice that are kept, and sorts all that were drawn from `first` on. */
  finish(kept: readonly DrawnDie[], { critical, fumble, sort }: Rules, first: number): void {
    if (critical.length + fumble.length + Math.abs(sort) === 0) return;
    for (const die of kept) {
      if (passes(die, critical)) die.marks |= MARK.critical;
      if (passes(die, fumble)) die.marks |= MARK.fumble;
    }
    if (!sort) return;
    const valued = this.drawn.splice(first).map((die): { die: Drawn; item: Item } => ({
      die,
      item: "shown" in die ? die.part.value : itemOf(die),
    }));
    for (const { die } of valued.sort((a, b) => sort * orderItems(a.item, b.item))) this.drawn.push(die);
  }

  #reroll(landed: DrawnDie, { rerollUntil, rerollOnce }: Chain, term: Term): DrawnDie {
    for (let die = landed, onceLeft = true; ; die = this.#replace(die, term)) {
      if (passes(die, rerollUntil)) continue;
      if (!onceLeft || !passes(die, rerollOnce)) return die;
      onceLeft = false;
    }
  }

  #replace(die: DrawnDie, term: Term): DrawnDie {
    die.kept = false;
    die.marks |= MARK.rerolled;
    die.replacement = this.#throwExtra(die, "reroll", term);
    return die.replacement;
  }

  #throwExtra({ batch, turn }: DrawnDie, reason: Reason, term: Term): DrawnDie {
    this.#allow(1, batch.label, term);
    return this.#throw(batch, 1, reason, term, turn);
  }

  #allow(count: number, label: string | undefined, { modifiers, span }: Term): void {
    this.#allowance.throwDice(count, label, modifiers.length, span);
  }

  #throw(batch: Batch, count: number, reason: Reason, term: Term, cause: Term | number): DrawnDie {
    const { faces, label } = batch;
    const side = this.#draw(faces, count, reason, label, cause);
    const die =
      faces.words || faces.runs
        ? this.#listedDie(batch, side, term)
        : new DrawnDie(batch, this.turns, faces.list ? (faces.list[side - 1] as number) : side);
    this.turns++;
    this.drawn.push(die);
    return die;
  }

  #listedDie(batch: Batch, side: number, { span }: Term): DrawnDie {
    this.#allowance.step(Math.floor((batch.faces.runs?.length ?? 0) / RUNS_PER_STEP), span);
    const face = faceAt(batch.faces, side - 1);
    if (!isCard(face)) return new DrawnDie(batch, this.turns, toNumber(face));
    const { number, word } = face;
    this.#allowance.addText(word, span);
    const die = new DrawnDie(batch, this.turns, number === undefined ? side : toNumber(number));
    if (number !== undefined) die.symbols = word;
    else {
      die.word = word;
      die.value = this.#memo.symbolsOf(word).size;
    }
    return die;
  }
}

function passes(die: DrawnDie, tests: readonly FaceTest[]): boolean {
  return meetsAny(itemOf(die), tests, die.batch.faces);
}
