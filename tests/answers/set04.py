"""Model-written answers to set 04."""

import heapq
from collections import deque
from functools import partial
from itertools import combinations, count, pairwise
from math import ceil, hypot, inf
from operator import contains, ge, gt

import numpy as np
from answer_bank import Bank

import searchlab as sl

bank = Bank()
right, wrong = bank.right, bank.wrong
HANDED = "the work is handed to a library"

right("h_values")((6, 9))
right("h_values")("6，9")
wrong("h_values", "the blank counted")((7, 10))
wrong("h_values", "the usual goal assumed")((8, 11))
wrong("h_values", "")((6, 8))
wrong("h_values", "")((6, 9, 1))
right("ida_bounds")([4, 6, 8, 11, 13])
right("ida_bounds")("[4, 6, 8, 11, 13]")
wrong("ida_bounds", "the bound grows by a fixed step")(list(range(4, 14)))
wrong("ida_bounds", "bounds on g in place of f")([0, 1, 3, 6, 9, 13])
wrong("ida_bounds", "")([4, 6, 8])
wrong("ida_bounds", "")([4, 11, 13])
right("deceptive_board")("21345687_")
right("deceptive_board")([[2, 1, 3], [5, 4, 6], [7, 8, 0]])
wrong("deceptive_board", "parity ignored")("21345678_")
wrong("deceptive_board", "")("12354687_")
wrong("deceptive_board", "")("42315876_")
wrong("deceptive_board", "")("1234")

# Manhattan distance


def cells(rows):
    return {tile: (r, c) for r, row in enumerate(rows) for c, tile in enumerate(row)}


@right("manhattan")
def two_dicts(board, goal, first=1, far=lambda down, across: abs(down) + abs(across)):
    here, home = cells(board), cells(goal)
    return sum(far(*np.subtract(here[t], home[t]).tolist()) for t in range(first, len(here)))


