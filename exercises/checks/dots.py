"""The first half of the capstone: a model of eating every dot, and a heuristic for it."""

from functools import cache
from numbers import Real

import searchlab as sl
from searchlab.analysis.guard import guarded
from searchlab.core.problem import check_moves
from searchlab.core.words import brief, count, listing, number

SMALL = [
    ["####", "#So#", "####"],
    ["######", "#oS.o#", "######"],
    ["#######", "#S.ooo#", "#######"],
    ["#####", "#S#o#", "#o..#", "#####"],
    ["#####", "#o.o#", "#.S.#", "#o.o#", "#####"],
    ["#########", "#o.o.S.o#", "#####o###", "#########"],
]


def random_rows(rng):
    maze = sl.random_maze(
        7, 7, seed=rng.getrandbits(32), loops=rng.random(), dots=rng.randint(2, 5)
    )
    return [row.replace("G", ".") for row in maze.rows]


def simpler_rows(rows):
    """The maze with one dot fewer, or with one wall more."""
    grid = sl.Grid(rows)
    changes = [{dot: "."} for dot in grid.dots if len(grid.dots) > 1]
    for change in [*changes, *({cell: "#"} for cell in grid.find("."))]:
        if not sl.DotMaze(simpler := grid.edit(change)).why_unsolvable():
            yield list(simpler.rows)


# The model


def explore(answer, rows):
    """Walk the student's model beside the true one. Returns the first fault, and its size."""
    truth, model = sl.DotMaze(rows), answer(rows)
    waiting, meant, states = [([], truth.start, model.start)], {}, {}
    for actions, real, state in waiting:
        when = f"after going {'-'.join(actions)}" if actions else "at the start"
        if state in meant:
            if (other := meant[state])[1][0] == real[0] and other[1] != real:
                why = f"your state {when} is the same as {other[0]}, though other dots are left."
                return Fault("merged", why, actions)
            if other[1] == real:
                continue
        meant[state] = when, real
        states.setdefault(real, {}).setdefault(state, when)
        if bool(goal := model.is_goal(state)) != truth.is_goal(real):
            why = f"{when}, with {count(len(real[1]), 'dot')} left, `is_goal` gives {goal}."
            return Fault("goal", why, actions)
        if goal or len(states[real]) > 3:  # A model with too many states may have no end.
            continue
        moves = list(model.successors(state))
        check_moves(state, moves)
        right = {action: after for action, after, _ in truth.successors(real)}
        if sorted(given := [str(action) for action, _, _ in moves]) != sorted(right):
            why = f"{when} you offer {brief(given)}, but the open ways are {list(right)}."
            return Fault("moves", why, actions)
        for action, after, cost in moves:
            if cost != 1:
                return Fault("cost", f"{when}, your move {action} costs {brief(cost)}.", actions)
            waiting.append(([*actions, action], right[action], after))
    for real, twins in states.items():
        if len(twins) > 1 and real[1]:
            first, second, *_ = twins.values()
            why = f"your state {first} differs from that {second}"
            return Fault("split", f"{why}. Yet the place and the dots left are the same.", [])
    return Fault("", "", [])


class Fault:
    def __init__(self, kind, why, actions):
        self.kind, self.why, self.actions = kind, why, actions


def walk_to_fault(attempt):
    maze = sl.DotMaze(attempt.case)
    if attempt.error or not attempt.value.actions:
        return sl.draw_grid(maze)
    states = [maze.start]
    for action in attempt.value.actions:
        states += [after for way, after, _ in maze.successors(states[-1]) if way == action]
    return sl.play_walk({"The way there": states}, maze)


model = sl.Exercise(
    "EatAll",
    SMALL,
    random_rows,
    samples=10,
    call=explore,
    smaller=simpler_rows,
    describe=lambda rows: "In this maze,",
    draw=walk_to_fault,
    barred=[sl.DotMaze.__init__, sl.DotMaze.successors],
)


@model.rule(3, "the moves, their costs and the goal")
def _(attempt):
    return attempt.value.kind != "split" and attempt.value.why


