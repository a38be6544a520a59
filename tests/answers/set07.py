"""Model-written answers to set 07."""

import heapq
import random
from functools import partial

import numpy as np
from answer_bank import Bank

import searchlab as sl

bank = Bank()
right, wrong = bank.right, bank.wrong
HANDED = "the work is handed to a library"

right("wheel_picks")("A B C C D")
right("wheel_picks")(list("abccd"))
wrong("wheel_picks", "equal slices")("B B B D D")
wrong("wheel_picks", "slices in another order")("C C C D D")
wrong("wheel_picks", "")("A B C D D")
wrong("wheel_picks", "")("A B")
right("second_best_wins")(0.9**3 - 0.8**3)
right("second_best_wins")("21.7%")
wrong("second_best_wins", "drawn without replacement")("7/30")
wrong("second_best_wins", "the best is forgotten")(0.271)
wrong("second_best_wins", "")(0.243)
right("order_child")("GAFHBDCE")
right("order_child")("g a | f h b | d c e")
wrong("order_child", "crossover that breaks a permutation")("HGFHBCEF")
wrong("order_child", "filled from the second cut")("ADFHBCEG")
wrong("order_child", "")("CFBADHEG")
wrong("order_child", "")("CAFHBEGD")

# Mutation


@right("mutate")
def a_coin_for_each(bits, rate, rng):
    return [bit ^ (rng.random() < rate) for bit in bits]


@right("mutate")
def how_many_then_where(bits, rate, rng):
    child = bits[:]
    for place in random.sample(range(len(bits)), random.binomialvariate(len(bits), rate)):
        child[place] = 1 - child[place]
    return child


@right("mutate")
def backwards_by_choices(bits, rate, rng):
    return [rng.choices([bit, 1 - bit], [1 - rate, rate])[0] for bit in bits[::-1]][::-1]


def as_set(bits, rate, rng, copy=lambda bits: bits, once=True, flip=False):
    child, draw = copy(bits), rng.random()
    for place in range(len(child)):
        if (draw if once else rng.random()) < rate:
            child[place] = 1 - child[place] if flip else rng.randint(0, 1)
    return child


def copies_to_flip(bits, rate, rng):
    child = a_coin_for_each(bits, rate, rng)
    return bits if child == bits else child


def one_flip(bits, rate, rng):
    place = rng.randrange(len(bits)) if rng.random() < rate else None
    return [bit ^ (k == place) for k, bit in enumerate(bits)]


for mistake, label, answer in [
    ("mutation that alters a parent", "as set", as_set),
    ("mutation that alters a parent", "only", partial(as_set, once=False, flip=True)),
    ("a new random bit in place of a flip", "", partial(as_set, copy=list, once=False)),
    ("a new random bit in place of a flip", "one draw", partial(as_set, copy=list)),
    ("one draw for the whole child", "all", partial(as_set, copy=list, flip=True)),
    ("one draw for the whole child", "one", one_flip),
    (
        "the comparison is reversed",
        "",
        lambda bits, rate, rng: a_coin_for_each(bits, 1 - rate, rng),
    ),
    ("no copy unless a bit flips", "", copies_to_flip),
    ("", "in percent", lambda bits, p, rng: [b ^ (rng.randint(1, 100) <= 100 * p) for b in bits]),
    ("", "a copy", lambda bits, rate, rng: list(bits)),
    ("", "short", lambda bits, rate, rng: a_coin_for_each(bits[1:], rate, rng)),
    (HANDED, "", lambda bits, rate, rng: list(sl.PointMutation()(tuple(bits), rng))),
]:
    wrong("mutate", mistake, f"{mistake} {label}")(answer)

# Selection


@right("rank_select")
def weighted_choice(fitness, rng, first=1, reverse=False):
    order = sorted(range(len(fitness)), key=lambda place: fitness[place], reverse=reverse)
    return rng.choices(order, range(first, len(order) + first))[0]


@right("rank_select")
def by_rejection(fitness, rng):
    while True:
        place = random.randrange(len(fitness))
        if random.randrange(len(fitness)) < sum(other <= fitness[place] for other in fitness):
            return place


