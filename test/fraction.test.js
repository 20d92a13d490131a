import fc from "fast-check";
import { expect, test } from "vitest";
import { bitsIn, ratio } from "../src/core/fraction.js";
import { Fraction, odds } from "../src/index.js";
import { refusal } from "./support/refusal.js";

const HALVES = new Fraction(7n, 2n);

test("a fraction is a number to comparisons and arithmetic", () => {
  expect(odds("1d2").atLeast(2) > odds("1d20").atLeast(18)).toBe(true);
  expect([+HALVES, HALVES * 2, Math.floor(HALVES), HALVES.valueOf()]).toEqual([3.5, 7, 3, 3.5]);
});

test("and text when it is joined to text", () => {
  // biome-ignore lint/style/useTemplate: `+` converts in its own way
  expect(["" + HALVES, `${HALVES}`, String(HALVES), [HALVES].join()]).toEqual(Array(4).fill("7/2"));
});

test("compare tells apart fractions that round to one number", () => {
  const more = new Fraction(7n * 10n ** 400n + 1n, 2n * 10n ** 400n);
  expect(+more).toBe(3.5);
  expect([more.compare(HALVES), HALVES.compare(more), HALVES.compare(new Fraction(-14n, -4n))]).toEqual([
    1, -1, 0,
  ]);
  expect(new Fraction(1n, -2n).compare(new Fraction(-1n, 3n))).toBe(-1);
});

test.each([[3.5], ["7/2"], [undefined], [HALVES.toJSON()]])("compare refuses %j", (other) => {
  expect(refusal(() => HALVES.compare(other)).code).toBe("INVALID");
});

test("a ratio is the same number whatever the size of its parts", () => {
  fc.assert(
    fc.property(fc.bigInt(-(2n ** 54n), 2n ** 54n), fc.bigInt(1n, 2n ** 54n), (above, below) => {
      expect(ratio(above, below)).toBe(ratio(above << 80n, below << 80n));
    }),
  );
});

test.each([0, 1, 255, 256, 257, 512, 4099, 65_536, 200_001])(
  "sizes round 2^%i are four bits a hex digit",
  (power) => {
    const edge = 2n ** BigInt(power);
    for (const whole of [edge - 1n, edge, edge + 1n]) {
      expect([bitsIn(whole), bitsIn(-whole)]).toEqual(Array(2).fill(4 * whole.toString(16).length));
    }
  },
);

test("a ratio a hair from halfway between two numbers rounds to the nearer", () => {
  const scale = 3n ** 700n;
  const halfway = (2n ** 53n + 1n) * scale;
  expect([-1n, 0n, 1n].map((hair) => ratio(halfway + hair, scale) - 2 ** 53)).toEqual([0, 0, 2]);
});
