"""Model-written answers to set 03."""

import heapq
import queue
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import count
from math import inf
from types import SimpleNamespace

import networkx as nx
from answer_bank import Bank

import searchlab as sl

bank = Bank()
right, wrong = bank.right, bank.wrong
HANDED = "the work is handed to a library"

right("greedy_path")("S C G")
right("greedy_path")(["s", "c", "g"])
wrong("greedy_path", "not the smallest h first")("S B E G")
wrong("greedy_path", "not the smallest h first")("S A D G")
wrong("greedy_path", "")("S B D G")
wrong("greedy_path", "")("S G")
right("astar_order")("S B D A D")
right("astar_order")("s, b, d, a, d, g")
wrong("astar_order", "priority without h")("S A B D E C")
wrong("astar_order", "priority without g")("S C")
wrong("astar_order", "no reopening")("S B D A C E")
wrong("astar_order", "stopped when the goal was generated")("S B D")
wrong("astar_order", "")("S B A D")
right("h_range")((6, 8))
right("h_range")(["6", 8.0])
right("h_range")("6, 8")
wrong("h_range", "edges into the state forgotten")((0, 8))
wrong("h_range", "admissible in place of consistent")((6, 11))
wrong("h_range", "")((6, 10))
wrong("h_range", "")(8)
right("tipping_weight")(230 / 193)
right("tipping_weight")("1,19")
right("tipping_weight")(1.2)
wrong("tipping_weight", "the first change of order")(19 / 17)
wrong("tipping_weight", "the guarantee in place of the run")(450 / 418)
wrong("tipping_weight", "")(1.33)

# Inconsistent edges


def edges_where(test):
    return lambda edges, h: [(u, v) for u, v, cost in edges if test(h[u], h[v], cost)]


right("broken_edges", "pairs")(edges_where(lambda here, there, cost: here - there > cost))


@right("broken_edges")
def a_set_of_whole_edges(edges, h):
    return set(edges) - {edge for edge in edges if h[edge[0]] <= edge[2] + h[edge[1]]}


@right("broken_edges")
def yields_them(edges, h):
    for u, v, cost in edges:
        if h[u] > cost + h[v]:
            yield u, v


for mistake, answer in [
    ("equality counted as broken", edges_where(lambda a, b, cost: a >= cost + b)),
    ("the inequality turned round", edges_where(lambda a, b, cost: b > cost + a)),
    ("edges taken for two-way", edges_where(lambda a, b, cost: abs(a - b) > cost)),
    ("the cost left out", edges_where(lambda a, b, cost: a > b)),
    ("the sound edges returned", edges_where(lambda a, b, cost: a <= cost + b)),
    ("only the first edge found", lambda edges, h: list(yields_them(edges, h))[:1]),
    (HANDED, lambda e, h: sl.check_heuristic(sl.GraphProblem(e, "S", "G", h)).drops),
]:
    wrong("broken_edges", mistake, mistake)(answer)
wrong("broken_edges", "", "one for each state")(
    lambda edges, h: list(dict(yields_them(edges, h)).items())
)
wrong("broken_edges", "", "always empty")(lambda edges, h: [])

# A*


@right("a_star")
def heap_of_paths(
    problem, priority=None, grow=None, ticket=None, early=False, reopen=True, key=None
):
    """`priority(g, cost, h_parent, h_child)` ranks a child, and `grow(g, cost, f)` is its g."""
    priority = priority or (lambda g, cost, above, h: g + cost + h)
    grow, ticket, h = grow or (lambda g, cost, f: g + cost), ticket or count(), problem.heuristic
    frontier, expanded = [(h(problem.start), next(ticket), 0, [problem.start])], {}
    while frontier:
        _, _, g, path = heapq.heappop(frontier)
        if problem.is_goal(state := path[-1]):
            return path
        kept = key(state) if key else state
        if kept in expanded and not (reopen and g < expanded[kept]):
            continue
        expanded[kept] = g
        for _, child, cost in problem.successors(state):
            if early and problem.is_goal(child):
                return [*path, child]
            f = priority(g, cost, h(state), h(child))
            heapq.heappush(frontier, (f, next(ticket), grow(g, cost, f), [*path, child]))
    return None


