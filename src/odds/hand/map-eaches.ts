// An each over dice that nothing else reads is just other dice: `{x % 3 for x in 20d12}` has three faces.
import { remembered } from "../../core/remembered.js";
import { handfulOf } from "../pool/build.js";
import { isRolled, type Pool, partsOf, poolsIn, type Setting } from "../pool/pool.js";
import { poolsOf, type Question, withPools } from "./question.js";

export function withEachesMapped(questions: readonly Question[], setting: Setting): readonly Question[] {
  const asked = questions.flatMap(poolsOf);
  const pools = poolsIn(asked);
  if (!pools.some(({ is }) => is === "each")) return questions;
  const uses = new Map<Pool, number>();
  for (const pool of [...asked, ...pools.flatMap(partsOf)]) uses.set(pool, (uses.get(pool) ?? 0) + 1);
  const change = remembered((pool: Pool): Pool => {
    if (isRolled(pool)) return pool;
    if (pool.is !== "each") return { ...pool, parts: pool.parts.map(change) };
    const within = poolsIn([pool.from]);
    setting.budget.step(within.length);
    const isAlone = within.every((part) => uses.get(part) === 1);
    return (isAlone && handfulOf(pool, setting)) || { ...pool, from: change(pool.from) };
  });
  return questions.map((question) => withPools(question, change));
}
