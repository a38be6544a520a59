"""Graphs with an admissible heuristic, for sets 03 and 04."""

from functools import lru_cache
from math import inf

import searchlab as sl
from searchlab.grading import graphs, shrink
from searchlab.grading.graphs import Case, scaled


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
    *graphs.IN_OTHER_UNITS,
]
ODD = [
    graphs.renamed(graph("SA SB AC BC CG", "S2 A1 B1 C1"), rename)
    for rename in (lambda i, name: i, lambda i, name: graphs.Place(name))
] + graphs.ODD_CHAINS
