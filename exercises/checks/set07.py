"""Set 07: genetic algorithms. luck.py bounds the chance that a right answer fails."""

from collections import Counter
from itertools import product
from math import comb
from numbers import Integral, Real
from operator import itemgetter
from random import Random
from statistics import mean
from typing import NamedTuple

import networkx as nx
import numpy as np

import searchlab as sl
from searchlab.core.words import brief, count, listing, number

from . import luck

# By hand

WHEEL = {"A": 12, "B": 3, "C": 20, "D": 5}
SPINS = [0.28, 0.36, 0.45, 0.85, 0.9]

wheel_picks = sl.Exercise("wheel_picks")


def picks(fitness):
    edges = sl.RouletteSelection().shares(list(fitness.values())).cumsum()
    return [list(fitness)[place] for place in edges.searchsorted(SPINS)]


@wheel_picks.rule(1, "the individual that each spin picks")
def _(attempt):
    typed = sl.read_states(attempt.value, WHEEL)
    if len(typed) != len(SPINS):
        return f"there are {len(SPINS)} spins, and you name {count(len(typed), 'individual')}."
    for spin, yours, right in zip(SPINS, typed, picks(WHEEL), strict=True):
        if yours != right:
            return f"a spin of {spin} does not pick {yours}. Where does its slice begin and end?"


@wheel_picks.mistake("equal slices")
def _(attempt):
    if sl.read_states(attempt.value, WHEEL) == picks(dict.fromkeys(WHEEL, 1)):
        return "You gave each a quarter of the wheel. What should decide the size of a slice?"


@wheel_picks.mistake("slices in another order")
def _(attempt):
    ranked = sorted(WHEEL.items(), key=itemgetter(1))
    if sl.read_states(attempt.value, WHEEL) in (picks(dict(ranked)), picks(dict(ranked[::-1]))):
        return "You sorted them by fitness. That is a fair wheel too, but this one runs A, B, C, D."


second_best_wins = sl.Exercise("second_best_wins")


def close_to(attempt, chance):
    return abs(sl.read_number(attempt.value) - chance) < 0.0006


@second_best_wins.rule(1, "the chance that the second best wins a tournament of three")
def _(attempt):
    if not close_to(attempt, sl.TournamentSelection(3).shares(range(10))[-2]):
        return f"the chance is not {attempt.value}, to three decimals."


@second_best_wins.mistake("drawn without replacement")
def _(attempt):
    if close_to(attempt, comb(8, 2) / comb(10, 3)):
        return "That is right for three different rivals. Can one be drawn twice here?"


@second_best_wins.mistake("the best is forgotten")
def _(attempt):
    if close_to(attempt, sl.TournamentSelection(3).shares(range(10))[-1]):
        return "That is its chance of being drawn. Does it win whenever it is drawn?"


MOTHER, FATHER, CUTS = "CAFHBEGD", "HGBADCEF", (2, 5)

order_child = sl.Exercise("order_child")


def typed_tour(attempt):
    return "".join(sl.read_states(attempt.value, sorted(MOTHER)))


def repeats(child, parent):
    twice = [str(gene) for gene, times in Counter(child).items() if times > 1]
    missing = [str(gene) for gene in parent if gene not in child]
    faults = [f"repeats {listing(twice)}"] * bool(twice)
    return " and ".join(faults + [f"lacks {listing(missing)}"] * bool(missing))


@order_child.rule(1, "the child of order crossover")
def _(attempt):
    child, right = typed_tour(attempt), sl.OrderCrossover()(MOTHER, FATHER, at=CUTS)[0]
    if fault := repeats(child, MOTHER):
        return f"{child or 'that'} is not a tour: it {fault}."
    if child[slice(*CUTS)] != right[slice(*CUTS)]:
        return f"{child} does not have the mother's stretch between the cuts."
    if child != right:
        return f"the stretch of {child} is right, but the other cities are in the wrong places."


@order_child.mistake("crossover that breaks a permutation")
def _(attempt):
    if typed_tour(attempt) in sl.TwoPointCrossover()(MOTHER, FATHER, at=CUTS):
        return "You copied genes place by place. Which cities does the child still need?"


