import { add, apply, combine, type Exact, holds, negate, order, tooLarge } from "../core/exact.js";
import { type Faces, MAX_DICE, meetsAny, tooManyDice, tooManyModifiers } from "../rules/faces.js";
import { bounded, type Chain, checkEnds, type Rules, rulesOf, setupOf } from "../rules/stages.js";
import { lookUp, type Variables } from "../rules/variables.js";
import type { Braces, Dice, Node, Term } from "../tree/nodes.js";
import { COMPOUNDED, type Drawn, type DrawnDie, MARK, type Source } from "./drawn.js";
import { score, select } from "./select.js";

/** Gives the place of a face, counted from 1. */
export type Draw = (faces: Faces) => number;

// Thousands of modifiers or braces on 100,000 dice would hold up a bot for minutes.
const MODIFIERS_PER_DIE = 12;

/** The one evaluator. Each makes one roll. */
export class Roller {
  readonly drawn: Drawn[] = [];
  readonly #draw: Draw;
  readonly #variables: Variables | undefined;
  readonly #maxDice: number;
  #count = 0;
  #handled = 0;
  #label: string | undefined;

  constructor(draw: Draw, variables: Variables | undefined, maxDice: number) {
    this.#draw = draw;
    this.#variables = variables;
    this.#maxDice = maxDice;
  }

  evaluate(node: Node): Exact {
    switch (node.type) {
      case "number":
        return node.value;
      case "dice":
      case "pool":
        if (node.type === "dice" && node.modifiers.length === 0) return this.#plain(node);
        return score(...this.#roll(node), node.span);
      case "arithmetic": {
        let value = this.evaluate(node.first);
        for (const { operator, operand } of node.steps)
          value = combine(value, operator, this.evaluate(operand), node.span);
        return value;
      }
      case "variable":
        return lookUp(node, this.#variables);
      case "negate":
        return negate(this.evaluate(node.operand));
      case "call":
        return apply(
          node.name,
          node.items.map((item) => this.evaluate(item)),
          node.span,
        );
      case "compare":
        return Number(holds(this.evaluate(node.left), node.comparison, this.evaluate(node.right)));
      case "label":
        return this.#labelled(node.labels, () => this.evaluate(node.operand));
      case "group":
        return this.#group(node);
    }
  }

  #labelled<Result>(labels: readonly string[], roll: () => Result): Result {
    const outer = this.#label;
    this.#label = labels.join(", ");
    const result = roll();
    this.#label = outer;
    return result;
  }

  #plain(dice: Dice): Exact {
    const { count, faces } = setupOf(dice, this);
    const source = this.#begin(count, faces, dice);
    const shown = Array<number>(count);
    let value: Exact = 0;
    for (let each = 0; each < count; each++) {
      const face = this.#face(faces);
      shown[each] = face;
      value = add(value, face, dice.span);
    }
    this.drawn.push({ source, shown, value, kept: true, marks: 0 });
    return value;
  }

