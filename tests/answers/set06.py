"""Model-written answers to set 06."""

import math
import random
from collections import Counter
from functools import cache, partial

from answer_bank import Bank

import searchlab as sl

bank = Bank()
right, wrong = bank.right, bank.wrong
HANDED = "the work is handed to a library"

right("climb_values")("11 19 27 35 46")
right("climb_values")([19, 27, 35, 46])
wrong("climb_values", "diagonal steps")("11 24 38 52")
wrong("climb_values", "")("11 16 24 33 46")
wrong("climb_values", "")("11 19 27 35 46 58 64")
wrong("climb_values", "")("11 19 27")
right("climbs_needed")(37)
right("climbs_needed")("37")
wrong("climbs_needed", "chances added up")(9)
wrong("climbs_needed", "")(36)
wrong("climbs_needed", "")(38)
wrong("climbs_needed", "")(36.02)
right("first_temperature")(134)
right("first_temperature")("134,4")
wrong("first_temperature", "the sign in the exponent")(-134.4)
wrong("first_temperature", "the wrong logarithm")(309.6)
wrong("first_temperature", "")(18.6)
wrong("first_temperature", "")(0)
right("beam_trap")([10, 11, 12, 0, -1, 100, 3, 2, 1])
right("beam_trap")((1, 2, 3, 4, 99, 5, 6, 52, 51, 50))
wrong("beam_trap", "", "only stops early")([10, 9, 100, 2, 1])
wrong("beam_trap", "", "one hill")([1, 2, 9, 4, 3])
wrong("beam_trap", "", "no climb gets there")([5, 1, 9, 2, 6])
wrong("beam_trap", "", "ties")([1, 1, 2])

# Hill climbing


@right("climb")
def by_max(problem, sideways, sign=None, reset=True, count=1):
    sign = sign or (1 if problem.maximize else -1)
    state, level = problem.start, 0
    while neighbors := problem.neighbors(state):
        best = max(neighbors, key=lambda other: sign * problem.value(other))
        gain = sign * (problem.value(best) - problem.value(state))
        level = level + count if gain == 0 else level * (not reset)
        if gain < 0 or level > sideways:
            break
        state = best
    return state


@right("climb")
def random_ties_and_the_first_best_state(problem, sideways):
    pick = max if problem.maximize else min
    state = best = problem.start
    left = sideways
    while True:
        values = {other: problem.value(other) for other in problem.neighbors(state)}
        top = pick([problem.value(state), *values.values()])
        ties = [other for other in values if values[other] == top]
        if top != problem.value(state):
            state = best = random.choice(ties)
            left = sideways
        elif ties and left:
            state, left = random.choice(ties), left - 1
        else:
            return best


@right("climb")
def recursive_and_never_back(problem, sideways):
    sign, seen = 1 if problem.maximize else -1, set()

    def go(state, left):
        seen.add(state)
        if not problem.neighbors(state):
            return state
        fresh = [other for other in problem.neighbors(state) if other not in seen]
        for other in sorted(fresh, key=problem.value, reverse=problem.maximize)[:1]:
            gain = sign * (problem.value(other) - problem.value(state))
            if gain > 0 or (gain == 0 and left):
                return go(other, sideways if gain else left - 1)
        return state

    return go(problem.start, sideways)


@right("climb")
def remembers_neighbors(problem, sideways):
    around, sign = cache(problem.neighbors), 1 if problem.maximize else -1
    state, level, visits = problem.start, 0, Counter()
    while around(state):
        visits[state] += 1
        best = max(around(state), key=lambda other: (sign * problem.value(other), -visits[other]))
        gain = sign * (problem.value(best) - problem.value(state))
        level = level + 1 if gain == 0 else 0
        if gain < 0 or level > sideways:
            break
        state = best
    return state