@order_child.mistake("filled from the second cut")
def _(attempt):
    turn = CUTS[1]
    mother, father = (parent[turn:] + parent[:turn] for parent in (MOTHER, FATHER))
    child = sl.OrderCrossover()(mother, father, at=(len(MOTHER) - turn + CUTS[0], len(MOTHER)))[0]
    if typed_tour(attempt) == child[-turn:] + child[:-turn]:
        return "Some books do it that way. Where does this course begin to fill?"


# Mutation

MUTANTS = 1500
RARELY = [0, 1, 1, 0] * 5, 0.005


def many_mutants(answer, bits, rate):
    """Each child, with its parent as the call left it, and whether the two are one list."""
    rng, results = Random(f"{bits} {rate}"), []
    for _ in range(MUTANTS):
        parent = list(bits)
        child = answer(parent, rate, rng)
        results.append((child, parent, child is parent))
    return results


mutate = sl.Exercise(
    "mutate",
    [([0, 1, 1], 1), ([0, 1, 1], 0), ([0, 0, 1, 1], 0.25), ([1], 0.5), ([1, 0] * 5, 0.1), RARELY],
    lambda rng: (rng.choices((0, 1), k=rng.randint(3, 6)), rng.choice([0.2, 0.4, 0.7])),
    samples=3,
    call=many_mutants,
    smaller=luck.unshrunk,
    steps=800 * MUTANTS,
    barred=[sl.PointMutation.__call__, sl.PointMutation.change],
    describe=lambda case: f"On {case[0]} at a rate of {case[1]},",
)


def flips(attempt):
    """A row for each child, which is True where a bit changed."""
    for child, _, _ in attempt.value:
        sound = isinstance(child, list | tuple | np.ndarray) and len(child) == len(attempt.case[0])
        if not (sound and all(bit in (0, 1) for bit in child)):
            size = count(len(attempt.case[0]), "bit")
            raise ValueError(f"you returned {brief(child)}, which is not a list of {size}.")
    return np.array([child for child, _, _ in attempt.value]) != attempt.case[0]


def flips_at(attempt, rate):
    return not any(luck.unlikely(hits, MUTANTS, rate) for hits in flips(attempt).sum(axis=0))


@mutate.rule(1, "returns a new list, and leaves the parent alone")
def _(attempt):
    changed = flips(attempt)
    for _, parent, shared in attempt.value:
        if parent != attempt.case[0]:
            return f"the parent was {brief(parent)} after the call."
        if shared:
            return "you returned the parent itself, so a later change to one would change both."
    if attempt.case[1] == 1 and not changed.any():
        return "no bit ever changed."


@mutate.rule(1, "flips each bit at the given rate")
def _(attempt):
    changed, rate = flips(attempt), attempt.case[1]
    for place, hits in enumerate(changed.sum(axis=0)):
        if luck.unlikely(hits, MUTANTS, rate):
            return f"bit {place} changed in {hits / MUTANTS:.0%} of {MUTANTS:,} children."
    if luck.unlikely(hits := changed.sum(), changed.size, rate):
        return (
            f"{hits:,} of {changed.size:,} bits changed, where about "
            f"{changed.size * rate:,.0f} should."
        )


@mutate.rule(1, "tosses a coin for each bit by itself", extra=True)
def _(attempt):
    changed, (bits, rate) = flips(attempt).sum(axis=1), attempt.case
    for amount in range(min(len(bits), 2) + 1):
        chance = comb(len(bits), amount) * rate**amount * (1 - rate) ** (len(bits) - amount)
        if luck.unlikely(hits := (changed == amount).sum(), MUTANTS, chance):
            return (
                f"{hits / MUTANTS:.0%} of the children had {count(amount, 'flip')}, where "
                f"{chance:.0%} should."
            )


@mutate.mistake("mutation that alters a parent")
def _(attempt):
    if any(parent != [0, 1] for _, parent, _ in attempt.retry(([0, 1], 0.5)).value):
        return "That parent may be picked again, or be in the elite. Does `=` copy a list?"


@mutate.mistake("no copy unless a bit flips")
def _(attempt):
    if any(shared for *_, shared in attempt.value):
        if not any(shared for *_, shared in attempt.retry(([0, 1], 1)).value):
            return "Which list do you return when no bit flips?"


