// Each node and step of a rule as an expression. Recipes and variables are written out where they are used.
import type { Span } from "../../core/errors.js";
import type { Exact } from "../../core/exact.js";
import { FUNCTIONS, takesPools } from "../../rules/functions/index.js";
import { isDice, type VariableValue } from "../../rules/variables.js";
import type {
  Arithmetic as ArithmeticNode,
  Call,
  Compare,
  Node,
  Rule,
  Step,
  Variable,
} from "../../tree/nodes.js";
import { isSum } from "../../tree/traverse.js";
import { Arithmetic, calling, chain, comparing, NEGATION, SUM } from "../expression/arithmetic.js";
import { Ask, type Asking } from "../expression/ask.js";
import { Applied } from "../expression/basic.js";
import { type Dice, isTotal, type Lowered, type Total } from "../expression/expression.js";
import type { Expressions } from "../expression/expressions.js";
import { PoolOf, Subtotals } from "../expression/pools.js";
import { added } from "../expression/questions.js";
import { functionPool } from "../pool/build.js";
import { compare, lowerIf, lowerLogic, lowerTable } from "./branches.js";
import { lowerDraw } from "./draws.js";
import { Lowering } from "./lowering.js";
import { lowerEach } from "./sources.js";
import { lowerIfStep, lowerRepeat } from "./steps.js";
import { surveyOf } from "./survey.js";
import { lowerRun, lowerTerm } from "./terms.js";

export class RuleLowering extends Lowering {
  readonly #variable: VariableValue;

  constructor(make: Expressions, rule: Rule, variable: VariableValue) {
    super(make, surveyOf(rule, variable));
    this.#variable = variable;
  }

  value(node: Node): Lowered {
    const [{ make }, span] = [this, this.spanOf(node)];
    make.budget.step();
    switch (node.type) {
      case "number":
        return make.number(node.value, span);
      case "word":
        return make.constant(node.word, "word", span);
      case "variable":
        return make.attempt("total", span, () => this.#valueOf(node));
      case "name":
        return this.now(node.name);
      case "label":
        return this.value(node.operand);
      case "negate":
        return make.of(new Arithmetic(NEGATION, [this.total(node.operand)], span));
      case "not":
        return compare(make, this.total(node.operand), "=", 0, span);
      case "arithmetic":
        return this.#arithmetic(node, span);
      case "compare":
        return this.#compare(node, span);
      case "and":
      case "or":
        return lowerLogic(this, node.type, node.items, span);
      case "if":
        return lowerIf(this, node);
      case "table":
        return this.within("once", span, () => lowerTable(this, node));
      case "call":
        return this.#call(node, span);
      case "recipe":
        return this.within("once", span, () => {
          // All are lowered before any is named, as a later one may call this recipe too.
          const given = node.items.map((item) => this.value(item));
          for (const [index, name] of node.recipe.parameters.entries())
            this.let(name, given[index] as Lowered);
          return this.value(node.recipe.body);
        });
      case "block":
        return this.within("once", span, () => {
          for (const step of node.steps) this.step(step);
          return this.value(node.value);
        });
      case "times": {
        const count = this.total(node.count);
        const each = this.within("often", span, () => this.total(node.each));
        return make.of(new Subtotals(count, each, "pool", span));
      }
      case "run":
        return lowerRun(this, node, node.from ? "pool" : "symbols", (items, run) => run.hand(items));
      case "each":
        return lowerEach(this, node);
      case "draw":
        return lowerDraw(this, node);
      case "dice":
      case "pool":
      case "group":
        return lowerTerm(this, node);
    }
  }

  step(step: Step): void {
    switch (step.type) {
      case "let":
        this.let(step.name, this.value(step.value));
        return;
      case "set":
        this.set(step.name, this.value(step.value));
        return;
      case "repeat":
        lowerRepeat(this, step);
        return;
      case "if step":
        lowerIfStep(this, step);
        return;
      case "given": {
        this.hasGiven = true;
        const value = this.total(step.condition);
        const otherwise = this.make.constant(undefined as never, "record", step.span);
        this.steps.push({ slots: [], value, fallible: value.fallible, otherwise });
        return;
      }
      case "aim":
        this.named(this.total(step.value));
        return;
      // A flow lowers a choice.
      case "choose":
      case "define":
        return;
    }
  }

  #valueOf(variable: Variable): Lowered {
    const value = this.#variable(variable);
    if (!isDice(value)) return this.make.number(value, variable.span);
    const outer = this.use;
    this.use ??= variable;
    try {
      return this.value(value);
    } finally {
      this.use = outer;
    }
  }

  #arithmetic(node: ArithmeticNode, span: Span): Total {
    const first = this.total(node.first);
    const rest = node.rest.map(({ operator, operand }) =>
      operator === "-"
        ? this.make.of(new Arithmetic(NEGATION, [this.total(operand)], span))
        : this.total(operand),
    );
    const operation = isSum(node) ? SUM : chain(node.rest.map(({ operator }) => operator));
    return this.make.of(new Arithmetic(operation, [first, ...rest], span));
  }

  #compare({ left, comparison, right }: Compare, span: Span): Total {
    const sides = [this.scalar(left), this.scalar(right)];
    if (sides.every(isTotal)) return this.make.of(new Arithmetic(comparing(comparison), sides, span));
    const own = { signature: `words ${comparison}`, gives: "total", span } as const;
    return this.make.of(new Applied(own, sides, ([a, b]) => Number((a === b) === (comparison === "="))));
  }

  #call({ name, items }: Call, span: Span): Lowered {
    const { make } = this;
    if (!takesPools(name))
      return make.of(
        new Arithmetic(
          calling(name),
          items.map((item) => this.total(item)),
          span,
        ),
      );
    const row = FUNCTIONS[name];
    const pools = items.map((item) => this.dice(item));
    const [first] = pools as [Dice];
    if (row.gives === "pool") {
      const own = {
        signature: name,
        gives: row.holds !== "numbers" ? first.own.gives : "pool",
        span,
      } as const;
      return make.of(
        new PoolOf(own, [], pools, {
          isOutOfOrder: !(row.fold && "stays" in row.fold),
          make: (_, parts, run) => functionPool(name, parts, run.setting(span)),
        }),
      );
    }
    const own = { signature: name, gives: "total", span } as const;
    const asking: Asking = (_, parts) => ({ is: "function", name, pools: parts });
    return row.additive
      ? added(make, own, [], first, asking)
      : make.of(new Ask<Exact>(own, [], pools, asking));
  }
}
