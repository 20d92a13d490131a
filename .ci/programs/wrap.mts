// A wrapper that writes its own declarations needs a name for every type that it passes on.
import * as dice from "astragal";
import { anydice } from "astragal/anydice";
export const wrapped = {
  parse: (...given: Parameters<typeof dice.parse>) => dice.parse(...given).toJSON(),
  rollAll: (...given: Parameters<typeof dice.rollAll>) =>
    dice.rollAll(...given).map((roll) => ({ ...roll.toJSON() })),
  parts: () => dice.roll("1d6").working.parts.map((part) => ({ ...part })),
  dice: () => dice.roll("1d6").dice.map((die) => ({ ...die })),
  rollAsync: (...given: Parameters<typeof dice.rollAsync>) => dice.rollAsync(...given),
  request: (...given: Parameters<dice.AsyncRollOptions["ask"]>) => ({ ...given[0] }),
  formatRoll: (...given: Parameters<typeof dice.formatRoll>) => given,
  odds: (...given: Parameters<typeof dice.odds>) => ({ ...given[1], ...dice.odds(...given) }),
  simulate: (...given: Parameters<typeof dice.simulate>) => ({ ...given[1], ...dice.simulate(...given) }),
  critical: (...given: Parameters<typeof dice.critical>) => ({ ...given[1] }),
  oddsData: () => dice.odds("1d6").toJSON(),
  notes: (...given: Parameters<typeof dice.notes>) => [given, dice.notes(...given)] as const,
  advantage: (...given: Parameters<typeof dice.advantage>) => ({ ...given[1] }),
  reroll: (...given: Parameters<typeof dice.reroll>) => given,
  recipes: () => dice.parseRecipes(""),
  bestPlay: () => ({ ...dice.bestPlay("") }),
  choice: (...given: Parameters<ReturnType<typeof dice.bestPlay>["choose"]>) => ({ ...given[0] }),
  together: () => ({ ...dice.oddsTogether("") }),
  sweep: (...given: Parameters<typeof dice.sweep>) => [given, dice.sweep(...given)] as const,
  formatOdds: (...given: Parameters<typeof dice.formatOdds>) => given,
  anydice: (...given: Parameters<typeof anydice>) => [given, anydice(...given)] as const,
  findRolls: () => dice.findRolls(""),
  seeded: () => dice.seededRandom(1),
  options: (...given: [ConstructorParameters<typeof dice.Die>, ConstructorParameters<typeof dice.DuelDie>]) =>
    given,
  cup: (cup: dice.Cup, ...given: Parameters<dice.Cup["advise"]>) =>
    [cup.advise(...given), cup.toJSON(), given] as const,
  score: (...given: Parameters<dice.Cup["score"]>) => given,
  error: ({ code, span, suggestions }: dice.DiceError) => ({ code, span, suggestions }),
};
export const stoppable = () =>
  dice.rollAsync("1d6", { ask: async () => [1], signal: new AbortController().signal });
