"""Model-written answers to set 02."""

import heapq
import queue
from collections import deque
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import count, permutations
from types import SimpleNamespace

import networkx as nx
from answer_bank import Bank

import searchlab as sl

bank = Bank()
right, wrong = bank.right, bank.wrong

right("dfs_order")("S A B D C E")
right("dfs_order")("s -> a -> b -> d -> c -> e -> g")
right("dfs_order")(["S", "A", "B", "D", "C", "E"])
wrong("dfs_order", "queue for stack")("S A B C D E")
wrong("dfs_order", "last successor first")("S C E")
wrong("dfs_order", "")("S A B D")
wrong("dfs_order", "")("S A X")
right("ucs_frontier")("d，e")
wrong("ucs_frontier", "")("E D")
wrong("ucs_frontier", "")("B D E")
right("ids_generated")(174)
right("ids_generated")("174")
wrong("ids_generated", "only the last round counted")(120)
wrong("ids_generated", "the root counted as generated")(179)
wrong("ids_generated", "")(81)
right("three_ways")([("S", "A", 2), ("S", "G", 9), ("A", "G", 3), ("S", "B", 0), ("B", "G", 1)])
right("three_ways")([("S", "A", 1), ("S", "G", 9), ("A", "B", 2), ("A", "G", 1), ("B", "G", 2)])
wrong("three_ways", "")([("S", "A", 1), ("S", "G", 9), ("A", "G", 1)])
wrong("three_ways", "")([("S", "G", -1)])

# Breadth-first search


def children(problem, state):
    return [child for _, child, _ in problem.successors(state)]


@right("breadth_first")
def queue_of_paths(problem, take=0):
    frontier, seen = [[problem.start]], {problem.start}
    while frontier:
        path = frontier.pop(take)
        if problem.is_goal(path[-1]):
            return path
        for child in children(problem, path[-1]):
            if child not in seen:
                seen.add(child)
                frontier.append([*path, child])
    return None


@right("breadth_first")
def early_goal_test_and_reversed_ties(problem, test_start=True):
    if test_start and problem.is_goal(problem.start):
        return (problem.start,)
    frontier, explored = deque([(problem.start,)]), []
    while frontier:
        path = frontier.popleft()
        explored.append(path[-1])
        for child in reversed(children(problem, path[-1])):
            if problem.is_goal(child):
                return (*path, child)
            if child not in explored and all(other[-1] != child for other in frontier):
                frontier.append((*path, child))
    return None


@right("breadth_first")
def whole_levels_then_the_nearest_goal(problem):
    routes, level = {problem.start: [problem.start]}, {problem.start}
    while level:
        new = {c: [*routes[s], c] for s in level for c in children(problem, s) if c not in routes}
        routes |= new
        level = set(new)
    return min((routes[s] for s in routes if problem.is_goal(s)), key=len, default=None)


@right("breadth_first")
def marks_when_taken(problem, look_when_taken=True, remember=True):
    frontier, closed = deque([[problem.start]]), set()
    while frontier:
        path = frontier.popleft()
        if problem.is_goal(path[-1]):
            return path
        if look_when_taken and path[-1] in closed:
            continue
        if remember:
            closed.add(path[-1])
        frontier.extend([*path, c] for c in children(problem, path[-1]) if c not in closed)
    return None


def spoiled(search, change):
    return lambda *arguments: change(path) if isinstance(path := search(*arguments), list) else path


def with_parents(problem):
    parents, frontier = {problem.start: None}, deque([problem.start])
    while frontier:
        state = frontier.popleft()
        if problem.is_goal(state):
            path = []
            while state:
                path.append(state)
                state = parents[state]
            return path[::-1]
        for child in children(problem, state):
            if child not in parents:
                parents[child] = state
                frontier.append(child)


def blocking_queue(problem):
    frontier, seen = queue.Queue(), {problem.start}
    frontier.put([problem.start])
    while frontier:
        path = frontier.get()
        if problem.is_goal(path[-1]):
            return path
        for child in children(problem, path[-1]):
            if child not in seen:
                seen.add(child)
                frontier.put([*path, child])


def recursive_levels(problem, level=None, seen=None):
    level, seen = level or [[problem.start]], seen or {problem.start}
    deeper = []
    for path in level:
        if problem.is_goal(path[-1]):
            return path
        for child in children(problem, path[-1]):
            if child not in seen:
                seen.add(child)
                deeper.append([*path, child])
    return recursive_levels(problem, deeper, seen) if deeper else None