  #roll(term: Term): [kept: DrawnDie[], rules: Rules] {
    const setup = term.type === "dice" ? setupOf(term, this) : undefined;
    const rules = setup?.rules ?? rulesOf(term, this);
    const first = this.drawn.length;
    let kept: DrawnDie[] = [];
    if (setup) {
      const source = this.#begin(setup.count, setup.faces, term);
      while (kept.length < setup.count) kept.push(this.#throw(source));
    } else {
      kept = kept.concat(...(term as Braces).items.map((member) => this.#member(member)));

      this.#charge(0, kept.length, term);
    }
    for (const stage of rules.stages) {
      if (stage.type === "bound") for (const die of kept) die.value = bounded(die.value, stage);
      else kept = stage.type === "chain" ? this.#land(kept, stage, term) : select(kept, stage);
    }
    if (rules.critical.length || rules.fumble.length) {
      for (const die of kept) {
        if (meetsAny(die.value, rules.critical, die.source.faces)) die.marks |= MARK.critical;
        if (meetsAny(die.value, rules.fumble, die.source.faces)) die.marks |= MARK.fumble;
      }
    }
    if (rules.sort) {
      for (const die of this.drawn.splice(first).sort((a, b) => rules.sort * order(a.value, b.value)))
        this.drawn.push(die);
    }
    return [kept, rules];
  }

  #member(node: Node): DrawnDie[] {
    if (node.type === "label") return this.#labelled(node.labels, () => this.#member(node.operand));
    return this.#roll(node as Term)[0];
  }

  /** Finishes one die's chain of rerolls and explosions before the next begins. */
  #land(dice: DrawnDie[], landing: Chain, term: Term): DrawnDie[] {
    const { explode, style } = landing;
    if (term.type === "pool")
      for (const faces of new Set(dice.map((die) => die.source.faces))) checkEnds(landing, faces, term.span);
    const firstExtra = this.drawn.length;
    for (const landed of dice) {
      const first = this.#reroll(landed, landing, term);
      let die = first;
      let explodes = meetsAny(die.value, explode, die.source.faces);
      while (explodes) {
        die.marks |= MARK.exploded;
        die = this.#reroll(this.#throwExtra(die, term), landing, term);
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
    const kept = dice.concat(this.drawn.slice(firstExtra) as DrawnDie[]).filter((die) => die.kept);
    // In a pool, an extra die ranks with the dice of its own term when ties are settled.
    return term.type === "pool" ? kept.sort((a, b) => a.source.place - b.source.place) : kept;
  }

  #reroll(landed: DrawnDie, { rerollUntil, rerollOnce }: Chain, term: Term): DrawnDie {
    for (let die = landed, onceLeft = true; ; die = this.#throwExtra(die, term)) {
      if (!meetsAny(die.value, rerollUntil, die.source.faces)) {
        if (!onceLeft || !meetsAny(die.value, rerollOnce, die.source.faces)) return die;
        onceLeft = false;
      }
      die.kept = false;
      die.marks |= MARK.rerolled;
    }
  }

  #begin(count: number, faces: Faces, term: Term): Source {
    this.#charge(count, count, term);
    return { faces, label: this.#label, place: this.drawn.length };
  }

  #throwExtra(like: DrawnDie, term: Term): DrawnDie {
    this.#charge(1, 1, term);
    return this.#throw(like.source);
  }

  #throw(source: Source): DrawnDie {
    const face = this.#face(source.faces);
    const die = { source, face, value: face, kept: true, marks: 0 };
    this.drawn.push(die);
    return die;
  }

  #face(faces: Faces): number {
    const place = this.#draw(faces);
    return faces.list?.[place - 1] ?? place;
  }

  /** Refuses before the work is done: `thrown` new dice, and the term's modifiers on `handled`. */
  #charge(thrown: number, handled: number, { modifiers, span }: Term): void {
    this.#count += thrown;
    this.#handled += handled * (modifiers.length + 1);
    if (this.#count > this.#maxDice) throw tooManyDice(this.#maxDice, span);
    if (this.#handled > MODIFIERS_PER_DIE * Math.max(this.#maxDice, MAX_DICE)) throw tooManyModifiers(span);
  }

  #group(group: Braces): Exact {
    const rules = rulesOf(group, this);
    const items = group.items.map((item) => {
      const first = this.drawn.length;
      const value = this.evaluate(item);
      this.#charge(0, 1 + this.drawn.length - first, group);
      return { value, kept: true, marks: 0, dice: this.drawn.slice(first) };
    });
    let kept = items;
    for (const stage of rules.stages) if ("drop" in stage) kept = select(kept, stage);
    const value = score(kept, rules, group.span);
    // The dice of a subtotal share its fate.
    for (const item of items) {
      for (const die of item.dice) {
        if (die.kept) die.marks |= item.marks;
        die.kept &&= item.kept;
      }
    }
    return value;
  }
}
