"""Set 05: mazes, and choosing an algorithm."""

import re
import tracemalloc
from collections import namedtuple
from collections.abc import Mapping, Set
from functools import cache, partial
from itertools import permutations
from math import hypot, isclose
from numbers import Real

import networkx as nx
import numpy as np

import searchlab as sl
from searchlab.analysis.state_space import StateSpace
from searchlab.core.words import brief, count, listing, name_of, number
from searchlab.draw.grid_shapes import Tile
from searchlab.draw.grid_view import TERRAIN, GridView
from searchlab.draw.paint import paint
from searchlab.grading import graphs, paths
from searchlab.grading.graphs import graph

from .design import Space, design_exercise, simplest_witness, verdict


def route(rows, diagonal=False):
    return sl.Grid(rows.split("/")).route(diagonal=diagonal)


def edges_of(problem, cells):
    moves = ((cell, move) for cell in cells for move in problem.successors(cell))
    return [(cell, other, cost) for cell, (_, other, cost) in moves if other in cells]


def without(grid, symbol):
    return sl.Grid(str(grid).replace(symbol, "."))


def draw_numbers(grid, title, numbers, wrong, portals=()):
    view = GridView(grid)
    roles = dict.fromkeys(numbers if view.has_labels else (), "plain")
    roles |= dict.fromkeys(sum(portals, ()), "frontier") | dict.fromkeys(wrong, "wrong")
    labels = {cell: (number(round(value, 1)), "") for cell, value in numbers.items()}
    view.show(0, np.zeros(grid.costs.shape, bool), roles, labels)
    view.finish()
    for letter, pair in zip("ABC", portals, strict=False):
        for end in pair:
            corner = view.centre(end) + (15 - 15j)
            view.add(Tile(letter, corner, width=16, height=16))
    view.title = title * view.has_labels
    portal = "a portal, to the cell with the same letter"
    return paint(view, legend=TERRAIN | {"frontier": portal, "wrong": "wrong"})


# By hand

HAND = route("S..~~/.#.~./..~#./#.~.G", diagonal=True)
cheapest_cost = sl.Exercise("cheapest_cost")


def costs(attempt, problem):
    return abs(sl.read_number(attempt.value) - sl.ucs(problem).cost) < 0.05


def hand_graph(edges):
    return sl.GraphProblem(edges, HAND.start, [HAND.goal])


@cheapest_cost.rule(1, "the cost of the cheapest path")
def _(attempt):
    if not costs(attempt, HAND):
        if (given := sl.read_number(attempt.value)) > sl.ucs(HAND).cost:
            return f"some path costs less than {number(given)}."
        return f"no path costs as little as {number(given)}."


@cheapest_cost.mistake("a corner is cut")
def _(attempt):
    open_ground = without(HAND.grid, "#").route(diagonal=True)
    if costs(attempt, hand_graph(edges_of(open_ground, HAND.grid.open_cells))):
        return "Look at the two cells that each of your diagonal moves passes between."


@cheapest_cost.mistake("a diagonal costs as much as a straight move")
def _(attempt):
    edges = edges_of(HAND, HAND.grid.open_cells)
    if costs(attempt, hand_graph([(u, v, int(HAND.grid.costs[v])) for u, v, _ in edges])):
        return "How long is the diagonal of a cell?"


@cheapest_cost.mistake("the mud is ignored")
def _(attempt):
    if costs(attempt, without(HAND.grid, "~").route(diagonal=True)):
        return "That would be right on plain road. What does it cost to step onto a ~?"


# Choosing