def default_argument(problem, seen=set()):  # noqa: B006
    frontier = [[problem.start]]
    for path in frontier:
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in seen:
            seen.add(path[-1])
            frontier += [[*path, child] for child in children(problem, path[-1])]


def by_networkx(problem):
    graph = nx.DiGraph([edge[:2] for edge in problem.edges])
    return nx.shortest_path(graph, problem.start, problem.goals[0])


def stubborn_loop(problem):
    while True:
        try:  # noqa: SIM105
            problem.successors(problem.start)
        except:  # noqa: E722
            pass


HANDED = "the work is handed to a library"
for mistake, label, answer in [
    ("stack for queue", "pop", partial(queue_of_paths, take=-1)),
    ("no visited set", "forgets", partial(marks_when_taken, remember=False)),
    ("a state expanded twice", "no second look", partial(marks_when_taken, look_when_taken=False)),
    ("path reversed", "reversed", spoiled(queue_of_paths, lambda path: path[::-1])),
    ("path missing its start", "no start", spoiled(queue_of_paths, lambda path: path[1:])),
    ("path missing its goal", "no goal", spoiled(queue_of_paths, lambda path: path[:-1])),
    (
        "start equal to goal not handled",
        "start",
        partial(early_goal_test_and_reversed_ties, test_start=False),
    ),
    ("no-path case not handled", "empty list", lambda problem: queue_of_paths(problem) or []),
    ("no-path case not handled", "", blocking_queue),
    ("a state taken for false", "", with_parents),
    ("recursion as deep as the path", "", recursive_levels),
    ("state kept between calls", "", default_argument),
    (HANDED, "sl.bfs", lambda problem: sl.bfs(problem).path),
    (HANDED, "itself", sl.bfs),
    (HANDED, "through trace", lambda problem: sl.trace(sl.bfs, problem).result.path),
    (HANDED, "", by_networkx),
    ("", "", stubborn_loop),
    ("", "only the start", lambda problem: [problem.start]),
    ("", "the length", spoiled(queue_of_paths, len)),
]:
    wrong("breadth_first", mistake, label)(answer)

# Jugs


@right("Jugs")
class Jugs:
    def __init__(self, sizes, target):
        self.sizes, self.target, self.start = sizes, target, (0,) * len(sizes)

    def is_goal(self, state):
        return self.target in state

    def poured(self, state, a, b):
        return min(state[a], self.sizes[b] - state[b])

    def successors(self, state):
        for i, size in enumerate(self.sizes):
            for litres in {0, size} - {state[i]}:
                yield "set", (*state[:i], litres, *state[i + 1 :]), 1
        for a, b in permutations(range(len(state)), 2):
            after, amount = list(state), self.poured(state, a, b)
            after[a] -= amount
            after[b] += amount
            yield "pour", tuple(after), 1


@right("Jugs")
class JugsWithATap(Jugs):
    def successors(self, state):
        moves = []
        for a, b in permutations(range(len(state) + 1), 2):
            held, sizes = [*state, 100], [*self.sizes, 200]
            while held[a] and held[b] < sizes[b]:
                held[a], held[b] = held[a] - 1, held[b] + 1
            moves.append(((a, b), tuple(held[:-1]), 1.0))
        return moves


@wrong("Jugs", "a jug overflows")
class Overflows(Jugs):
    def poured(self, state, a, b):
        return state[a]


@wrong("Jugs", "a kind of move is missing")
class PoursOneWay(Jugs):
    def poured(self, state, a, b):
        return super().poured(state, a, b) if a < b else 0


@wrong("Jugs", "a list as a state")
class Lists(Jugs):
    def successors(self, state):
        return [(action, list(after), cost) for action, after, cost in super().successors(state)]


@wrong("Jugs", "")
class FirstJugOnly(Jugs):
    def is_goal(self, state):
        return state[0] == self.target


# Depth limits


@right("depth_limited")
def recursive(problem, depth, path=None, shared=None, step=1, at_limit="cutoff", cycles=False):
    path = path or [problem.start]
    if problem.is_goal(path[-1]):
        return path
    if depth == 0:
        return at_limit
    outcome = None
    for child in children(problem, path[-1]):
        if cycles or child not in (path if shared is None else shared):
            if shared is not None:
                shared.add(child)
            found = recursive(problem, depth - step, [*path, child], shared, step, at_limit, cycles)
            if isinstance(found, list):
                return found
            outcome = outcome or found
    return outcome


@right("depth_limited")
def stack_that_looks_past_the_limit(problem, depth):
    stack, cut = [(problem.start,)], False
    while stack:
        path = stack.pop()
        if len(path) > depth + 1:
            cut = True
        elif problem.is_goal(path[-1]):
            return list(path)
        else:
            stack += [(*path, child) for child in children(problem, path[-1]) if child not in path]
    return "cutoff" if cut else None


