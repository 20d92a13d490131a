import { decimal, percent } from "../../src/core/figures.js";
import { oddsAll, parse } from "../../src/index.js";

/** The line that the docs put under a rule: its variables, then each result's chances or mean. */
export function figuresLine(rule, variables) {
  const { results } = parse(rule);
  const figures = oddsAll(rule, { variables }).map(({ name, outcomes, denominator, mean }, index) => {
    const { kind } = results[index];
    const chance = (weight = 0n) => percent(weight, denominator);
    const shown =
      kind === "word"
        ? outcomes.map(({ word, weight }) => `${word} ${chance(weight)}`).join(", ")
        : kind === "check"
          ? `passes ${chance(outcomes.find(({ value }) => value === 1)?.weight)}`
          : `mean ${decimal(mean.toNumber())}`;
    return name ? `*${name}* ${shown}` : shown;
  });
  const given = Object.entries(variables).map(([name, value]) => `\`@${name}=${value}\``);
  return `${given.length > 0 ? `With ${given.join(", ")}` : "Odds"}: ${figures.join("; ")}.`;
}

export function variablesIn(line) {
  return Object.fromEntries(
    [...line.matchAll(/`@(\w+)=(-?\d+)`/g)].map(([, name, value]) => [name, Number(value)]),
  );
}
