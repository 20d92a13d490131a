// Seeds that no one player can choose. The hashed texts are the same in every release.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { DiceError } from "../core/errors.js";
import { quote } from "../core/quote.js";

/** 64 hex digits from the system's cryptographic generator. */
export function newSecret(): string {
  return bytesToHex(crypto.getRandomValues(new Uint8Array(32)));
}

/** What to publish before a secret is revealed, so that it cannot be changed. */
export function commitment(secret: string): string {
  return hashOf(`astragal commitment\n${checkSecret(secret)}`);
}

/** A seed for `seededRandom` that depends on every secret, and on their order. */
export function jointSeed(secrets: readonly string[]): string {
  if (!Array.isArray(secrets)) {
    throw new DiceError("INVALID", `A joint seed is made from a list of secrets, not ${quote(secrets)}.`);
  }
  if (secrets.length === 0) throw new DiceError("INVALID", "A joint seed needs at least one secret.");
  return hashOf(`astragal seed\n${JSON.stringify(Array.from(secrets, checkSecret))}`);
}

function checkSecret(secret: unknown): string {
  if (typeof secret !== "string") throw new DiceError("INVALID", `A secret is text, not ${quote(secret)}.`);
  // UTF-8 writes all lone surrogates alike, so one commitment would fit secrets with different seeds.
  if (/\p{Cs}/u.test(secret)) {
    throw new DiceError("INVALID", `The secret ${quote(secret)} holds half of a character.`);
  }
  return secret;
}

function hashOf(text: string): string {
  return bytesToHex(sha256(new TextEncoder().encode(text)));
}