@right("manhattan")
def flat_lists(board, goal, width=None):
    width, board, goal = width or len(board[0]), np.ravel(board), np.ravel(goal)
    here, home = np.argsort(board)[1:], np.argsort(goal)[1:]
    return (abs(here // width - home // width) + abs(here % width - home % width)).sum()


@wrong("manhattan", "the usual goal assumed")
def home_from_the_number(board, goal):
    homes = ((divmod(tile - 1, len(board[0])), at) for tile, at in cells(board).items() if tile)
    return sum(abs(a - c) + abs(b - d) for (a, b), (c, d) in homes)


for mistake, answer in [
    ("the blank counted", partial(two_dicts, first=0)),
    ("misplaced tiles in place of distances", partial(two_dicts, far=lambda *way: any(way))),
    ("the board taken for one long row", partial(flat_lists, width=99)),
    ("one size of board assumed", partial(flat_lists, width=3)),
    ("", partial(two_dicts, far=hypot)),
    (HANDED, lambda board, goal: sl.SlidingPuzzle(board, goal).manhattan(board)),
]:
    wrong("manhattan", mistake, mistake or "straight lines")(answer)

# Linear conflict


def own_tiles(board, goal, columns=True, blank=False):
    """For each line, the places where its own tiles belong."""
    lines = list(zip(board, goal, strict=True))
    lines += zip(zip(*board, strict=True), zip(*goal, strict=True), strict=True) if columns else []
    return [[home.index(t) for t in line if t in home and (t or blank)] for line, home in lines]


@right("conflict_moves")
def longest_rising_run(board, goal, each=2, **options):
    leaving = 0
    for places in own_tiles(board, goal, **options):
        runs = []
        for place in places:
            before = zip(runs, places, strict=False)
            runs.append(1 + max((run for run, other in before if other < place), default=0))
        leaving += len(places) - max(runs, default=0)
    return each * leaving


@right("conflict_moves")
def tries_removing_each_tile(board, goal):
    def fewest(places):
        if places == sorted(places):
            return 0
        return 1 + min(fewest(places[:i] + places[i + 1 :]) for i in range(len(places)))

    return 2 * sum(map(fewest, own_tiles(board, goal)))


@wrong("conflict_moves", "pairs counted in place of tiles")
def two_for_each_pair(board, goal):
    return sum(2 * (a > b) for line in own_tiles(board, goal) for a, b in combinations(line, 2))


@wrong("conflict_moves", "a short cut that fails on long lines")
def compares_only_neighbors(board, goal):
    return sum(2 * (a > b) for line in own_tiles(board, goal) for a, b in pairwise(line))


@wrong("conflict_moves", "a short cut that fails on long lines")
def removes_the_tile_with_most_conflicts(board, goal):
    moves = 0
    for line in own_tiles(board, goal):
        while clashes := [t for a, b in combinations(line, 2) if a > b for t in (a, b)]:
            line.remove(max(line, key=clashes.count))
            moves += 2
    return moves


@wrong("conflict_moves", "Manhattan distance included")
def the_whole_heuristic(board, goal):
    return two_dicts(board, goal) + longest_rising_run(board, goal)


for mistake, answer in [
    ("one move for a conflict", partial(longest_rising_run, each=1)),
    ("the blank counted", partial(longest_rising_run, blank=True)),
    ("columns forgotten", partial(longest_rising_run, columns=False)),
]:
    wrong("conflict_moves", mistake, mistake)(answer)
wrong("conflict_moves", "", "always zero")(lambda board, goal: 0)

# Pancakes and knights


@right("pancake_h")
def gaps(stack):
    return sum(abs(a - b) != 1 for a, b in pairwise((*stack, len(stack) + 1)))


@right("pancake_h")
def blocks_less_one_if_the_largest_is_down(stack):
    blocks = 1 + np.count_nonzero(abs(np.diff(stack)) > 1)
    return blocks - (stack[-1] == max(stack))


@wrong("pancake_h", "a search inside the heuristic")
def breadth_first_flips(stack):
    level, seen = {stack}, {stack}
    for flips in count():
        if tuple(sorted(stack)) in level:
            return flips
        level = {s[:n][::-1] + s[n:] for s in level for n in range(2, len(s) + 1)} - seen
        seen |= level


for mistake, answer in [
    ("h overestimates", lambda stack: sum(size != i for i, size in enumerate(stack, 1))),
    ("h is not zero at the goal", lambda stack: gaps(stack) + 1),
    ("h is trivial", lambda stack: 0),
    ("h is inconsistent", lambda stack: gaps(stack) * (stack[:2] != (3, 1))),
    ("", lambda stack: sum(abs(a - b) > 1 for a, b in pairwise(stack))),
]:
    wrong("pancake_h", mistake, mistake or "the plate forgotten")(answer)
wrong("pancake_h", "h is trivial", "one unless sorted")(lambda stack: min(1, gaps(stack)))
wrong("pancake_h", "", "negative")(lambda stack: -gaps(stack))


def of_offsets(formula):
    return lambda square, goal: formula(abs(square[0] - goal[0]), abs(square[1] - goal[1]))


def counts_up_until_it_fits(x, y):
    fits = (n for n in count((x + y) % 2, 2) if 2 * n >= max(x, y) and 3 * n >= x + y)
    return next(fits)


def exact(x, y):
    x, y = max(x, y), min(x, y)
    if (x, y) in [(1, 0), (2, 2)]:
        return x + 2
    return x - y - 2 * ((x - 2 * y) // (3 if 2 * y > x else 4))


right("knight_h", "counts up")(of_offsets(counts_up_until_it_fits))
right("knight_h", "exact")(of_offsets(exact))
for mistake, label, formula in [
    ("h overestimates", "Manhattan", lambda x, y: x + y),
    ("h overestimates", "half of Manhattan", lambda x, y: (x + y) / 2),
    ("h is not zero at the goal", "rounds up too far", lambda x, y: (x + y) // 3 + 1),
    ("h is trivial", "zero", lambda x, y: 0),
    ("h is inconsistent", "exact only nearby", lambda x, y: exact(x, y) if x < 3 else (x + y) / 3),
    ("h overestimates", "only far away", lambda x, y: max(exact(x, y), hypot(x, y) // 2.2)),
    ("", "straight line", lambda x, y: hypot(x, y) / 5**0.5),
    ("", "no parity", lambda x, y: ceil(max(x / 2, y / 2, (x + y) / 3))),
]:
    wrong("knight_h", mistake, label)(of_offsets(formula))
wrong("knight_h", "h changes when the board is shifted", "abs before the difference")(
    lambda square, goal: of_offsets(counts_up_until_it_fits)(np.abs(square), np.abs(goal))
)
wrong("knight_h", "h overestimates", "no abs")(
    lambda square, goal: max(square[0] - goal[0], square[1] - goal[1], 0)
)

# A pattern database


def slides(pattern, width, edges=True):
    blank = pattern.index("_")
    for cell in blank - width, blank + width, blank - 1, blank + 1:
        in_line = cell // width == blank // width or cell % width == blank % width
        if 0 <= cell < len(pattern) and (in_line or not edges):
            after = list(pattern)
            after[blank], after[cell] = after[cell], "_"
            yield "".join(after), int(pattern[cell] != "*")


@right("pattern_table")
def dijkstra(goal, width, least=0, edges=True):
    table, frontier = {}, [(0, goal)]
    while frontier:
        moves, pattern = heapq.heappop(frontier)
        if pattern not in table:
            table[pattern] = moves
            for after, cost in slides(pattern, width, edges):
                heapq.heappush(frontier, (moves + max(cost, least), after))
    return table


@right("pattern_table")
def corrects_until_nothing_changes(goal, width, correct=True):
    table, frontier = {goal: 0}, deque([goal])
    while frontier:
        pattern = frontier.popleft()
        for after, cost in slides(pattern, width):
            if after not in table or (correct and table[pattern] + cost < table[after]):
                table[after] = table[pattern] + cost
                frontier.append(after)
    return table


for mistake, answer in [
    ("every move counted", partial(dijkstra, least=1)),
    ("the blank leaves the board", partial(dijkstra, edges=False)),
    ("the first cost found is kept", partial(corrects_until_nothing_changes, correct=False)),
]:
    wrong("pattern_table", mistake, mistake)(answer)
wrong("pattern_table", "", "only the goal")(lambda goal, width: {goal: 0})
EVERY_TABLE = {}


@wrong("pattern_table", "state kept between calls")
def fills_one_table(goal, width):
    EVERY_TABLE.update(dijkstra(goal, width))
    return EVERY_TABLE


@wrong("pattern_table", "")
def one_too_many_unless_the_blank_is_last(goal, width):
    return {pattern: moves + (goal[-1] != "_") for pattern, moves in dijkstra(goal, width).items()}


# IDA*


@right("ida_star")
def with_a_stack(problem, next_bound=min, use_h=1, goal_first=False, avoid="path", stop=True):
    bound = use_h * problem.heuristic(problem.start)
    while True:
        stack, skipped, seen = [(0, [problem.start])], [], set()
        while stack:
            g, path = stack.pop()
            f = g + use_h * problem.heuristic(state := path[-1])
            if problem.is_goal(state) and (goal_first or f <= bound):
                return path
            if f > bound:
                skipped.append(f)
            elif avoid != "seen" or state not in seen:
                seen.add(state)
                for _, child, cost in problem.successors(state):
                    if child not in {"nothing": [], "parent": path[-2:]}.get(avoid, path):
                        stack.append((g + cost, [*path, child]))
        if stop and not skipped:
            return None
        bound = next_bound(skipped or [bound]) if next_bound else bound + 1


@right("ida_star")
def recursive_from_zero(problem, skips=contains, measure=float, endless=inf, over=gt):
    path, bound = [problem.start], 0

    def search(g):
        if over(f := measure(g + problem.heuristic(path[-1])), bound):
            return f
        if problem.is_goal(path[-1]):
            return "found"
        lowest = endless
        for _, child, cost in problem.successors(path[-1]):
            if not skips(path, child):
                path.append(child)
                if (outcome := search(g + cost)) == "found":
                    return outcome
                lowest = min(lowest, outcome)
                path.pop()
        return lowest

    while (bound := search(0)) not in ("found", endless):
        pass
    return path if bound == "found" else None


@wrong("ida_star", "")
def with_a_table_of_least_costs(problem):
    bound = problem.heuristic(problem.start)
    while bound < inf:
        stack, lowest, best = [(0, [problem.start])], inf, {}
        while stack:
            g, path = stack.pop()
            if (f := g + problem.heuristic(state := path[-1])) > bound:
                lowest = min(lowest, f)
            elif problem.is_goal(state):
                return path
            elif g < best.get(state, inf):
                best[state] = g
                moves = problem.successors(state)
                stack += [(g + cost, [*path, to]) for _, to, cost in moves if to not in path]
        bound = lowest
    return None


@wrong("ida_star", "")
def a_star_in_disguise(problem):
    frontier = [(0, 0, [problem.start])]
    while frontier:
        _, g, path = frontier.pop(frontier.index(min(frontier, key=lambda node: node[0])))
        if problem.is_goal(path[-1]):
            return path
        for _, child, cost in problem.successors(path[-1]):
            if child not in path:
                frontier.append((g + cost + problem.heuristic(child), g + cost, [*path, child]))
    return None


@wrong("ida_star", "a fixed number of rounds")
def at_most_100_rounds(problem):
    def below(path, g, bound):
        if (f := g + problem.heuristic(path[-1])) > bound or problem.is_goal(path[-1]):
            yield f, path
            return
        for _, child, cost in problem.successors(path[-1]):
            if child not in path:
                yield from below([*path, child], g + cost, bound)

    bound = problem.heuristic(problem.start)
    for _ in range(100):
        skipped = []
        for f, path in below([problem.start], 0, bound):
            if f <= bound:
                return path
            skipped.append(f)
        if not skipped:
            break
        bound = min(skipped)
    return None


for mistake, answer in [
    ("the bound grows by a fixed step", partial(with_a_stack, next_bound=None)),
    ("the bound jumps to the highest f", partial(with_a_stack, next_bound=max)),
    ("bounds on g in place of f", partial(with_a_stack, use_h=0)),
    ("goal tested before the bound", partial(with_a_stack, goal_first=True)),
    ("one visited set for all paths", partial(with_a_stack, avoid="seen")),
    ("no check for cycles", partial(with_a_stack, avoid="nothing")),
    ("only short cycles avoided", partial(with_a_stack, avoid="parent")),
    ("deepening never ends", partial(with_a_stack, stop=False)),
    ("path missing its start", lambda problem: (path := with_a_stack(problem)) and path[1:]),
    (HANDED, lambda problem: sl.idastar(problem).path),
]:
    wrong("ida_star", mistake, mistake)(answer)
for mistake, label, options in [
    ("different states taken for one", "hashes", {"skips": lambda p, s: hash(s) in map(hash, p)}),
    ("f equal to the bound is skipped", "at the bound", {"over": ge}),
    (
        "a state taken for false",
        "skips a falsy state",
        {"skips": lambda path, state: not state or state in path},
    ),
    ("costs rounded", "rounds f", {"measure": partial(round, ndigits=1)}),
    ("a large number in place of infinity", "9999 for infinity", {"endless": 9999}),
]:
    wrong("ida_star", mistake, label)(partial(recursive_from_zero, **options))


@wrong("ida_star", "one visited set for all paths")
def marks_each_child_for_the_round(problem):
    bound = problem.heuristic(problem.start)
    while bound < inf:
        stack, lowest, seen = [(0, [problem.start])], inf, {problem.start}
        while stack:
            g, path = stack.pop()
            if (f := g + problem.heuristic(path[-1])) > bound:
                lowest = min(lowest, f)
            elif problem.is_goal(path[-1]):
                return path
            else:
                for _, child, cost in problem.successors(path[-1]):
                    if child not in seen:
                        seen.add(child)
                        stack.append((g + cost, [*path, child]))
        bound = lowest
    return None