@right("a_star")
def open_set_and_parents(problem, improve=True, new_parent=True, closed_type=None):
    g, parent, waiting, closed = {problem.start: 0}, {}, {problem.start: None}, []
    while waiting:
        state = min(reversed(waiting), key=lambda state: g[state] + problem.heuristic(state))
        del waiting[state]
        if problem.is_goal(state):
            path = [state]
            while path[-1] in parent:
                path.append(parent[path[-1]])
            return path[::-1]
        closed.append(state)
        for _, child, cost in problem.successors(state):
            known = child in waiting or child in (closed if closed_type else g)
            if not known or (improve and g[state] + cost < g[child]):
                if new_parent or not known:
                    parent[child] = state
                g[child], waiting[child] = g[state] + cost, None
    return None


@dataclass(order=True)
class Node:
    f: float
    h: float
    g: float = field(compare=False)
    path: tuple = field(compare=False)


@right("a_star")
def queue_of_nodes_preferring_low_h(problem, skip_stale=True, endless=inf):
    frontier, best = queue.PriorityQueue(), defaultdict(lambda: endless, {problem.start: 0})
    frontier.put(Node(0, 0, 0, (problem.start,)))
    while not frontier.empty():
        node = frontier.get()
        if skip_stale and node.g > best[node.path[-1]]:
            continue
        if problem.is_goal(node.path[-1]):
            return node.path
        for _, child, cost in problem.successors(node.path[-1]):
            if (g := node.g + cost) < best[child]:
                best[child], h = g, problem.heuristic(child)
                frontier.put(Node(g + h, h, g, (*node.path, child)))
    return None


@right("a_star")
def asks_for_successors_once(problem):
    remembering = SimpleNamespace(
        start=problem.start,
        is_goal=problem.is_goal,
        heuristic=problem.heuristic,
        successors=cache(lambda state: list(problem.successors(state))),
    )
    return heap_of_paths(remembering)


@wrong("a_star", "a queued state keeps its old priority")
def never_queues_a_waiting_state_again(problem):
    best, waiting = {problem.start: (0, [problem.start])}, {problem.start: 0}
    while waiting:
        del waiting[state := min(waiting, key=waiting.get)]
        g, path = best[state]
        if problem.is_goal(state):
            return path
        for _, child, cost in problem.successors(state):
            if child not in best or g + cost < best[child][0]:
                best[child] = g + cost, [*path, child]
                waiting.setdefault(child, g + cost + problem.heuristic(child))
    return None


@wrong("a_star", "costs rounded")
def rounds_f_down(problem):
    return heap_of_paths(problem, lambda g, cost, above, h: int(g + cost + h))


def tree_search(problem):
    ticket = count()
    frontier = [(0, next(ticket), 0, [problem.start])]
    while frontier:
        _, _, g, path = heapq.heappop(frontier)
        if problem.is_goal(path[-1]):
            return path
        for _, child, cost in problem.successors(path[-1]):
            f = g + cost + problem.heuristic(child)
            heapq.heappush(frontier, (f, next(ticket), g + cost, [*path, child]))
    return None


def ranked(priority, grow=None):
    return partial(heap_of_paths, priority=priority, grow=grow)


for mistake, answer in [
    ("goal tested on generation", partial(heap_of_paths, early=True)),
    ("a cheaper path to a queued state ignored", partial(open_set_and_parents, improve=False)),
    ("the parent is not updated", partial(open_set_and_parents, new_parent=False)),
    ("priority without h", ranked(lambda g, cost, above, h: g + cost)),
    ("priority without g", ranked(lambda g, cost, above, h: h)),
    ("the last step's cost in place of g", ranked(lambda g, cost, above, h: cost + h)),
    ("steps in place of cost", ranked(lambda g, c, above, h: g + 1 + h, lambda g, c, f: g + 1)),
    ("f carried on as g", ranked(None, lambda g, cost, f: f)),
    ("the parent's h in place of the child's", ranked(lambda g, cost, above, h: g + cost + above)),
    ("a tie compares states", partial(heap_of_paths, ticket=count(0, 0))),
    ("no reopening", partial(heap_of_paths, reopen=False)),
    ("membership tests on a list", partial(open_set_and_parents, closed_type=list)),
    ("a state expanded twice", partial(queue_of_nodes_preferring_low_h, skip_stale=False)),
    ("no visited set", tree_search),
    ("path reversed", lambda problem: (path := heap_of_paths(problem)) and path[::-1]),
    (HANDED, lambda problem: sl.astar(problem).path),
]:
    wrong("a_star", mistake, mistake)(answer)
