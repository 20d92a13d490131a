// For any handful: its dice after every stage, as cases that exclude each other.
import type { Stage } from "../../rules/stages.js";
import { type Case, CaseBuilder, NO_DICE } from "./case.js";
import { afterStage } from "./case-stages.js";
import { dieOf } from "./die.js";
import { differentDice } from "./different.js";
import { type Handful, perDie, type Setting } from "./pool.js";

// Subtotals are never rolled again, so it cannot matter which of two tied ones stays.
const SUBTOTAL = { faces: undefined, index: 0 };

/** The cases' chances add up to 1, less what the cuts of endless chains leave out. */
export function casesOf(handful: Handful, setting: Setting): Case[] {
  return casesBefore(handful, undefined, new CaseBuilder(setting.budget), setting);
}

/** `next` is the stage that follows the handful's own. */
export function casesBefore(
  whole: Handful,
  next: Stage | undefined,
  builder: CaseBuilder,
  setting: Setting,
): Case[] {
  const each = perDie(setting, whole);
  let origins = 0;

  function start(handful: Handful, first: Stage | undefined): Case[] {
    if (handful.is === "mixed")
      return handful.parts.reduce(
        (so, part) => builder.cross(so, cases(part, first), setting.slack),
        [NO_DICE],
      );
    const origin = handful.faces ? { faces: handful.faces, index: ++origins } : SUBTOTAL;
    if (handful.faces && handful.allDiffer)
      return differentDice(handful.faces, handful.count, origin, builder, setting);
    return [builder.some(dieOf(handful, setting), origin)(handful.count) as Case];
  }

  function cases(handful: Handful, outer: Stage | undefined): Case[] {
    const { stages } = handful;
    return stages.reduce(
      (rolls, stage, index) => {
        // Compounding is cut die by die, and other explosions case by case.
        const compounds = stage.type === "chain" && stage.style === "compound";
        return afterStage(rolls, stage, stages[index + 1] ?? outer, builder, compounds ? each : setting);
      },
      start(handful, stages[0] ?? outer),
    );
  }
  return cases(whole, next);
}
