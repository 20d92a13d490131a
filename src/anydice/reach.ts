// Which variables a function can read and write. A set of variables is a bigint with a bit for each slot.
import { type Block, type Definition, type Expression, partsOf, type Variable } from "./reading/syntax.js";

const ALL = -1n;

/** What one function's own text shows. */
export interface Reach {
  readonly parameters: bigint;
  /** Those that it may read before it has set them, which then come from outside. */
  readonly reads: bigint;
  /** Not counting the setting of its parameters. */
  readonly writes: bigint;
  /** Each function that it calls, with the variables that are sure to be set at every such call. */
  readonly calls: ReadonlyMap<string, bigint>;
}

export function bitOf({ slot }: Variable): bigint {
  return 1n << BigInt(slot);
}

export function slotsIn(variables: bigint): number[] {
  return [...variables.toString(2)].reverse().flatMap((bit, slot) => (bit === "1" ? slot : []));
}

/** By definite-assignment analysis. */
export function reachOf({ parameters, body }: Definition): Reach {
  const given = parameters.reduce((set, { variable }) => set | bitOf(variable), 0n);
  const reach = { parameters: given, reads: 0n, writes: 0n, calls: new Map<string, bigint>() };

  function read(expression: Expression, set: bigint): void {
    if (expression.type === "variable") reach.reads |= bitOf(expression.variable) & ~set;
    if (expression.type === "call")
      reach.calls.set(expression.signature, (reach.calls.get(expression.signature) ?? ALL) & set);
    for (const part of partsOf(expression)) read(part, set);
  }

  /** Gives the variables that are sure to be set after the block. */
  function follow(block: Block, before: bigint): bigint {
    let set = before;
    for (const statement of block) {
      if (statement.type === "if") {
        let after = follow(statement.otherwise, set);
        for (const { condition, body } of statement.branches) {
          read(condition, set);
          after &= follow(body, set);
        }
        set = after;
      } else if (statement.type === "result") {
        read(statement.value, set);
        // A `result:` ends the function, so what follows it can read nothing from outside on this path.
        set = ALL;
      } else if (statement.type === "assign" || statement.type === "loop") {
        read(statement.value, set);
        reach.writes |= bitOf(statement.variable);
        // A loop may take no turn, so what it sets is not sure to be set.
        if (statement.type === "loop") follow(statement.body, set | bitOf(statement.variable));
        else set |= bitOf(statement.variable);
      }
    }
    return set;
  }

  follow(body, given);
  return reach;
}

/**
 * The variables that a function reads from outside, itself or through the functions that it calls, and whether
 * it can call itself. `pay` is called for each step.
 */
export function throughCalls(
  start: Reach,
  find: (signature: string) => Reach | undefined,
  pay: () => void,
): { reads: bigint; recursive: boolean } {
  // For each function that is reached, the variables that are set on every way to it.
  const setAt = new Map([[start, 0n]]);
  const waiting = [start];
  let [reads, recursive] = [0n, false];
  for (let caller = waiting.pop(); caller; caller = waiting.pop()) {
    const set = setAt.get(caller) ?? 0n;
    reads |= caller.reads & ~set;
    for (const [signature, setThere] of caller.calls) {
      pay();
      const called = find(signature);
      if (!called) continue;
      recursive ||= called === start;
      const before = setAt.get(called);
      const now = (before ?? ALL) & (set | setThere);
      setAt.set(called, now);
      if (now !== before) waiting.push(called);
    }
  }
  return { reads, recursive };
}