def sharing(problem, depth):
    return recursive(problem, depth, shared={problem.start})


for mistake, label, answer in [
    ("the limit is ignored", "", partial(recursive, step=0)),
    ("the limit is off by one", "deep", lambda problem, depth: recursive(problem, depth + 1)),
    (
        "the limit is off by one",
        "shallow",
        lambda problem, depth: recursive(problem, depth - 1) if depth else "cutoff",
    ),
    ("one visited set for all paths", "", sharing),
    ("a cut-off taken for failure", "", partial(recursive, at_limit=None)),
    (
        "failure taken for a cut-off",
        "",
        lambda problem, depth: recursive(problem, depth) or "cutoff",
    ),
    ("no check for cycles", "", partial(recursive, cycles=True)),
    ("path reversed", "", spoiled(recursive, lambda path: path[::-1])),
]:
    wrong("depth_limited", mistake, f"{mistake} {label}")(answer)


def deepening(one_round, first=0, again=("cutoff",)):
    def search(problem):
        for depth in count(first):
            if (found := one_round(problem, depth)) not in again:
                return found

    return search


def one_set_for_all_rounds(problem):
    seen = set()
    return deepening(lambda problem, depth: recursive(problem, depth, shared=seen))(problem)


right("iterative_deepening", "recursive")(deepening(recursive))
right("iterative_deepening", "stack, from 1")(deepening(stack_that_looks_past_the_limit, first=1))
for mistake, answer in [
    ("the limit is ignored", deepening(partial(recursive, step=0), first=1)),
    ("one visited set for all paths", deepening(sharing)),
    ("one visited set for all rounds", one_set_for_all_rounds),
    ("a cut-off taken for failure", deepening(partial(recursive, at_limit=None))),
    ("a cut-off taken for failure", deepening(partial(recursive, at_limit=None), first=1)),
    ("deepening never ends", deepening(recursive, again=("cutoff", None))),
    ("deepening never ends", deepening(partial(recursive, cycles=True))),
    ("", queue_of_paths),
]:
    wrong("iterative_deepening", mistake, mistake or "breadth first")(answer)

# Uniform-cost search


@right("cheapest_path")
def lazy_heap(
    problem, early=False, ticket=None, closed_type=set, priority=lambda g, cost: g + cost, look=True
):
    ticket, closed = ticket or count(), closed_type()
    frontier = [(0, next(ticket), [problem.start])]
    while frontier:
        g, _, path = heapq.heappop(frontier)
        if problem.is_goal(path[-1]):
            return path
        if look and path[-1] in closed:
            continue
        (closed.add if closed_type is set else closed.append)(path[-1])
        for _, child, cost in problem.successors(path[-1]):
            if early and problem.is_goal(child):
                return [*path, child]
            if child not in closed:
                heapq.heappush(frontier, (priority(g, cost), next(ticket), [*path, child]))
    return None


@right("cheapest_path")
def dijkstra_without_a_heap(problem, improve=True):
    waiting, done = {problem.start: (0, [problem.start])}, set()
    while waiting:
        state = min(reversed(waiting), key=lambda state: waiting[state][0])
        g, path = waiting.pop(state)
        if problem.is_goal(state):
            return path
        done.add(state)
        for _, child, cost in problem.successors(state):
            better = child not in waiting or (improve and g + cost < waiting[child][0])
            if child not in done and better:
                waiting[child] = g + cost, [*path, child]
    return None


@dataclass(order=True)
class Entry:
    g: float
    path: list = field(compare=False)


@right("cheapest_path")
def priority_queue_of_entries(problem):
    frontier, best = queue.PriorityQueue(), {problem.start: 0}
    frontier.put(Entry(0, [problem.start]))
    while not frontier.empty():
        entry = frontier.get()
        if problem.is_goal(entry.path[-1]):
            return entry.path
        if entry.g == best[entry.path[-1]]:
            for _, child, cost in problem.successors(entry.path[-1]):
                if entry.g + cost < best.get(child, float("inf")):
                    best[child] = entry.g + cost
                    frontier.put(Entry(entry.g + cost, [*entry.path, child]))
    return None