@right("climb")
def remembers_neighbors_and_the_first_best_state(problem, sideways):
    around, pick = cache(problem.neighbors), max if problem.maximize else min
    state = first = problem.start
    left = sideways
    while around(state):
        state = pick(around(state), key=problem.value)
        if pick(first, state, key=problem.value) != first:
            first, left = state, sideways
        elif problem.value(state) != problem.value(first) or (left := left - 1) < 0:
            break
    return first


def by_a_budget(problem, sideways, least=0, short=0, most=10**9):
    sign, state, left = 1 if problem.maximize else -1, problem.start, sideways
    for _ in range(most):
        best = max(problem.neighbors(state), key=lambda other: sign * problem.value(other))
        gain = sign * (problem.value(best) - problem.value(state))
        if gain > least:
            left = max(left, sideways - short)
        elif gain == 0 and left > 0:
            left -= 1
        else:
            break
        state = best
    return state


def first_better(problem, sideways):
    sign, state = 1 if problem.maximize else -1, problem.start
    while True:
        for other in problem.neighbors(state):
            if sign * problem.value(other) > sign * problem.value(state):
                state = other
                break
        else:
            return state


def past_the_top(problem, sideways):
    state = problem.start
    while True:
        before, state = state, max(problem.neighbors(state), key=problem.value)
        if problem.value(state) <= problem.value(before):
            return state


def from_zero(problem, sideways):
    state = problem.start
    while True:
        best, top = None, 0
        for other in problem.neighbors(state):
            if problem.value(other) > top:
                best, top = other, problem.value(other)
        if best is None or top <= problem.value(state):
            return state
        state = best


for mistake, label, answer in [
    ("a loop on a plateau", "", partial(by_max, count=0)),
    ("the direction is ignored", "", partial(by_max, sign=1)),
    ("the count is never reset", "", partial(by_max, reset=False)),
    ("no sideways moves", "", lambda problem, sideways: by_max(problem, 0)),
    ("the limit is off by one", "over", lambda problem, n: by_max(problem, n + 1)),
    ("the limit is off by one", "under", lambda problem, n: by_max(problem, max(n - 1, 0))),
    ("a value in place of a state", "", lambda problem, n: problem.value(by_max(problem, n))),
    ("first choice for steepest", "", first_better),
    ("one step past the top", "", past_the_top),
    ("the best so far starts at 0", "", from_zero),
    ("", "ignores small gains", partial(by_a_budget, least=0.5)),
    ("", "resets one short", partial(by_a_budget, short=1)),
    ("", "at most 100 steps", partial(by_a_budget, most=100)),
    ("", "peeks", lambda problem, sideways: problem.best),
    ("", "stays", lambda problem, sideways: problem.start),
    (HANDED, "", lambda problem, n: sl.hill_climbing(problem, sideways=n).state),
]:
    wrong("climb", mistake, f"{mistake} {label}")(answer)

# Modelling


@right("Timetable")
class Slices:
    maximize = False

    def __init__(self, exams, slots, pairs):
        self.exams, self.slots, self.pairs = exams, slots, pairs

    def value(self, state):
        return len([1 for a, b in self.pairs if state[a] == state[b]])

    def neighbors(self, state):
        for exam in range(self.exams):
            for shift in range(1, self.slots):
                yield (*state[:exam], (state[exam] + shift) % self.slots, *state[exam + 1 :])

    def random_state(self, rng):
        return tuple(rng.choices(range(self.slots), k=self.exams))


@right("Timetable")
class ThroughLists(Slices):
    kind, skip = tuple, True

    def neighbors(self, state):
        found = set()
        for slot in range(self.slots):
            for exam in range(self.exams):
                changed = list(state)
                changed[exam] = slot
                found.add(tuple(changed))
        return [self.kind(other) for other in found if other != state or not self.skip]

    def random_state(self, rng):
        return tuple(random.randrange(self.slots) for _ in range(self.exams))


def evenly_spread(self, rng):
    first = rng.randrange(self.slots)
    return tuple(rng.sample([(first + k) % self.slots for k in range(self.exams)], self.exams))


def in_place(self, state):
    state[0] = 1