SEARCHES = [sl.bfs, sl.dfs, sl.ids, sl.ucs, sl.greedy, sl.astar, sl.idastar]
NAMED = {search.__name__: search for search in SEARCHES}
Job = namedtuple("Job", "make informed optimal expansions nodes")
MANY = 10_000
JOBS = {
    "cave": Job(lambda: sl.random_maze(41, 41, seed=3, loops=0.3).route(), False, True, MANY, MANY),
    "tolls": Job(lambda: sl.random_field(20, 30, seed=2, mud=0.3).route(), False, True, MANY, MANY),
    "rover": Job(lambda: sl.random_field(20, 30, seed=2, mud=0.3).route(), True, True, 300, MANY),
    "game": Job(lambda: sl.random_field(101, 151, seed=1).route(), True, False, 500, MANY),
    "lock": Job(lambda: sl.SlidingPuzzle("24_713586"), False, True, MANY, 50),
    "toy": Job(lambda: sl.SlidingPuzzle("47526381_"), True, True, MANY, 50),
}

choices = sl.Exercise("choices")


def chosen(attempt, job):
    if not isinstance(attempt.value, Mapping):
        raise ValueError('Answer with a dict, such as {"cave": "dfs", "tolls": "dfs"}.')
    if job not in attempt.value:
        raise ValueError(f"You have chosen nothing for {job!r}.")
    given = attempt.value[job]
    name = re.sub(r"\W", "", str(getattr(given, "__name__", given)).lower().replace("*", "star"))
    if name not in NAMED:
        raise ValueError(f"{brief(given)} is not one of the searches: {', '.join(NAMED)}.")
    return name


def does_the_job(name, attempt):
    """The choice is run on a problem of that kind."""
    search, job = chosen(attempt, name), JOBS[name]
    lead = f"on {name!r}, {search}"
    if search in ("greedy", "astar", "idastar") and not job.informed:
        return f"{lead} needs a heuristic, and you have none."
    result = NAMED[search](problem := job.make(), limit=job.expansions)
    if result.max_frontier > job.nodes:
        held = f"{lead} came to hold {result.max_frontier:,} nodes"
        return f"{held}, and there is room for {job.nodes}. Which searches keep only one path?"
    if result.path is None:
        return f"{lead} had found nothing after {count(job.expansions, 'expansion')}."
    if job.optimal and result.cost > (least := sl.astar(problem).cost):
        return f"{lead} found a path of cost {result.cost}, but one of cost {least} exists."


for name in JOBS:
    choices.rule(0.5, name)(partial(does_the_job, name))

# A counterexample


def as_route(attempt):
    grid = attempt.value if isinstance(attempt.value, sl.Grid) else sl.Grid(attempt.value)
    if max(grid.height, grid.width) > 7 or set(str(grid)) - set("#.SG\n"):
        raise ValueError("Use at most 7 rows and 7 columns, with only walls, road, S and G.")
    if sl.bfs(grid.route()).path is None:
        raise ValueError("No path leads from S to G in your maze.")
    return grid.route()


def race(attempt):
    return [sl.trace(search, as_route(attempt)) for search in (sl.greedy, sl.astar)]


greedy_trap = sl.Exercise("greedy_trap", draw=lambda attempt: sl.side_by_side(*race(attempt)))


def loses_by(factor, question, attempt):
    greedy, best = (run.result.cost for run in race(attempt))
    if greedy == best or greedy < factor * best:
        return f"greedy search takes {count(greedy, 'step')}, and A* {best}. {question}"


greedy_trap.rule(1, "greedy search returns a longer path than A*")(
    partial(loses_by, 1, "A dead end costs it only time. What if the tempting way does get there?")
)
greedy_trap.rule(1, "at least twice as long")(
    partial(loses_by, 2, "How far can a path wind while its h stays below that of the short way?")
)

# Repair

LADDER = graphs.ladder(150)
SMALL = [graph(edges) for edges in ["SA AG", "SA SB AC BC CG", "SA AB BS GS", "", "SG GA AS BA"]]

reachable = sl.Exercise(
    "reachable",
    [*SMALL, *graphs.ODD_CHAINS, graphs.corridor(1500), LADDER],
    graphs.random_graph,
    samples=30,
    steps=graphs.graph_steps,
    limit=graphs.graph_limit,
    barred=[StateSpace.__init__],
)


