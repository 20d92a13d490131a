import type { JSX } from "preact";
import { ANYDICE } from "../language.js";
import type { Example } from "./recipes.js";

type Entry = readonly [text: string, meaning: string, variables?: Example["variables"]];

const PROGRAMS = "AnyDice";

const REFERENCE: Readonly<Record<string, readonly Entry[]>> = {
  Dice: [
    ["3d6+2", "three six-sided dice, plus 2"],
    ["4dF", "Fate dice; d% is 1 to 100"],
    ["2d{1,1,2,5}", "dice with your own faces"],
    ["floor(3d6/2)", "also ceil, round, abs, min and max"],
    ["1d20+5 >= 15", "a check, which passes or fails"],
    ["1d20+@bonus", "a variable, which gets a field", { bonus: "3" }],
    ["2d6[fire]+1d4[cold]", "labels, each with its subtotal"],
  ],
  Modifiers: [
    ["4d6kh3", "keep the highest 3; kl the lowest"],
    ["4d6dl1", "drop the lowest; dh the highest"],
    ["2d6ro<=2", "reroll once; rr as often as it takes"],
    ["1d6!", "explode; !! adds the extras into their die"],
    ["3d6min2", "each die counts as at least 2"],
    ["6d10count>=8", "count the dice that meet a test"],
    ["{2d6, 1d12}kh1", "keep, drop or count subtotals"],
  ],
  Rules: [
    ["let a = 1d6; a*a", "name a roll, to use it twice; a line break can stand for ;"],
    ["hit: 1d20 >= 11; harm: 2d6", "several results, each with its name"],
    ['if 2d6 >= 7 then "hit" else "miss"', "a branch, to a word or a number"],
    ["let a = 1d20; a == 1 or a == 20", "also and, and not"],
    ["3 times 1d20 >= 11", "roll it anew, three times"],
    ["define hit(n) = 1d8+n; hit(2)+hit(3)", "a recipe, rolled anew at each use"],
    ["let n = 0; repeat (set n = n+1) until 1d6 == 6; n", "a loop"],
  ],
  "Hands and symbols": [
    ["let p = 5d6; p count=6", "a named pool can be kept from, dropped from or counted"],
    ["sets(5d6) kh1", "the most dice alike; alike gives those dice"],
    ["runs(5d6) kh1", "the longest straight"],
    ["size(unique(5d6))", "how many different values"],
    ["beats(3d6, 2d6)", "pairs won, highest against highest; also cancel and without"],
    ['3d{"", "hit", "hit, star"}count="hit"', "faces with symbols"],
  ],
  "Lists, tables and cards": [
    ['1d{3 of "miss", 1 of "hit"}', "copies of a face; 2..14 is a run of faces"],
    ['2d6 on {..6: "miss", 7..9: "weak", 10..: "strong"}', "a table"],
    ["{d*d for d in 3d6}", "something for each die"],
    ['let hand = draw 7 from {17 of "land", 23 of "spell"}; hand count="land"', "cards, each drawn once"],
    ["let a = 2d6; given a > 7; a", "only the rolls that meet a condition"],
  ],
  Games: [
    [
      'let a = 1d6; choose move from {"keep", "reroll"}; aim high if move == "keep" then a else 1d6',
      "a choice, and what the player wants",
    ],
    ["let p = 3d6; choose kept from any of p; aim high kept+(3-size(kept))d6", "pick which dice to keep"],
  ],
  [PROGRAMS]: [
    ["output [highest 3 of 4d6]", "a program in AnyDice's language"],
    ['loop N over {1..4} { output Nd6 named "[N]d6" }', "several outputs on one chart"],
  ],
};

export function NotationCard({ onChoose }: { readonly onChoose: (example: Example) => void }): JSX.Element {
  return (
    <section class="card notation" aria-labelledby="notation-title">
      <div class="card-head">
        <h2 id="notation-title" tabIndex={-1}>
          Notation
        </h2>
        <p class="hint">Choose any example to open it.</p>
      </div>
      <div class="topics">
        {Object.entries(REFERENCE).map(([topic, entries]) => (
          <div key={topic}>
            <h3>{topic}</h3>
            <ul>
              {entries.map(([text, meaning, variables = {}]) => (
                <li key={text}>
                  <button
                    type="button"
                    onClick={() =>
                      onChoose({
                        formulas: [text],
                        variables,
                        language: topic === PROGRAMS ? ANYDICE : "standard",
                      })
                    }
                  >
                    <code>{text}</code> <span>{meaning}</span>
                  </button>
                </li>
              ))}
            </ul>
          </div>
        ))}
      </div>
    </section>
  );
}
