// Solves a game and runs an AnyDice program, through both of the package's entries.
import assert from "node:assert";
import { createRequire } from "node:module";
import * as imported from "astragal";
import * as importedAnyDice from "astragal/anydice";

const require = createRequire(import.meta.url);

// Keep a 4, 5 or 6, worth 5 on average, and reroll the rest, for 3.5.
const game =
  'let die = 1d6; choose move from {"keep", "reroll"}; aim high if move == "keep" then die else 1d6';

for (const { bestPlay, Die, roll, seededRandom } of [imported, require("astragal")]) {
  assert.equal(new Die(6, { random: seededRandom("astragal") }).roll(), 6);
  const { mean, choose } = bestPlay(game);
  assert.equal(String(mean), "17/4");
  assert.equal(roll(game, { faces: [2, 5], choose }).total, 5);
}

for (const { anydice } of [importedAnyDice, require("astragal/anydice")])
  assert.equal(String(anydice("output [highest 3 of 4d6]").outputs[0].odds.mean), "15869/1296");