def sample(attempt):
    return attempt.retry(([0, 0, 1, 1], 0.4))


@mutate.mistake("a new random bit in place of a flip")
def _(attempt):
    if flips_at(sample(attempt), 0.2) and flips_at(attempt.retry(([0, 1], 1)), 0.5):
        return "That is half the rate. How often is a random bit the one that was there before?"


@mutate.mistake("one draw for the whole child")
def _(attempt):
    changed = flips(sample(attempt)).sum(axis=1)
    if changed.any() and not luck.unlikely((changed == 0).sum(), MUTANTS, 0.6):
        return "You decide once whether to mutate. How many decisions does the rate stand for?"


@mutate.mistake("the comparison is reversed")
def _(attempt):
    if flips_at(attempt.retry(([0, 0, 1, 1], 0.1)), 0.9):
        return "You flip as often as you should leave alone. Must the draw be under the rate?"


# Selection

SELECTIONS = 2000
FITNESS = [[10, 40, 20], [5, 1000, 7, 6], [-3, -8, 0, -1], [0.3, 0.1], [7], [4, 4, 4], [2, 9, 2]]
FITNESS += [[8, 1, 8, 5]]


def rankings(fitness):
    """Equals may share the mean, the lowest or the highest of their ranks, or count as one."""
    lowest = np.greater.outer(fitness, fitness).sum(axis=1) + 1
    highest = np.greater_equal.outer(fitness, fitness).sum(axis=1)
    return (lowest + highest) / 2, lowest, highest, np.unique(fitness, return_inverse=True)[1] + 1


def ranked_shares(fitness):
    ranks = rankings(fitness)[0]
    return ranks / ranks.sum()


def seen_shares(attempt):
    return [attempt.value.count(place) / SELECTIONS for place in range(len(attempt.case[0]))]


def shares_table(attempt):
    fitness = attempt.case[0]
    columns = range(len(fitness)), fitness, seen_shares(attempt), ranked_shares(fitness)
    rows = [(i, f, f"{seen:.0%}", f"{due:.0%}") for i, f, seen, due in zip(*columns, strict=True)]
    return sl.Table(["place", "fitness", "you picked it", "its chance"], rows)


rank_select = sl.Exercise(
    "rank_select",
    [(fitness,) for fitness in FITNESS],
    lambda rng: (rng.sample(range(-20, 90), rng.randint(3, 6)),),
    samples=3,
    call=luck.repeated(SELECTIONS),
    smaller=luck.unshrunk,
    steps=400 * SELECTIONS,
    barred=[sl.RouletteSelection.__call__, sl.RouletteSelection.pick, sl.TournamentSelection.pick],
    describe=lambda case: f"With the fitness {case[0]},",
    draw=shares_table,
)


def follows(attempt, shares):
    hits = map(attempt.value.count, range(len(shares)))
    return not any(map(luck.unlikely, hits, [SELECTIONS] * len(shares), shares))


def picks_a_place(attempt):
    fitness = attempt.case[0]
    if attempt.passed[0] != fitness:
        return f"you left the list as {brief(attempt.passed[0])}."
    for pick in attempt.value:
        if not (isinstance(pick, Integral) and 0 <= pick < len(fitness)):
            return f"you returned {brief(pick)}, which is not a place from 0 to {len(fitness) - 1}."


def picks_by_rank(attempt):
    if complaint := picks_a_place(attempt):
        return complaint
    fitness, seen = attempt.case[0], seen_shares(attempt)
    if not follows(attempt, due := ranked_shares(fitness)):
        place = np.abs(seen - due).argmax()
        return (
            f"you picked the one of fitness {fitness[place]} in {seen[place]:.0%} of "
            f"{SELECTIONS:,} tries. By its rank it should get {due[place]:.0%}."
        )


def has_ties(case):
    return len({*case[0]}) < len(case[0])


rank_select.rule(2.5, "picks in proportion to rank", when=lambda case: not has_ties(case))(
    picks_by_rank
)