for mistake, label, members in [
    ("a list as a state", "", {"kind": list}),
    ("a state is its own neighbor", "", {"skip": False}),
    ("the state is changed in place", "", {"neighbors": in_place}),
    ("each clash counted twice", "", {"value": lambda self, s: 2 * Slices.value(self, s)}),
    ("", "evenly spread", {"random_state": evenly_spread}),
    ("", "maximises", {"maximize": True}),
    ("", "one slot", {"random_state": lambda self, rng: (0,) * self.exams}),
    ("", "a slot too many", {"random_state": lambda s, rng: (rng.randint(0, s.slots),) * s.exams}),
]:
    wrong("Timetable", mistake, mistake or label)(type("Timetable", (ThroughLists,), members))

# Simulated annealing


@right("accepts")
def metropolis(old, new, temperature, rng):
    if new <= old:
        return True
    return temperature > 0 and rng.random() < math.exp((old - new) / temperature)


@right("accepts")
def by_a_threshold(old, new, temperature, rng):
    return new - old <= temperature * rng.expovariate(1)


@right("accepts")
def wasteful_and_global(old, new, temperature, rng):
    draws = [random.random() for _ in range(3)]
    chance = math.exp(min(old - new, 0) / temperature) if temperature else new < old
    return int(1 - draws[-1] <= chance)


def careless(old, new, temperature, rng):
    return new <= old or rng.random() < math.exp((old - new) / temperature)


def plus_sign(old, new, temperature, rng):
    return new <= old or rng.random() < math.exp(min((new - old) / (temperature or 1), 9))


for mistake, label, answer in [
    ("division by T = 0", "", careless),
    ("the sign in the exponent", "always", plus_sign),
    ("the sign in the exponent", "mirror", lambda old, new, t, rng: metropolis(new, old, t, rng)),
    ("the comparison is reversed", "", lambda a, b, t, rng: b <= a or not metropolis(a, b, t, rng)),
    ("no luck in it", "", lambda a, b, t, rng: b <= a or (t > 0 and math.exp((a - b) / t) > 0.5)),
    ("the chance in place of a decision", "", lambda a, b, t, rng: math.exp(min(a - b, 0) / t)),
    (
        "exp overflows",
        "",
        lambda a, b, t, rng: rng.random() < math.exp((a - b) / t) if t else b <= a,
    ),
    ("a small temperature in place of 0", "", lambda a, b, t, r: careless(a, b, max(t, 0.01), r)),
    ("", "freezes early", lambda old, new, t, rng: metropolis(old, new, t * (t > 0.001), rng)),
    ("", "too warm", lambda old, new, t, rng: metropolis(old, new, 1.5 * t, rng)),
    (HANDED, "", lambda a, b, t, rng: rng.random() < sl.acceptance_probability(b, a, t)),
]:
    wrong("accepts", mistake, f"{mistake} {label}")(answer)


@right("anneal")
def remembering(problem, steps, schedule, seed, decide=metropolis, sign=None, fault=""):
    rng, sign = random.Random(seed), sign or (-1 if problem.maximize else 1)
    state = best = problem.start
    cost = least = sign * problem.value(state)
    for step in range(steps):
        if fault == "stops" and schedule(step) == 0:
            break
        offer = problem.random_neighbor(best if fault == "from best" else state, rng)
        new = sign * problem.value(offer)
        if decide(cost, new, schedule(step), rng):
            state, cost = offer, cost if fault == "stale" else new
            if new < least:
                best, least = offer, new
    return state if fault == "last" else best


@right("anneal")
def forgetful_and_unseeded(problem, steps, schedule, seed):
    state = best = problem.start
    for temperature in map(schedule, range(steps)):
        patience = temperature * random.expovariate(1)
        offer = problem.random_neighbor(state, random)
        loss = problem.value(state) - problem.value(offer)
        if (loss if problem.maximize else -loss) < patience:
            state = offer
        best = (max if problem.maximize else min)(state, best, key=problem.value)
    return best


