// Rolls dice, pools and groups, with their modifiers.
import type { Exact } from "../core/exact.js";
import type { Memo } from "../notation/memo.js";
import { howMany, numberedFaces } from "../rules/faces.js";
import { type Rules, rulesOf, type Setup, setupOf, type ValueOf } from "../rules/stages.js";
import { numberOf } from "../tree/modifiers.js";
import type { Braces, Dice, Literal, Node, Term, Times } from "../tree/nodes.js";
import { isLooseDice, numbersOf } from "../tree/traverse.js";
import { type Allowance, SIZE } from "./allowance.js";
import { type Drawn, type DrawnDie, type Member, membersOf, Worked } from "./drawn.js";
import { countSymbols, score, select, sumOf } from "./select.js";
import type { Throws } from "./throws.js";

/** What a term needs of the roller. */
export interface TermRoller {
  readonly throws: Throws;
  readonly allowance: Allowance;
  readonly memo: Memo;
  evaluate(node: Node): Worked;
}

/** A subtotal, with the dice that share its fate. */
interface Item {
  readonly subtotal: Worked;
  readonly dice: readonly Drawn[];
}

interface Kept {
  readonly kept: Member[];
  readonly rules: Rules;
}

const written = (node: Dice["sides"]): Exact => (node as Literal).value;

export function rollDice(dice: Dice, roller: TermRoller): Worked {
  const part = new Worked(dice);
  const { count, sides, modifiers } = dice;
  if (
    modifiers.length > 0 ||
    count.type !== "number" ||
    (sides.type === "faces" ? sides.faces.words : sides.type !== "number")
  )
    return scored(dice, part, keptOf(dice, part, roller), roller);
  const faces = sides.type === "faces" ? sides.faces : numberedFaces(written(sides), sides.span);
  roller.throws.plain(howMany(count.value, count.span), faces, dice, part);
  return part;
}

export function rollPool(pool: Braces, roller: TermRoller): Worked {
  const part = new Worked(pool);
  scored(pool, part, keptOf(pool, part, roller), roller);
  if (!isLooseDice(pool))
    roller.allowance.grow(SIZE.listedValue * ((part.pool as Member[] | undefined)?.length ?? 0), pool.span);
  return part;
}

export function rollTimes(times: Times, roller: TermRoller): Worked {
  const part = new Worked(times);
  const subtotals = itemsOf(times, part, roller, false).map(({ subtotal }) => subtotal);
  part.pool = subtotals;
  part.value = sumOf(subtotals, times.span);
  return part;
}

export function rollGroup(group: Braces, roller: TermRoller): Worked {
  const part = new Worked(group);
  const rules = rulesOf(group, workOutNumbers(group, part, roller));
  const items = allOf(group.items, (item) => itemsOf(item, part, roller, true));
  for (const { dice } of items) roller.allowance.handle(1 + dice.length, group.modifiers.length, group.span);
  let kept = items.map(({ subtotal }) => subtotal);
  for (const stage of rules.stages) if ("drop" in stage) kept = select(kept, stage);
  part.value = score(kept, rules, group.span);
  part.pool = rules.success ? undefined : kept;
  for (const { subtotal, dice } of items) {
    for (const die of dice) {
      if (die.kept) die.marks |= subtotal.marks;
      die.kept &&= subtotal.kept;
    }
  }
  return part;
}

/** As `flatMap`, which took over a third of the time of a roll with braces. */
function allOf<Each>(nodes: readonly Node[], some: (node: Node) => readonly Each[]): Each[] {
  const all: Each[] = [];
  for (const node of nodes) for (const each of some(node)) all.push(each);
  return all;
}

/** One subtotal, or one for each time that a `times` rolls. */
function itemsOf(node: Node, part: Worked, roller: TermRoller, withDice: boolean): Item[] {
  const { drawn } = roller.throws;
  const itemOf = (each: Node): Item => {
    const first = drawn.length;
    return { subtotal: part.add(roller.evaluate(each)), dice: withDice ? drawn.slice(first) : NO_DICE };
  };
  let inner = node;
  while (inner.type === "label") inner = inner.operand;
  if (inner.type !== "times") return [itemOf(node)];
  if (node.type === "label") {
    const items = underLabel(node.labels, roller.throws, () => itemsOf(node.operand, part, roller, withDice));
    const label = node.labels.join(", ");
    roller.allowance.grow(items.length * label.length, node.span);
    for (const { subtotal } of items) subtotal.label ??= label;
    return items;
  }
  const { count, each, span } = inner;
  const times = howMany(
    count.type === "number" ? count.value : part.addAside(roller.evaluate(count)).value,
    count.span,
  );
  roller.allowance.foresee(times * SIZE.part, span);
  return Array.from({ length: times }, () => itemOf(each));
}

