// Gives each die of a roll an identity that outlasts a change to the others: the path of parts that leads to it,
// and for an extra die, the die that it follows. So the second attack keeps its damage when the first starts to hit.
import { DiceError } from "../core/errors.js";
import type { Ready } from "../notation/variables.js";
import type { Choice } from "../rules/choice.js";
import type { Faces } from "../rules/faces.js";
import { keyOfItem } from "../rules/items.js";
import type { Define, Draw as DrawNode, Name, Node, Step } from "../tree/nodes.js";
import { allSteps, deckOf } from "../tree/traverse.js";
import type { Worked } from "./drawn.js";
import { itemOf } from "./members.js";
import { Roller, type RollerOptions } from "./roller.js";
import type { Deck, Draw } from "./throws.js";

/** What a die showed. A card is known by its face, as its side depends on the cards drawn before it. */
type Shown =
  { readonly side: number; readonly sides: number } | { readonly card: string; readonly deck: object };

const CARDS_PER_STEP = 8;

/** A part, a step or a die, among those of its kind inside another. */
export class Slot {
  shown: Shown | undefined = undefined;
  /** The text of the option that a choice took. */
  option: string | undefined = undefined;
  #inner: Map<unknown, { slots: Slot[]; used: number; visit: number }> | undefined;
  #visit = 0;

  /** The next slot for this key since this one was entered. */
  next(key: unknown): Slot {
    this.#inner ??= new Map();
    const inner = this.#inner.get(key) ?? { slots: [], used: 0, visit: this.#visit };
    this.#inner.set(key, inner);
    if (inner.visit !== this.#visit) [inner.used, inner.visit] = [0, this.#visit];
    const slot = inner.slots[inner.used] ?? new Slot();
    inner.slots[inner.used++] = slot;
    return slot.enter();
  }

  enter(): this {
    this.#visit++;
    return this;
  }
}

/** A roller that knows the slot of each die and each choice. */
export abstract class SlotRoller extends Roller {
  /** The innermost part or step that is being rolled. */
  protected slot: Slot;
  readonly #root: Slot;
  readonly #setNames = new Set<Name>(
    allSteps(this.rule).flatMap((step) => (step.type === "set" ? step.name : [])),
  );

  constructor(ready: Ready, options: RollerOptions | undefined, root: Slot) {
    const byTurn: Slot[] = [];
    const draw: Draw = (faces, count, reason, label, cause) => {
      const slot = typeof cause === "number" ? (byTurn[cause] as Slot).next(reason) : this.slot.next(cause);
      byTurn[this.throws.turns] = slot;
      return this.sideFor(slot, faces, count, reason, label, cause);
    };
    super(ready, draw, { ...options, choose: (choice) => this.pickFor(this.slot, choice) });
    this.#root = root;
    this.slot = root;
  }

  protected abstract sideFor(slot: Slot, ...wanted: Parameters<Draw>): number;
  protected abstract pickFor(slot: Slot, choice: Choice): number;

  override begin(): void {
    super.begin();
    this.#root.enter();
  }

  override evaluate(node: Node): Worked {
    return this.#within(node, () => super.evaluate(node));
  }

  override step(step: Exclude<Step, Define>): Worked {
    return this.#within(step, () => super.step(step));
  }

  /** Finding a card goes through its deck. */
  protected allowCards({ sides }: Faces, cause: Parameters<Draw>[4]): void {
    if (typeof cause === "object" && cause.type === "draw")
      this.allowance.step(Math.floor(sides / CARDS_PER_STEP), cause.span);
  }

  /**
   * Identifies the deck of a draw: by its name or, if the rule can `set` that name or there is none, by the draw
   * itself.
   */
  protected deckKey(draw: DrawNode): object {
    const name = deckOf(draw);
    return name && !this.#setNames.has(name) ? name : this.slot;
  }

  #within(key: Node | Step, roll: () => Worked): Worked {
    const outer = this.slot;
    this.slot = outer.next(key);
    const part = roll();
    this.slot = outer;
    return part;
  }
}

/** Rolls a rule again. A die whose slot shows a face keeps it, and any other is drawn. */
export class Rerolling extends SlotRoller {
  readonly #draw: Draw;
  readonly #choose: RollerOptions["choose"];
  readonly #slots: readonly Slot[];
  /** For each deck, how many of each card are kept by slots still to come, and so cannot be drawn anew. */
  #held = new Map<object, Map<string, number>>();

  constructor(
    ready: Ready,
    draw: Draw,
    options: RollerOptions | undefined,
    root: Slot,
    slots: readonly Slot[],
  ) {
    super(ready, options, root);
    this.#draw = draw;
    this.#choose = options?.choose;
    this.#slots = slots;
  }

  override begin(): void {
    super.begin();
    this.#held = new Map();
    for (const { shown } of this.#slots) if (shown && "card" in shown) this.#hold(shown, 1);
  }

  protected override sideFor({ shown }: Slot, ...wanted: Parameters<Draw>): number {
    const [faces, , , , cause] = wanted;
    if (!("cards" in faces))
      return shown && "side" in shown && shown.sides === faces.sides ? shown.side : this.#draw(...wanted);
    this.allowCards(faces, cause);
    const keys = faces.cards.map((card) => keyOfItem(itemOf(card)));
    if (shown && "card" in shown) {
      this.#hold(shown, -1);
      if (keys.includes(shown.card)) return keys.indexOf(shown.card) + 1;
    }
    return this.#newCard(faces, keys, wanted);
  }

  protected override pickFor({ option }: Slot, choice: Choice): number {
    const same = choice.options.findIndex(({ text }) => text === option);
    if (same >= 0) return same;
    if (typeof this.#choose === "function") return this.#choose(choice);
    throw new DiceError("INVALID", "The new dice lead to a new choice, so this needs the option choose.");
  }

  #newCard(deck: Deck, keys: readonly string[], [, count, reason, label, cause]: Parameters<Draw>): number {
    const held = new Map(this.#held.get(this.deckKey(cause as DrawNode)));
    const free = [...keys.keys()].filter((index) => {
      const key = keys[index] as string;
      const left = held.get(key) ?? 0;
      held.set(key, left - 1);
      return left <= 0;
    });
    if (free.length === 0) return this.#draw(deck, count, reason, label, cause);
    const cards = free.flatMap((index) => deck.cards[index] ?? []);
    return (
      (free[this.#draw({ ...deck, sides: cards.length, cards }, count, reason, label, cause) - 1] as number) +
      1
    );
  }

  #hold({ card, deck }: Extract<Shown, { card: string }>, change: number): void {
    const held = this.#held.get(deck) ?? new Map<string, number>();
    this.#held.set(deck, held.set(card, (held.get(card) ?? 0) + change));
  }
}