@wrong("rank_select", "only the first of equals is picked")
def from_a_hat(fitness, rng):
    hat = [value for rank, value in enumerate(sorted(fitness), 1) for _ in range(rank)]
    return fitness.index(rng.choice(hat))


def sorts_in_place(fitness, rng):
    fitness.sort()
    return weighted_choice(fitness, rng)


for mistake, answer in [
    ("selection favouring the unfit", partial(weighted_choice, reverse=True)),
    ("ranks counted from 0", partial(weighted_choice, first=0)),
    ("roulette for rank", lambda fitness, rng: rng.choices(range(len(fitness)), fitness)[0]),
    ("always the best", lambda fitness, rng: fitness.index(max(fitness))),
    ("a place in the sorted list", lambda fitness, rng: weighted_choice(sorted(fitness), rng)),
    ("a fitness in place of its place", lambda f, rng: f[weighted_choice(f, rng)]),
    ("the list is sorted in place", sorts_in_place),
    ("", lambda fitness, rng: rng.randrange(len(fitness))),
    (HANDED, lambda fitness, rng: sl.RouletteSelection()(fitness, rng)),
]:
    wrong("rank_select", mistake, mistake or "blind")(answer)

# A fitness function


def knapsack(score):
    def fitness(bits, weights, values, capacity):
        packed = [place for place, bit in enumerate(bits) if bit]
        return score(sum(values[k] for k in packed), sum(weights[k] for k in packed) - capacity)

    return fitness


right("knapsack_fitness", "negative")(knapsack(lambda worth, over: -over if over > 0 else worth))
right("knapsack_fitness", "for a wheel")(
    knapsack(lambda worth, over: 1 / (1 + over) if over > 0 else 1 + worth**0.5)
)
for mistake, score in [
    ("the capacity is ignored", lambda worth, over: worth),
    ("every overload scores the same", lambda worth, over: 0 if over > 0 else worth),
    ("worth can buy off the penalty", lambda worth, over: worth - 1000 * max(over, 0)),
    ("a full sack counted as too heavy", lambda worth, over: -over if over >= 0 else worth),
    ("", lambda worth, over: -abs(over)),
]:
    wrong("knapsack_fitness", mistake, mistake or "by weight")(knapsack(score))
wrong("knapsack_fitness", "", "weight outweighs worth")(
    knapsack(lambda worth, over: -over if over > 0 else worth - over / 100)
)

# Crossover for permutations


@right("pmx")
def by_mapping(mother, father, i, j, hops=1000):
    leads_to, child = dict(zip(mother[i:j], father[i:j], strict=True)), []
    for gene in father[:i] + father[j:]:
        for _ in range(hops):
            if gene not in leads_to:
                break
            gene = leads_to[gene]
        child.append(gene)
    return child[:i] + mother[i:j] + child[i:]


@right("pmx")
def by_swaps(mother, father, i, j, copy=list):
    child = copy(father)
    for k in range(i, j):
        other = child.index(mother[k])
        child[k], child[other] = child[other], child[k]
    return tuple(child)


def in_his_order(mother, father, i, j):
    rest = [gene for gene in father if gene not in mother[i:j]]
    return rest[:i] + mother[i:j] + rest[i:]


def any_spare_gene(mother, father, i, j):
    spare = [gene for gene in father[i:j] if gene not in mother[i:j]]
    rest = [spare.pop() if gene in mother[i:j] else gene for gene in father[:i] + father[j:]]
    return rest[:i] + mother[i:j] + rest[i:]


for mistake, answer in [
    ("crossover that breaks a permutation", partial(by_mapping, hops=0)),
    ("the mapping is followed only once", partial(by_mapping, hops=1)),
    ("crossover that alters a parent", partial(by_swaps, copy=lambda father: father)),
    ("order crossover", in_his_order),
    ("the parents are swapped", lambda mother, father, i, j: by_swaps(father, mother, i, j)),
    ("", any_spare_gene),
    (
        "",
        lambda mother, father, *cuts: mother
        if mother == father
        else by_swaps(mother, father, *cuts),
    ),
    ("", lambda mother, father, i, j: mother[:]),
]:
    wrong("pmx", mistake, mistake)(answer)