const NO_DICE: readonly Drawn[] = [];

export function underLabel<Value>(labels: readonly string[], throws: Throws, roll: () => Value): Value {
  const outer = throws.label;
  throws.label = labels.join(", ");
  const value = roll();
  throws.label = outer;
  return value;
}

/** In the order written, which saved games depend on. */
function workOutNumbers(term: Term, part: Worked, roller: TermRoller): ValueOf {
  if (term.type === "dice" && isWrittenOut(term)) return written;
  let values: Map<Node, Exact> | undefined;
  for (const node of numbersOf(term)) {
    if (node.type === "number") continue;
    values ??= new Map();
    values.set(node, part.addAside(roller.evaluate(node)).value);
  }
  return values ? (node) => values.get(node) ?? written(node) : written;
}

function isWrittenOut({ count, sides, modifiers }: Dice): boolean {
  return (
    count.type === "number" &&
    sides.type === "number" &&
    modifiers.every((each) => (numberOf(each)?.type ?? "number") === "number")
  );
}

function setUp(dice: Dice, part: Worked, roller: TermRoller): Setup {
  const known = roller.memo.setupOf(dice);
  if (known) return known;
  const numberAt = workOutNumbers(dice, part, roller);
  const setup = setupOf(dice, numberAt);
  if (numberAt === written) roller.memo.remember(dice, setup);
  return setup;
}

/** What is left after every stage. All dice that are rolled here are shown by `part`. */
function keptOf(term: Term, part: Worked, roller: TermRoller): Kept {
  const { throws, allowance } = roller;
  const setup = term.type === "dice" ? setUp(term, part, roller) : undefined;
  const rules = setup?.rules ?? rulesOf(term, workOutNumbers(term, part, roller));
  const first = throws.drawn.length;
  let kept: Member[];
  if (setup) {
    const dice = throws.first(setup.count, setup.faces, term, part);
    kept = rules.unique ? throws.differ(dice, term) : dice;
  } else {
    kept = allOf((term as Braces).items, (item) => {
      const members = poolOf(item, part, roller);
      allowance.handle(members.length, term.modifiers.length, term.span);
      for (const { value } of members) allowance.reckon(value, term.span, 1 + term.modifiers.length);
      return members;
    });
  }
  // Only dice that are rolled in this term can be rerolled or marked by it, as the types were checked.
  for (const stage of rules.stages)
    kept = stage.type === "chain" ? throws.chain(kept as DrawnDie[], stage, term) : select(kept, stage);
  throws.finish(kept as DrawnDie[], rules, first);
  return { kept, rules };
}

function poolOf(item: Node, part: Worked, roller: TermRoller): Member[] {
  if (item.type === "label")
    return underLabel(item.labels, roller.throws, () => poolOf(item.operand, part, roller));
  if (item.type === "dice" || (item.type === "pool" && isLooseDice(item)))
    return keptOf(item, part, roller).kept;
  return membersOf(part.add(roller.evaluate(item)));
}

function scored(term: Term, part: Worked, { kept, rules }: Kept, { memo }: TermRoller): Worked {
  const symbols = rules.success && part.parts && symbolsCounted(term, part.parts);
  part.value = symbols ? countSymbols(kept, ...symbols, memo) : score(kept, rules, term.span);
  if (rules.success) return part;
  part.pool = kept;
  part.word = kept.length === 1 ? kept[0]?.word : undefined;
  return part;
}

function symbolsCounted(term: Term, parts: readonly Worked[]): [string, string | undefined] | undefined {
  const [success, failure] = term.modifiers.map((modifier) => {
    const target = "test" in modifier && typeof modifier.test !== "string" && modifier.test.target;
    return parts.find(({ node, labelled }) => (labelled ?? node) === target)?.word;
  });
  return success === undefined ? undefined : [success, failure];
}