@model.rule(1, "no more states than it needs", extra=True)
def _(attempt):
    return attempt.value.kind == "split" and attempt.value.why


@model.mistake("a state that cannot be hashed")
def _(attempt):
    if "hashable" in str(attempt.error):
        return "A search keeps states in a set. Which kinds of collection can go into one?"


@model.mistake("an eaten dot comes back")
def _(attempt):
    # The first visit to the dot changes the state, and the second one changes it back.
    fault = attempt.retry(SMALL[1]).value
    if fault.kind == "merged" and fault.actions == ["left", "right"] * 2 and attempt.value.why:
        if "same as at the start" in fault.why:
            return "What does a step do to a cell whose dot has been eaten already?"


@model.mistake("the dots are not in the state")
def _(attempt):
    kind = attempt.retry(SMALL[1]).value.kind
    if kind == "merged" and attempt.value.kind in ("merged", "goal"):
        return "A search tries many walks at once. Where does each keep what it has eaten?"


@model.mistake("history in the state")
def _(attempt):
    if attempt.value.kind == "split":
        return "Every such twin is searched again. What is all that the future depends on?"


# The heuristic

CONTEST = [
    "#################",
    "#o..#...o...#..o#",
    "#.#.#.#####.#.#.#",
    "#.#...o...#...#.#",
    "#.###.###.#.###.#",
    "#...o.#.S...#o..#",
    "#.###.#.###.#.#.#",
    "#.#...#..o#...#.#",
    "#.#.#####.#####.#",
    "#o......o......o#",
    "#################",
]
LEVELS = {
    35_000: "Even the best walk must get to one of the dots first. And then to the others?",
    15_000: "Some one dot is the hardest to get to. Do you take the walls into account?",
    4_000: "Two dots may lie in opposite directions. What does it take to eat both?",
    500: "Your walk will link up all the dots. What is the cheapest way to link them at all?",
}
"""Expansions allowed on `CONTEST`, and a hint for those who need more. Each is set between two
measured heuristics: tests/test_capstone.py holds them in place."""

CONTEST_STEPS = 3_000_000
"""Loop turns and calls allowed to the heuristic over that whole search."""

USEFUL = 0.15
"""A heuristic below this share of the true cost, on average, counts as trivial."""


def run_heuristic(answer, rows):
    """On a small maze, the verdict on every state. On the contest's, A* and the h that it met."""
    maze, values = sl.DotMaze(rows), {}
    distance = maze.distance

    def h(state):
        if state not in values:
            value = values[state] = answer(*state, distance)
            if not (isinstance(value, Real) and value >= 0):
                raise ValueError(f"h is {brief(value)} {place(state)}, not a number from 0 up")
        return values[state]

    if rows != CONTEST:
        return sl.check_heuristic(maze, h)

    def search():
        result = sl.astar(maze, h, limit=max(LEVELS) + 1)
        answer(*maze.start, distance)  # A* ends quietly if the answer is stopped. This does not.
        return result

    # Guarded apart, so that a slow heuristic keeps the points for being consistent.
    return guarded(search, steps=CONTEST_STEPS, seconds=20), values


def place(state):
    position, dots = state
    return f"at {position} with " + (f"dots at {listing(map(str, dots))}" if dots else "no dots")


def simplest(witnesses):
    return min(witnesses, key=lambda witness: len(witness[0][1]), default=None)


def falls(state, child, h, h_child):
    return f"h is {number(h)} {place(state)}, and one step later, at {child[0]}, {number(h_child)}."


def is_trivial(verdict):
    return len(verdict.h) > 100 and sum(verdict.h.values()) < USEFUL * sum(
        verdict.true_cost.values()
    )


def witness_picture(attempt):
    if attempt.error or attempt.case == CONTEST:
        return sl.draw_grid(sl.DotMaze(attempt.case))
    maze = sl.DotMaze(attempt.case)
    witness = simplest(attempt.value.overestimates) or simplest(attempt.value.drops)
    state = witness[0] if witness and witness[0][1] else maze.start
    return sl.play_walk({"The best walk from there": sl.bfs(sl.DotMaze(maze.grid, *state))})


