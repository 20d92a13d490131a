// A total, parted by label.
import { DiceError } from "../core/errors.js";
import { add, combine, type Exact, negate, order, toNumber } from "../core/exact.js";
import { takesPools } from "../rules/functions/index.js";
import type { Arithmetic } from "../tree/nodes.js";
import { isSum } from "../tree/traverse.js";
import { Worked } from "./drawn.js";
import { ListedMember, type Member } from "./members.js";
import type { Subtotal } from "./result.js";

/** By label, or by "" for what has none. */
type Shares = ReadonlyMap<string, Exact>;

export function subtotalsOf(root: Worked, total: number): Subtotal[] {
  try {
    const shares = root.word === undefined ? [...new Sharing(root).of(root)] : [];
    if (shares.length > 1) return shares.map(([label, share]) => subtotal(label, toNumber(share)));
    return [subtotal(shares[0]?.[0] ?? root.label, total)];
  } catch (error) {
    // Shares that cancel out can be too long to be exact, though their total is not.
    if (error instanceof DiceError) return [{ total }];
    throw error;
  }
}

function subtotal(label: string | undefined, total: number): Subtotal {
  return label ? { label, total } : { total };
}

function added(all: Iterable<Shares>): Shares {
  const sums = new Map<string, Exact>();
  for (const shares of all)
    for (const [label, share] of shares) sums.set(label, add(sums.get(label) ?? 0, share));
  return sums;
}

function changed(shares: Shares, change: (share: Exact) => Exact): Shares {
  return new Map([...shares].map(([label, share]) => [label, change(share)]));
}

function hasLabel(shares: Shares): boolean {
  return shares.size > Number(shares.has(""));
}

/** The nearest label wins. */
function under(label: string | undefined, inner: Shares): Shares {
  return label && inner.has("")
    ? added([...inner].map(([own, share]) => new Map([[own || label, share]])))
    : inner;
}

class Sharing {
  /** Of each roll that was named, and of each subtotal in a pool, as those are read again. */
  readonly #known = new Map<Worked, Shares>();

  constructor(root: Worked) {
    this.#findNames(root);
  }

  /** In the order rolled, so that a loop's long chain of names is never followed back. */
  #findNames({ node, parts, from }: Worked): void {
    for (const part of parts ?? []) this.#findNames(part);
    if (from && (node.type === "let" || node.type === "set")) this.#remembered(from);
  }

  of(worked: Worked): Shares {
    return this.#known.get(worked) ?? under(worked.label, this.#within(worked));
  }

  #remembered(worked: Worked): Shares {
    const shares = this.of(worked);
    this.#known.set(worked, shares);
    return shares;
  }

  #within(worked: Worked): Shares {
    const { node, value, from, pool, parts = [] } = worked;
    if (worked.word !== undefined && !pool) return new Map([["", value]]);
    if (from) return this.of(from);
    const terms = parts.filter(({ aside }) => !aside);
    if (node.type === "negate") return changed(this.of(terms[0] as Worked), negate);
    if (node.type === "arithmetic")
      return isSum(node) ? this.#sum(node, terms) : this.#product(worked, node, terms);
    if (node.type === "call" && takesPools(node.name)) return new Map([["", value]]);
    if (node.type === "call")
      return lump(
        value,
        terms.map((term) => this.of(term)),
      );
    if (pool && "shown" in pool) return new Map([[pool.label ?? "", value]]);
    return pool?.length ? added(pool.map((each) => this.#ofMember(each))) : new Map([["", value]]);
  }

  #ofMember(member: Member): Shares {
    if (member instanceof Worked) return this.#remembered(member);
    const { label, value } = member;
    const original = member instanceof ListedMember && member.original;
    if (!(original instanceof Worked)) return new Map([[label ?? "", value]]);
    const shares = this.#remembered(original);
    // If a `min` or a `max` changed the value, its shares do not add up to it, and become one.
    return under(label, order(value, original.value) === 0 ? shares : lump(value, [shares]));
  }

  #sum({ rest }: Arithmetic, terms: readonly Worked[]): Shares {
    return added(
      terms.map((term, index) =>
        rest[index - 1]?.operator === "-" ? changed(this.of(term), negate) : this.of(term),
      ),
    );
  }

  /** Multiplying or dividing the one factor that has labels scales each of its shares. */
  #product({ value }: Worked, { rest }: Arithmetic, factors: readonly Worked[]): Shares {
    const all = factors.map((factor) => this.of(factor));
    const [index = 0, other] = all.flatMap((shares, at) => (hasLabel(shares) ? [at] : []));
    const linear = rest.every(
      ({ operator }, at) => operator === "*" || (operator === "/" && at + 1 !== index),
    );
    if (other !== undefined || !linear) return lump(value, all);
    const values = factors.map((factor, at) => (at === index ? 1 : factor.value));
    const scale = rest.reduce(
      (so, { operator }, at) => combine(so, operator, values[at + 1] as Exact),
      values[0] as Exact,
    );
    return changed(all[index] as Shares, (share) => combine(share, "*", scale));
  }
}

/** What cannot be parted keeps a label only if that is the only one inside it, and covers all of its terms. */
function lump(value: Exact, terms: readonly Shares[]): Shares {
  const labels = [...added(terms.filter(hasLabel)).keys()];
  return new Map([[labels.length === 1 ? (labels[0] as string) : "", value]]);
}