def all_reached(attempt):
    case, given = attempt.case, attempt.value
    if not isinstance(given, Set):
        return f"you returned {brief(given)}, which is not a set."
    network = nx.DiGraph([(case.start, case.start), *(edge[:2] for edge in case.edges)])
    right = nx.descendants(network, case.start) | {case.start}
    if extra := given - right:
        return f"your set has {listing(sorted(map(name_of, extra)))}, which no path here reaches."
    if missing := right - given:
        return f"your set lacks {listing(sorted(map(name_of, missing)))}."


def copies_at_each_step(attempt):
    """A copy compares nothing, but shows in the memory that one step takes for a moment."""
    taken = []

    class Metered(graphs.Case):
        def successors(self, state):
            now, peak = tracemalloc.get_traced_memory()
            taken.append(peak - now)
            tracemalloc.reset_peak()
            return super().successors(state)

    chain, tracing = Metered(graphs.corridor(300).edges, 0, 300), tracemalloc.is_tracing()
    tracemalloc.start()
    try:
        attempt.answer(chain)
    finally:
        if not tracing:
            tracemalloc.stop()
    # The least of many steps, since a set that grows in place is also moved now and then.
    if min(taken[-30:], default=0) > min(taken[:30], default=0) + 1500:
        return (
            "your set is right, but each step builds a new collection of all the states so far. "
            "So twice the states still take four times as long. Can you add to one in place?"
        )


def changes_later(attempt):
    given = set(attempt.value)
    attempt.retry(graph("SZ"))
    if attempt.value != given:
        return "your set was right, but the next call of your function changed it."


reachable.rule(1, "returns the states that can be reached", when=paths.is_ordinary)(
    lambda attempt: all_reached(attempt) or changes_later(attempt)
)
reachable.rule(1, "copes with long paths and any kind of state", when=paths.is_unusual, extra=True)(
    all_reached
)
reachable.rule(
    1,
    "a step takes no longer as more states are seen",
    when=lambda case: case is LADDER,
    extra=True,
)(
    lambda attempt: all_reached(attempt)
    or paths.few_comparisons(attempt)
    or copies_at_each_step(attempt)
)


def fresh(edges):
    """A graph whose states the answer has never met."""
    return graphs.renamed(graph(edges), lambda i, name: object())


@reachable.mistake("state kept between calls")
def _(attempt):
    first = fresh("SA AG")
    if first.start in attempt.retry(first).value & attempt.retry(fresh("SA AG")).value:
        return "Your set has states of an earlier graph. What outlives a call of your function?"


reachable.mistake("different states taken for one")(
    partial(paths.merged_states, complaint=all_reached)
)


@reachable.mistake("recursion as deep as the path")
def _(attempt):
    if isinstance(attempt.error.error, RecursionError) and len(attempt.case.states) > 30:
        if not attempt.retry(graphs.corridor(5)).error:
            return "Python allows only so many calls inside one another. Could a loop do this?"


@reachable.mistake("no visited set")
def _(attempt):
    if attempt.error and attempt.retry(graph("SA AB BS")).trace.order.count("A") > 5:
        return "Round a cycle, that never ends. Where do you look whether you have met a state?"


@reachable.mistake("the start is left out")
def _(attempt):
    chain = attempt.retry(graph("SA AG"))
    if chain.value == {"A", "G"} and attempt.case.start not in attempt.value:
        return "A path may have no steps. When does the start go into your set?"


@reachable.mistake("membership tests on a list")
def _(attempt):
    if not all_reached(attempt) and paths.few_comparisons(attempt):
        return "`x in things` reads through a list one by one. Which collections answer at once?"


# A formula

FAR = 6


