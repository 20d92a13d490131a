// Well-known ways to score a cup. Each reads its dice as the pool `hand`.

export interface ScoringRule {
  readonly name: string;
  readonly rule: string;
  /** What each score from 0 is called, where the number is only a rank. */
  readonly scores?: readonly string[];
}

const UPPER_SECTION = ["ones", "twos", "threes", "fours", "fives", "sixes"];

export const SCORING_RULES: Readonly<Record<string, readonly ScoringRule[]>> = {
  "Any dice": [
    { name: "Highest sum", rule: "hand" },
    { name: "Most alike", rule: "sets(hand) kh1" },
    { name: "Longest run", rule: "runs(hand) kh1" },
    { name: "All alike", rule: "size(unique(hand)) == 1" },
  ],
  "Poker dice": [
    {
      name: "Best poker hand",
      rule: [
        "let most = sets(hand) kh1",
        "let pairs = sets(hand) count>=2",
        "if most >= 5 then 7",
        "else if most == 4 then 6",
        "else if most == 3 and pairs >= 2 then 5",
        "else if runs(hand) kh1 >= 5 then 4",
        "else if most == 3 then 3",
        "else min(pairs, 2)",
      ].join("\n"),
      scores: [
        "bust",
        "one pair",
        "two pairs",
        "three of a kind",
        "straight",
        "full house",
        "four of a kind",
        "five of a kind",
      ],
    },
  ],
  Yahtzee: [
    ...UPPER_SECTION.map((name, index) => ({
      name: name.replace(/^./, (first) => first.toUpperCase()),
      rule: `${index + 1}*(hand count=${index + 1})`,
    })),
    { name: "Three of a kind", rule: "if sets(hand) kh1 >= 3 then hand else 0" },
    { name: "Four of a kind", rule: "if sets(hand) kh1 >= 4 then hand else 0" },
    { name: "Full house", rule: "if sets(hand) kh1 == 3 and sets(hand) kh2 == 5 then 25 else 0" },
    { name: "Small straight", rule: "if runs(hand) kh1 >= 4 then 30 else 0" },
    { name: "Large straight", rule: "if runs(hand) kh1 >= 5 then 40 else 0" },
    { name: "Yahtzee", rule: "if sets(hand) kh1 >= 5 then 50 else 0" },
  ],
};
