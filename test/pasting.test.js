// Roll20 and Foundry paste a variable's text into the formula, so that is the reference.
import fc from "fast-check";
import { expect, test } from "vitest";
import { DiceError, odds } from "../src/index.js";
import { attempt, refusal } from "./support/refusal.js";

const pick = (list) => fc.constantFrom(...list.split("|"));
const joined = (...parts) => fc.tuple(...parts).map((each) => each.join(""));

const SHARED = "1d3|2d2|d2|2|0|0.5|2d3kh|(1d2+1)|{1d2,2}kh1|floor(1d3/2)|1d2[a]|1dF|{1d2+1d3}|{2d2}|$b";
const OWN = { roll20: "[[1d2+1]]|2d3>2|2d2ro|{2d3+1}>3", foundry: "2d3cs>1|1d3ms>1|1d3ms<2|2d2r|1d2xo" };
const operator = pick("+|-|*|/|%|**| + | - | * | x|x|*-|^|+-|--|/-");

const PLACES = {
  roll20:
    "$a|$a|$a|$a|$a[x]|($a)|[[$a]]|$ad2|2d$a|3d2kh$a|2d3>$a|2d3ro$a|2d3ro<$a|2d3>-$a|2d3> $a|abs($a)|{$a}kh1|{$a}>2|{$a+1}>2|{$a+1d2}kh1|" +
    "{1d3+$a}>2|{2d2-$a}>1|{$a,2}kh1|{($a)}>2|{$a*2}>2|{-$a}>0|{$a}|{{$a}}kh1|{{$a}+1d2}kh1|{$a[x]+1}>2|{2d2+2*$a}>3|2d2$a",
  foundry:
    "$a|$a|$a|$a|$a[x]|($a)|($a)d2|2d$a|3d2kh$a|2d3cs>$a|2d3ms>$a|2d3min$a|2d3r<$a|abs($a)|{$a}kh1|{$a}cs>2|{$a,2}kh1|$a [x]",
};

function cases(dialect) {
  const value = pick(`${SHARED}|${OWN[dialect]}`);
  const small = pick("2|3|1d2|1d2[y]");
  const sum = (part) =>
    fc.oneof(
      part,
      joined(part, operator, small),
      joined(small, operator, part),
      joined(small, operator, part, operator, small),
    );
  const sign = pick("|||||-|+| ");
  return fc.record({
    formula: joined(sign, sum(pick(PLACES[dialect])), pick("||||| # z")),
    a: joined(sign, fc.oneof(value, sum(value)), pick("||||||| # c| ")),
    b: pick("2|1d2|1d2+1|2*1d2|-1d2|-2|2d2|1 # c"),
  });
}

test.each([
  ["roll20", "3d6kh@{a}", "+2"],
  ["roll20", "{{@{a}}}kh1", "2d6"],
  ["roll20", "{@{a}}>4", "@{dice}"],
  ["foundry", "@a x3", "1d3"],
  ["foundry", "@a+2", "@commented"],
  ["foundry", "2*@a", "1d6+1"],
])("in %s, %s is refused where pasting %s would change it", (dialect, formula, a) => {
  const variables = { a, dice: "2d6", commented: "1 # one" };
  expect(refusal(() => odds(formula, { dialect, variables })).code).toBe("UNSUPPORTED");
});

const chances = (found) => found.outcomes.map(({ value }) => `${value} ${found.chanceOf(value)}`).join();

test.each(["roll20", "foundry"])(
  "dice in a variable give what pasting gives in %s, or are refused",
  (dialect) => {
    // Foundry's names run on through letters.
    const named = (text) => text.replace(/\$([ab])/g, dialect === "roll20" ? "@{$1}" : "@$1");
    let compared = 0;
    fc.assert(
      fc.property(cases(dialect), ({ formula, a, b }) => {
        const found = attempt(() => odds(named(formula), { dialect, variables: { a: named(a), b } }));
        const pasted = attempt(() => odds(formula.replace("$a", a.trim()).replace("$b", b), { dialect }));
        if (found instanceof DiceError || pasted instanceof DiceError) return;
        compared++;
        expect(chances(found)).toBe(chances(pasted));
      }),
      { numRuns: 800 * Number(process.env.FC_RUNS ?? 1) },
    );
    expect(compared).toBeGreaterThan(150);
  },
);
