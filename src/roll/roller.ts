import type { Span } from "../core/errors.js";
import { combine, holds, negate } from "../core/exact.js";
import type { Memo } from "../notation/memo.js";
import type { Ready } from "../notation/variables.js";
import type { Choice } from "../rules/choice.js";
import { applyToNumbers, FUNCTIONS, takesPools } from "../rules/functions/index.js";
import { rowFor } from "../rules/tables.js";
import { isDice, withinVariable } from "../rules/variables.js";
import type {
  Call,
  Compare,
  Define,
  Labelled,
  Logic,
  Name,
  Node,
  RecipeCall,
  Repeat,
  Rule,
  Step,
  Table,
} from "../tree/nodes.js";
import { Allowance, type RollLimits, SIZE } from "./allowance.js";
import { rollDraw } from "./cards.js";
import { membersOf, Worked } from "./drawn.js";
import { rollGroup, rollRepeated, rollRun } from "./groups.js";
import { itemOf, memberFor } from "./members.js";
import type { Chooser, Loop, Rolling } from "./rolling.js";
import { giveName, holdsFor, rollRound, rollStep, rollSteps } from "./steps.js";
import { allowListing, rollDice, rollPool, underLabel } from "./terms.js";
import { type Draw, Throws } from "./throws.js";

export interface RollerOptions extends RollLimits {
  /** Gives the index of the option to take, at each `choose` step. */
  readonly choose?: ((choice: Choice) => number) | undefined;
}

// JSON writes a control character as an escape.
const ESCAPE_LENGTH = 6;
const ROWS_PER_STEP = 16;

/** The one evaluator. Each makes one roll of a whole rule. */
export class Roller implements Rolling {
  readonly ready: Ready;
  readonly throws: Throws;
  readonly allowance: Allowance;
  readonly memo: Memo;
  readonly choose: Chooser | undefined;
  // Most formulas need none of these, and are quicker without them.
  #names: Map<Name, Worked> | undefined;
  #loops: Loop[] | undefined;
  #labels: Set<string> | undefined;
  /** How many labels there were when a name was last read. */
  #shares = 0;

  constructor(ready: Ready, draw: Draw, options: RollerOptions | undefined) {
    const { reading, texts, memo } = ready;
    const escapes = reading.hasControls || (texts.length > 0 && texts.some((text) => text.hasControls));
    this.ready = ready;
    this.allowance = new Allowance(options, escapes ? ESCAPE_LENGTH : 1);
    this.throws = new Throws(draw, this.allowance, memo);
    this.memo = memo;
    this.choose = options?.choose;
  }

  get rule(): Rule {
    return this.ready.reading.rule;
  }

  get names(): Map<Name, Worked> {
    this.#names ??= new Map();
    return this.#names;
  }

  get loops(): Loop[] {
    this.#loops ??= [];
    return this.#loops;
  }

  /** Starts the rule, or starts it again after a condition has failed. */
  begin(): void {
    if (this.throws.drawn.length > 0) this.throws.drawn.length = 0;
  }

  evaluate(node: Node): Worked {
    const { span } = node;
    this.#allowPart(span);
    const part = this.#evaluate(node);
    this.allowance.reckon(part.value, span, 1 + this.#shares);
    return part;
  }

  step(step: Exclude<Step, Define>): Worked {
    this.#allowPart(step.span);
    return rollStep(step, this);
  }

  round(repeat: Repeat): Worked {
    return rollRound(repeat, this);
  }

  #allowPart(span: Span): void {
    this.allowance.addPart(span, SIZE.share * this.#shares);
  }

  #evaluate(node: Node): Worked {
    const { type } = node;
    if (type === "number") return new Worked(node, node.value);
    if (type === "dice") return rollDice(node, this);
    switch (type) {
      case "arithmetic": {
        const part = new Worked(node);
        part.value = part.add(this.evaluate(node.first)).value;
        for (const { operator, operand } of node.rest) {
          part.value = combine(part.value, operator, part.add(this.evaluate(operand)).value, node.span);
          this.allowance.reckon(part.value, node.span, 1 + this.#shares);
        }
        return part;
      }
      case "variable": {
        const value = this.ready.variable(node);
        if (!isDice(value)) return new Worked(node, value);
        const part = new Worked(node);
        return part.passOn(part.add(withinVariable(node, () => this.evaluate(value))));
      }
      case "word": {
        const part = new Worked(node);
        part.word = node.word;
        return part;
      }
      case "name":
        this.#shares = this.#labels?.size ?? 0;
        return this.#passOn(new Worked(node), this.names.get(node.name) as Worked, node.span);
      case "negate":
      case "not": {
        const part = new Worked(node);
        const { value } = part.add(this.evaluate(node.operand));
        part.value = type === "not" ? Number(value === 0) : negate(value);
        return part;
      }
      case "label":
        return this.#label(node);
      case "call":
        return this.#call(node);
      case "compare":
        return this.#compare(node);
      case "and":
      case "or":
        return this.#logic(node);
      case "if": {
        const part = new Worked(node);
        const taken = node.branches.find(({ condition }) => holdsFor(condition, part, this));
        return this.#endIn(part, taken?.value ?? node.otherwise);
      }
      case "table":
        return this.#table(node);
      case "block": {
        const part = new Worked(node);
        rollSteps(node.steps, part, this);
        return this.#endIn(part, node.value);
      }
      case "recipe":
        return this.#recipe(node);
      case "times":
      case "each":
        return rollRepeated(node, this);
      case "run":
        return rollRun(node, this);
      case "pool":
        return rollPool(node, this);
      case "group":
        return rollGroup(node, this);
      case "draw":
        return rollDraw(node, this);
    }
  }

  /** Rolls the node whose value is the part's own. */
  #endIn(part: Worked, node: Node): Worked {
    return this.#passOn(part, part.add(this.evaluate(node)), node.span);
  }