@cache
def plane(straight, diagonal):
    """The true costs to (0, 0), on a field so wide that its edges do not matter."""
    field = sl.Grid(["." * (2 * FAR + 3)] * (2 * FAR + 3))
    middle = FAR + 1, FAR + 1
    edges = [
        (u, v, straight if cost == 1 else diagonal)
        for u, v, cost in edges_of(field.route(middle, middle, True), set(field.open_cells))
    ]
    found = StateSpace(sl.GraphProblem(edges, middle, [middle])).costs()
    return {(row - FAR - 1, column - FAR - 1): cost for (row, column), cost in found.items()}


def open_cost(case):
    (row, column), (goal_row, goal_column), *prices = case
    return plane(*prices)[row - goal_row, column - goal_column]


PRICES = [(2, 3), (10, 14), (1, 1), (1, 2), (1, 3), (2, 7), (3, 2), (5, 1)]
PRICES += [(1, 1.5), (0.25, 0.75), (1.25, 0.5)]
PRICES += [(1, 0.875), (1, 1.125), (1, 1.875), (1, 2.125)]  # Either side of where the plan changes.
TRIPS = [((0, 0), (0, 0)), ((0, 0), (1, 1)), ((0, 0), (0, 2)), ((0, 0), (1, 2)), ((2, 1), (0, 0))]
TRIPS += [((0, 3), (2, 0)), ((0, 0), (0, 3))]


def any_trip(rng):
    cell, goal = ((rng.randint(0, FAR) - 3, rng.randint(0, FAR) - 3) for _ in range(2))
    return cell, goal, *rng.choice(PRICES)


open_ground = sl.Exercise(
    "open_ground",
    [(*trip, *prices) for prices in PRICES for trip in TRIPS],
    any_trip,
    smaller=lambda case: (),
    describe=lambda case: "From {} to {}, with straight moves at {} and diagonals at {},".format(
        *case
    ),
    steps=300,
)


def exact_cost(attempt):
    if not isinstance(attempt.value, Real):
        return f"you returned {brief(attempt.value)}, which is not a number."
    if not isclose(attempt.value, cost := open_cost(attempt.case), abs_tol=1e-6):
        return f"you returned {number(attempt.value)}, but the cheapest way costs {number(cost)}."


rule = open_ground.rule
rule(1.5, "a diagonal costs one to two straight moves", when=lambda c: c[2] <= c[3] <= 2 * c[2])(
    exact_cost
)
rule(0.5, "a diagonal costs more than two", when=lambda c: c[3] > 2 * c[2], extra=True)(exact_cost)
rule(1, "a diagonal costs less than one", when=lambda c: c[3] < c[2], extra=True)(exact_cost)


def is_formula(attempt, formula):
    """Does the answer give `formula(rows, columns)`, here and on other trips at these prices?"""
    tries = [attempt.retry(((0, 0), trip, *attempt.case[2:])) for trip in np.ndindex(4, 4)]
    return all(
        isclose(each.value, formula(*abs(np.subtract(*each.case[:2]))))
        for each in [attempt, *tries]
    )


@open_ground.mistake("a search in place of a formula")
def _(attempt):
    if attempt.error.stopped:
        return "A heuristic is asked at every node. Can you count each kind of move directly?"


@open_ground.mistake("a difference without abs")
def _(attempt):
    cell, goal, *prices = attempt.case
    ends = tuple(map(min, cell, goal)), tuple(map(max, cell, goal))
    if any(not exact_cost(attempt.retry((*way, *prices))) for way in (ends, ends[::-1])):
        return "The mirror image of this trip works. What if the goal is above, or to the left?"


@open_ground.mistake("Manhattan distance")
def _(attempt):
    if is_formula(attempt, lambda rows, columns: attempt.case[2] * (rows + columns)):
        return "At these prices you take no diagonal. How many straight moves does one replace?"


@open_ground.mistake("straight-line distance")
def _(attempt):
    if is_formula(attempt, lambda rows, columns: attempt.case[2] * hypot(rows, columns)):
        return "That is as the crow flies. Which eight directions can you move in?"


