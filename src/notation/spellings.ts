// The standard notation's name for each modifier. Dialects give their own words these names.
import type {
  Bound,
  ByRank,
  ByTest,
  End,
  Explode,
  Mark,
  Modifier,
  Node,
  Reroll,
  Sort,
  Test,
  Unique,
} from "../tree/nodes.js";

/** What follows a modifier's word, and the modifier that it then makes. */
type Form =
  | { readonly takes: "nothing"; readonly make: () => Sort | Unique }
  /** A count is 1 if it is left out. A number may have a sign. */
  | { readonly takes: "count" | "number"; readonly make: (amount: Node) => ByRank | Bound }
  /** `unsaid` is the face that is tested where no test is written. Without it, the test must be given. */
  | {
      readonly takes: "test";
      readonly unsaid?: End;
      readonly make: (test: Test) => ByTest | Reroll | Explode | Mark;
    };

const rank = (kind: ByRank["kind"], end: End): Form => ({
  takes: "count",
  make: (amount) => ({ kind, end, amount }),
});
const bound = (side: Bound["side"]): Form => ({
  takes: "number",
  make: (amount) => ({ kind: "bound", side, amount }),
});
const filter = (drop: boolean): Form => ({ takes: "test", make: (test) => ({ kind: "filter", drop, test }) });
const sort = (first: End): Form => ({ takes: "nothing", make: () => ({ kind: "sort", first }) });
const reroll = (once: boolean): Form => ({
  takes: "test",
  unsaid: "lowest",
  make: (test) => ({ kind: "reroll", once, test }),
});
const explode = (style: Explode["style"]): Form => ({
  takes: "test",
  unsaid: "highest",
  make: (test) => ({ kind: "explode", style, test }),
});

const FORMS = {
  kh: rank("keep", "highest"),
  kl: rank("keep", "lowest"),
  dh: rank("drop", "highest"),
  dl: rank("drop", "lowest"),
  k: filter(false),
  d: filter(true),
  ro: reroll(true),
  rr: reroll(false),
  "!": explode("explode"),
  "!!": explode("compound"),
  "!p": explode("penetrate"),
  "!o": explode("once"),
  min: bound("min"),
  max: bound("max"),
  count: { takes: "test", make: (test) => ({ kind: "success", test }) },
  f: { takes: "test", make: (test) => ({ kind: "failure", test }) },
  crit: { takes: "test", unsaid: "highest", make: (test) => ({ kind: "critical", test }) },
  fumble: { takes: "test", unsaid: "lowest", make: (test) => ({ kind: "fumble", test }) },
  sa: sort("lowest"),
  sd: sort("highest"),
  u: { takes: "nothing", make: () => ({ kind: "unique" }) },
} satisfies Record<string, Form>;

export type ModifierName = keyof typeof FORMS;

export function formOf(name: ModifierName): Form {
  return FORMS[name];
}

const EXPLOSIONS = { explode: "!", compound: "!!", penetrate: "!p", once: "!o" } as const;

export function nameOf(modifier: Modifier): ModifierName {
  switch (modifier.kind) {
    case "keep":
      return modifier.end === "highest" ? "kh" : "kl";
    case "drop":
      return modifier.end === "highest" ? "dh" : "dl";
    case "filter":
      return modifier.drop ? "d" : "k";
    case "reroll":
      return modifier.once ? "ro" : "rr";
    case "explode":
      return EXPLOSIONS[modifier.style];
    case "bound":
      return modifier.side;
    case "success":
      return "count";
    case "failure":
      return "f";
    case "critical":
      return "crit";
    case "fumble":
      return "fumble";
    case "sort":
      return modifier.first === "lowest" ? "sa" : "sd";
    case "unique":
      return "u";
  }
}