heuristic = sl.Exercise(
    "walk_left",
    [*SMALL, CONTEST],
    random_rows,
    samples=12,
    call=run_heuristic,
    smaller=lambda rows: () if rows == CONTEST else simpler_rows(rows),
    describe=lambda rows: "In the big maze," if rows == CONTEST else "In this maze,",
    draw=witness_picture,
)


@heuristic.rule(2, "consistent, and not trivial")
def _(attempt):
    if attempt.case == CONTEST:
        return contest_fault(attempt)
    if over := simplest(attempt.value.overestimates):
        truth = f"{count(over.cost, 'step')} can eat them all" if over.cost else "that is the goal"
        return f"h is {number(over.h)} {place(over.state)}, but {truth}."
    if drop := simplest(attempt.value.drops):
        return falls(drop.state, drop.child, drop.h, drop.h_child)
    if is_trivial(attempt.value):
        return f"your h is on average less than {USEFUL:.0%} of the steps needed."


@cache
def contest():
    return sl.DotMaze(CONTEST)


def contest_fault(attempt):
    """A* is only fast and right together if h is consistent wherever it went."""
    values = attempt.value[1]
    drops = (
        falls(state, child, h, values[child])
        for state, h in values.items()
        for _, child, _ in contest().successors(state)
        if h > 1 + values.get(child, h) + 1e-9
    )
    return next(drops, None)


def within(most):
    def test(attempt):
        if failure := attempt.value[0].failure:
            return f"your code {failure}."
        if (result := attempt.value[0].value).expanded > most:
            took = f"{result.expanded:,}" if result.path else f"more than {max(LEVELS):,}"
            return f"A* expands {took} states. {LEVELS[most]}"
        if result.cost != SHORTEST:
            return f"A* finds a walk of {result.cost} steps, which is not the shortest."

    return test


SHORTEST = 63
for most in LEVELS:
    title = f"A* expands at most {most:,} states"
    heuristic.rule(1, title, when=lambda rows: rows == CONTEST, extra=True)(within(most))


def in_the_open(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def round_walls(a, b):
    return 3 * in_the_open(a, b)


@heuristic.mistake("a table outlives its maze")
def _(attempt):
    def h(row, distance):
        return attempt.answer((row, 1), ((row, 3), (row, 7)), distance)

    if attempt.case == CONTEST:
        unsound = contest_fault(attempt)
    else:
        unsound = attempt.value.overestimates or attempt.value.drops
    # These rows are in no maze, and differ only in that one is first seen with other walls.
    h(21, round_walls)
    if unsound and h(21, in_the_open) > h(41, in_the_open) == h(61, in_the_open):
        return (
            "Your function remembers the mazes that it was given before, where the same cells had "
            "other walls between them. Which argument is missing from the key of your table?"
        )


@heuristic.mistake("h is inconsistent")
def _(attempt):
    if attempt.case == CONTEST and contest_fault(attempt):
        return "One step may lower h by 1 at most. What jumps?"


@heuristic.mistake("h takes too long")
def _(attempt):
    if (attempt.error or attempt.value[0].failure).stopped:
        return "h is asked at every state. Can you get a bound without trying orders of the dots?"


@heuristic.mistake("h is not zero at the goal")
def _(attempt):
    goal = attempt.retry(SMALL[0])
    if goal.error and "empty" in str(goal.error):
        return "What should h be when no dot is left? Does your code allow for that?"
    if any(over.cost == 0 for over in goal.value.overestimates):
        return "How many steps does the goal need? Which part of your formula says otherwise?"


@heuristic.mistake("h overestimates")
def _(attempt):
    if attempt.value.overestimates:
        return "Watch the best walk. Which steps do you count twice, or count though it skips them?"


@heuristic.mistake("h is inconsistent")
def _(attempt):
    if attempt.value.drops:
        return "It never overestimates here, but one step may lower it by 1 at most. What jumps?"


@heuristic.mistake("h is trivial")
def _(attempt):
    if is_trivial(attempt.value):
        return "That is safe, but tells A* next to nothing. What must every walk do?"
