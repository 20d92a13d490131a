// AnyDice's own functions. Where one would run once for each roll of a pool, it asks the pool methods instead.
import { COST } from "./meter.js";
import { dieOf, infix, numberOf } from "./operators.js";
import type { ParameterType } from "./reading/syntax.js";
import type { State } from "./state.js";
import { type Die, EMPTY, isEmptyDie, Pool, type Sequence, type Value } from "./values.js";

interface Types {
  n: number;
  s: Sequence;
  d: Pool;
  "?": Value;
}

export interface BuiltIn {
  readonly types: readonly ParameterType[];
  run(inputs: readonly Value[], state: State): Value;
}

function builtIn<const Given extends readonly ParameterType[]>(
  types: Given,
  run: (inputs: { [Index in keyof Given]: Types[Given[Index]] }, state: State) => Value,
): BuiltIn {
  return { types, run };
}

function poolOf(die: Die): Pool {
  return die.isEmpty ? EMPTY : new Pool(die);
}

function sizeOf(pools: readonly Pool[]): number {
  return pools.reduce((size, { die, count }) => size + (die.isEmpty ? 0 : count), 0);
}

function highest([kept, ...pools]: readonly [number, ...Pool[]], { dice }: State): Pool {
  return poolOf(dice.between(pools, 1, kept));
}

function lowest([kept, ...pools]: readonly [number, ...Pool[]], { dice }: State): Pool {
  return poolOf(dice.between(pools, sizeOf(pools) - kept + 1, sizeOf(pools)));
}

/** Where the dice cannot be centred, the higher ones are taken. */
function middle([kept, pool]: readonly [number, Pool], { dice }: State): Pool {
  const first = 1 + Math.trunc((pool.count - kept) / 2);
  return poolOf(dice.between([pool], first, first + kept - 1));
}

// With more pairs of faces than this, the pool methods are quicker than trying each pair.
const FEW_PAIRS = 400;

function extreme(pick: (a: number, b: number) => number, rank: 1 | 2): BuiltIn {
  return builtIn(["?", "?"], ([left, right], state) => {
    if (!(left instanceof Pool || right instanceof Pool))
      return pick(numberOf(left, state), numberOf(right, state));
    if (isEmptyDie(left) || isEmptyDie(right)) return EMPTY;
    const [a, b] = [dieOf(left, state), dieOf(right, state)];
    const few = Math.min(a.faces.length, b.faces.length) <= 2 || a.faces.length * b.faces.length <= FEW_PAIRS;
    const { dice } = state;
    return new Pool(
      few
        ? dice.paired(a, ` rank ${rank} with `, b, pick)
        : dice.between([new Pool(a), new Pool(b)], rank, rank),
    );
  });
}

/** A target that is listed twice counts twice. */
function count([targets, among]: readonly [Sequence, Value], { dice, meter }: State): Value {
  const matches = (face: number): number => {
    meter.spend(COST.member * (targets.length + 1));
    let found = 0;
    for (let index = 0; index < targets.length; index++) if (targets[index] === face) found++;
    return found;
  };
  if (typeof among === "number") return matches(among);
  if (among instanceof Pool)
    return poolOf(
      dice.total(new Pool(dice.changed(among.die, `in ${meter.keyOf([targets])}`, matches), among.count)),
    );
  let found = 0;
  for (const member of among) found += matches(member);
  return found;
}

export const BUILT_INS: ReadonlyMap<string, BuiltIn> = new Map(
  Object.entries({
    "absolute ?": builtIn(["n"], ([number]) => Math.abs(number)),
    "? contains ?": builtIn(["?", "n"], ([among, target], state) =>
      infix(count([[target], among], state), ">", 0, state),
    ),
    "count ? in ?": builtIn(["s", "?"], count),
    "explode ?": builtIn(["d"], ([pool], { dice, explodeDepth }) =>
      poolOf(dice.exploded(dice.total(pool), explodeDepth)),
    ),
    "highest ? of ?": builtIn(["n", "d"], highest),
    "highest ? of ? and ?": builtIn(["n", "d", "d"], highest),
    "highest ? of ? and ? and ?": builtIn(["n", "d", "d", "d"], highest),
    "lowest ? of ?": builtIn(["n", "d"], lowest),
    "lowest ? of ? and ?": builtIn(["n", "d", "d"], lowest),
    "lowest ? of ? and ? and ?": builtIn(["n", "d", "d", "d"], lowest),
    "middle ? of ?": builtIn(["n", "d"], middle),
    "highest of ? and ?": extreme(Math.max, 1),
    "lowest of ? and ?": extreme(Math.min, 2),
    "maximum of ?": builtIn(["d"], ([{ die, count }], state) => infix(count, "*", die.highest, state)),
    "reverse ?": builtIn(["s"], ([sequence], { meter }) => {
      meter.addMembers(sequence.length);
      return sequence.toReversed();
    }),
    "sort ?": builtIn(["s"], ([sequence], { meter, highestFirst }) => {
      meter.addMembers(sequence.length);
      meter.spend(2 * COST.node * sequence.length * Math.log2(sequence.length + 1));
      return sequence.toSorted((a, b) => (highestFirst ? b - a : a - b));
    }),
  }),
);