@rank_select.rule(0.5, "copes with equal fitness", when=has_ties, extra=True)
def _(attempt):
    if complaint := picks_a_place(attempt):
        return complaint
    fitness = attempt.case[0]
    for place in range(len(fitness)):
        if place not in attempt.value:
            return f"you never picked place {place} in {SELECTIONS:,} tries. Each needs a slice."
    hits = Counter(fitness[place] for place in attempt.value)
    for ranks in rankings(fitness):
        due = {value: ranks[np.equal(fitness, value)].sum() / ranks.sum() for value in hits}
        if not any(luck.unlikely(hits[value], SELECTIONS, due[value]) for value in hits):
            return None
    seen = listing([f"{share:.0%}" for share in seen_shares(attempt)])
    return f"you picked the places in {seen} of the tries, which fits no way of ranking them."


PROBE = [30, 90, 10, 20]
"""Ranks 3, 4, 1 and 2, which neither sorting nor reversing leaves as they are."""


def probed(attempt, weights):
    tried = attempt.retry((PROBE,))
    return not picks_a_place(tried) and follows(tried, np.divide(weights, sum(weights)))


@rank_select.mistake("the list is sorted in place")
def _(attempt):
    if attempt.passed[0] != attempt.case[0] and sorted(attempt.passed[0]) == sorted(
        attempt.case[0]
    ):
        return "Now the places no longer match the population. Which way of sorting makes a copy?"


@rank_select.mistake("a fitness in place of its place")
def _(attempt):
    if {*attempt.retry((PROBE,)).value} <= {*PROBE}:
        return "The caller needs to know which individual that is. Where in the list does it stand?"


@rank_select.mistake("selection favouring the unfit")
def _(attempt):
    seen = seen_shares(attempt.retry((PROBE,)))
    if seen[2] > seen[3] > seen[0] > seen[1] and not picks_a_place(attempt):
        return "The less fit an individual is, the more often you pick it. Which one has rank 1?"


@rank_select.mistake("only the first of equals is picked")
def _(attempt):
    if has_ties(attempt.case) and {*attempt.retry(([2, 9, 2, 9],)).value} == {0, 1}:
        return "If you look a fitness up in the list, which of two equals do you find?"


for name, weights, question in [
    ("roulette for rank", PROBE, "Your chances follow the values. What alone should matter?"),
    ("ranks counted from 0", [2, 3, 0, 1], "The least fit is never picked. What is its rank?"),
    ("always the best", [0, 1, 0, 0], "Diversity would be gone at once. Where do you use `rng`?"),
    (
        "a place in the sorted list",
        [1, 2, 3, 4],
        "You favour the end of the list, whoever stands there. Where did your pick stand at first?",
    ),
]:
    rank_select.mistake(name)(lambda attempt, w=weights, q=question: probed(attempt, w) and q)

# A fitness function


class Load(NamedTuple):
    bits: tuple
    weight: int
    worth: int
    fitness: object

    def __str__(self):
        return (
            f"{self.bits} (weight {self.weight}, worth {self.worth}) scores {brief(self.fitness)}"
        )


def every_load(answer, weights, values, capacity):
    loads = []
    for bits in product((0, 1), repeat=len(weights)):
        fitness = answer(bits, weights, values, capacity)
        if not (isinstance(fitness, Real) and fitness == fitness):
            raise TypeError(f"the fitness of {bits} is {brief(fitness)}, not a number.")
        loads.append(Load(bits, int(np.dot(bits, weights)), int(np.dot(bits, values)), fitness))
    return loads


def knapsack_case(rng):
    weights = rng.choices(range(1, 12), k=rng.randint(3, 6))
    values = rng.choices(range(1, rng.choice([9, 60, 5000])), k=len(weights))
    return weights, values, rng.randint(min(weights), sum(weights) - 1)


knapsack_fitness = sl.Exercise(
    "knapsack_fitness",
    [
        ([2, 3], [5, 4], 3),
        ([2, 3, 4], [3, 4, 9], 4),
        ([1, 5], [1, 10**9], 4),
        ([1, 5], [1, 10**14], 4),
        ([10**6, 1], [2, 1], 10**6),
        ([5, 6, 1], [1, 10**9, 1], 4),
    ],
    knapsack_case,
    samples=15,
    call=every_load,
    smaller=luck.unshrunk,
    describe=lambda case: "With weights {}, values {} and a capacity of {},".format(*case),
)


