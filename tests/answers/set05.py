"""Model-written answers to set 05."""

import heapq
import math
from collections import Counter, deque
from functools import partial
from itertools import permutations

import networkx as nx
from answer_bank import Bank

import searchlab as sl

bank = Bank()
right, wrong = bank.right, bank.wrong
BORROWED = "the work is handed to a library"

right("cheapest_cost")(7 + math.sqrt(2))
right("cheapest_cost")("8,4")
wrong("cheapest_cost", "a corner is cut")(5 + 2 * math.sqrt(2))
wrong("cheapest_cost", "a diagonal costs as much as a straight move")(8)
wrong("cheapest_cost", "the mud is ignored")(5 + math.sqrt(2))
wrong("cheapest_cost", "")(9)

CHOICES = {
    "cave": "bfs",
    "tolls": "ucs",
    "rover": "astar",
    "game": "greedy",
    "lock": "ids",
    "toy": "idastar",
}
right("choices", "by name")(CHOICES)
right("choices", "as typed")(CHOICES | {"cave": sl.ucs, "rover": "A*", "toy": " IDA* "})
for job, choice in CHOICES.items():
    for other in "bfs", "dfs", "ids", "ucs", "greedy", "astar", "idastar":
        if other != choice and (job, other) != ("cave", "ucs"):
            wrong("choices", "", f"{other} for {job}")(CHOICES | {job: other})
wrong("choices", "", "unfinished")({"cave": "bfs"})
wrong("choices", "", "unknown")(CHOICES | {"cave": "dijkstra"})

TRAP = [".#.##.#", "..#.#.#", ".#.....", "...##..", "S##.G#.", "....##.", "###...."]
right("greedy_trap", "rows")(TRAP)
right("greedy_trap", "grid")(sl.Grid(TRAP))
wrong("greedy_trap", "")([".#..#..", ".S....#", ".#...#.", ".......", ".#..#..", "#G.#.##"])
wrong("greedy_trap", "")(["S..", "..G"])
wrong("greedy_trap", "")(["S#G"])
wrong("greedy_trap", "")(["S9G", "..."])
wrong("greedy_trap", "")(["S.."])

# Reachable states


def children(problem, state):
    return [child for _, child, _ in problem.successors(state)]


@right("reachable")
def by_a_stack(problem, with_start=True):
    stack, seen = [problem.start], {problem.start} if with_start else set()
    while stack:
        for child in children(problem, stack.pop()):
            if child not in seen:
                seen.add(child)
                stack.append(child)
    return seen


@right("reachable")
def by_layers(problem):
    layer, seen = {problem.start}, set()
    while layer:
        seen |= layer
        layer = {child for state in layer for child in children(problem, state)} - seen
    return frozenset(seen)


@wrong("reachable", "recursion as deep as the path")
def recursive(problem, visited=None):
    visited = [] if visited is None else visited

    def visit(state):
        visited.append(state)
        for child in children(problem, state):
            if child not in visited:
                visit(child)

    visit(problem.start)
    return set(visited)


@wrong("reachable", "membership tests on a list")
def by_a_list(problem, check=True):
    visited = [problem.start]
    for state in visited:
        for child in children(problem, state):
            if not check or child not in visited:
                visited.append(child)
    return set(visited)


@wrong("reachable", "")
def copies_the_set(problem):
    stack, seen = [problem.start], {problem.start}
    while stack:
        for child in children(problem, stack.pop()):
            if child not in seen:
                seen = seen | {child}
                stack.append(child)
    return seen


SHARED = set()


@wrong("reachable", "")
def clears_and_returns_one_set(problem):
    SHARED.clear()
    SHARED.update(by_a_stack(problem))
    return SHARED


@wrong("reachable", "different states taken for one")
def keeps_hashes(problem, key=hash):
    stack, seen = [problem.start], {}
    while stack:
        if key(state := stack.pop()) not in seen:
            seen[key(state)] = state
            stack += children(problem, state)
    return set(seen.values())


@wrong("reachable", "")
def skips_a_falsy_child(problem):
    layer, seen = {problem.start}, set()
    while layer:
        seen |= layer
        layer = {child for state in layer for child in children(problem, state) if child} - seen
    return seen


wrong("reachable", "different states taken for one", "texts")(partial(keeps_hashes, key=str))
right("reachable", "a dict's keys")(lambda problem: dict.fromkeys(by_a_stack(problem)).keys())
wrong("reachable", "state kept between calls", "as given")(partial(recursive, visited=[]))
wrong("reachable", "no visited set", "unchecked")(partial(by_a_list, check=False))
wrong("reachable", "the start is left out", "no start")(partial(by_a_stack, with_start=False))
wrong("reachable", "", "a list")(lambda problem: list(by_a_stack(problem)))
wrong("reachable", "", "every state")(lambda problem: set(problem.states))
wrong("reachable", BORROWED, "networkx")(
    lambda p: nx.descendants(nx.DiGraph([edge[:2] for edge in p.edges]), p.start)
)

# Open ground


def gaps(cell, goal):
    return sorted([abs(cell[0] - goal[0]), abs(cell[1] - goal[1])])


