// All that changes while a program runs.
import { DiceError } from "../core/errors.js";
import { quote } from "../core/quote.js";
import { Dice } from "./dice.js";
import type { Budget } from "./kernel.js";
import { Meter } from "./meter.js";
import type { Value } from "./values.js";

export class State {
  readonly meter: Meter;
  readonly dice: Dice;
  /** By slot. A call puts back what it changes when it ends, which is dynamic scope (shallow binding). */
  readonly variables: (Value | undefined)[];
  readonly warnings = new Set<string>();
  explodeDepth = 2;
  mostDepth = 10;
  highestFirst = true;

  constructor(slotCount: number, budget: Budget) {
    this.meter = new Meter(budget);
    this.dice = new Dice(this.meter);
    this.variables = Array.from({ length: slotCount });
  }

  set(option: string, value: Value | string): void {
    if (option === "explode depth") this.explodeDepth = depthFrom(option, value);
    else if (option === "maximum function depth") this.mostDepth = depthFrom(option, value);
    else if (option !== "position order") {
      const options = '"explode depth", "maximum function depth" and "position order"';
      throw new DiceError("INVALID", `There is no option ${quote(option)}. The options are ${options}.`);
    } else if (value === "highest first" || value === "lowest first")
      this.highestFirst = value === "highest first";
    else throw new DiceError("INVALID", '"position order" is "highest first" or "lowest first".');
  }
}

function depthFrom(option: string, value: Value | string): number {
  if (typeof value === "number" && value > 0) return value;
  throw new DiceError("INVALID", `"${option}" is a number of 1 or more.`);
}
