// For counted dice: faces that no test, bound or other die's end tells apart are alike, so the first of each
// range stands for it, and a die of any size has only a few values.
import { floor } from "../../core/exact.js";
import type { FaceTest } from "../../rules/faces.js";
import type { Chain, Stage } from "../../rules/stages.js";
import type { Plan, Setting } from "./plan.js";

/** The setting, with its `rangeStarts` where they apply. */
export function withRanges(plan: Plan, setting: Setting): Setting {
  const { success, failure } = setting.scoring;
  if (!success) return setting;
  const plans = within(plan);
  const stages = plans.flatMap((each) => each.stages);
  const chains = stages.filter((stage) => stage.type === "chain");
  // Where unlike dice are kept and then rolled on, it matters which was higher.
  if (rollsOnAfterMixedKeep(plan, false)) return setting;
  const faces = plans.flatMap((each) => ("faces" in each && each.faces ? [each.faces] : []));
  const edges = [
    ...[success, failure ?? success].flatMap(edgesOfTest),
    ...stages.flatMap(edgesOfStage),
    ...faces.flatMap(({ lowest, highest }) => [lowest, highest]),
  ];
  // Compounding adds faces up, which is no matter only if it takes a die past every edge.
  const top = edges.reduce((a, b) => Math.max(a, b), 0);
  const passesAll = ({ explode }: Chain): boolean =>
    explode.every((test) => test === "highest") &&
    faces.every(({ list, highest }) => !list && highest === top);
  if (chains.some((chain) => chain.style === "compound" && !passesAll(chain))) return setting;
  // An edge is a range of its own, and so is each face that penetrating can lower onto it.
  const width = 2 + chains.filter(({ style }) => style === "penetrate").length;
  setting.budget.step(edges.length * width);
  const starts = new Set(edges.flatMap((edge) => Array.from({ length: width }, (_, above) => edge + above)));
  return { ...setting, rangeStarts: [...starts].sort((a, b) => a - b) };
}

function within(plan: Plan): Plan[] {
  return "parts" in plan ? [plan, ...plan.parts.flatMap(within)] : [plan];
}

function rollsOnAfterMixedKeep(plan: Plan, chainOutside: boolean): boolean {
  if (!("parts" in plan)) return false;
  const lastChain = plan.stages.findLastIndex(({ type }) => type === "chain");
  return (
    plan.stages.some(({ type }, place) => type === "keep" && (chainOutside || place < lastChain)) ||
    plan.parts.some((part) => rollsOnAfterMixedKeep(part, chainOutside || lastChain >= 0))
  );
}

function edgesOfStage(stage: Stage): number[] {
  switch (stage.type) {
    case "keep":
      return [];
    case "bound":
      return [stage.low, stage.high].filter(Number.isFinite);
    case "filter":
      return edgesOfTest(stage.test);
    case "chain":
      return [...stage.rerollUntil, ...stage.rerollOnce, ...stage.explode].flatMap(edgesOfTest);
  }
}

function edgesOfTest(test: FaceTest): number[] {
  const edge = typeof test === "string" || "symbol" in test ? undefined : floor(test.target);
  return typeof edge === "number" ? [edge] : [];
}
