"""python3 one-icepool.py NAME SIZE [WAY]: times one computation in icepool, after the imports, and prints JSON.

Where its documents give several ways to write a rule, each is here, and the benchmark takes the quickest.
Without WAY, this prints how many there are.
"""

import json
import sys
import time
from functools import cache

import icepool
from icepool import Deck, Die, Pool, d, d6, d8, d10, d12, d20, multiset_function, vectorize


def botch_or_successes(hits, ones, tens):
    return -1 if hits == 0 and ones > 0 else hits + tens


def botch_by_vectors(n):
    die = d10.map(lambda face: vectorize(int(face >= 7), int(face == 1), int(face == 10)))
    return (n @ die).map(botch_or_successes, star=True)


def botch_by_pool(n):
    @multiset_function
    def counts(p):
        return p.keep_outcomes([7, 10]).size(), p.keep_outcomes([1]).size(), p.keep_outcomes([10]).size()

    return counts(Die({1: 1, 2: 5, 7: 3, 10: 1}).pool(n)).map(botch_or_successes, star=True)


class PairsWon(icepool.MultisetEvaluator):
    def initial_state(self, order, outcomes, *sizes):
        if order > 0:
            raise icepool.UnsupportedOrder()
        return 0, 0

    def next_state(self, state, order, outcome, ours, theirs):
        wins, lead = state
        return wins + min(max(lead, 0), theirs), lead + ours - theirs

    def final_outcome(self, state, order, outcomes, *sizes):
        return state[0]


def by_sort_pair(ours, theirs):
    return ours.sort_pair(">", theirs).size()


def swing(lowest_hit):
    return d20.map(lambda a: 2 @ d6 + 2 if a == 20 else d6 + 2 if a >= lowest_hit else 0)


def symbols(n):
    def die(faces, first, second):
        return Die([vectorize(face.count(first), face.count(second)) for face in faces])

    good = n @ die(["", "S", "S", "SS", "A", "A", "SA", "AA"], "S", "A")
    bad = n @ die(["", "F", "FF", "T", "T", "T", "TT", "FT"], "F", "T")
    return good, bad


def symbols_by_map(n):
    return icepool.map(lambda a, b: int(a[0] > b[0] and a[1] > b[1]), *symbols(n), star=False)


def symbols_by_net(n):
    good = Die([vectorize(*face) for face in [(0, 0), (1, 0), (1, 0), (2, 0), (0, 1), (0, 1), (1, 1), (0, 2)]])
    bad = Die([vectorize(*face) for face in [(0, 0), (1, 0), (2, 0), (0, 1), (0, 1), (0, 1), (0, 2), (1, 1)]])
    return (n @ (good - bad)).map(lambda s, a: int(s > 0 and a > 0), star=True)


def risk(n, repeat):
    @cache
    def won(attackers, defenders):
        return PairsWon()(d6.pool(attackers), d6.pool(defenders))

    def battle(att, defence):
        pairs = min(att, defence, 2)
        if pairs == 0:
            return att, defence
        return won(min(att, 3), min(defence, 2)).map(lambda wins: (att - pairs + wins, defence - wins))

    return Die([(n, n)]).map(battle, star=True, repeat=repeat).map(lambda att, defence: int(defence == 0), star=True)


def spread_by_function(n):
    @multiset_function
    def ends(p):
        return p.highest(3).sum(), p.lowest(3).sum()

    return ends(d12.pool(n)).map(lambda high, low: high - low, star=True)


def mixed(n, *sides):
    return Pool({d(each): n for each in sides})


def poker(n):
    ranks = {(4, 1): 5, (3, 2): 4, (3, 1, 1): 3, (2, 2, 1): 2, (2, 1, 1, 1): 1}
    return Deck(range(1, 14), times=4).deal(n).all_counts().map(lambda sets: ranks.get(sets, 0), star=False)


def two_hands(n):
    @multiset_function
    def only_in_first(hands):
        return hands[0].drop_outcomes(hands[1]).unique().size()

    return only_in_first(Deck(range(1, 14), times=4).deal((n, n - 1)))


class BestSetOrRun(icepool.MultisetEvaluator):
    def initial_state(self, order, outcomes, *sizes):
        return 0, 0, 0

    def next_state(self, state, order, outcome, count):
        best, length, total = state
        length, total = (min(length + 1, 3), total + outcome) if count else (0, 0)
        return max(best, outcome * count, total if length == 3 else 0), length, total

    def final_outcome(self, state, order, outcomes, *sizes):
        return state[0]


def gambler(n):
    step = Die([-1, 1])
    return Die([n]).map(lambda purse: purse if purse in (0, 2 * n) else purse + step, repeat="inf")


def ogre(health):
    def attack(lowest_hit, dice):
        return d20.map(lambda a: (2 * dice) @ d8 + 4 if a == 20 else dice @ d8 + 4 if a >= lowest_hit else 0)

    swords, club = 2 @ attack(4, 1), attack(12, 2)

    @cache
    def reply(fighter, ogre):
        return club.map(lambda damage: (fighter - damage, ogre) if damage < fighter else (0, 1))

    def fight(fighter, ogre):
        if fighter == 0 or ogre == 0:
            return fighter, ogre
        return swords.map(lambda damage: reply(fighter, ogre - damage) if damage < ogre else (1, 0))

    return Die([(health, 59)]).map(fight, star=True, repeat="inf").marginals[0]


WAYS = {
    "poker": [poker],
    "two hands": [two_hands],
    "cthulhutech": [lambda n: BestSetOrRun()(d10.pool(n))],
    "gambler": [gambler],
    "ogre": [ogre],
    "botch": [botch_by_vectors, botch_by_pool],
    "sets": [lambda n: d10.pool(n).largest_count()],
    "runs": [lambda n: d20.pool(n).largest_straight()],
    "beats": [lambda n: by_sort_pair(d10.pool(n), d10.pool(n)), lambda n: PairsWon()(d10.pool(n), d10.pool(n))],
    "swings": [lambda n: n @ swing(10)],
    "cancel": [lambda n: (d6.pool(n) - d6.pool(n - 2)).highest(1).sum()],
    "symbols": [symbols_by_map, symbols_by_net],
    "risk": [lambda n: risk(n, "inf"), lambda n: risk(n, 2 * n)],
    "names": [lambda n: n @ swing(10)],
    "spread": [lambda n: d12.pool(n)[-1, -1, -1, ..., 1, 1, 1].sum(), spread_by_function],
    "three kinds": [lambda n: mixed(n, 6, 8, 10).highest(n).sum()],
    "two kinds": [lambda n: mixed(n, 6, 8).highest(2 * n - n // 4).sum()],
    "six kinds": [lambda n: mixed(n, 4, 6, 8, 10, 12, 20).highest(2 * n).sum()],
    # At this depth it leaves out about as much as we do.
    "compounding": [lambda n: d10.explode(depth=13).highest(n, n // 2)],
    "sum": [lambda n: n @ d6],
    "best half": [lambda n: d20.highest(n, n // 2)],
    "count": [lambda n: n @ (d10 >= 8)],
}

# icepool recurses once for each die of a sum.
sys.setrecursionlimit(20_000)
name, size, *way = sys.argv[1:]
if way:
    start = time.process_time()
    found = WAYS[name][int(way[0])](int(size))
    ms = 1000 * (time.process_time() - start)
    print(json.dumps({"ms": ms, "exactMean": str(found.mean()), "mean": float(found.mean()), "outcomes": len(found)}))
else:
    print(len(WAYS[name]))
