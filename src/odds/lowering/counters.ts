// What a counted loop holds from round to round: the number of rounds that are left, or the list of their things.
import { howMany } from "../../rules/faces.js";
import type { Node, Repeat, Taking } from "../../tree/nodes.js";
import { Arithmetic, SUM } from "../expression/arithmetic.js";
import type { Expression, Gives, Total } from "../expression/expression.js";
import type { Known } from "../pool/pool.js";
import { compare } from "./branches.js";
import type { Lowering } from "./lowering.js";
import { lowerThings, nameThing, type Things } from "./sources.js";

export interface Counter {
  anyLeft(): Total;
  /** Takes one off, as a round starts. */
  startRound(): void;
}

export function roundsCounter(at: Lowering, repeat: Repeat, count: Node): Counter {
  const [{ make, held }, span] = [at, at.spanOf(repeat)];
  const own = { signature: "rounds", gives: "total", span, fallible: true } as const;
  const left = (): Total => at.now(repeat);
  const checked = make.applied(own, at.total(count), (given, run) => {
    const rounds = howMany(given, span);
    // Each round takes a state, so a count that no effort could reach is refused at once.
    run.budget.fit(rounds, 0);
    return rounds;
  });
  held.set(repeat, at.named(checked));
  return {
    anyLeft: () => compare(make, left(), ">", 0, span),
    startRound() {
      held.set(repeat, at.named(make.of(new Arithmetic(SUM, [left(), make.number(-1, span)], span))));
    },
  };
}

export function thingsCounter(at: Lowering, repeat: Repeat, { name, source }: Taking): Counter {
  const [{ make, held }, span] = [at, at.spanOf(repeat)];
  const { things, gives } = lowerThings(at, source, true);
  held.set(repeat, at.named(things));

  function ofList<Value>(signature: string, type: Gives, part: (list: Things) => Value): Expression<Value> {
    return make.applied({ signature, gives: type, span }, at.now<Things>(repeat), part);
  }

  return {
    anyLeft: () => ofList("any left", "total", (list) => (list ? 1 : 0)),
    startRound() {
      const first = make.name<Known>(gives, span);
      at.steps.push({
        slots: [first.slot],
        // A fixed list is worked out at once, even if it is empty and so has no round.
        value: ofList("first", gives, (list) => list?.[0] ?? make.run.hand([])),
        fallible: false,
      });
      nameThing(at, name, source, first);
      held.set(repeat, at.named(ofList("others", "record", (list) => list?.[1])));
    },
  };
}
