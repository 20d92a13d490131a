// Every set of values that a player can hold back from a cup, from none to a whole hand. Like dice are
// interchangeable, so five six-sided dice have only 462.

/** The holds of the dice of one size, the smaller first. */
interface LikeHolds {
  readonly sides: number;
  readonly values: readonly (readonly number[])[];
  /** For each hold, the holds with one more die, by its value less one. Empty once all the dice are held. */
  readonly more: readonly (readonly number[])[];
  /** For each hold, those with one die fewer. */
  readonly fewer: readonly (readonly number[])[];
  /** A hold of the whole cup is numbered by adding, for each size of die, its hold's index times this. */
  readonly stride: number;
}

function countsOf(sides: readonly number[]): [sides: number, count: number][] {
  return [...new Set(sides)].map((size) => [size, sides.filter((each) => each === size).length]);
}

/** How many holds a cup has, counted without listing them. */
export function holdCount(sides: readonly number[]): number {
  let holds = 1;
  for (const [size, count] of countsOf(sides))
    for (let dice = 1; dice <= count; dice++) holds *= (size + dice) / dice;
  return Math.round(holds);
}

function likeHolds(sides: number, count: number, stride: number): LikeHolds {
  const values: number[][] = [[]];
  const indexes = new Map([["", 0]]);
  const more: number[][] = [];
  for (const held of values) {
    const faces = held.length < count ? sides : 0;
    more.push(
      Array.from({ length: faces }, (_, face) => {
        const next = held.toSpliced(held.findLastIndex((value) => value <= face) + 1, 0, face + 1);
        const key = next.join();
        if (!indexes.has(key)) indexes.set(key, values.push(next) - 1);
        return indexes.get(key) as number;
      }),
    );
  }
  const fewer = values.map((): number[] => []);
  for (const [hold, larger] of more.entries()) for (const next of larger) fewer[next]?.push(hold);
  return { sides, values, more, fewer, stride };
}

/** A hold is known by its number, which is 0 for no dice, and rises with each die that is added. */
export class Holds {
  readonly count: number;
  readonly #sizes: LikeHolds[] = [];

  constructor(sides: readonly number[]) {
    let stride = 1;
    for (const [size, count] of countsOf(sides)) {
      const like = likeHolds(size, count, stride);
      this.#sizes.push(like);
      stride *= like.values.length;
    }
    this.count = stride;
  }

  values(hold: number): number[] {
    return this.#sizes.flatMap((like) => like.values[indexIn(like, hold)] as number[]);
  }

  /** Whether it holds every die. */
  isWhole(hold: number): boolean {
    return this.#sizes.every((like) => like.more[indexIn(like, hold)]?.length === 0);
  }

  /** The hold that each face of the next die to be thrown would make. Empty once all the dice are held. */
  larger(hold: number): number[] {
    const like = this.#sizes.find((each) => each.more[indexIn(each, hold)]?.length);
    return like ? neighbours(like, "more", hold) : [];
  }

  smaller(hold: number): number[] {
    const holds: number[] = [];
    for (const like of this.#sizes) holds.push(...neighbours(like, "fewer", hold));
    return holds;
  }

  with(hold: number, sides: number, value: number): number {
    const like = this.#sizes.find((each) => each.sides === sides) as LikeHolds;
    return neighbours(like, "more", hold)[value - 1] as number;
  }
}

function indexIn({ stride, values }: LikeHolds, hold: number): number {
  return Math.floor(hold / stride) % values.length;
}

function neighbours(like: LikeHolds, which: "more" | "fewer", hold: number): number[] {
  const index = indexIn(like, hold);
  return (like[which][index] as number[]).map((next) => hold + (next - index) * like.stride);
}