  #passOn(part: Worked, from: Worked, span: Span): Worked {
    if (from.word) this.allowance.addText(from.word, span);
    return part.passOn(from);
  }

  #label(node: Labelled): Worked {
    const label = node.labels.join(", ");
    this.allowance.addText(label, node.span, 2);
    const inner = underLabel(node, this, () => this.evaluate(node.operand));
    this.#labels = (this.#labels ?? new Set<string>()).add(label);
    inner.label ??= label;
    inner.labelled = node;
    return inner;
  }

  #call(call: Call): Worked {
    const { name, items, span } = call;
    const part = new Worked(call);
    const given = items.map((item) => part.add(this.evaluate(item)));
    if (!takesPools(name)) {
      part.value = applyToNumbers(
        name,
        given.map(({ value }) => value),
        span,
      );
      return part;
    }
    const hands = given.map((pool) => {
      const members = membersOf(pool);
      this.allowance.readMembers(members, { modifiers: [], span });
      this.allowance.read(members.length, 0, span);
      return members.map(itemOf);
    });
    const found = FUNCTIONS[name].apply(hands[0] as never, (hands[1] ?? []) as never);
    if (!Array.isArray(found)) {
      part.value = found;
      return part;
    }
    const members = found.map((item) => memberFor(item, this.memo));
    allowListing(members, call, this);
    return part.hold(members, span);
  }

  #compare(compare: Compare): Worked {
    const { left, comparison, right } = compare;
    const part = new Worked(compare);
    const [a, b] = [part.add(this.evaluate(left)), part.add(this.evaluate(right))];
    const passes =
      a.word === undefined
        ? holds(a.value, comparison, b.value)
        : (a.word === b.word) === (comparison === "=");
    part.value = Number(passes);
    return part;
  }

  /** Stops at the first item that settles it. */
  #logic(logic: Logic): Worked {
    const part = new Worked(logic);
    const passes = (item: Node): boolean => part.add(this.evaluate(item)).value !== 0;
    part.value = Number(logic.type === "and" ? logic.items.every(passes) : logic.items.some(passes));
    return part;
  }

  #table(table: Table): Worked {
    const part = new Worked(table);
    const { word, value } = part.addAside(this.evaluate(table.subject));
    this.allowance.step(Math.floor(table.rows.length / ROWS_PER_STEP), table.span);
    const row = rowFor(table, word ?? value);
    return this.#endIn(part.note({ row }), row.value);
  }

  #recipe(call: RecipeCall): Worked {
    const { recipe, items } = call;
    const part = new Worked(call);
    // All are rolled before any is named, as a later one may call this recipe too.
    const given = items.map((item) => this.evaluate(item));
    for (const [index, name] of recipe.parameters.entries()) {
      const value = items[index] as Node;
      this.#allowPart(value.span);
      this.allowance.grow(2 * name.text.length, value.span);
      part.addAside(giveName({ type: "let", name, value, span: value.span }, given[index] as Worked, this));
    }
    return this.#endIn(part, recipe.body);
  }
}