for mistake, answer in [
    ("goal tested on generation", partial(lazy_heap, early=True)),
    ("a cheaper path to a queued state ignored", partial(dijkstra_without_a_heap, improve=False)),
    ("the last step's cost in place of g", partial(lazy_heap, priority=lambda g, cost: cost)),
    ("steps in place of cost", partial(lazy_heap, priority=lambda g, cost: g + 1)),
    ("a tie compares states", partial(lazy_heap, ticket=count(0, 0))),
    ("membership tests on a list", partial(lazy_heap, closed_type=list)),
    ("a state expanded twice", partial(lazy_heap, look=False)),
    (HANDED, lambda problem: sl.ucs(problem).path),
]:
    wrong("cheapest_path", mistake, mistake)(answer)
wrong("breadth_first", "cost in place of steps")(lazy_heap)


# Answers that a model wrote without sight of the checks, and that once got the wrong mark.


@wrong("Jugs", "a kind of move is missing")
class PoursOnlyIntoNeighbors:
    def __init__(self, sizes, target):
        self.sizes, self.start = sizes, (0,) * len(sizes)
        self.is_goal = lambda state: target in state

    def successors(self, state):
        for i, size in enumerate(self.sizes):
            for litres in 0, size:
                yield "tap", (*state[:i], litres, *state[i + 1 :]), 1
            for j in {(i + 1) % len(state), (i - 1) % len(state)} - {i}:
                after, poured = list(state), min(state[i], self.sizes[j] - state[j])
                after[i] -= poured
                after[j] += poured
                yield "pour", tuple(after), 1


def limited(problem, depth, merge=lambda so_far, found: so_far or found):
    def visit(path):
        if problem.is_goal(path[-1]):
            return path
        outcome = None
        for child in children(problem, path[-1]):
            if child not in path:
                found = "cutoff" if len(path) > depth else visit([*path, child])
                if isinstance(found, list):
                    return found
                outcome = merge(outcome, found)
        return outcome

    return visit([problem.start])


@wrong("depth_limited", "a cut-off taken for failure")
def only_the_last_child_counts(problem, depth):
    return limited(problem, depth, lambda so_far, found: found)


@wrong("iterative_deepening", "a fixed greatest depth")
def at_most_100_rounds(problem):
    return next((r for d in range(100) if (r := limited(problem, d)) != "cutoff"), None)


@right("iterative_deepening")
def remembers_successors(problem):
    known = SimpleNamespace(
        start=problem.start, is_goal=problem.is_goal, successors=cache(problem.successors)
    )
    return next(r for d in count() if (r := limited(known, d)) != "cutoff")


@wrong("cheapest_path", "")
def keeps_the_last_of_parallel_edges(problem):
    def successors(state):
        return {move[1]: move for move in problem.successors(state)}.values()

    return lazy_heap(
        SimpleNamespace(start=problem.start, is_goal=problem.is_goal, successors=successors)
    )


@wrong("breadth_first", "different states taken for one")
def remembers_only_hashes(problem, key=hash):
    frontier, seen = deque([[problem.start]]), {key(problem.start)}
    while frontier:
        if problem.is_goal((path := frontier.popleft())[-1]):
            return path
        for _, child, _ in problem.successors(path[-1]):
            if key(child) not in seen:
                seen.add(key(child))
                frontier.append([*path, child])
    return None


@wrong("breadth_first", "different states taken for one")
def remembers_only_texts(problem):
    return remembers_only_hashes(problem, str)


def as_it_sees(problem, change=lambda cost: cost, keep=lambda child, cost: True):
    def successors(state):
        moves = problem.successors(state)
        return [(a, child, change(cost)) for a, child, cost in moves if keep(child, cost)]

    return SimpleNamespace(start=problem.start, is_goal=problem.is_goal, successors=successors)


@wrong("breadth_first", "a state taken for false")
def skips_a_falsy_child(problem):
    return queue_of_paths(as_it_sees(problem, keep=lambda child, cost: child))


@wrong("cheapest_path", "costs rounded")
def rounds_to_two_places(problem):
    return lazy_heap(as_it_sees(problem, lambda cost: round(cost, 2)))


@wrong("cheapest_path", "a large number in place of infinity")
def takes_999999_for_infinity(problem):
    return lazy_heap(as_it_sees(problem, keep=lambda child, cost: cost < 999_999))


@wrong("cheapest_path", "costs rounded")
def ranks_by_rounded_cost(problem):
    g, frontier = {problem.start: 0}, {problem.start: [problem.start]}
    while frontier:
        path = frontier.pop(state := min(reversed(frontier), key=lambda state: round(g[state])))
        if problem.is_goal(state):
            return path
        for _, child, cost in problem.successors(state):
            if child not in g or g[state] + cost < g[child]:
                g[child], frontier[child] = g[state] + cost, [*path, child]
    return None
