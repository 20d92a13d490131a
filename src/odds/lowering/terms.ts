// Dice, braces with their modifiers, lists and draws.
import { DiceError } from "../../core/errors.js";
import { type Exact, order } from "../../core/exact.js";
import { MAX_DICE, tooManyDice } from "../../core/limits.js";
import type { Item } from "../../rules/items.js";
import { itemsIn, runOf, sizeOfRun, type ValueOf } from "../../rules/runs.js";
import { rulesOf, setupOf } from "../../rules/stages.js";
import { isChained } from "../../tree/modifiers.js";
import type { Braces, Dice as DiceNode, Modifier, Node, Run, Term } from "../../tree/nodes.js";
import { isCount, numbersInRun, numbersOf, unlabelled } from "../../tree/traverse.js";
import { Applied, isConstant } from "../expression/basic.js";
import { LARGE_DIE } from "../expression/edges.js";
import type {
  Dice,
  Evaluation,
  Expression,
  Gives,
  Lowered,
  Scalar,
  Total,
} from "../expression/expression.js";
import { DiceTerm, LikeDice, type Numbers, PoolOf } from "../expression/pools.js";
import { added } from "../expression/questions.js";
import { dicePool, joinedPool } from "../pool/build.js";
import type { Pool } from "../pool/pool.js";
import { asDice, asItem, hasOnlySymbols, oneOf } from "./conversions.js";
import type { Lowering } from "./lowering.js";

const NUMBERS = ["amount", "target", "copies", "from", "to"];

/** A term's numbers are the expression's parts, so only the rest of it counts. */
function signatureOf(written: unknown): string {
  return JSON.stringify(written, (key, value: unknown) =>
    key === "span" ? undefined : NUMBERS.includes(key) ? value && 0 : value,
  );
}

function valueAmong(nodes: readonly Node[], values: Numbers): ValueOf {
  return (node) => values[nodes.indexOf(node)] as Exact | string;
}

function counts({ kind }: Modifier): boolean {
  return kind === "success" || kind === "failure";
}

/** `rerolledLater` is whether braces round it reroll or explode its dice. */
export function lowerTerm(at: Lowering, whole: Term, rerolledLater = false): Lowered {
  const span = at.spanOf(whole);
  const term = { ...whole, span, modifiers: whole.modifiers.filter((each) => !counts(each)) };
  const rerolled = rerolledLater || term.modifiers.some(isChained);
  const pool = term.type === "dice" ? lowerDice(at, term, rerolled) : lowerBraces(at, term, rerolled);
  if (!isCount(whole)) return pool;
  const count: Term = { type: "pool", items: [], modifiers: whole.modifiers.filter(counts), span };
  const nodes = numbersOf(count);
  const own = { signature: `count ${signatureOf(count.modifiers)}`, gives: "total", span } as const;
  return added(
    at.make,
    own,
    nodes.map((node) => at.scalar(node)),
    pool,
    (numbers, [only]) => ({
      is: "count",
      pool: only as Pool,
      rules: rulesOf(count, valueAmong(nodes, numbers)),
    }),
  );
}

function withoutSuit({ survey }: Lowering, run: Run): Run {
  return survey.hasCards || !run.from ? run : { ...run, word: undefined };
}

