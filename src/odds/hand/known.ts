// Dice whose values are known.
import { type Exact, order } from "../../core/exact.js";
import { meets } from "../../rules/faces.js";
import { bounded, survivors } from "../../rules/stages.js";
import type { ReadingStage } from "./shape.js";

export function highestFirst(values: readonly Exact[]): Exact[] {
  return values.toSorted((a, b) => order(b, a));
}

/** Both are highest first. */
export function afterStage(values: readonly Exact[], stage: ReadingStage): readonly Exact[] {
  if (stage.type === "bound") return values.map((value) => bounded(value, stage));
  if (stage.type === "filter") return values.filter((value) => meets(value, stage.test) !== stage.drop);
  const count = survivors(stage, values.length);
  return stage.highest ? values.slice(0, count) : values.slice(values.length - count);
}
