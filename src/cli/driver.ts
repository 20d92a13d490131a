import type { Command } from "commander";
import { printable } from "../core/quote.js";
import { isWholeIn } from "../core/whole.js";
import { Die } from "../die/die.js";
import type { Random } from "../random/random.js";
import { EXIT } from "./exit.js";
import { examples, randomFrom, type SeedFlag, seedOption } from "./options.js";

// Written out, not drawn, so that the check does not lean on the code it checks.
const FIVE_PIPS = ".........\n.       .\n. *   * .\n.   *   .\n. *   * .\n.       .\n.........";
const ONE_PIP = ".........\n.       .\n.       .\n.   *   .\n.       .\n.       .\n.........";

export function addDriver(program: Command): void {
  program
    .command("driver")
    .description("put the Die class through its steps and check each one")
    .option("--name <name>", "the name in the heading", "astragal")
    .addOption(seedOption())
    .addHelpText("after", examples("driver", "driver --name Johny --seed friday"))
    .action((flags: SeedFlag & { name: string }) => {
      if (!new DieDriver(randomFrom(flags)).run(flags.name)) process.exitCode = EXIT.failed;
    });
}

class DieDriver {
  readonly #random: Random;
  #section = 0;
  #item = 0;
  #passed = 0;
  #failed = 0;
  #messages: string[] = [];

  constructor(random: Random) {
    this.#random = random;
  }

  /** Returns whether every step gave what was expected. */
  run(name: string): boolean {
    console.log(`Die Driver ${printable(name)}`);

    this.#begin("Creation of Die");
    const d1 = this.#create("Create d1 with the default number of sides", undefined, "[1:6]");
    const d2 = this.#create("Create d2 with 4 sides", 4, "[1:4]");
    const d3 = this.#create("Create d3 with 10 sides", 10, "[1:10]");

    this.#begin("Setting Value of Die");
    this.#set("Set d1 to 3", d1, 3, "[3:6]");
    this.#set("Set d2 to 5, which is too high", d2, 5, "*** Attempted to set value to 5, assumed 1.\n[1:4]");
    this.#set("Set d3 to 0, which is too low", d3, 0, "*** Attempted to set value to 0, assumed 1.\n[1:10]");

    this.#begin("Freezing a Die");
    d1.freeze();
    this.#set("Freeze d1 and set it to 5, which it ignores", d1, 5, "[3:6]");
    d1.unfreeze();
    this.#set("Unfreeze d1 and set it to 5", d1, 5, "[5:6]");

    this.#begin("Drawing a Die");
    this.#show("Draw d1, which shows five pips", d1.picture(), FIVE_PIPS);
    this.#show("Draw d2, which shows one pip", d2.picture(), ONE_PIP);
    this.#show("Draw d3, which has too many sides for pips", d3.picture(), "[1:10]");

    this.#begin("Rolling a Die");
    this.#roll("Roll d1 ten times", d1, 10, 6);
    this.#roll("Roll d2 three times", d2, 3, 4);
    this.#roll("Roll d3 ten times", d3, 10, 10);

    console.log(`\n${this.#passed + this.#failed} checks: ${this.#passed} passed, ${this.#failed} failed`);
    return this.#failed === 0;
  }

  #begin(title: string): void {
    this.#item = 0;
    console.log(`\n${++this.#section}. ${title}`);
  }

  #create(step: string, sides: number | undefined, expected: string): Die {
    const die = new Die(sides, {
      random: this.#random,
      onInvalid: (message) => this.#messages.push(message),
    });
    this.#show(step, die.toString(), expected);
    return die;
  }

  #set(step: string, die: Die, value: number, expected: string): void {
    die.setValue(value);
    this.#show(step, die.toString(), expected);
  }

  #roll(step: string, die: Die, times: number, sides: number): void {
    const rolls = Array.from({ length: times }, () => ({ value: die.roll(), shown: die.toString() }));
    const fit = rolls.every(
      ({ value, shown }) => isWholeIn(value, 1, sides) && shown === `[${value}:${sides}]`,
    );
    this.#report(step, rolls.map(({ shown }) => shown).join(" "), fit, `values from 1 to ${sides}`);
  }

  #show(step: string, shown: string, expected: string): void {
    const output = [...this.#messages.splice(0), shown].join("\n");
    this.#report(step, output, output === expected, expected);
  }

  #report(step: string, output: string, passed: boolean, expected: string): void {
    console.log(`${this.#section}.${++this.#item} ${step}:\n${output}`);
    if (passed) this.#passed++;
    else {
      this.#failed++;
      console.log(`MISMATCH, expected:\n${expected}`);
    }
  }
}