function lowerDice(at: Lowering, written: DiceNode, rerolled: boolean): Dice {
  const runs = written.sides.type === "runs" && {
    ...written.sides,
    runs: written.sides.runs.map((run) => withoutSuit(at, run)),
  };
  const dice = runs ? { ...written, sides: runs } : written;
  const { sides, modifiers, span } = dice;
  const nodes = numbersOf(dice);
  const [count, ...numbers] = nodes.map((node) => at.scalar(node)) as [Total, ...Scalar[]];
  const listed = sides.type === "faces" || sides.type === "runs";
  const isLarge = (each: Scalar): boolean =>
    isConstant(each) && typeof each.value !== "string" && order(each.value, LARGE_DIE) > 0;
  at.hasLargeDie ||= numbers.some(isLarge);
  const symbols = sides.type === "faces" ? sides.faces.words : sides.type === "runs" && !sides.runs[0]?.from;
  const own = {
    signature: `dice ${rerolled} ${listed && signatureOf(sides)} ${modifiers.length && signatureOf(modifiers)}`,
    gives: symbols ? "symbols" : "pool",
    span,
    rolls: true,
    fallible: mayBeRefused([count, ...numbers], (values) => setupOf(dice, valueAmong(nodes, values))),
  } as const;
  return at.make.of(
    new DiceTerm(own, count, numbers, {
      independent: modifiers.every(({ kind }) => kind === "reroll" || kind === "bound"),
      make(given, values, run) {
        const setup = setupOf(dice, valueAmong(nodes, [given, ...values]));
        if (setup.count > MAX_DICE) throw tooManyDice(MAX_DICE, span);
        return dicePool(setup, rerolled, run.setting(span));
      },
    }),
  );
}

function lowerBraces(at: Lowering, braces: Braces, rerolled: boolean): Dice {
  const { type, modifiers, span } = braces;
  const nodes = numbersOf(braces);
  const numbers = nodes.map((node) => at.scalar(node));
  const pools = braces.items.map(unlabelled).map((item) => {
    if (rerolled) return asDice(at.make, lowerTerm(at, item as Term, true));
    const givesSeveral =
      type === "pool" || item.type === "times" || item.type === "run" || item.type === "each";
    if (givesSeveral) return at.dice(item);
    const value = at.value(item);
    return oneOf(at.make, asItem(at.make, value, at.survey.hasCards), hasOnlySymbols(value));
  });
  if (pools.length === 1 && modifiers.length === 0) return pools[0] as Dice;
  const check = (values: Numbers): unknown => rulesOf(braces, valueAmong(nodes, values));
  const fallible =
    modifiers.some(isChained) ||
    (modifiers.some(({ kind }) => kind !== "filter") && mayBeRefused(numbers, check));
  const own = {
    signature: `braces ${signatureOf(modifiers)}`,
    gives: pools[0]?.own.gives ?? "pool",
    span,
    fallible,
  };
  return at.make.of(
    new PoolOf(own, numbers, pools, {
      joins: modifiers.length === 0,
      make(values, parts, run, from) {
        const { stages } = rulesOf(braces, valueAmong(nodes, values));
        const areOwn = from.pools.every((pool) => pool instanceof LikeDice);
        return joinedPool(parts, stages, areOwn, run.setting(span));
      },
    }),
  );
}

function mayBeRefused(numbers: readonly Scalar[], check: (values: Numbers) => unknown): boolean {
  if (!numbers.every(isConstant)) return true;
  try {
    check(numbers.map(({ value }) => value));
    return false;
  } catch (error) {
    if (error instanceof DiceError) return true;
    throw error;
  }
}

/** An item of a list, such as `4 of 1..13`. `collect` is given its faces in written order. */
export function lowerRun<Value>(
  at: Lowering,
  written: Run,
  gives: Gives,
  collect: (items: Item[], run: Evaluation) => Value,
): Expression<Value> {
  const node = withoutSuit(at, written);
  const [nodes, span] = [numbersInRun(node), at.spanOf(node)];
  const own = { signature: `run ${signatureOf(node)}`, gives, span, fallible: node.copies !== undefined };
  return at.make.of(
    new Applied(
      own,
      nodes.map((each) => at.total(each)),
      (values, run) => {
        const faces = runOf(node, valueAmong(nodes, values));
        if (sizeOfRun(faces) > MAX_DICE) throw tooManyDice(MAX_DICE, span);
        run.budget.step(sizeOfRun(faces));
        return collect(itemsIn(faces), run);
      },
    ),
  );
}
