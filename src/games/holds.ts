// Every set of values that a player can hold back from a cup, from none to a whole hand. Like dice are
// interchangeable, so five six-sided dice have only 462.

/** The holds of the dice of one size, the smaller first. */
interface Kind {
  readonly sides: number;
  readonly values: readonly (readonly number[])[];
  /** For each hold, the holds with one more die, by its value less one. Empty once all the dice are held. */
  readonly more: readonly (readonly number[])[];
  /** What a step among these holds is worth in the number of a hold of the whole cup. */
  readonly stride: number;
}

function countsOf(sides: readonly number[]): [sides: number, count: number][] {
  return [...new Set(sides)].map((size) => [size, sides.filter((each) => each === size).length]);
}

/** Without listing them. */
export function holdCount(sides: readonly number[]): number {
  let holds = 1;
  for (const [size, count] of countsOf(sides))
    for (let dice = 1; dice <= count; dice++) holds *= (size + dice) / dice;
  return Math.round(holds);
}

function kindOf(sides: number, count: number, stride: number): Kind {
  const values: number[][] = [[]];
  const places = new Map([["", 0]]);
  const more: number[][] = [];
  for (const held of values) {
    const faces = held.length < count ? sides : 0;
    more.push(
      Array.from({ length: faces }, (_, face) => {
        const next = held.toSpliced(held.findLastIndex((value) => value <= face) + 1, 0, face + 1);
        const key = next.join();
        if (!places.has(key)) places.set(key, values.push(next) - 1);
        return places.get(key) as number;
      }),
    );
  }
  return { sides, values, more, stride };
}

/** A hold is known by its number, which is 0 for no dice, and rises with each die that is added. */
export class Holds {
  readonly count: number;
  readonly #kinds: Kind[] = [];

  constructor(sides: readonly number[]) {
    let stride = 1;
    for (const [size, count] of countsOf(sides)) {
      const kind = kindOf(size, count, stride);
      this.#kinds.push(kind);
      stride *= kind.values.length;
    }
    this.count = stride;
  }

  values(hold: number): number[] {
    return this.#kinds.flatMap((kind) => kind.values[placeIn(kind, hold)] as number[]);
  }

  /** For each size of die that is not all held, the hold that each of its faces would make. */
  larger(hold: number): number[][] {
    return this.#kinds.map((kind) => largerIn(kind, hold)).filter(({ length }) => length > 0);
  }

  with(hold: number, sides: number, value: number): number {
    return largerIn(this.#kinds.find((kind) => kind.sides === sides) as Kind, hold)[value - 1] as number;
  }
}

function placeIn({ stride, values }: Kind, hold: number): number {
  return Math.floor(hold / stride) % values.length;
}

function largerIn(kind: Kind, hold: number): number[] {
  const place = placeIn(kind, hold);
  return (kind.more[place] as number[]).map((next) => hold + (next - place) * kind.stride);
}
