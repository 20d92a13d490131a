import fc from "fast-check";

const RUNS = Number(process.env.FC_RUNS ?? 1);
// To shrink a long rule all the way could take an hour.
const MOST_SHRINKS = 400;

/** How many of the generated texts `compare` could say something about, so that no test passes by skipping them all. */
export function compared(texts, runs, compare) {
  let [count, shrinks] = [0, 0];
  const property = fc.property(texts, (text) => {
    if (shrinks > 0 && shrinks++ > MOST_SHRINKS) return;
    try {
      if (compare(text)) count++;
    } catch (error) {
      shrinks ||= 1;
      throw error;
    }
  });
  fc.assert(property, { numRuns: runs * RUNS });
  return count / RUNS;
}
