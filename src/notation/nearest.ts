// Only so much of a word is compared, which keeps a refusal quick.
const LONGEST = 40;

/** The known word that takes the fewest slips of the hand to reach, in any letter case. */
export function nearest(word: string, known: Iterable<string>): { word: string; slips: number } | undefined {
  let best: { word: string; slips: number } | undefined;
  for (const each of known) {
    const slips = slipsBetween(word.toLowerCase().slice(0, LONGEST), each.toLowerCase().slice(0, LONGEST));
    if (!best || slips < best.slips) best = { word: each, slips };
  }
  return best;
}

/** Whether two words are alike enough that one may be the other, misspelt. */
export function isMisspelling(typed: string, { word, slips }: { word: string; slips: number }): boolean {
  return slips <= Math.max(typed.length, word.length) / 3;
}

/** In any letter case. It takes time in proportion to their length, where counting all the slips takes its square. */
export function areOneSlipApart(first: string, second: string): boolean {
  if (Math.abs(first.length - second.length) > 1) return false;
  const [a, b] = [first.toLowerCase(), second.toLowerCase()];
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const agreeAfter = (inA: number, inB: number): boolean => a.slice(same + inA) === b.slice(same + inB);
  const swapped = a[same] === b[same + 1] && a[same + 1] === b[same] && agreeAfter(2, 2);
  return a !== b && (agreeAfter(1, 1) || agreeAfter(1, 0) || agreeAfter(0, 1) || swapped);
}

/** A slip adds, drops or changes a letter, or swaps two. */
function slipsBetween(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, index) => index)];
  const at = (i: number, j: number): number => rows[i]?.[j] ?? Infinity;
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    rows.push(row);
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? at(i - 2, j - 2) + 1 : Infinity;
      row.push(
        Math.min(
          at(i - 1, j) + 1,
          at(i, j - 1) + 1,
          at(i - 1, j - 1) + Number(a[i - 1] !== b[j - 1]),
          swapped,
        ),
      );
    }
  }
  return at(a.length, b.length);
}
