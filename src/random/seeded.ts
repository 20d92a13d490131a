import { chacha20 } from "@noble/ciphers/chacha.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { DiceError } from "../core/errors.js";
import { quote } from "../core/quote.js";
import { isWholeIn } from "../core/whole.js";
import { fairFace, type Random } from "./random.js";

export interface SeededRandom extends Random {
  /** The count of words used. Save it with the seed to resume a game. */
  readonly position: number;
}

const BLOCK_WORDS = 16;
const BUFFER_WORDS = 16 * BLOCK_WORDS;
// ChaCha20's block counter has 32 bits, and the cipher will not use its last value.
const END = 2 ** 32 * BLOCK_WORDS - BUFFER_WORDS;

/** Repeatable rolls: the ChaCha20 stream keyed by the seed's SHA-256. The same in every release. */
export function seededRandom(seed: string | number, position = 0): SeededRandom {
  if (typeof seed !== "string" && !Number.isFinite(seed)) {
    throw new DiceError("INVALID", `A seed is text or a finite number, not ${quote(seed)}.`);
  }
  if (!isWholeIn(position, 0, END)) {
    throw new DiceError("INVALID", `A position is a whole number from 0 to ${END}, not ${quote(position)}.`);
  }
  const key = sha256(new TextEncoder().encode(String(seed)));
  let buffer: DataView | undefined;

  function nextWord(): number {
    const index = position % BUFFER_WORDS;
    if (index === 0 || !buffer) {
      if (position === END) throw new DiceError("LIMIT", "This seed has no rolls left. Start another.");
      const block = (position - index) / BLOCK_WORDS;
      const bytes = chacha20(key, new Uint8Array(12), new Uint8Array(4 * BUFFER_WORDS), undefined, block);
      buffer = new DataView(bytes.buffer);
    }
    position++;
    return buffer.getUint32(4 * index, true);
  }

  return {
    face: (sides: number): number => fairFace(sides, nextWord),
    get position(): number {
      return position;
    },
  };
}