@open_ground.mistake("a diagonal taken though it does not pay")
def _(attempt):
    straight, diagonal = attempt.case[2:]
    if diagonal > 2 * straight and is_formula(
        attempt,
        lambda rows, columns: diagonal * min(rows, columns) + straight * abs(rows - columns),
    ):
        return "Is there another way to the cell that a diagonal leads to?"


@open_ground.mistake("cheap diagonals not used to go straight")
def _(attempt):
    straight, diagonal = attempt.case[2:]
    along = attempt.retry(((0, 0), (0, 2), straight, diagonal))
    if diagonal < straight and along.value == 2 * straight:
        return "A path may leave the row and come back. What would that cost here?"


@open_ground.mistake("parity ignored")
def _(attempt):
    if is_formula(attempt, lambda rows, columns: attempt.case[3] * max(rows, columns)):
        if attempt.case[3] < attempt.case[2]:
            return "Colour the field like a chessboard. Which cells can diagonals alone reach?"


# Two searches of one's own


def smaller_routes(case):
    if case.start == case.goal:
        return
    rows = case.grid.rows
    for lines, turn in (
        (rows, list),
        (list(zip(*rows, strict=True)), lambda x: zip(*x, strict=True)),
    ):
        for i, line in enumerate(lines):
            if not {"S", "G"} & set(line):
                kept = turn([*lines[:i], *lines[i + 1 :]])
                yield sl.Grid(map("".join, kept)).route(diagonal=case.diagonal)
    if len(cells := case.grid.open_cells) < 50:
        for cell in cells:
            if case.grid[cell] not in ".SG":
                yield case.grid.edit({cell: "."}).route(diagonal=case.diagonal)


def any_route(rng, mud=0):
    size = rng.randint(3, 6), rng.randint(3, 7)
    grid = sl.random_field(*size, seed=rng.randrange(10**6), mud=mud)
    start, goal = rng.sample(grid.open_cells, 2)
    return grid.edit({start: "S", goal: "G"}).route(diagonal=rng.random() < 0.4)


def is_small(case):
    return case.grid.costs.size < 100


def on_this_map(case):
    return "On this map, with diagonal moves," if case.diagonal else "On this map,"


ON_MAPS = {
    "samples": 30,
    "smaller": smaller_routes,
    "describe": on_this_map,
    "steps": lambda case: 20_000 + 500 * case.grid.costs.size,
    "limit": lambda case: 2000 + 60 * case.grid.costs.size,
}
MAPS = ["S.G", "S./.G", "S../.../..G", "S../.#./..G", "S#G", "S.#./..#G"]

count_paths = sl.Exercise(
    "count_paths",
    [
        *map(route, MAPS),
        route("S../.../G..", diagonal=True),
        sl.Grid(["S.", ".."]).route(goal=(0, 0)),
        sl.random_field(20, 20, seed=1, walls=0.03).route(),
    ],
    any_route,
    **ON_MAPS,
)


@cache
def ways(case):
    """Entry (i, j) of a graph's matrix to the power d counts the walks of d steps from i to j."""
    if (path := sl.bfs(case).path) is None:
        return 0
    place = {cell: i for i, cell in enumerate(case.grid.open_cells)}
    matrix = np.zeros((len(place), len(place)))
    for u, v, _ in edges_of(case, place):
        matrix[place[u], place[v]] = 1
    return int(np.linalg.matrix_power(matrix, len(path) - 1)[place[case.start], place[case.goal]])


def right_count(attempt):
    if not isinstance(attempt.value, Real) or attempt.value != ways(attempt.case):
        truth = f"{count(ways(attempt.case), 'path has', 'paths have')} the fewest steps"
        truth = truth if ways(attempt.case) else "with no path the count is 0"
        return f"you returned {brief(attempt.value)}, but {truth}."