@right("open_ground")
def by_cases(cell, goal, straight, diagonal, gaps=gaps, parity=1):
    short, long = gaps(cell, goal)
    if diagonal < straight:
        return long * diagonal + parity * (long - short) % 2 * (straight - diagonal)
    return short * min(diagonal, 2 * straight) + (long - short) * straight


@right("open_ground")
def cheapest_of_three(cell, goal, straight, diagonal):
    short, long = gaps(cell, goal)
    pairs, odd = divmod(long - short, 2)
    plans = [(short + long, 0), (long - short, short), (odd, short + 2 * pairs)]
    return float(min(a * straight + b * diagonal for a, b in plans))


@wrong("open_ground", "a diagonal taken though it does not pay")
def octile(cell, goal, straight, diagonal):
    short, long = gaps(cell, goal)
    return short * diagonal + (long - short) * straight


@wrong("open_ground", "a search in place of a formula")
def relaxes(cell, goal, straight, diagonal):
    costs = {cell: 0}
    for _ in range(20):
        for (row, column), g in list(costs.items()):
            for r in -1, 0, 1:
                for c in -1, 0, 1:
                    other, cost = (row + r, column + c), diagonal if r and c else straight
                    costs[other] = min(costs.get(other, math.inf), g + cost)
    return costs[goal]


formula = partial(wrong, "open_ground")
formula("Manhattan distance", "sum")(lambda a, b, straight, _: straight * sum(gaps(a, b)))
formula("straight-line distance", "crow")(lambda a, b, straight, _: straight * math.dist(a, b))
formula("a difference without abs", "signed")(
    partial(by_cases, gaps=lambda a, b: sorted([b[0] - a[0], b[1] - a[1]]))
)
formula("cheap diagonals not used to go straight", "capped")(
    lambda a, b, straight, diagonal: octile(a, b, straight, min(diagonal, 2 * straight))
)
formula("parity ignored", "zigzag")(partial(by_cases, parity=0))
formula("", "whole numbers")(lambda *case: int(by_cases(*case)))
formula("", "two decimals")(lambda *case: round(by_cases(*case), 2))
formula("Manhattan distance", "gives diagonals up too soon")(
    lambda a, b, straight, diagonal: by_cases(
        a, b, straight, diagonal if diagonal <= 1.5 * straight else 2 * straight
    )
)
formula("", "abs before the difference")(
    lambda a, b, *prices: by_cases([*map(abs, a)], [*map(abs, b)], *prices)
)
formula("", "one more")(lambda *case: by_cases(*case) + 1)

# Counting paths


@right("count_paths")
def by_depths(problem, more=lambda ways, gap: ways * (gap == 1), first=lambda ways: ways):
    frontier, depth, ways = deque([problem.start]), {problem.start: 0}, {problem.start: 1}
    while frontier:
        state = frontier.popleft()
        for child in children(problem, state):
            if child not in depth:
                depth[child], ways[child] = depth[state] + 1, first(ways[state])
                frontier.append(child)
            else:
                ways[child] += more(ways[state], depth[child] - depth[state])
    return ways.get(problem.goal, 0)


@right("count_paths")
def by_walks(problem):
    walks = Counter([problem.start])
    for _ in problem.grid.open_cells:
        if problem.goal in walks:
            return walks[problem.goal]
        before, walks = walks, Counter()
        for state, ways in before.items():
            for child in children(problem, state):
                walks[child] += ways
    return 0


@wrong("count_paths", "the paths are listed one by one")
def lists_them(problem):
    layer, seen = [problem.start], set()
    while layer and problem.goal not in layer:
        seen.update(layer)
        layer = [c for state in layer for c in children(problem, state) if c not in seen]
    return layer.count(problem.goal)


@wrong("count_paths", "stopped when the goal was generated")
def returns_on_sight(problem, on_sight=True, end=0):
    frontier, depth, ways = [problem.start], {problem.start: 0}, Counter([problem.start])
    while frontier:
        for child in children(problem, state := frontier.pop(end)):
            if child not in depth:
                depth[child] = depth[state] + 1
                frontier.append(child)
            ways[child] += ways[state] * (depth[child] == depth[state] + 1)
            if on_sight and child == problem.goal:
                return ways[child]
    return ways[problem.goal]


counter = partial(wrong, "count_paths")
counter("", "a stack")(partial(returns_on_sight, on_sight=False, end=-1))
counter("start equal to goal not handled", "needs a step")(
    lambda problem: by_depths(problem) * (problem.start != problem.goal)
)
counter("only the first way into a cell is counted", "first")(
    partial(by_depths, more=lambda ways, gap: 0)
)
counter("parents counted in place of paths", "parents")(
    partial(by_depths, more=lambda ways, gap: gap == 1, first=lambda ways: 1)
)
counter("longer paths counted too", "same level")(
    partial(by_depths, more=lambda ways, gap: ways * (gap >= 0))
)
counter("no-path case not handled", "None")(lambda problem: by_depths(problem) or None)
counter("", "steps")(lambda problem: problem.heuristic(problem.start) + 3)

# A table of costs


