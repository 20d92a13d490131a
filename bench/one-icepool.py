"""python3 one-icepool.py NAME SIZE [WAY]: times one computation in icepool, after the imports, and prints JSON.

Where its documents give several ways to write a rule, each is here, and the benchmark takes the quickest.
Without WAY, this prints how many there are.
"""

import json
import sys
import time
from functools import cache

import icepool
from icepool import Die, Pool, d, d6, d10, d12, d20, multiset_function, vectorize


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


WAYS = {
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
    start = time.perf_counter()
    found = WAYS[name][int(way[0])](int(size))
    ms = 1000 * (time.perf_counter() - start)
    print(json.dumps({"ms": ms, "exactMean": str(found.mean()), "mean": float(found.mean()), "outcomes": len(found)}))
else:
    print(len(WAYS[name]))