def has_no_steps(case):
    return not ways(case) or case.start == case.goal


rule = count_paths.rule
rule(1.5, "counts the shortest paths", when=lambda c: is_small(c) and not has_no_steps(c))(
    right_count
)
rule(0.5, "copes with no path, and a start that is the goal", when=has_no_steps, extra=True)(
    right_count
)
rule(1, "copes with billions of them", when=lambda c: not is_small(c), extra=True)(right_count)


def counted(attempt, rows, diagonal=False):
    return attempt.retry(route(rows, diagonal)).value


@count_paths.mistake("the paths are listed one by one")
def _(attempt):
    room = attempt.retry(route("S.../..../..../...G"))
    if attempt.error.stopped and ways(attempt.case) and room.value == ways(room.case):
        return "If you knew the count for each neighbor of a cell, what would its own be?"


@count_paths.mistake("no-path case not handled")
def _(attempt):
    if not ways(attempt.case) and counted(attempt, "S./.G") == 2:
        return "No path reaches G here. What does your code do when it has tried every cell?"


@count_paths.mistake("start equal to goal not handled")
def _(attempt):
    if attempt.case.start == attempt.case.goal and counted(attempt, "S./.G") == 2:
        return "Here the start is itself the goal. May a path have no steps?"


@count_paths.mistake("only the first way into a cell is counted")
def _(attempt):
    maps = ["S./.G", "S../.../..G", "S../.#./#.G", "S.#/..G"]
    if attempt.value == 1 and all(counted(attempt, rows) == 1 for rows in maps):
        return "You reach a cell again, by a path just as short. What happens to that path?"


@count_paths.mistake("stopped when the goal was generated")
def _(attempt):
    if attempt.value < ways(attempt.case) and counted(attempt, "S./.G") == 1:
        if counted(attempt, "S../.../..G") == 3 and counted(attempt, "S.#/..G") == 2:
            return "You count the paths through one neighbor of G. When is its count complete?"


@count_paths.mistake("parents counted in place of paths")
def _(attempt):
    if counted(attempt, "S../.../..G") == 2 == counted(attempt, "S.../..../..../...G"):
        return "Two neighbors lead into G. How many paths come through each of them?"


@count_paths.mistake("longer paths counted too")
def _(attempt):
    if attempt.value > ways(attempt.case) and counted(attempt, "S.G") == 1:
        if counted(attempt, "SG/..", diagonal=True) > 1:
            return "Is every neighbor that you have seen one step nearer to the start?"


@cache
def true_costs(case):
    return StateSpace(case.grid.route(case.goal, case.goal, case.diagonal)).costs()


def wrong_cells(attempt):
    """Nearest to the goal first. A cell that cannot reach the goal may be given as infinity."""
    truth, given = true_costs(attempt.case), attempt.value
    return [
        cell
        for cell in {**truth, **given}
        if not isclose(given.get(cell, np.inf), truth.get(cell, np.inf), abs_tol=1e-6)
    ]


def draw_costs(attempt):
    grid = attempt.case.grid
    numbers = {c: attempt.value[c] for c in grid.open_cells if c in attempt.value}
    wrong = [cell for cell in wrong_cells(attempt) if cell in grid.open_cells]
    return draw_numbers(grid, "Your costs", numbers, wrong)


BENDS = ["#" * 14 + "9", "9" * 15, "9" + "#" * 14, "9" * 15] * 3
WINDING = "/".join(["G" + "9" * 14, *BENDS, BENDS[0], "S" + "9" * 14])
"""Dearer than a 999 that stands for infinity."""

cost_to_go = sl.Exercise(
    "cost_to_go",
    [
        *map(route, [*MAPS, "S.~G", "S~~G/....", "G~./.~./..S"]),
        route("G9./..S", diagonal=True),
        sl.random_field(30, 30, seed=1, mud=0.3).route(),
        route(WINDING),
    ],
    partial(any_route, mud=0.4),
    draw=draw_costs,
    barred=[StateSpace.__init__, sl.check_heuristic],
    **ON_MAPS,
)


