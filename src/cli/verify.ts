import type { Command } from "commander";
import { quote } from "../core/quote.js";
import { commitment, jointSeed } from "../random/commitment.js";
import { EXIT } from "./exit.js";
import { examples } from "./options.js";

export function addVerify(program: Command): void {
  program
    .command("verify")
    .description("check a secret against its commitment, and print the joint seed")
    .argument("<commitment>", "the 64 hex digits that were published first")
    .argument("<secret>", "the secret that was revealed for it")
    .argument("[others...]", "the other players' secrets, in the agreed order; these are not checked")
    .addHelpText("after", examples("verify COMMITMENT SECRET 'lucky socks'", 'roll 1d20 --seed "JOINT SEED"'))
    .action((pasted: string, secret: string, others: string[]) => {
      const fault = faultOf(pasted, secret);
      if (fault) {
        console.error(fault);
        process.exitCode = EXIT.failed;
      } else console.log(jointSeed([secret, ...others]));
    });
}

function faultOf(pasted: string, secret: string): string | undefined {
  const published = tidied(pasted);
  if (commitment(secret) === published) return undefined;
  if (commitment(pasted) === tidied(secret)) return "The commitment comes first, then the secret.";
  if (!/^[\da-f]{64}$/.test(published))
    return `A commitment is 64 hex digits, which ${quote(pasted)} is not.`;
  // Spaces and case are part of a secret, so they are never mended in silence.
  const near = [secret.trim(), tidied(secret)].some((each) => commitment(each) === published);
  return `The secret does not match the commitment.${near ? " It would without its stray spaces or capitals." : ""}`;
}

/** Hex digits, as they were before a chat or a terminal wrapped them. */
function tidied(digits: string): string {
  return digits.replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "").toLowerCase();
}
