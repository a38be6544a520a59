"""Annealing against simanneal, the genetic algorithm against DEAP, tour quality, and loading."""

import random
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from deap import algorithms, base, tools
from simanneal import Annealer

import searchlab as sl
from benchmarks.harness import DATA, Row, duel, race, timed, within
from searchlab.core.local_record import WatchedLocal
from tests.test_tours import OPTIMA

TSPLIB = DATA / "tsplib"


class TheirTour(Annealer):
    """simanneal at its best: a list changed in place, deltas and slice copies."""

    copy_strategy, updates = "slice", 0

    def __init__(self, tsp, rng):
        self.table, self.n, self.draw = tsp.distances.tolist(), tsp.n, rng.random
        self.state = list(tsp.random_state(rng))

    def move(self):
        tour, table, n = self.state, self.table, self.n
        i = int(self.draw() * n)
        j = (i + 2 + int(self.draw() * (n - 3))) % n
        if i > j:
            i, j = j, i
        before, first, last, after = table[tour[i - 1]], tour[i], tour[j - 1], table[tour[j]]
        tour[i:j] = tour[i:j][::-1]
        return before[last] + after[first] - before[first] - after[last]

    def energy(self):
        return sum(self.table[self.state[i - 1]][self.state[i]] for i in range(self.n))


class OurTour(Annealer):
    """simanneal on our problem. A slice of a tuple is the tuple, so its copies are free."""

    copy_strategy, updates = "slice", 0

    def __init__(self, tsp, rng):
        self.tsp, self.moves, self.state = tsp, tsp.random_moves(rng), tsp.random_state(rng)

    def move(self):
        move, tour = next(self.moves), self.state
        self.state = self.tsp.apply(tour, move)
        return self.tsp.delta(tour, move)

    def energy(self):
        return self.tsp.length(self.state)


def annealing(rng: random.Random) -> Iterator[Row]:
    steps = 200_000
    for n in 100, 1000:
        tsp, seed = sl.TSP.random(n, rng.getrandbits(32)), rng.getrandbits(32)
        # The peer is given its temperatures and its table. Our time includes finding the former.
        hot, cold = sl.temperature_range(tsp, steps)
        for peer, code in (TheirTour, "its own"), (OurTour, "our"):
            annealer = peer(tsp, random.Random(seed))
            annealer.set_schedule({"tmax": hot, "tmin": cold, "steps": steps, "updates": 0})

            def theirs(tsp, annealer=annealer, start=annealer.state, seed=seed):
                random.seed(seed)
                annealer.state = start[:]
                return tsp.length(annealer.anneal()[0])

            yield race(
                f"annealing, {n:,} cities, {steps:,} steps",
                f"simanneal on {code} domain code",
                2,
                [tsp],
                lambda tsp, seed=seed: sl.simulated_annealing(tsp, steps=steps, seed=seed).value,
                theirs,
                agree=lambda a, b: abs(a - b) < 0.15 * b,
            )
    plain, watched = duel(
        [sl.TSP.random(100, rng.getrandbits(32))],
        lambda tsp: sl.simulated_annealing(tsp, steps=500_000, seed=1),
        lambda tsp: sl.simulated_annealing(WatchedLocal(tsp), steps=500_000, seed=1),
        rounds=7,
    )
    slower = watched / plain - 1
    yield Row("recording 500,000 steps", f"{slower:+.0%} time", "+10%", slower <= 0.1)


class Fitness(base.Fitness):
    weights = (1.0,)


class Individual(list):
    __slots__ = ("fitness",)

    def __init__(self, genes, scores=()):
        super().__init__(genes)
        self.fitness = Fitness()
        self.fitness.wvalues = scores


def flip_a_few(individual, indpb):
    """One draw for each flip, where DEAP's own operator makes one for each bit."""
    for _ in range(random.binomialvariate(len(individual), indpb)):
        individual[random.randrange(len(individual))] ^= 1
    return (individual,)


def deap(bits, size, generations, mutate, seed):
    random.seed(seed)
    box = base.Toolbox()
    box.register("clone", lambda one: Individual(one, one.fitness.wvalues))  # Not deepcopy.
    box.register("evaluate", lambda one: (sum(one),))
    box.register("select", tools.selTournament, tournsize=3)
    box.register("mate", tools.cxOnePoint)
    box.register("mutate", mutate, indpb=1 / bits)
    first = [Individual(random.choices((0, 1), k=bits)) for _ in range(size)]
    last, _ = algorithms.eaSimple(first, box, 0.9, 1.0, generations, verbose=False)
    return max(map(sum, last))


def genetics(rng: random.Random) -> Iterator[Row]:
    for bits, size in (100, 300), (1000, 300), (100, 3000):
        problem = sl.BitString(bits)
        del problem.is_goal  # DEAP does not stop at the optimum, so neither may we.
        for mutate, peer in (tools.mutFlipBit, "its own operators"), (flip_a_few, "our mutation"):
            yield race(
                f"GA, {bits:,} bits x {size:,} x 100 generations",
                f"DEAP with cheap copies and {peer}",
                5,
                [(problem, size, mutate, rng.getrandbits(32))],
                lambda case: sl.genetic_algorithm(
                    case[0], population=case[1], generations=100, elitism=0, seed=case[3]
                ).value,
                lambda case: deap(case[0].n, case[1], 100, case[2], case[3]),
                agree=lambda a, b: abs(a - b) <= 0.05 * b,
                rounds=3 if bits * size < 100_000 else 1,
            )


def quality(rng: random.Random) -> Iterator[Row]:
    if not TSPLIB.is_dir():
        yield Row("tour quality", "not measured: the TSPLIB files are missing")
        return
    for name, optimum in OPTIMA.items():
        tsp = sl.TSP.load(TSPLIB / f"{name}.tsp")
        runs = [
            sl.simulated_annealing(tsp, steps=500_000, seed=rng.getrandbits(32)) for _ in range(9)
        ]
        gaps = [run.value / optimum - 1 for run in runs]
        median = statistics.median(gaps)
        measured = f"median {median:.1%} over the optimum, worst {max(gaps):.1%}"
        yield Row(f"{name}, 9 runs of 500,000 steps", measured, "5%", median <= 0.05)


def loading(rng: random.Random) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "cities"
        for n, target in (100, 0.05), (1000, 0.5):
            tsp = sl.TSP.random(n, rng.getrandbits(32))
            rows = [f"{city} {x} {y}" for city, (x, y) in enumerate(tsp.points.tolist(), 1)]
            head = f"TYPE: TSP\nDIMENSION: {n}\nEDGE_WEIGHT_TYPE: "
            matrix = [" ".join(map(str, row)) for row in np.int64(tsp.distances).tolist()]
            files = {
                "CSV": ["name,x,y", *(row.replace(" ", ",") for row in rows)],
                "EUC_2D": [head + "EUC_2D\nNODE_COORD_SECTION", *rows],
                "a full matrix": [
                    head + "EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION",
                    *matrix,
                ],
            }
            for kind, lines in files.items():
                path.write_text("\n".join(lines), encoding="utf-8")
                spent, _ = timed(lambda: sl.TSP.load(path))
                yield within(f"loading {n:,} cities from {kind}", target, spent)


def run(rng: random.Random) -> Iterator[Row]:
    for part in annealing, genetics, quality, loading:
        yield from part(rng)