def right_costs(attempt):
    if not isinstance(attempt.value, Mapping):
        return f"you returned {brief(attempt.value)}, which is not a dict."
    for cell in wrong_cells(attempt):
        given, cost = attempt.value.get(cell), true_costs(attempt.case).get(cell)
        said = "nothing" if given is None else number(given)
        if cost is None:
            return f"you give {said} for {brief(cell)}, from which no path leads to G."
        return f"you give {said} for {cell}, but its cheapest path to G costs {number(cost)}."


def is_plain(case):
    return case.grid.costs.max() == 1 and not case.diagonal


rule = cost_to_go.rule
rule(1, "on plain road", when=lambda case: is_small(case) and is_plain(case))(right_costs)
rule(2, "with mud and diagonals", when=lambda case: is_small(case) and not is_plain(case))(
    right_costs
)
rule(1, "copes with large maps and high costs", when=lambda c: not is_small(c), extra=True)(
    right_costs
)


def row_of_costs(attempt, rows):
    found = attempt.retry(route(rows)).value
    return [found.get((0, column)) for column in range(len(rows))]


@cost_to_go.mistake("a search for each cell")
def _(attempt):
    if attempt.error.stopped and row_of_costs(attempt, "S.~G") == [5, 4, 1, 0]:
        if not is_small(attempt.case):
            return "All those paths end in the same cell. Where could a single search begin?"


@cost_to_go.mistake("costs from the start")
def _(attempt):
    if row_of_costs(attempt, "S.G") == [0, 1, 2]:
        return "Your numbers grow away from S. Which cell should have 0?"


@cost_to_go.mistake("costs from the goal, not to it")
def _(attempt):
    if row_of_costs(attempt, "S.~G") == [5, 4, 3, 0]:
        return "A move costs what it steps onto. Which way do your moves run?"


@cost_to_go.mistake("steps in place of cost")
def _(attempt):
    if row_of_costs(attempt, "S.~G") == [3, 2, 1, 0]:
        return "Your numbers count moves. What does each move cost?"


@cost_to_go.mistake("the search stops at the start")
def _(attempt):
    if row_of_costs(attempt, "...S.G")[::3] == [None, 2]:
        return "The table is for every cell, also those beyond S. When should the search end?"


@cost_to_go.mistake("a large number in place of infinity")
def _(attempt):
    truth, wrong = true_costs(attempt.case), wrong_cells(attempt)
    too_dear = [cell for cell, cost in truth.items() if cost >= truth[wrong[0]] > 90]
    if wrong == too_dear and len({attempt.value.get(cell) for cell in wrong}) == 1:
        return "Every cell that costs less is right. Which number of yours stands for infinity?"


@cost_to_go.mistake("a cheaper path to a queued state ignored")
def _(attempt):
    cell = wrong_cells(attempt)[0]
    given = attempt.value
    through = [
        cost + given[other] for _, other, cost in attempt.case.successors(cell) if other in given
    ]
    if row_of_costs(attempt, "S.~G") == [5, 4, 1, 0] and given[cell] > min(through):
        if any(isclose(given[cell], cost) for cost in through):
            return "That is the cost by way of another neighbor. Is the first path found the best?"


# A heuristic


class Warps(Space):
    """A field with pairs of portals, and the cells from which its goal can be reached."""

    def __init__(self, grid, portals, judged=False):
        self.grid, self.portals = grid, portals
        self.walk = grid.route(grid.goal, grid.goal).successors
        cells = [grid.goal]
        for cell in cells:
            cells += [other for other in self.around(cell) if other not in cells]
        lead = f"With the goal at {grid.goal} and portals={portals},"
        super().__init__(lead, cells, self.around, judged)

    def around(self, cell):
        jumps = [b for pair in self.portals for a, b in (pair, pair[::-1]) if a == cell]
        return [other for _, other, _ in self.walk(cell)] + jumps