def loads_that_fit(attempt):
    return [load for load in attempt.value if load.weight <= attempt.case[2]]


def overloads(attempt):
    return [load for load in attempt.value if load.weight > attempt.case[2]]


def out_of_order(pairs, why):
    for better, worse in pairs:
        if better.fitness <= worse.fitness:
            return f"{better} and {worse}. {why}"


@knapsack_fitness.rule(1, "among loads that fit, more worth is fitter")
def _(attempt):
    pairs = product(loads_that_fit(attempt), repeat=2)
    return out_of_order(((a, b) for a, b in pairs if a.worth > b.worth), "Both fit.")


@knapsack_fitness.rule(1, "any load that fits beats any that does not", extra=True)
def _(attempt):
    return out_of_order(
        product(loads_that_fit(attempt), overloads(attempt)), "Only the first fits."
    )


@knapsack_fitness.rule(1, "among loads that do not fit, lighter is fitter", extra=True)
def _(attempt):
    pairs = product(overloads(attempt), repeat=2)
    nearer = ((a, b) for a, b in pairs if a.weight < b.weight)
    return out_of_order(nearer, "Neither fits, but the first is nearer.")


@knapsack_fitness.mistake("the capacity is ignored")
def _(attempt):
    if all(load.fitness == load.worth for load in attempt.retry(([2, 3], [5, 4], 1)).value):
        return "The GA would pack everything. What should an overload cost?"


@knapsack_fitness.mistake("a full sack counted as too heavy")
def _(attempt):
    scores = [attempt.retry(([3], [5], capacity)).value for capacity in (3, 4)]
    if [full.fitness > empty.fitness for empty, full in scores] == [False, True]:
        return "Does a load of exactly the capacity fit?"


@knapsack_fitness.mistake("every overload scores the same")
def _(attempt):
    if len({load.fitness for load in overloads(attempt.retry(([2, 3, 4], [3, 4, 9], 1)))}) == 1:
        return 'If a whole population is overloaded, that is a plateau. How could you say "warmer"?'


@knapsack_fitness.mistake("worth can buy off the penalty")
def _(attempt):
    (_, poor), (empty, rich) = (attempt.retry(([5], [worth], 4)).value for worth in (1, 10**14))
    if rich.fitness > max(poor.fitness, empty.fitness):
        return "Whatever the fine, some item is worth paying it. Should an overload's worth count?"


# Crossover for permutations


def two_tours(rng):
    n = rng.randint(3, 9)
    return rng.sample(range(n), n), rng.sample(range(n), n), *sorted(rng.sample(range(n + 1), 2))


def without_a_gene(case):
    mother, father, i, j = case
    for place, gene in enumerate(mother):
        if len(mother) > 2 and (j - i > 1 or place != i):
            rest = ([other for other in parent if other != gene] for parent in (mother, father))
            yield *rest, i - (place < i), j - (place < j)


pmx = sl.Exercise(
    "pmx",
    [
        (list("ABC"), list("BCA"), 1, 2),
        (list("ABCD"), list("CADB"), 0, 2),
        (list("ABCDEFG"), list("CGEAFBD"), 2, 5),
        (list("ABCD"), list("ABCD"), 1, 3),
        (list("ABCD"), list("DCBA"), 0, 4),
        (list(range(30)), [*range(1, 30), 0], 1, 29),
    ],
    two_tours,
    smaller=without_a_gene,
    steps=20_000,
    barred=[sl.OrderCrossover.__call__],
    describe=lambda case: "For pmx({}, {}, {}, {}),".format(*map(brief, case)),
)


def not_a_child(attempt):
    mother, _, i, j = attempt.case
    if not isinstance(child := attempt.value, list | tuple) or len(child) != len(mother):
        return f"you returned {brief(child)}, which is not a list of {len(mother)} genes."
    if any(gene not in mother for gene in child):
        return f"your child {brief(child)} has a gene that neither parent has."
    if fault := repeats(child, mother):
        return f"your child {brief(child)} {fault}."
    if list(child[i:j]) != mother[i:j]:
        return f"your child {brief(child)} lacks the mother's stretch {brief(mother[i:j])}."


