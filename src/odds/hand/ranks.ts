// The values of a walk, and the ways to make it shorter.
import type { Exact } from "../../core/exact.js";
import type { Budget } from "../distribution/budget.js";
import { type Question, type Shape, type Source, sourcesIn } from "./shape.js";

/** Like dice of one source. */
export interface Group {
  readonly source: number;
  readonly count: number;
  /** The weight of all their values. */
  readonly mass: bigint;
  /**
   * No two `different` dice show one face. Of dice that are only `seen`, no question asks how many show a value,
   * and they are all of their source. In both, each face has the weight 1.
   */
  readonly kind: "independent" | "different" | "seen";
}

/** A value, with its weight on each group that can show it, by the group's place. */
export interface Rank {
  readonly value: Exact;
  readonly shownBy: readonly (readonly [group: number, weight: bigint])[];
}

/**
 * For each rank, the first group that each group is like after it. A d8 that is known to show less than 7
 * is a d6. `ranks` may have one value several times over.
 */
export function mergers(groups: readonly Group[], ranks: readonly Rank[], budget: Budget): number[][] {
  const alone = groups.map((_, place) => place);
  if (new Set(groups.map(({ source }) => source)).size === groups.length) return ranks.map(() => alone);
  const firsts = (keys: readonly string[]): number[] => {
    budget.addCase(keys.length);
    const places = new Map(keys.map((key, place) => [key, place] as const).reverse());
    return keys.map((key) => places.get(key) as number);
  };
  const merges: number[][] = [];
  let like = firsts(groups.map(({ source }) => `${source}`));
  for (let end = ranks.length, start = end - 1; start >= 0; start--) {
    // Groups are merged only between values, when none has had a turn that another has still to come.
    merges[start] = start === end - 1 ? like : alone;
    if (ranks[start - 1]?.value === ranks[start]?.value) continue;
    const weights = new Map(ranks.slice(start, end).flatMap(({ shownBy }) => shownBy));
    like = firsts(like.map((first, place) => `${first} ${weights.get(place)}`));
    end = start;
  }
  return merges;
}

/**
 * Each source's turn, if the dice that show one value may come a group at a time, so that their cases add up
 * and do not multiply. No function allows it. For `beats`, the side that wins ties must come first.
 */
export function turnsOf(questions: readonly Question[], sources: readonly Source[]): number[] | undefined {
  const contests = questions.filter((question) => question.is === "beats");
  const ours = sourcesIn(contests.map(({ pool }) => pool));
  const theirs = sourcesIn(contests.map(({ other }) => other));
  return ours.some((source) => theirs.includes(source))
    ? undefined
    : sources.map((source) => Number(ours.includes(source)));
}

export function inTurns(ranks: readonly Rank[], groups: readonly Group[], turns: readonly number[]): Rank[] {
  const turnOf = (place: number): number => turns[(groups[place] as Group).source] as number;
  return ranks.flatMap(({ value, shownBy }) =>
    shownBy.toSorted(([a], [b]) => turnOf(a) - turnOf(b)).map((one) => ({ value, shownBy: [one] })),
  );
}

/** 1 where the questions ask only whether a source shows a value, as `runs` does. */
export function mostToldApart(questions: readonly Question[], source: Source, budget: Budget): number {
  function counts(shape: Shape, told: boolean): boolean {
    budget.step();
    if (!("parts" in shape)) return told && shape === source;
    if (shape.is === "join") return shape.parts.some((part) => counts(part, told || shape.stages.length > 0));
    const once = (place: number): boolean =>
      shape.name === "runs" || shape.name === "unique" || (shape.name === "without" && place === 1);
    return shape.parts.some((part, place) => counts(part, !once(place)));
  }
  return questions.some(
    (each) => counts(each.pool, true) || (each.is === "beats" && counts(each.other, true)),
  )
    ? Infinity
    : 1;
}
