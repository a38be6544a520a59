"""How far tuning could go: A* with no counts, limit, record or path, against networkx.

It runs once through the problem's methods, as any general search must, and once on numbered
states whose moves are listed beforehand, with h for every state from numpy.
"""

import gc
from collections import defaultdict
from heapq import heappop, heappush
from itertools import repeat
from math import dist, inf

import networkx as nx
import numpy as np

import searchlab as sl
from benchmarks.bench_graphs import roads
from benchmarks.bench_grids import close, maps, octile, prebuilt
from benchmarks.harness import race
from searchlab.problems.grids import DIAGONAL


def bare(start, goal, successors, h, cheapest):
    gc.disable()
    frontier, cheapest[start] = [(0.0, 0.0, 0.0, start)], 0.0
    while True:
        _, _, g, state = heappop(frontier)
        if state == goal:
            gc.enable()
            return g
        if g == cheapest[state]:
            for _, child, cost in successors(state):
                if (total := g + cost) < cheapest[child]:
                    cheapest[child] = total
                    heappush(frontier, (total + h(child), -total, total, child))


def races(work, graph, pairs, theirs, methods, estimates):
    """`methods(pair)` gives successors and h; `estimates(goal)` gives h in the graph's order."""
    number = {state: i for i, state in enumerate(graph)}
    moves = [
        tuple((None, number[child], float(edge["weight"])) for child, edge in graph[state].items())
        for state in graph
    ]

    def general(pair):
        return bare(*pair, *methods(pair), defaultdict(repeat(inf).__next__))

    def numbered(pair):
        h = memoryview(estimates(pair[1])).__getitem__
        return bare(*map(number.get, pair), moves.__getitem__, h, [inf] * len(moves))

    for kind, ours in ("any problem", general), ("numbered states", numbered):
        yield race(f"bare A*, {work}, {kind}", "networkx", 2, pairs, ours, theirs, close)


def on_grid(kind, grid, rng):
    graph, pairs = prebuilt(grid, rng)
    rows, columns = np.array(list(graph), float).T.copy()

    def methods(pair):
        route = grid.route(*pair, diagonal=True)
        return route.successors, route.heuristic

    def estimates(goal):
        down, across = abs(rows - goal[0]), abs(columns - goal[1])
        return np.maximum(down, across) + (DIAGONAL - 1) * np.minimum(down, across)

    def theirs(pair):
        return nx.astar_path_length(graph, *pair, octile)

    return races(f"{grid.height} x {grid.width} {kind}", graph, pairs, theirs, methods, estimates)


def on_roads(side, rng):
    graph, place = roads(side, rng)
    towns = sorted(max(nx.connected_components(graph), key=len))
    pairs = [rng.sample(towns, 2) for _ in range(8)]
    problem = sl.GraphProblem(graph, *pairs[0])
    points = np.array([complex(*place[town]) for town in graph])

    def methods(pair):
        goal = place[pair[1]]
        return problem.successors, lambda town: dist(place[town], goal)

    def estimates(goal):
        return abs(points - complex(*place[goal]))

    def theirs(pair):
        goal = place[pair[1]]
        return nx.astar_path_length(graph, *pair, lambda town, _: dist(place[town], goal))

    return races(f"{len(graph):,} nodes", graph, pairs, theirs, methods, estimates)


def run(rng):
    for kind, grid in maps(rng):
        yield from on_grid(kind, grid, rng)
    for side in 100, 317:
        yield from on_roads(side, rng)