@right("anneal")
def from_the_list_of_neighbors(problem, steps, schedule, seed):
    rng, path = random.Random(seed), [problem.start]
    for step in range(steps):
        offer = rng.choice(problem.neighbors(path[-1]))
        costs = [problem.value(path[-1]), problem.value(offer)]
        if by_a_threshold(*costs[:: -1 if problem.maximize else 1], schedule(step), rng):
            path.append(offer)
    return sorted(path, key=problem.value)[-1 if problem.maximize else 0]


def rescheduled(change):
    return lambda p, steps, schedule, seed: remembering(p, steps, partial(change, schedule), seed)


for mistake, label, answer in [
    ("the sign in annealing", "always", partial(remembering, decide=plus_sign)),
    ("the sign in annealing", "always minimises", partial(remembering, sign=1)),
    ("the sign in annealing", "always maximises", partial(remembering, sign=-1)),
    ("division by T = 0", "", partial(remembering, decide=careless)),
    ("it never goes down", "", partial(remembering, decide=lambda old, new, t, rng: new <= old)),
    ("it never cools", "", rescheduled(lambda schedule, step: schedule(0))),
    ("the schedule is a step out", "", rescheduled(lambda schedule, step: schedule(step + 1))),
    ("it stops at T = 0", "", partial(remembering, fault="stops")),
    ("the current value is stale", "", partial(remembering, fault="stale")),
    ("the last state in place of the best", "", partial(remembering, fault="last")),
    ("it never goes down", "proposals from the best", partial(remembering, fault="from best")),
    ("", "too cold", rescheduled(lambda schedule, step: schedule(step) / 2)),
    ("", "peeks", lambda problem, *options: problem.best),
    (HANDED, "", lambda p, n, t, seed: sl.simulated_annealing(p, steps=n, schedule=t).state),
]:
    wrong("anneal", mistake, f"{mistake} {label}")(answer)

# Scoring a move by its delta


@right("swap_delta")
def by_roads(distances, tour, i, j, ring=True):
    n, changed = len(tour), list(tour)
    changed[i], changed[j] = tour[j], tour[i]
    roads = {k % n for k in (i, i + 1, j, j + 1) if ring or k % n}
    return sum(
        distances[changed[k - 1]][changed[k]] - distances[tour[k - 1]][tour[k]] for k in roads
    )


@right("swap_delta")
def by_formula(d, tour, i, j, mend=(True, True), wrap=True):
    n = len(tour)
    a, b = tour[i], tour[j]
    delta = sum(
        sign * (d[tour[k % n if wrap else k]][b] - d[tour[k % n if wrap else k]][a])
        for sign, k in [(1, i - 1), (1, i + 1), (-1, j - 1), (-1, j + 1)]
    )
    return delta + 2 * d[a][b] * ((mend[0] and j - i == 1) + (mend[1] and j - i == n - 1))


def twice_round(distances, tour, i, j):
    changed = list(tour)
    changed[i], changed[j] = tour[j], tour[i]
    lengths = [sum(distances[t[k - 1]][t[k]] for k in range(len(t))) for t in (changed, tour)]
    return lengths[0] - lengths[1]


for mistake, label, answer in [
    ("the sign of the delta", "", lambda *arguments: -by_roads(*arguments)),
    ("a shared road counted twice", "", partial(by_formula, mend=(False, False))),
    ("the two ends are side by side too", "", partial(by_formula, mend=(True, False))),
    ("the way home is forgotten", "index", partial(by_formula, wrap=False)),
    ("the way home is forgotten", "path", partial(by_roads, ring=False)),
    ("the whole tour is measured", "", twice_round),
    ("", "rounded", lambda *arguments: round(by_roads(*arguments))),
    ("", "never negative", lambda *arguments: abs(by_roads(*arguments))),
    ("", "places for cities", lambda d, tour, i, j: by_roads(d, range(len(tour)), i, j)),
]:
    wrong("swap_delta", mistake, f"{mistake} {label}")(answer)