@right("cost_to_go")
def backwards(problem, source=None, moves=None, stop=None):
    frontier, costs = [(0, source or problem.goal)], {}
    while frontier and stop not in costs:
        g, cell = heapq.heappop(frontier)
        if cell not in costs:
            costs[cell] = g
            for _, other, cost in (moves or problem.predecessors)(cell):
                heapq.heappush(frontier, (g + cost, other))
    return costs


@right("cost_to_go")
def by_sweeps(problem):
    costs = dict.fromkeys(problem.grid.open_cells, math.inf) | {problem.goal: 0}
    moves, changed = {cell: problem.successors(cell) for cell in costs}, True
    while changed:
        changed = False
        for cell in costs:
            for _, other, cost in moves[cell]:
                if costs[other] + cost < costs[cell]:
                    costs[cell], changed = costs[other] + cost, True
    return costs


@wrong("cost_to_go", "a cheaper path to a queued state ignored")
def keeps_the_first(problem, price=lambda cost: cost):
    frontier, costs = deque([problem.goal]), {problem.goal: 0}
    while frontier:
        cell = frontier.popleft()
        for _, other, cost in problem.predecessors(cell):
            if other not in costs:
                costs[other] = costs[cell] + price(cost)
                frontier.append(other)
    return costs


@wrong("cost_to_go", "a search for each cell")
def from_each_cell(problem):
    cells, goal = problem.grid.open_cells, problem.goal
    tables = {cell: backwards(problem, cell, problem.successors, goal) for cell in cells}
    return {cell: costs[goal] for cell, costs in tables.items() if goal in costs}


table = partial(wrong, "cost_to_go")
table("costs from the start", "forwards")(lambda p: backwards(p, p.start, p.successors))
table("costs from the goal, not to it", "successors")(lambda p: backwards(p, moves=p.successors))
table("steps in place of cost", "steps")(partial(keeps_the_first, price=lambda cost: 1))
table("the search stops at the start", "stops")(lambda p: backwards(p, stop=p.start))
table("a large number in place of infinity", "999")(
    lambda p: {cell: cost for cell, cost in backwards(p).items() if cost < 999}
)
table("", "heuristic")(lambda p: {cell: 2 * p.heuristic(cell) for cell in p.grid.open_cells})
table(BORROWED, "library")(lambda p: {p.start: sl.ucs(p).cost})

# Portals


def apart(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def both_ways(portals):
    return [*portals, *(pair[::-1] for pair in portals)]


@right("portal_h")
def by_relaxing(cell, goal, portals, jumps=both_ways, rounds=None):
    costs = {goal: 0}
    for _ in range(rounds or len(portals)):
        costs |= {
            a: 1 + min(apart(b, other) + cost for other, cost in costs.items())
            for a, b in jumps(portals)
        } | {goal: 0}
    return min(apart(cell, other) + cost for other, cost in costs.items())


@right("portal_h")
def by_every_order(cell, goal, portals):
    best = apart(cell, goal)
    for length in range(1, len(portals) + 1):
        for order in permutations(both_ways(portals), length):
            here, cost = cell, length
            for a, b in order:
                here, cost = b, cost + apart(here, a)
            best = min(best, cost + apart(here, goal))
    return best


@wrong("portal_h", "")
def nearest_ends(cell, goal, portals):
    ends = [end for pair in portals for end in pair]
    way_in, way_out = (min((apart(c, end) for end in ends), default=99) for c in (cell, goal))
    return min(apart(cell, goal), way_in + 1 + way_out)


@wrong("portal_h", "portals taken in the order of the list")
def in_order(cell, goal, portals):
    onward = (
        apart(cell, a) + 1 + in_order(b, goal, portals[i + 1 :])
        for i, pair in enumerate(portals)
        for a, b in both_ways([pair])
    )
    return min([apart(cell, goal), *onward])


@wrong("portal_h", "h overestimates")
def always_the_nearest_portal(cell, goal, portals):
    if not portals:
        return apart(cell, goal)
    a, b = min(both_ways(portals), key=lambda pair: apart(cell, pair[0]))
    rest = [pair for pair in portals if a not in pair]
    return min(apart(cell, goal), apart(cell, a) + 1 + always_the_nearest_portal(b, goal, rest))


estimate = partial(wrong, "portal_h")
estimate("the portals are ignored", "Manhattan")(lambda cell, goal, portals: apart(cell, goal))
estimate("portals used in one direction", "one way")(partial(by_relaxing, jumps=list))
estimate("only one jump allowed for", "one jump")(partial(by_relaxing, rounds=1))
estimate("only two jumps allowed for", "two jumps")(partial(by_relaxing, rounds=2))
estimate("h is trivial", "zero")(lambda cell, goal, portals: 0)
estimate("h is not zero at the goal", "at least 1")(lambda *case: max(1, by_relaxing(*case)))
estimate("h overestimates", "doubled")(lambda *case: 2 * by_relaxing(*case))
estimate("h is inconsistent", "0 on a portal")(
    lambda cell, goal, portals: by_relaxing(cell, goal, portals) * (cell not in sum(portals, ()))
)
