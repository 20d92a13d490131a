"""python3 one-game.py NAME SIZE: solves a game by a plain dynamic program in exact fractions, and prints JSON.

Each is what a careful person writes by hand: a cached function for each kind of position, and the chances of a throw
worked out once. `states` is how many positions were cached.
"""

import json
import sys
import time
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product

FACES = range(1, 7)
positions = []


def position(function):
    positions.append(cache(function))
    return positions[-1]


@cache
def throws(count):
    """Each sorted hand of so many dice, with its chance."""
    ways = Counter({(): 1})
    for _ in range(count):
        longer = Counter()
        for (hand, weight), face in product(ways.items(), FACES):
            longer[tuple(sorted(hand + (face,)))] += weight
        ways = longer
    return [(hand, Fraction(weight, 6**count)) for hand, weight in ways.items()]


@cache
def picks(hand):
    return {kept for size in range(len(hand) + 1) for kept in combinations(hand, size)}


def pig(goal):
    @position
    def choice(total):
        return total if total >= goal else max(total, roll(total))

    def roll(total):
        return sum(Fraction(choice(total + face), 6) for face in FACES if face > 1)

    return roll(0)


def shut_the_box(tiles):
    chances = {total: Fraction(6 - abs(total - 7), 36) for total in range(2, 13)}

    @position
    def before_throw(open_tiles):
        if not open_tiles:
            return 1
        best = {}
        for shut in picks(open_tiles):
            if sum(shut) in chances:
                rest = tuple(tile for tile in open_tiles if tile not in shut)
                best[sum(shut)] = max(best.get(sum(shut), 0), before_throw(rest))
        return sum(chances[total] * value for total, value in best.items())

    return before_throw(tuple(range(1, tiles + 1)))


def threes(dice):
    @position
    def before_throw(left):
        return sum(chance * choice(hand) for hand, chance in throws(left)) if left else 0

    @position
    def choice(hand):
        return min(sum(kept) - 3 * kept.count(3) + before_throw(len(hand) - len(kept)) for kept in picks(hand) if kept)

    return before_throw(dice)


def turn(score, rerolls):
    """The mean of a turn with five dice, where `score` gives the worth of the last hand."""

    @position
    def choice(hand, left):
        return max(holding(kept, left - 1) for kept in picks(hand)) if left else score(hand)

    @position
    def holding(kept, left):
        return sum(chance * choice(tuple(sorted(kept + hand)), left) for hand, chance in throws(5 - len(kept)))

    return holding((), rerolls)


def yahtzee(rerolls):
    def score(hand):
        sets = sorted(Counter(hand).values())
        run = max(length for length in range(1, 6) for low in FACES if set(range(low, low + length)) <= set(hand))
        if sets == [5]:
            return 50
        if run >= 4:
            return 40 if run == 5 else 30
        return max(25, sum(hand)) if sets == [2, 3] else sum(hand)

    return turn(score, rerolls)


def upper_section(boxes):
    @position
    def before_turn(open_boxes):
        def score(hand):
            return max(box * hand.count(box) + before_turn(open_boxes - {box}) for box in open_boxes)

        return turn(score, 2) if open_boxes else 0

    return before_turn(frozenset(range(1, boxes + 1)))


def potions(health):
    @position
    def choice(hero, foe, left):
        if foe <= 0 or hero <= 0:
            return int(foe <= 0)
        hits = sum(reply(hero, foe - damage, left) for damage in FACES) / Fraction(6)
        # A round in which both miss changes nothing, so it is divided out.
        attack = (2 * hits + wounded(hero, foe, left)) / 3
        return max(attack, reply(min(hero + 8, health), foe, left - 1)) if left else attack

    @position
    def reply(hero, foe, left):
        return (choice(hero, foe, left) + wounded(hero, foe, left)) / 2 if foe > 0 else 1

    def wounded(hero, foe, left):
        return sum(choice(hero - damage, foe, left) for damage in FACES) / Fraction(6)

    return choice(health, health * 4 // 3, 2)


GAMES = {
    "pig": pig,
    "shut-the-box": shut_the_box,
    "threes": threes,
    "yahtzee": yahtzee,
    "potions": potions,
    "upper": upper_section,
}

sys.setrecursionlimit(20_000)
name, size = sys.argv[1:]
start = time.process_time()
mean = GAMES[name](int(size))
ms = 1000 * (time.process_time() - start)
states = sum(each.cache_info().currsize for each in positions)
print(json.dumps({"ms": ms, "exactMean": str(mean), "states": states}))
