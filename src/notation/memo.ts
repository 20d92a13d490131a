import type { Setup } from "../rules/stages.js";
import type { Dice, Node } from "../tree/nodes.js";
import { print } from "./print.js";

/** What has been worked out about the nodes of one text, which are shared and so hold nothing themselves. */
export class Memo {
  // Most texts have one term with modifiers, and making a map takes as long as setting that up.
  #first: { readonly dice: Dice; readonly setup: Setup } | undefined;
  #setups: Map<Dice, Setup> | undefined;
  #texts: Map<Node, string> | undefined;

  /** Only for dice whose numbers are all written out. */
  setupOf(dice: Dice): Setup | undefined {
    return this.#first?.dice === dice ? this.#first.setup : this.#setups?.get(dice);
  }

  remember(dice: Dice, setup: Setup): void {
    if (this.#first) this.#setups = (this.#setups ?? new Map()).set(dice, setup);
    else this.#first = { dice, setup };
  }

  textOf(node: Node): string {
    this.#texts ??= new Map();
    let text = this.#texts.get(node);
    if (text === undefined) {
      text = print(node);
      this.#texts.set(node, text);
    }
    return text;
  }
}
