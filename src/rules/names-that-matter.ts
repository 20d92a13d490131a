// Liveness analysis: at each choice, which names may still be read before they are set again.
import type { Choose, Name, Node, Repeat, Result, Rule, Step, Taking } from "../tree/nodes.js";
import { allSteps, childrenOf, nodesIn, nodesInSource } from "../tree/traverse.js";

/** In the order in which they were named. It may give a name too many, but never one too few. */
export function namesThatMatter(rule: Rule): Map<Choose, Name[]> {
  const named = allSteps(rule).flatMap(nameGivenBy);
  const liveness = new Liveness(named);
  liveness.goBack(rule, new Set());
  return liveness.atChoices;
}

function nameGivenBy(step: Step | Result): Name[] {
  if (step.type === "let" || step.type === "choose") return [step.name];
  return step.type === "repeat" && step.rounds.is === "for" ? [step.rounds.name] : [];
}

class Liveness {
  readonly atChoices = new Map<Choose, Name[]>();
  /** Those of the text's steps. A name inside a value ends with it, and so never outlasts a choice. */
  readonly #named: readonly Name[];
  readonly #readByRound = new Map<Repeat, Set<Name>>();

  constructor(named: readonly Name[]) {
    this.#named = named;
  }

  /** Turns the names that matter after these steps into those that matter before them. */
  goBack(steps: Rule, live: Set<Name>): Set<Name> {
    for (const step of steps.toReversed()) {
      if (step.type === "repeat") this.#repeat(step, live);
      else if (step.type === "if step") {
        const after = [...live];
        this.goBack(step.otherwise, live);
        for (const { condition, steps } of step.branches) {
          addAll(live, this.goBack(steps, new Set(after)));
          addReads(live, [condition]);
        }
      } else if (step.type !== "define") {
        if (step.type === "let" || step.type === "set") live.delete(step.name);
        addReads(live, nodesIn(step));
        if (step.type !== "choose") continue;
        live.delete(step.name);
        this.atChoices.set(
          step,
          this.#named.filter((name) => live.has(name)),
        );
      }
    }
    return live;
  }

  /** After any round may come another, so what a round reads first matters at the end of each. */
  #repeat(repeat: Repeat, live: Set<Name>): void {
    const { rounds } = repeat;
    const readByRound = this.#readByRound.get(repeat) ?? this.#round(repeat, new Set());
    this.#readByRound.set(repeat, readByRound);
    addAll(live, readByRound);
    // Only `until` is sure to have a round, so only its steps are sure to set anything.
    this.#round(repeat, rounds.is === "until" ? live : new Set(live));
    if (rounds.is === "times") addReads(live, [rounds.count]);
    if (rounds.is === "for") addReads(live, nodesInSource(rounds.source));
  }

  #round({ rounds, steps }: Repeat, live: Set<Name>): Set<Name> {
    if (rounds.is === "until") addReads(live, [rounds.condition]);
    this.goBack(steps, live);
    if (rounds.is === "while") addReads(live, [rounds.condition]);
    if (rounds.is === "for") takeBack(rounds, live);
    return live;
  }
}

function takeBack({ name, filter }: Taking, live: Set<Name>): void {
  if (filter) addReads(live, [filter]);
  live.delete(name);
}

function addAll(live: Set<Name>, names: Iterable<Name>): void {
  for (const name of names) live.add(name);
}

function addReads(live: Set<Name>, nodes: readonly Node[]): void {
  for (const node of nodes) {
    if (node.type === "name") live.add(node.name);
    else addReads(live, childrenOf(node));
  }
}
