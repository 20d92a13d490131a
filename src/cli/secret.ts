import type { Command } from "commander";
import { commitment, newSecret } from "../random/commitment.js";
import { examples } from "./options.js";

export function addSecret(program: Command): void {
  program
    .command("secret")
    .description("make a secret and its commitment, for rolls that others can check")
    .addHelpText(
      "after",
      "\nPublish the commitment now. Reveal the secret only when every player's commitment is in.",
    )
    .addHelpText("after", examples("secret"))
    .action(() => {
      const secret = newSecret();
      console.log(`Secret:     ${secret}\nCommitment: ${commitment(secret)}`);
    });
}
