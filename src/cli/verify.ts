import type { Command } from "commander";
import { quote } from "../core/quote.js";
import { commitment, jointSeed } from "../random/commitment.js";
import { EXIT } from "./exit.js";
import { examples } from "./options.js";

export const PAIR = "--pair";

type Pair = readonly [commitment: string, secret: string];

export function addVerify(program: Command): void {
  program
    .command("verify")
    .description("check each player's secret against its commitment, and print the joint seed")
    .usage(`${PAIR} COMMITMENT SECRET ${PAIR} COMMITMENT SECRET ...`)
    // The words are read here, as a secret may look like any option.
    .argument("[pairs...]", `${PAIR}, a commitment and its secret, for each player in the agreed order`)
    .addHelpText(
      "after",
      examples(
        `verify ${PAIR} ANNS_COMMITMENT ANNS_SECRET ${PAIR} BOS_COMMITMENT 'lucky socks'`,
        "roll 1d20 --seed JOINT_SEED",
      ),
    )
    .action((words: string[], _: unknown, command: Command) => {
      if (words[0] === PAIR) return verifyAll(pairsIn(words, command));
      const [published, secret, ...others] = words;
      if (published === undefined || secret === undefined)
        command.error(`error: give ${PAIR} COMMITMENT SECRET for each player`);
      verifyFirst([published, secret], others);
    });
}

function pairsIn(words: readonly string[], command: Command): Pair[] {
  const pairs: Pair[] = [];
  for (let index = 0; index < words.length; index += 3) {
    const [published, secret, next = PAIR] = words.slice(index + 1);
    if (published === undefined || secret === undefined || next !== PAIR)
      command.error(
        `error: pair ${pairs.length + 1} must be one commitment and one secret. Quote a secret that has spaces`,
      );
    pairs.push([published, secret]);
  }
  return pairs;
}

function verifyAll(pairs: readonly Pair[]): void {
  const faults = pairs.flatMap((pair, index) => {
    const fault = faultOf(pair);
    return fault ? `Pair ${index + 1}: ${fault}` : [];
  });
  if (faults.length > 0) fail(faults.join("\n"));
  else console.log(jointSeed(pairs.map(([, secret]) => secret)));
}

/** `verify COMMITMENT SECRET OTHERS...`, which scripts still use. */
function verifyFirst(pair: Pair, others: readonly string[]): void {
  const fault = faultOf(pair);
  if (fault) {
    fail(fault);
    return;
  }
  console.log(jointSeed([pair[1], ...others]));
  if (others.length === 0) return;
  const rest = others.length === 1 ? "The other was" : `The other ${others.length} were`;
  console.error(
    `Warning: only the first secret was checked. ${rest} not checked, so another player could have picked this seed.\n` +
      `To check them all: astragal verify ${PAIR} COMMITMENT SECRET ${PAIR} COMMITMENT SECRET`,
  );
}

function fail(message: string): void {
  console.error(message);
  process.exitCode = EXIT.failed;
}

function faultOf([pasted, secret]: Pair): string | undefined {
  const published = tidied(pasted);
  if (commitment(secret) === published) return undefined;
  if (commitment(pasted) === tidied(secret)) return "The commitment comes first, then the secret.";
  if (!/^[\da-f]{64}$/.test(published))
    return `A commitment is 64 hex digits, which ${quote(pasted)} is not.`;
  // Spaces and case are part of a secret, so they are never mended in silence.
  const near = [secret.trim(), tidied(secret)].some((each) => commitment(each) === published);
  return `The secret does not match the commitment.${near ? " It would without its stray spaces or capitals." : ""}`;
}

/** Hex digits in lower case, without the spaces and breaks that a chat or a terminal may have put in. */
function tidied(digits: string): string {
  return digits.replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "").toLowerCase();
}