wrong("a_star", "different states taken for one", "hashes")(partial(heap_of_paths, key=hash))
wrong("a_star", "different states taken for one", "texts")(partial(heap_of_paths, key=str))
wrong("a_star", "costs rounded", "rounds f")(ranked(lambda g, cost, above, h: round(g + cost + h)))
wrong("a_star", "costs rounded", "two decimals")(
    ranked(lambda g, cost, above, h: round(g + cost + h, 2))
)
wrong("a_star", "a large number in place of infinity", "9999 for infinity")(
    partial(queue_of_nodes_preferring_low_h, endless=9999)
)

# Repairing a heuristic


@right("make_consistent")
def a_pass_for_each_state(edges, h, passes=None, charge=1):
    for _ in range(passes or len(h)):
        for u, v, cost in edges:
            h[v] = max(h[v], h[u] - charge * cost)
    return h


@right("make_consistent")
def highest_estimate_first(edges, h):
    waiting, settled = dict(h), {}
    while waiting:
        state = max(waiting, key=waiting.get)
        settled[state] = waiting.pop(state)
        for u, v, cost in edges:
            if u == state and v in waiting:
                waiting[v] = max(waiting[v], settled[u] - cost)
    return settled


@wrong("make_consistent", "the parent lowered, not the child raised")
def lowers_the_parent(edges, h):
    for _ in h:
        for u, v, cost in edges:
            h[u] = min(h[u], cost + h[v])
    return h


@wrong("make_consistent", HANDED)
def true_costs_from_networkx(edges, h):
    network = nx.DiGraph((u, v, {"weight": cost}) for u, v, cost in edges)
    return h | nx.single_source_dijkstra_path_length(network.reverse(), "G")


wrong("make_consistent", "too few passes over the edges", "once")(
    partial(a_pass_for_each_state, passes=1)
)
wrong("make_consistent", "too few passes over the edges", "three times")(
    partial(a_pass_for_each_state, passes=3)
)
wrong("make_consistent", "the edge's cost forgotten", "free")(
    partial(a_pass_for_each_state, charge=0)
)
wrong("make_consistent", "", "unchanged")(lambda edges, h: h)

# A counterexample


def trap(direct, last, h_a):
    edges = [("S", "A", 1), ("A", "C", 1), ("S", "C", direct), ("C", "G", last)]
    return edges, {"S": 0, "A": h_a, "C": 0, "G": 0}


right("nearly_double", "large costs")(trap(999, 998, 999))
right("nearly_double", "just enough")(list(trap(29, 28, 29.0)))
wrong("nearly_double", "", "only a little worse")(trap(3, 3, 4))
wrong("nearly_double", "h overestimates", "too high")(trap(50, 1, 99))
wrong("nearly_double", "h is consistent", "zero")(trap(9, 9, 0))
wrong("nearly_double", "inconsistent, but harmless", "harmless")(trap(9, 9, 3))
wrong("nearly_double", "", "edges alone")(trap(9, 9, 3)[0])


@wrong("broken_edges", "")
def skips_free_edges(edges, h):
    return [(u, v) for u, v, cost in edges if cost and h[u] > cost + h[v]]


@wrong("make_consistent", "too few passes over the edges")
def there_and_back_and_there(edges, h):
    return a_pass_for_each_state([*edges, *edges[::-1], *edges], h, passes=1)


@wrong("make_consistent", "")
def never_raises_a_zero(edges, h):
    return a_pass_for_each_state([edge for edge in edges if h[edge[1]]], h)


@wrong("make_consistent", "")
def drops_states_with_no_edge(edges, h):
    return a_pass_for_each_state(edges, {state: h[state] for edge in edges for state in edge[:2]})