# One generation


@right("next_generation")
def pair_by_pair(population, fitness, elite, select, cross, mutate, fault=""):
    order = sorted(range(len(fitness)), key=fitness.__getitem__, reverse=fault != "least")
    new = [population[place] for place in order[:elite]]
    parents = None
    while len(new) < len(population):
        if not parents or fault != "once":
            parents = population[select(fitness)], population[select(fitness)]
        for child in cross(*parents):
            mutant = mutate(child)
            new.append(child if fault == "thrown" else mutant)
    new = [*map(mutate, new[:elite]), *new[elite:]] if fault == "elite" else new
    return new if fault == "pairs" else new[: len(population)]


@right("next_generation")
def a_pool_and_one_child_each(population, fitness, elite, select, cross, mutate):
    pool = [population[select(fitness)] for _ in range(2 * len(population))]
    children = [mutate(cross(pool.pop(), pool.pop())[1]) for _ in population[elite:]]
    best = heapq.nlargest(elite, zip(fitness, population, strict=True))
    return children + [one for _, one in best]


@right("next_generation")
def sorted_first(population, fitness, *rest):
    ranked = sorted(zip(fitness, population, strict=True), reverse=True)
    return pair_by_pair([one for _, one in ranked], [value for value, _ in ranked], *rest)


@right("next_generation")
def copies_everything(population, fitness, elite, select, cross, mutate):
    new = [population[place].copy() for place in np.argsort(fitness)[::-1][:elite]]
    while len(new) < len(population):
        child, _ = cross(list(population[select(fitness)]), population[select(fitness)][:])
        new.append(list(mutate(list(child))))
    return new


@wrong("next_generation", "")
def sorted_without_the_fitness(population, fitness, elite, select, cross, mutate):
    ranked = [one for _, one in sorted(zip(fitness, population, strict=True), reverse=True)]
    pairs = [(ranked[select(fitness)], ranked[select(fitness)]) for _ in ranked[elite:]]
    return ranked[:elite] + [mutate(cross(*pair)[0]) for pair in pairs]


@wrong("next_generation", "")
def extends_for_appends(*arguments):
    return [gene for one in pair_by_pair(*arguments) for gene in one]


@wrong("next_generation", "an elite of 0 keeps everyone")
def from_the_end(population, fitness, elite, *operators):
    best = [one for _, one in sorted(zip(fitness, population, strict=True))][-elite:]
    return best + pair_by_pair(population, fitness, 0, *operators)[len(best) :]


def in_place(population, fitness, elite, select, cross, mutate):
    for place in sorted(range(len(fitness)), key=fitness.__getitem__, reverse=True)[elite:]:
        parents = population[select(fitness)], population[select(fitness)]
        population[place] = mutate(cross(*parents)[0])
    return population


for mistake, answer in [
    ("the least fit are kept", partial(pair_by_pair, fault="least")),
    ("parents are selected only once", partial(pair_by_pair, fault="once")),
    ("the mutant is thrown away", partial(pair_by_pair, fault="thrown")),
    ("the elite are mutated", partial(pair_by_pair, fault="elite")),
    ("children come in pairs", partial(pair_by_pair, fault="pairs")),
    ("children replace parents too soon", in_place),
    ("", lambda population, *rest: population[:]),
    ("", lambda population, fitness, elite, *rest: pair_by_pair(population, fitness, 0, *rest)),
]:
    wrong("next_generation", mistake, mistake)(answer)

# A counterexample

right("deceptive", "a trap")(lambda bits: 9 if all(bits) else bits.count(0))
right("deceptive", "weighted")(
    lambda bits: 1 if 0 not in bits else -sum(k * bit for k, bit in enumerate(bits, 1))
)
wrong("deceptive", "a needle in a haystack", "needle")(lambda bits: int(all(bits)))
wrong("deceptive", "", "honest")(sum)
wrong("deceptive", "", "zeros are best")(lambda bits: bits.count(0))
wrong("deceptive", "", "too high a peak")(lambda bits: 1000 if all(bits) else bits.count(0))