def hall(length, *pairs):
    """A row of cells with the goal at its left end."""
    return Warps(sl.Grid(["G" + "." * (length - 1)]), [((0, a), (0, b)) for a, b in pairs])


def any_warps(rng):
    grid = without(sl.random_field(6, 8, seed=rng.randrange(10**6), walls=0.1), "S")
    ends = rng.sample(grid.open_cells, 2 * rng.randint(1, 3))
    return Warps(grid, list(zip(ends[::2], ends[1::2], strict=True)))


def chains(jumps):
    """Halls in which the best way takes every portal, with the portals listed in every order."""
    pairs = [(4 * i + 1, 4 * i + 4) for i in range(jumps)]
    return [hall(4 * jumps + 1, *order) for order in permutations(pairs)]


ONE_JUMP, TWO_JUMPS, THREE_JUMPS = [hall(7, (1, 5)), hall(7, (5, 1))], chains(2), chains(3)
HALLS = [hall(4), *ONE_JUMP, *TWO_JUMPS, *THREE_JUMPS, hall(13, (5, 8), (4, 1), (12, 9))]
FIELD = without(sl.random_field(12, 16, seed=4, walls=0.08), "S")
PORTALS = [((10, 13), (6, 12)), ((0, 1), (9, 1)), ((1, 14), (3, 6))]

portal_h = design_exercise(
    "portal_h",
    [*HALLS, Warps(FIELD, PORTALS, judged=True)],
    any_warps,
    None,
    {
        0.45: "After its last jump, a path still has to walk. From where, at best?",
        0.9: "Take away the walls and keep the portals. What is the exact cost then?",
    },
)
portal_h.call = lambda answer, warps: {
    cell: answer(cell, warps.grid.goal, list(warps.portals)) for cell in warps.states
}
portal_h.steps = lambda warps: 5000 + 2500 * len(warps.states)


def draw_estimates(attempt):
    found, warps = simplest_witness(attempt), attempt.case
    wrong = [witness.state for witness in found.overestimates or found.drops]
    return draw_numbers(warps.grid, "Your h", attempt.value, wrong, warps.portals)


portal_h.draw = draw_estimates


def safe_on(attempt, halls):
    return [verdict(attempt.retry(warps)).admissible for warps in halls]


def one_way(attempt):
    if sum(safe_on(attempt, ONE_JUMP)) == 1:
        return "With the two ends of the pair exchanged, it works. Which way do portals lead?"


def no_portals(attempt):
    plain = attempt.retry(hall(7))
    if verdict(plain).admissible and not any(safe_on(attempt, ONE_JUMP)):
        if all(attempt.retry(warps).value == plain.value for warps in ONE_JUMP):
            return "That would hold with no portals. What does a jump cost?"


def in_one_order(attempt):
    warps = attempt.case
    orders = [Warps(warps.grid, list(order)) for order in permutations(warps.portals)]
    if not verdict(attempt).admissible and any(safe_on(attempt, orders)):
        return "With the portals listed in another order, it works. Which may a path take first?"


def too_few_jumps(passed, failed, attempt):
    def too_high_at_far_end(warps):
        over = verdict(attempt.retry(warps)).overestimates
        return max(warps.states) in [witness.state for witness in over]

    if all(safe_on(attempt, passed)) and all(map(too_high_at_far_end, failed)):
        return "How many portals can one path go through?"


portal_h.mistakes[:0] = [
    ("portals used in one direction", one_way),
    ("the portals are ignored", no_portals),
    ("portals taken in the order of the list", in_one_order),
    ("only one jump allowed for", partial(too_few_jumps, ONE_JUMP, TWO_JUMPS)),
    ("only two jumps allowed for", partial(too_few_jumps, TWO_JUMPS, THREE_JUMPS)),
]