def misplaced(attempt):
    """The first place outside the stretch whose gene is not linked to the father's gene there."""
    mother, father, i, j = attempt.case
    links = nx.Graph(list(zip(mother[i:j], father[i:j], strict=True)))
    links.add_nodes_from(mother)
    outside = [*range(i), *range(j, len(mother))]
    return next((k for k in outside if not nx.has_path(links, attempt.value[k], father[k])), None)


@pmx.rule(1.5, "the child is a tour, with the mother's stretch and the father's other genes")
def _(attempt):
    if complaint := not_a_child(attempt):
        return complaint
    mother, father, i, j = attempt.case
    for k, gene in enumerate(father):
        if not i <= k < j and gene not in mother[i:j] and attempt.value[k] != gene:
            return f"your child {brief(attempt.value)} could have the father's {gene!r} at {k}."


@pmx.rule(2, "a gene that is taken is replaced by way of the stretch")
def _(attempt):
    if not (complaint := not_a_child(attempt)) and (k := misplaced(attempt)) is not None:
        return (
            f"your child has {attempt.value[k]!r} at place {k}, but the father's "
            f"{attempt.case[1][k]!r} does not lead to that."
        )
    return complaint


@pmx.rule(0.5, "returns a new list, and leaves the parents alone", extra=True)
def _(attempt):
    for name, before, after in zip(
        ("mother", "father"), attempt.case, attempt.passed, strict=False
    ):
        if before != after:
            return f"the {name} was {brief(after)} after the call."
        if attempt.value is after:
            return f"you returned the {name} itself, so a later change to one would change both."


@pmx.mistake("crossover that alters a parent")
def _(attempt):
    if tuple(attempt.passed) != attempt.case:
        return "That parent may be picked again. Do you build the child in a list of its own?"


def child_of(attempt, mother, father, i, j):
    return "".join(attempt.retry((list(mother), list(father), i, j)).value)


@pmx.mistake("crossover that breaks a permutation")
def _(attempt):
    if child_of(attempt, "ABCDEFG", "CGEAFBD", 2, 5) == "CGCDEBD":
        return (
            "You copy the father's gene even if the stretch has it already. What should go there?"
        )


@pmx.mistake("the mapping is followed only once")
def _(attempt):
    if child_of(attempt, "ABCDEFG", "CGEAFBD", 2, 5) == "EGCDEBA":
        return "That breaks the permutation. What if the replacement is in the stretch as well?"


@pmx.mistake("order crossover")
def _(attempt):
    parents = "ABCDEFG", "CGEAFBD"
    if child_of(attempt, *parents, 2, 5) == sl.OrderCrossover()(*parents, at=(2, 5))[0]:
        return "You keep the father's order. This crossover keeps his places, wherever it can."


@pmx.mistake("the parents are swapped")
def _(attempt):
    swapped = attempt.retry((attempt.case[1], attempt.case[0], *attempt.case[2:]))
    swapped.case = attempt.case
    if not not_a_child(swapped) and misplaced(swapped) is None and not_a_child(attempt):
        return "Yours is the other child of this pair. Whose stretch should it keep?"


# One generation


class Made(NamedTuple):
    """Stands for what an operator made, and remembers from what."""

    by: str
    sources: tuple
    call: int
    twin: int = 0

    def __repr__(self):
        return f"{self.by}({', '.join(map(repr, self.sources))})"


def gene(individual):
    """An individual is a list of one gene, a name or a `Made`, so that an answer may copy it."""
    is_one = isinstance(individual, list | tuple | np.ndarray) and len(individual) == 1
    return individual[0] if is_one else individual


class Breeder:
    """Operators that draw no luck and change no genes, so that every child shows its history."""

    def __init__(self, fitness):
        self.fitness, self.calls, self.picks, self.misuse = fitness, 0, [], ""
        self.population = list("ABCDEFGHIJKL"[: len(fitness)])

    def select(self, fitness):
        """The answer may have put the population, and the fitness with it, in another order."""
        if sorted(fitness) != sorted(self.fitness):
            self.misuse = (
                f"you called `select` with {brief(fitness)}, not the whole list of fitness."
            )
        place = Random(len(self.picks)).randrange(len(fitness))
        self.picks.append(fitness[place])
        return place

    def cross(self, mother, father):
        self.calls += 1
        parents = gene(mother), gene(father)
        return tuple([Made("cross", parents, self.calls, twin)] for twin in (0, 1))

    def mutate(self, child):
        self.calls += 1
        return [Made("mutate", (gene(child),), self.calls)]


