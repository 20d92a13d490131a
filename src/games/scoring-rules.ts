// Well-known ways to score a cup. Each reads its dice as the pool `hand`.

export interface ScoringRule {
  readonly name: string;
  readonly rule: string;
}

const UPPER_SECTION = ["ones", "twos", "threes", "fours", "fives", "sixes"];

export const SCORING_RULES: Readonly<Record<string, readonly ScoringRule[]>> = {
  "Any dice": [
    { name: "Highest sum", rule: "hand" },
    { name: "Most alike", rule: "sets(hand) kh1" },
    { name: "Longest run", rule: "runs(hand) kh1" },
    { name: "All alike", rule: "size(unique(hand)) == 1" },
  ],
  Yahtzee: [
    ...UPPER_SECTION.map((name, place) => ({
      name: name.replace(/^./, (first) => first.toUpperCase()),
      rule: `${place + 1}*(hand count=${place + 1})`,
    })),
    { name: "Three of a kind", rule: "if sets(hand) kh1 >= 3 then hand else 0" },
    { name: "Four of a kind", rule: "if sets(hand) kh1 >= 4 then hand else 0" },
    { name: "Full house", rule: "if sets(hand) kh1 == 3 and sets(hand) kh2 == 5 then 25 else 0" },
    { name: "Small straight", rule: "if runs(hand) kh1 >= 4 then 30 else 0" },
    { name: "Large straight", rule: "if runs(hand) kh1 >= 5 then 40 else 0" },
    { name: "Yahtzee", rule: "if sets(hand) kh1 >= 5 then 50 else 0" },
  ],
};
