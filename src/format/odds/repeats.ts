/** Reuses the last text while a weight repeats, as it does all down the column of one large die. */
export function reusing(show: (weight: bigint) => string): (weight: bigint) => string {
  let last: bigint | undefined;
  let text = "";
  return (weight) => {
    if (weight !== last) text = show(weight);
    last = weight;
    return text;
  };
}
