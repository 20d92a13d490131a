// The state of one generated rule: its picks, the names in sight, and how many ways it can be rolled so far.

/** The types of name that will do where each type is wanted. A `face` is one die with symbols. */
const WILL_DO = {
  number: ["number"],
  pool: ["pool", "cards"],
  cards: ["cards"],
  word: ["word", "symbol", "face"],
  symbol: ["symbol"],
  symbols: ["symbols", "face"],
};

// Past so many ways to roll or to play, a rule takes no more dice or choices.
const MOST_WAYS = 60;

export class Writer {
  names = [];
  recipes = [];
  ways = 1;
  #picks;
  #made = 0;
  #repeats = 1;
  #quiet = false;

  /**
   * `picks` are numbers that settle every pick. `endless` allows explosions and loops without bound, `games` lists,
   * cards, tables, each and the steps that go with them, and `choices` allows `choose`.
   */
  constructor(picks, { endless = false, games = false, choices = false }) {
    this.#picks = picks.toReversed();
    Object.assign(this, { endless, games, choices });
  }

  /** One option, called if it is a function. The first is always the simplest, so that rules shrink. */
  pick(...options) {
    const option = options[(this.#picks.pop() ?? 0) % options.length];
    return typeof option === "function" ? option() : option;
  }

  /** These options, to spread among others, if the rule may have them. */
  inGames(...options) {
    return this.games ? options : [];
  }

  some(count, make) {
    return Array.from({ length: count }, (_, index) => make(index));
  }

  type() {
    return this.pick(
      "pool",
      "number",
      "pool",
      "number",
      "pool",
      "word",
      "symbols",
      ...this.inGames("cards", "cards", "symbols", "symbol"),
    );
  }

  fresh(letter) {
    return `${letter}${this.#made++}`;
  }

  declare(type, settable = true) {
    const name = this.fresh("n");
    this.names.push({ name, type, settable });
    return name;
  }

  /** Mostly a name in sight, as faults hide where one roll is read twice. */
  named(type, otherwise) {
    const names = this.names.filter((each) => WILL_DO[type].includes(each.type)).map(({ name }) => name);
    return names.length === 0
      ? otherwise()
      : this.pick(...Array(3).fill(() => this.pick(...names.toReversed())), otherwise);
  }

  /** The names that are made inside end with it. */
  scoped(write, names = this.names) {
    const outer = this.names;
    this.names = [...names];
    const text = write();
    this.names = outer;
    return text;
  }

  /** As `scoped`, for a value, which cannot change the names outside it. */
  fenced(write) {
    return this.scoped(
      write,
      this.names.map((each) => ({ ...each, settable: false })),
    );
  }

  /** Counts the dice of a part that is rolled several times. */
  repeated(times, write) {
    this.#repeats *= times;
    const text = write();
    this.#repeats /= times;
    return text;
  }

  /** Writes a part that has no dice. */
  unrolled(write) {
    const outer = this.#quiet;
    this.#quiet = true;
    const text = write();
    this.#quiet = outer;
    return text;
  }

  /** `text`, which can fall in so many ways, if there is room for them. */
  rolls(ways, text, otherwise) {
    if (this.#quiet || this.ways * ways ** (this.#repeats - 1) > MOST_WAYS) return otherwise;
    this.ways *= ways ** this.#repeats;
    return text;
  }
}
