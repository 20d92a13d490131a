// The games that come with Astragal. Each is only a rule.

export interface Game {
  /** What the command and the page's address call it. */
  readonly name: string;
  readonly title: string;
  /** How to play. */
  readonly about: string;
  readonly rule: string;
}

export const GAMES: readonly Game[] = [
  {
    name: "pig",
    title: "Pig",
    about: "Roll as often as you dare, and add up the rolls. A 1 loses them all.",
    rule: `let total = 0
let over = 0
repeat (
  let die = 1d6
  if die == 1 then (set total = 0; set over = 1)
  else (set total = total+die; choose move from {"roll", "hold"}; set over = move == "hold")
) until over or total >= 100
aim high total`,
  },
  {
    name: "shut-the-box",
    title: "Shut the Box",
    about: "Shut tiles that add up to each throw. Shut all nine to win; picking none ends the game.",
    rule: `let open = {1..9}
repeat (
  let throw = 2d6
  choose tiles from any of open if tiles == throw or size(tiles) == 0
  set open = cancel(open, tiles)
) until size(tiles) == 0 or size(open) == 0
aim high size(open) == 0`,
  },
  {
    name: "threes",
    title: "Threes",
    about: "Keep at least one of five dice after each throw. Threes count 0, and the lowest score wins.",
    rule: `let left = 5
let score = 0
repeat (
  let dice = (left)d6
  choose kept from any 1..5 of dice
  set score = score + kept - 3*(kept count=3)
  set left = left-size(kept)
) until left == 0
aim low score`,
  },
  {
    name: "yahtzee",
    title: "A Yahtzee turn",
    about:
      "Keep dice and throw the rest, twice. Five alike score 50, a run of five 40 and of four 30, a full house at least 25, and any other hand its sum.",
    rule: `let hand = 5d6
repeat 2 times (choose kept from any of hand; set hand = {kept + (5-size(kept))d6})
let run = runs(hand) kh1
let house = sets(hand) kl1 == 2
aim high if sets(hand) kh1 == 5 then 50
  else if run == 5 then 40
  else if run == 4 then 30
  else if house then max(25, hand)
  else hand`,
  },
  {
    name: "potions",
    title: "A fight with potions",
    about: "Beat the foe before it beats you. A potion heals 8, up to your 12, but takes your turn.",
    rule: `let hero = 12
let foe = 16
let potions = 2
repeat (
  choose move from {"attack", "drink"} if move == "attack" or potions > 0
  if move == "drink" then (set potions = potions-1; set hero = min(hero+8, 12))
  else (let hit = 1d20 > 10; if hit then (set foe = foe-1d6))
  if foe > 0 then (let hurt = 1d20 > 10; if hurt then (set hero = hero-1d6))
) until foe <= 0 or hero <= 0
aim high foe <= 0`,
  },
];

/** By its name or its title, however a person would type that. */
export function gameNamed(typed: string): Game | undefined {
  const keyOf = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, "");
  const key = keyOf(typed);
  return GAMES.find(({ name, title }) => keyOf(name) === key || keyOf(title) === key);
}
