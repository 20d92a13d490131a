import { DiceError } from "../../core/errors.js";
import { quote } from "../../core/quote.js";
import { mayBeFractional } from "../../rules/known.js";
import { arithmetic, braces, call, dice, faceList, labelled } from "../../tree/build.js";
import type { Node } from "../../tree/nodes.js";
import { isLooseDice, unlabelled } from "../../tree/traverse.js";
import { type Dialect, refused, type Spelling, unsupported } from "../dialect.js";
import { modifyInStages } from "../modify.js";
import type { ModifierName } from "../spellings.js";

const PERCENTILE = faceList([0, 10, 20, 30, 40, 50, 60, 70, 80, 90]);

/** Avrae has no defaults, and no `=` in a test: it would take such text for a comment. */
function strictly(name: ModifierName): Spelling {
  return (scanner, word) => {
    if (scanner.sees(/[<>]?\d/y)) return name;
    throw new DiceError("SYNTAX", "A number should follow this.", word);
  };
}

// All that Avrae's own grammar has. It is in lower case, and a modifier touches its dice or its bracket.
const OWN_PARTS = new RegExp(
  `^(?:\\s*/r(?:oll)?)?(?:${[
    /(?=\d*d)(?<![\d.)\]]\s*)\d*d(?:\d+|%)(?:(?:r[roa]|e|m[ia]|[kp])[lh<>]?\d+)*/y,
    /\)(?:[kp][lh<>]?\d+)*/,
    /\d*\.\d+|\d+|\[[^\]]*\]|[=<>!]=|\*(?!\*)|[-+/%<>(,\t\n\f\r ]/y,
  ]
    .map(({ source }) => source)
    .join("|")})*`,
);

const byRank = refused("reroll or explode the highest or lowest");

export const avrae: Dialect = {
  trailingWords: true,
  modifiers: {
    kh: strictly("kh"),
    kl: strictly("kl"),
    ph: strictly("dh"),
    pl: strictly("dl"),
    k: strictly("k"),
    p: strictly("d"),
    ro: strictly("ro"),
    rr: strictly("rr"),
    e: strictly("!"),
    mi: strictly("min"),
    ma: strictly("max"),
    ra: refused("ra, reroll and add"),
    roh: byRank,
    rol: byRank,
    rrh: byRank,
    rrl: byRank,
    eh: byRank,
    el: byRank,
  },

  product(scanner) {
    if (scanner.eat("//"))
      return (left, right, span) => call("floor", [arithmetic(left, "/", right, span)], span);
    return scanner.eat("%") ? (left, right, span) => call("mod", [left, right], span) : undefined;
  },

  value(reader) {
    const { scanner } = reader;
    const start = scanner.at;
    if (scanner.take(/[@{]|(?<=d)\(/y))
      throw unsupported("variables, braces and computed sides", scanner.span(start));
    if (!scanner.eat("(")) return undefined;
    const { items, commas } = reader.list(start, ")");
    const item = items[0] as Node;
    // In Avrae, a modifier on brackets with one item and no comma acts on that item's single dice.
    const term = braces(
      !commas && isLooseDice(unlabelled(item)) ? "pool" : "group",
      items,
      scanner.span(start),
    );
    const { written, labels } = reader.suffixes();
    if (!commas && written[0] && unlabelled(item).type === "group")
      throw unsupported("modifiers on a bracketed group", term.span);
    return labelled(commas || written.length > 0 ? this.term(term, written, reader) : item, labels);
  },

  dice: (term, scanner) => (scanner.peek(-1) === "%" ? dice(term.count, PERCENTILE, term.span) : term),

  term(term, written, reader) {
    for (const [index, { word, span }] of written.entries()) {
      // Avrae applies both to the original dice, and not one after the other. That comes to the same only for two
      // drops by test.
      if (/^k.? k|^p.? p.|^p. p/.test(`${written[index - 1]?.word} ${word}`)) {
        throw unsupported("two keeps or drops in a row", span);
      }
    }
    return modifyInStages(term, written, reader, true);
  },

  finish(tree, comment, reader) {
    const { scanner } = reader;
    if (/(^|\s)(adv|dis)(\s|$)/i.test(scanner.slice(comment))) {
      throw unsupported("adv and dis; write 2d20kh1 or 2d20kl1", comment);
    }
    const unread = scanner.typed.slice(0, comment.start).replace(OWN_PARTS, "").replace(/#$/, "").trim();
    const start = scanner.typed.lastIndexOf(unread, comment.start - unread.length);
    if (unread)
      reader.note(
        `Avrae itself cannot read ${quote(unread)} here: it refuses the roll, or takes that for a comment.`,
        { start, end: start + unread.length },
      );
    return mayBeFractional(tree) ? call("trunc", [tree], tree.span) : tree;
  },
};
