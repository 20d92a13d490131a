// The types are real: they refuse what is wrong, and describe what is returned.
import {
  type Die,
  DuelDie,
  formatRoll,
  odds,
  parse,
  type Random,
  type Roll,
  roll,
  seededRandom,
} from "astragal";

const random: Random = seededRandom("astragal", seededRandom(1).position);
const die: Die = new DuelDie("abc-1234", "Johny", { random });
export const value: number = die.roll();
// @ts-expect-error A value is a number.
die.setValue("3");
const result: Roll = roll(parse("1d6r1+@str", { dialect: "roll20" }), { random, variables: { str: 3 } });
export const text: string = formatRoll(result, { style: "markdown" });
export const weight: bigint = odds("2d6").mean.numerator;
// @ts-expect-error There is no such dialect.
roll("1d6", { dialect: "other" });
export const denominator: string = odds("2d6").toJSON().mean.denominator;
// @ts-expect-error A weight is written as text.
export const written: bigint | undefined = odds("2d6").toJSON().outcomes[0]?.weight;