def one_generation(answer, fitness, elite):
    breeder = Breeder(list(fitness))
    old = [[name] for name in breeder.population]
    new = answer(old, fitness, elite, breeder.select, breeder.cross, breeder.mutate)
    if not isinstance(new, list | tuple):
        raise TypeError(f"the result is {brief(new)}, not a list of individuals.")
    for one in new:
        if gene(one) is one:
            raise TypeError(f"the result holds {brief(one)}, which is not one whole individual.")
    return breeder, list(map(gene, old)), list(map(gene, new))


def population_case(rng):
    size = rng.randint(3, 9)
    return rng.choices(range(-5, 12), k=size), rng.randint(0, min(size, 3))


next_generation = sl.Exercise(
    "next_generation",
    [([3, 9, 1, 5], 0), ([3, 9, 1, 5], 2), ([3, 9, 1, 5], 1), ([3, 9, 5], 0), ([7, 7, 2], 2)],
    population_case,
    samples=20,
    call=one_generation,
    smaller=luck.unshrunk,
    steps=20_000,
    describe=lambda case: (
        f"For {listing(Breeder(case[0]).population, 12)}, with the fitness {case[0]} and an elite "
        f"of {case[1]},"
    ),
)


def survivors(attempt):
    return [one for one in attempt.value[2] if isinstance(one, str)]


def newborn(attempt):
    return [one for one in attempt.value[2] if not isinstance(one, str)]


def made(one, by):
    return isinstance(one, Made) and one.by == by


def fitness_of(attempt, individuals):
    breeder = attempt.value[0]
    return sorted(breeder.fitness[breeder.population.index(one)] for one in individuals)


def parents_of(attempt):
    """The parents of each crossing that has a child in the new population."""
    crossings = {one.sources[0].call: one.sources[0].sources for one in newborn(attempt)}
    return list(crossings.values())


@next_generation.rule(2, "each child is selected, crossed and mutated")
def _(attempt):
    breeder, children = attempt.value[0], newborn(attempt)
    if not children and attempt.case[1] < len(attempt.case[0]):
        return f"you returned {brief(attempt.value[2])}, with no children in it."
    for one in children:
        if not (made(one, "mutate") and made(one.sources[0], "cross")):
            return f"one child is {brief(one)}. Each should be mutate(cross(mother, father))."
        if any(parent not in breeder.population for parent in one.sources[0].sources):
            return f"one child is {brief(one)}. Its parents should be of the old population."
    if len({one.sources[0] for one in children}) < len(children):
        return "one child of a crossing is in the new population twice."
    if breeder.misuse:
        return breeder.misuse
    parents = [parent for pair in parents_of(attempt) for parent in pair]
    if unpicked := Counter(fitness_of(attempt, parents)) - Counter(breeder.picks):
        return f"you use a parent of fitness {min(unpicked)} more often than `select` picked one."


@next_generation.rule(1, "the elite pass on unchanged", when=lambda case: case[1] > 0, extra=True)
def _(attempt):
    kept, (fitness, elite) = survivors(attempt), attempt.case
    if len({*kept}) < len(kept) or fitness_of(attempt, kept) != sorted(fitness)[-elite:]:
        return f"those that you kept unchanged are: {listing(kept, 12) or 'none'}."


@next_generation.rule(0.5, "the population keeps its size", extra=True)
def _(attempt):
    (_, _, new), (fitness, elite) = attempt.value, attempt.case
    if len(new) != len(fitness):
        return f"you returned {count(len(new), 'individual')}, not {len(fitness)}."
    if not elite and (kept := survivors(attempt)):
        return f"you kept {listing(kept, 12)} unchanged."


@next_generation.rule(0.5, "the old population is left alone", extra=True)
def _(attempt):
    breeder, old, _ = attempt.value
    if old != breeder.population or attempt.passed[0] != breeder.fitness:
        return f"afterwards the population was {brief(old)}, its fitness {attempt.passed[0]}."


