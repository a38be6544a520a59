"""Graphs with an admissible heuristic, for sets 03 to 05."""

from functools import lru_cache
from itertools import combinations, product
from math import inf

import searchlab as sl
from searchlab.grading import graphs, paths, shrink
from searchlab.grading.graphs import Case


def graph(edges, h="", **ends):
    """Like `graphs.graph`, with estimates written as "S3 A2". The rest are 0."""
    case = graphs.graph(edges, **ends)
    return with_h(case, dict.fromkeys(case.states, 0) | {w[0]: int(w[1:]) for w in h.split()})


def with_h(case, h):
    return Case(case.edges, case.start, case.goals, h, states=case.states)


@lru_cache(maxsize=512)
def verdict(case):
    return sl.check_heuristic(case)


def is_consistent(case):
    return case.is_ordinary and verdict(case).consistent


def is_inconsistent(case):
    return case.is_ordinary and not verdict(case).consistent


def estimate(case, rng):
    """The graph with a random h. It is the same share of every true cost, or else erratic."""
    true = sl.check_heuristic(case).true_cost
    shares = rng.choice([[0.5], [0.75], [1], [0, 1], [0, 0.5, 1], [0.25, 1]])
    far = max(cost for cost in true.values() if cost < inf) + 2
    h = {state: rng.choice(shares) * min(true[state], far) for state in case.states}
    # Quarters add up exactly, so no answer needs to allow for rounding.
    whole = all(cost % 1 == 0 for *_, cost in case.edges)
    return with_h(case, {s: int(v) if whole else int(4 * v) / 4 for s, v in h.items()})


def scaled(case, unit=0.25):
    """The same graph in other units. In small ones, rounding changes the order."""
    edges = [(u, v, cost * unit) for u, v, cost in case.edges]
    h = {state: case.heuristic(state) * unit for state in case.states}
    return Case(edges, case.start, case.goals, h, states=case.states)


def random_graph(rng):
    return estimate(graphs.random_graph(rng), rng)


def smaller(case):
    """Simpler graphs on which h is still admissible, and which keep a path if there is one."""
    for simpler in shrink.smaller(case):
        if verdict(simpler).admissible and (simpler.least_cost is None) == (
            case.least_cost is None
        ):
            yield simpler
    if case.is_ordinary:
        h = verdict(case).h
        for state in case.states:
            lower = dict.fromkeys([0, h[state] - 1])
            yield from (with_h(case, h | {state: v}) for v in lower if 0 <= v < h[state])


# Each of these is a trap for some way of going wrong.
SHORT_CUT = graph("SG5 SA1 AG1", "S1 A1")
DETOUR = graph("SA5 SB1 BA1 AG9", "S2 A1 B1")
REOPEN = graph("SA1 SB1 AC1 BC2 CG3", "S2 A4 B1 C1")
OVERTAKE = graph("SA5 SB1 BA1 SC3 AG9")
RIVAL = graph("SA1 SB1 AC1 BC3 CG3 SG6", "A4")
PLAIN = [
    graph("SA AG", "S2 A1"),
    graph("SA1 SB2 AG5 BG1", "S3 A4 B1"),
    graph("SA1 SB4 AG2 BG1", "S3 A2 B1"),
    SHORT_CUT,
    DETOUR,
    graph("SA2 AB2 BC2 CG2 SD3 DG3", "S2 A1 B1 C1 D1"),
    graph("SA1 AB1 BC1 CG1 SD1 DG4", "S4 A3 B2 C1 D3"),
    graph("SA0 AB0 BS0 BG2 SG3", "S1 A1 B1"),
    graph("SA1 SB1 AC1 BC1 CD1 DG3", "S2 A1 B1"),
    graph("SA1 SB1 AG4 BH2", "S2 A1 B2", goal="GH"),
    graph("SA AB BS", goal="S"),
    graph("SA"),
    graph("SA AB BC CA GS", "S2 A1"),
    REOPEN,
    graph("SA1 SB3 AB1 BG3", "A4"),
    graph("SA1 SB4 AB1 BC1 CD1 DG5", "A8"),
    OVERTAKE,
    graph("SA5 SB1 BA1 AG1 SG4"),
    RIVAL,
    graph("SA1 SB4 AB1 BC1 CD1 DG5 SG10", "A8"),
    scaled(graph("SG3 SA1 AG1", "S1 A1")),
    scaled(graph("SA1 SG3 AG1", "S1 A1")),
    scaled(graph("SA1 SB1 SC1 AG4 BG2 CG4", "A3 B1 C3")),
    scaled(graph("SG4 SA1 AG1"), 0.001),
    scaled(graph("SA1 SG4 AG1"), 0.001),
    scaled(graph("SA AG"), 10**6),  # Dearer than a 999999 that stands for infinity.
]
# The only path leads through states with one hash, states with one text, or a falsy state.
CHAINS_OF_ODD_STATES = [
    graphs.renamed(graph("SA AG"), lambda i, name, states=states: states["SAG".index(name)])
    for states in [(-1, -2, -3), (1, "1", 2), (1, 0, 2)]
]
ODD = [
    graphs.renamed(graph("SA SB AC BC CG", "S2 A1 B1 C1"), rename)
    for rename in (lambda i, name: i, lambda i, name: graphs.Place(name))
] + CHAINS_OF_ODD_STATES


def name_merged_states(exercise, complaint):
    """Add the mistake of keeping `hash(state)` or `str(state)` in place of the state."""

    @exercise.mistake("different states taken for one")
    def _(attempt):
        if attempt.error or len(attempt.case.states) > 3:
            return None
        for (a, b), key in product(combinations(attempt.case.states, 2), [hash, str]):
            if key(a) == key(b):
                plain = attempt.retry(graphs.renamed(attempt.case, lambda i, name: i + 1))
                if not plain.error and not complaint(plain):
                    return (
                        f"The states {a!r} and {b!r} differ, but have the same `{key.__name__}`. "
                        "What do you keep of a state that you have met?"
                    )


def name_unit_mistakes(exercise):
    """Add the mistakes of a search that finds the cheapest path only in some units."""

    def mended_in(unit, attempt):
        other = attempt.retry(scaled(attempt.case, unit))
        return not other.error and not paths.least_cost(other)

    @exercise.mistake("costs rounded")
    def _(attempt):
        if paths.works(attempt) and paths.least_cost(attempt) and attempt.case.least_cost < 1:
            if mended_in(1000, attempt):
                return "With all numbers 1000 times as large, it works. Do you round any of them?"

    @exercise.mistake("a large number in place of infinity")
    def _(attempt):
        if not attempt.error and attempt.value is None and (attempt.case.least_cost or 0) > 50:
            if mended_in(1 / attempt.case.least_cost, attempt):
                return "With smaller costs, it works. Which number of yours stands for infinity?"
