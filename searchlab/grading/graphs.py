"""Graphs that bite: cycles, ties, zero costs, no path, long paths, states of many types."""

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import Any

from searchlab.algorithms.uninformed import bfs, ucs
from searchlab.core.problem import Move
from searchlab.core.words import name_of
from searchlab.problems.graphs import GraphProblem


class Case(GraphProblem[Any]):
    """A graph that knows its answers. Actions differ from states, so that mixing them up shows."""

    def successors(self, state: Any) -> tuple[Move[Any], ...]:
        return self._named_moves.get(state) or super().successors(state)

    @cached_property
    def _named_moves(self) -> dict[Any, tuple[Move[Any], ...]]:
        moves = self._moves.items()
        return {u: tuple((f"to {name_of(v)}", v, cost) for _, v, cost in out) for u, out in moves}

    @cached_property
    def fewest_steps(self) -> int | None:
        path = bfs(self).path
        return None if path is None else len(path) - 1

    @cached_property
    def least_cost(self) -> float | None:
        return ucs(self).cost

    @property
    def is_ordinary(self) -> bool:
        """Small, with letters for states, and with no cost that is tiny or huge."""
        lettered = len(self.states) < 30 and all(isinstance(state, str) for state in self.states)
        return lettered and all(cost == 0 or 0.01 <= cost < 999 for _, _, cost in self.edges)


def graph(edges: str, h: dict[str, float] | None = None, start: str = "S", goal: str = "G") -> Case:
    """A case from S to G, in which "SA2" is an edge from S to A at cost 2, and "SA" one at cost 1.

    >>> graph("SA2 AG").edges
    [('S', 'A', 2), ('A', 'G', 1)]
    """
    triples = [(edge[0], edge[1], int(edge[2:] or 1)) for edge in edges.split()]
    return Case(triples, start, list(goal), h, states=[start, *goal])


def chain(*states: Any) -> Case:
    """One path through these states, from the first to the last."""
    return Case([(u, v, 1) for u, v in pairwise(states)], states[0], [states[-1]])


class Place:
    """A state that can be hashed and tested for equality, but not sorted. It counts the tests."""

    comparisons = 0

    def __init__(self, name: str) -> None:
        self.name = name

    def __eq__(self, other: object) -> bool:
        Place.comparisons += 1
        return isinstance(other, Place) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<{self.name}>"


def renamed(case: Case, rename: Callable[[int, Any], Any]) -> Case:
    """The same graph, with `rename(number, state)` for each state. The start has number 0."""
    order = sorted(case.states, key=lambda state: state != case.start)
    new = {state: rename(i, state) for i, state in enumerate(order)}
    h = {new[state]: case.heuristic(state) for state in order} if case.h else None
    edges = [(new[u], new[v], cost) for u, v, cost in case.edges]
    return Case(edges, new[case.start], [new[goal] for goal in case.goals], h, states=new.values())


def scaled(case: Case, unit: float = 0.25) -> Case:
    """The same graph in other units. In small ones, rounding changes the order."""
    edges = [(u, v, cost * unit) for u, v, cost in case.edges]
    h = {state: case.heuristic(state) * unit for state in case.states} if case.h else None
    return Case(edges, case.start, case.goals, h, states=case.states)


IN_OTHER_UNITS = [
    scaled(graph("SG4 SA1 AG1"), 0.001),
    scaled(graph("SA1 SG4 AG1"), 0.001),
    scaled(graph("SA AG"), 10**6),  # Dearer than a 999999 that stands for infinity.
]
ODD_CHAINS = [chain(-1, -2, -3), chain(1, "1", 2), chain(1, 0, 2)]
"""The only path leads through states with one hash, states with one text, or a falsy state."""


def with_odd_states(case: Case, rng: Random) -> Case:
    """States that are falsy, unsortable, tuples, or of mixed types."""
    kinds: list[Callable[[int, Any], Any]] = [
        lambda i, name: i,
        lambda i, name: divmod(i, 3),
        lambda i, name: Place(name),
        lambda i, name: frozenset(range(i)),
        lambda i, name: [i, name, (i,)][i % 3],
    ]
    return renamed(case, rng.choice(kinds))


def random_graph(rng: Random, odd_states: float = 0.25) -> Case:
    """Up to eight states. `odd_states` is the share whose states are not letters."""
    names = ["S", *"ABCDEF"[: rng.randint(2, 6)], "G"]
    costs = rng.choice([[1, 2], [0, 1, 2, 3], range(1, 10), range(1, 10), [0.5, 1.5, 2.25, 4]])
    # A spine makes deep solutions common; without it, most goals are a step or two away.
    spine = ["S", *rng.sample(names[1:-1], rng.randint(1, len(names) - 2)), "G"]
    pairs = [(u, v) for u, v in pairwise(spine) if rng.random() < 0.93]
    pairs += [(rng.choice(names), rng.choice(names)) for _ in range(rng.randint(2, len(names) + 3))]
    rng.shuffle(pairs)
    goals = ["G", rng.choice(names)] if rng.random() < 0.12 else ["G"]
    case = Case([(u, v, rng.choice(costs)) for u, v in pairs], "S", goals, states=names)
    return with_odd_states(case, rng) if rng.random() < odd_states else case


def corridor(length: int) -> Case:
    """Numbered states in a row, joined both ways."""
    edges = [edge for i in range(length) for edge in [(i + 1, i, 1), (i, i + 1, 1)]]
    return Case(edges, 0, length)


def ladder(rungs: int) -> Case:
    """A long, narrow graph of `Place`s: its frontier stays small while its visited set grows."""
    left, right = ([Place(f"{side}{i}") for i in range(rungs)] for side in "LR")
    edges: list[tuple[Any, Any, float]] = []
    for i in range(1, rungs):
        edges += [(left[i - 1], right[i], 5), (right[i - 1], right[i], 2)]
        edges += [(right[i], left[i], 1), (left[i - 1], left[i], 3)]
    return Case(edges, left[0], left[-1])


def graph_in(case: Any) -> Case:
    """The graph of a case that may be a tuple of arguments."""
    found: Case = case[0] if isinstance(case, tuple) else case
    return found


def graph_steps(case: Any) -> int:
    """Room for a clumsy but right search, even one that is quadratic in the number of states."""
    size = len(graph_in(case).states)
    return 20_000 + 500 * size + 4 * size**2


def graph_limit(case: Any) -> int:
    return 60 + 10 * len(graph_in(case).states)
