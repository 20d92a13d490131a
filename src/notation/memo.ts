import { symbolsIn } from "../rules/items.js";
import { PlainSum } from "../rules/plain-sum.js";
import type { Setup } from "../rules/stages.js";
import type { Dice, Node } from "../tree/nodes.js";
import { print } from "./print.js";

interface Symbols {
  readonly size: number;
  readonly counts: ReadonlyMap<string, number>;
}

/** What has been worked out about the nodes of one text, which are shared and so hold nothing themselves. */
export class Memo {
  // The first setup is kept outside the map: most texts have only one, and making a map would double their cost.
  #first: { readonly dice: Dice; readonly setup: Setup } | undefined;
  #setups: Map<Dice, Setup> | undefined;
  #symbols: Map<string, Symbols> | undefined;
  #texts: Map<Node, string> | undefined;
  #plainSum: PlainSum | false | undefined;

  /** For the text's one formula. */
  plainSumOf(formula: Node): PlainSum | false {
    this.#plainSum ??= PlainSum.of(formula) ?? false;
    return this.#plainSum;
  }

  /** Only for dice whose numbers are all written out. */
  setupOf(dice: Dice): Setup | undefined {
    return this.#first?.dice === dice ? this.#first.setup : this.#setups?.get(dice);
  }

  remember(dice: Dice, setup: Setup): void {
    if (this.#first) this.#setups = (this.#setups ?? new Map()).set(dice, setup);
    else this.#first = { dice, setup };
  }

  /** How often a face has each symbol, and how many it has in all. */
  symbolsOf(word: string): Symbols {
    this.#symbols ??= new Map();
    let symbols = this.#symbols.get(word);
    if (!symbols) {
      const [all, counts] = [symbolsIn(word), new Map<string, number>()];
      for (const symbol of all) counts.set(symbol, (counts.get(symbol) ?? 0) + 1);
      symbols = { size: all.length, counts };
      this.#symbols.set(word, symbols);
    }
    return symbols;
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
