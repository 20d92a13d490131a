import { DuelDie } from "../die/duel-die.js";
import type { Random } from "../random/random.js";
import { scriptedRandom } from "../random/scripted.js";

export const DIE1_SIDES = 6;
const DIE2_SIDES = 6;
export const MAX_ROLLS = 10;

interface DuelOptions {
  readonly sides?: number | undefined;
  readonly random?: Random | undefined;
}

interface DuelRoll {
  readonly die1: number;
  readonly die2: number;
  readonly winner: "computer" | "user" | "nobody";
}

/** The computer's die against the user's. The higher wins a roll; a tie counts for nobody. */
export class Duel {
  readonly die1: DuelDie;
  readonly die2: DuelDie;
  readonly #wins = { computer: 0, user: 0, nobody: 0 };

  constructor(computerName: string, username: string, { sides, random }: DuelOptions = {}) {
    this.die1 = new DuelDie(sides ?? DIE1_SIDES, { random });
    this.die2 = new DuelDie(sides ?? DIE2_SIDES, { random });
    this.die1.setComputername(computerName);
    this.die2.setUsername(username);
  }

  roll(): DuelRoll {
    const die1 = this.die1.roll();
    const die2 = this.die2.roll();
    const winner = die1 === die2 ? "nobody" : die1 > die2 ? "computer" : "user";
    this.#wins[winner]++;
    return { die1, die2, winner };
  }

  score(): string {
    return `Computer=${this.#wins.computer} user=${this.#wins.user}`;
  }

  verdict(): string {
    const computer = `computer ${this.die1.getComputername()}`;
    const user = `user ${this.die2.getUsername()}`;
    const lead = this.#wins.computer - this.#wins.user;
    if (lead === 0) return `There is tie between ${computer} and ${user}.`;
    return `Grand winner is ${lead > 0 ? computer : user}`;
  }
}

/** A duel that was saved as its names and faces, with the winner of each roll. */
export function replayDuel(
  computerName: string,
  username: string,
  faces: readonly (readonly [die1: number, die2: number])[],
): { duel: Duel; rolls: DuelRoll[] } {
  // Each die is rolled once as it is made, which counts for nothing.
  const duel = new Duel(computerName, username, { random: scriptedRandom([1, 1, ...faces.flat()]) });
  return { duel, rolls: faces.map(() => duel.roll()) };
}