def on_four(attempt, elite):
    return attempt.retry(([3, 9, 1, 5], elite))


@next_generation.mistake("the elite are mutated")
def _(attempt):
    if any(made(one, "mutate") and one.sources == ("B",) for one in newborn(on_four(attempt, 1))):
        return "Then the best can be lost after all. Which individuals should mutation never see?"


@next_generation.mistake("the least fit are kept")
def _(attempt):
    if sorted(survivors(on_four(attempt, 2))) == ["A", "C"]:
        return "Which end of a sorted list holds the fittest?"


@next_generation.mistake("an elite of 0 keeps everyone")
def _(attempt):
    if [len(survivors(on_four(attempt, elite))) for elite in (0, 1, 2)] == [4, 1, 2]:
        if attempt.case[1] == 0:
            return "With a larger elite you keep the right number. Do you count from a list's end?"


@next_generation.mistake("the mutant is thrown away")
def _(attempt):
    if (children := newborn(attempt)) and all(made(one, "cross") for one in children):
        if attempt.value[0].calls > len({one.call for one in children}):
            return "`mutate` does not change its argument. What do you do with what it returns?"


@next_generation.mistake("children replace parents too soon")
def _(attempt):
    if any(isinstance(one, Made) for one in attempt.value[1]):
        return "`fitness` describes the old population. Where should the new one be built?"


@next_generation.mistake("parents are selected only once")
def _(attempt):
    many = attempt.retry((list(range(8)), 0))
    if len(many.value[0].picks) <= 2 and len(newborn(many)) == 8 and many.value[0].picks:
        return "The whole generation has the same parents. Which lines belong inside the loop?"


@next_generation.mistake("children come in pairs")
def _(attempt):
    sizes = [len(on_four(attempt, elite).value[2]) for elite in (0, 1, 2)]
    if sizes in ([4, 5, 4], [4, 3, 4]) and len(attempt.value[2]) != len(attempt.case[0]):
        return "What happens when there is room for only one more?"


# A counterexample

ONES = (1,) * 8


def every_string(answer):
    problem = sl.BitString(len(ONES), answer)
    scores = {bits: problem.value(bits) for bits in product((0, 1), repeat=len(ONES))}
    if not all(isinstance(score, Real) for score in scores.values()):
        raise TypeError("the fitness of some string is not a number.")
    return scores


def by_ones(attempt):
    sizes = range(len(ONES) + 1)
    means = [mean(float(f) for bits, f in attempt.value.items() if sum(bits) == n) for n in sizes]
    return sl.draw_curves(sizes, {"yours": means}, "ones in the string", "mean fitness")


deceptive = sl.Exercise(
    "deceptive", [()], call=every_string, describe=lambda case: "", draw=by_ones
)


def has_a_rival(attempt):
    scores = attempt.value
    rival = max((bits for bits in scores if bits != ONES), key=scores.get)
    if scores[rival] >= scores[ONES]:
        return f"{rival} scores {number(scores[rival])}, and all ones {number(scores[ONES])}."


@deceptive.rule(1, "all ones is the best string, yet in every place a 0 does better on average")
def _(attempt):
    if complaint := has_a_rival(attempt):
        return complaint
    for place in range(len(ONES)):
        zero, one = (
            mean(float(f) for bits, f in attempt.value.items() if bits[place] == bit)
            for bit in (0, 1)
        )
        if zero <= one:
            return (
                f"strings with a 1 at place {place} score {number(one)} on average, and those "
                f"with a 0 score {number(zero)}."
            )


@deceptive.rule(1, "and no single flip towards it helps, but for the last")
def _(attempt):
    scores = attempt.value
    for bits, place in product(scores, range(len(ONES))):
        nearer = (*bits[:place], 1, *bits[place + 1 :])
        if bits != nearer != ONES and scores[nearer] >= scores[bits]:
            return f"going from {bits} to {nearer} does no harm, and it should."
    return has_a_rival(attempt)


@deceptive.mistake("a needle in a haystack")
def _(attempt):
    if len({f for bits, f in attempt.value.items() if bits != ONES}) == 1:
        if not has_a_rival(attempt):
            return 'Your function says nothing until the very end. Can it say "warmer", and lie?'
