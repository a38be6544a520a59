"""Set 04: designing heuristics."""

from collections.abc import Mapping
from functools import cache
from itertools import permutations, product
from numbers import Real

import numpy as np

import searchlab as sl
from searchlab.core.words import brief, count, number
from searchlab.grading import graphs, paths
from searchlab.grading.paths import probe, works
from searchlab.problems.patterns import UNSEEN, build_table

from . import estimated
from .design import Space, design_exercise
from .estimated import graph
from .typed import typed_numbers

Puzzle = sl.SlidingPuzzle
RING = "1238_4765"

# By hand

HAND = Puzzle("412_73865", RING)

h_values = sl.Exercise("h_values")


def both_of(puzzle):
    return [puzzle.misplaced(puzzle.start), puzzle.manhattan(puzzle.start)]


def blank_distance(puzzle):
    (a, b), (c, d) = (divmod(board.index(0), puzzle.width) for board in (puzzle.start, puzzle.goal))
    return abs(a - c) + abs(b - d)


def to_usual_goal(puzzle):
    return Puzzle(puzzle.rows(puzzle.start))


def ask_for(place, name):
    @h_values.rule(0.5, f"{name} of the board")
    def _(attempt):
        if len(given := typed_numbers(attempt)) != 2:
            return "give two numbers: h1, then h2."
        if given[place] != both_of(HAND)[place]:
            return f"this board's {name} is not {number(given[place])}."


ask_for(0, "h1")
ask_for(1, "h2")


@h_values.mistake("the blank counted")
def _(attempt):
    excess = np.subtract(typed_numbers(attempt), both_of(HAND)).tolist()
    if excess in ([1, blank_distance(HAND)], [1, 0]):
        return "How many tiles are there? Does the blank need moves of its own?"


@h_values.mistake("the usual goal assumed")
def _(attempt):
    if typed_numbers(attempt) == both_of(to_usual_goal(HAND)):
        return "Those are the values for the goal 12345678_. Where is each tile's home here?"


ROUNDS = graph("SA3 SB1 AC3 AD6 BD5 CG9 DG7", "S4 A8 B5 C8 D2")

ida_bounds = sl.Exercise("ida_bounds")


def bounds_of(problem):
    notes = [event[3] for event in sl.trace(sl.idastar, problem).log if event[0] == "begin"]
    return [float(note.split()[-1]) for note in notes]


@ida_bounds.rule(1, "the bound of each round of IDA*")
def _(attempt):
    given, right = typed_numbers(attempt), bounds_of(ROUNDS)
    for turn, (yours, ours) in enumerate(zip(given, right, strict=False), 1):
        if yours != ours:
            hint = "Which f was the lowest to be skipped?" if turn > 1 else "What is f at S?"
            return f"the bound of round {turn} is not {number(yours)}. {hint}"
    if len(given) != len(right):
        ending = "has not found G yet" if len(given) < len(right) else "has found G already"
        return f"after {count(min(len(given), len(right)), 'round')}, IDA* {ending}."


@ida_bounds.mistake("the bound grows by a fixed step")
def _(attempt):
    if len(given := typed_numbers(attempt)) > 3 and set(np.diff(given)) == {1}:
        return "Would a round whose bound equals no f see anything new?"


@ida_bounds.mistake("bounds on g in place of f")
def _(attempt):
    if typed_numbers(attempt) == bounds_of(ROUNDS.replace(h=None)):
        return "Your bounds are values of g."


# Functions of a board


def with_rows(answer, puzzle):
    return answer(puzzle.rows(puzzle.start), puzzle.rows(puzzle.goal))


def random_puzzle(rng):
    height, width = rng.choice([(3, 3), (3, 3), (3, 3), (2, 3), (4, 2), (3, 4), (4, 4)])
    usual = Puzzle.random(height, width, seed=rng.random())
    goal = usual.rows(usual.start if rng.random() < 0.6 else usual.goal)
    return Puzzle.random(goal=goal, seed=rng.random())


def nearer_home(puzzle):
    """The same board with one more tile at home. It may be unsolvable, which an h never asks."""
    for cell, tile in enumerate(puzzle.goal):
        if (there := puzzle.start[cell]) != tile:
            board = [{tile: there, there: tile}.get(each, each) for each in puzzle.start]
            yield Puzzle(board, puzzle.rows(puzzle.goal))


ON_BOARDS = {
    "generate": random_puzzle,
    "call": with_rows,
    "smaller": nearer_home,
    "describe": lambda puzzle: "On this board",
    "draw": lambda attempt: sl.draw_board(attempt.case),
    "barred": [Puzzle.manhattan, Puzzle.distances, Puzzle.linear_conflict],
    "steps": 20_000,
}


def differs(attempt, right):
    if not isinstance(attempt.value, Real):
        return f"you returned {brief(attempt.value)}, which is not a number."
    if attempt.value != right(attempt.case):
        return f"you returned {number(attempt.value)}, but it should be {right(attempt.case)}."


def distance(puzzle):
    return puzzle.manhattan(puzzle.start)


def is_3_by_3(puzzle):
    return puzzle.height == puzzle.width == 3


def is_usual(puzzle):
    return is_3_by_3(puzzle) and puzzle.goal == to_usual_goal(puzzle).goal


USUAL = [Puzzle(board) for board in ("12345678_", "1234567_8", "12345_786", "8672543_1")]
EIGHTS = [*USUAL, Puzzle(RING, RING), Puzzle("2831647_5", RING), HAND]

manhattan = sl.Exercise(
    "manhattan", [*EIGHTS, Puzzle("12_/453"), Puzzle("_2/14/35"), Puzzle(range(16))], **ON_BOARDS
)
for points, title, when in [
    (1, "right on the 8-puzzle", is_usual),
    (0.5, "for any goal", lambda puzzle: is_3_by_3(puzzle) and not is_usual(puzzle)),
    (0.5, "for any size", lambda puzzle: not is_3_by_3(puzzle)),
]:
    manhattan.rule(points, title, when=when)(lambda attempt: differs(attempt, distance))


def name_formula(mistake, formula, question):
    @manhattan.mistake(mistake)
    def _(attempt):
        if all(attempt.retry(p).value == formula(p) for p in [attempt.case, *EIGHTS]):
            return question


name_formula(
    "the blank counted",
    lambda puzzle: distance(puzzle) + blank_distance(puzzle),
    "One move shifts a tile and the blank at once. How often does your sum count it?",
)
name_formula(
    "the usual goal assumed",
    lambda puzzle: distance(to_usual_goal(puzzle)),
    "That is the distance to the usual goal, with the tiles in order. Where does `goal` put each?",
)
name_formula(
    "misplaced tiles in place of distances",
    lambda puzzle: puzzle.misplaced(puzzle.start),
    "You count each tile that is away from home once. How far away is it?",
)
name_formula(
    "the board taken for one long row",
    lambda p: sum(abs(p.start.index(tile) - p.goal.index(tile)) for tile in p.goal if tile),
    "To you, a tile just below its home is a whole row away. What are its row and its column?",
)


@manhattan.mistake("one size of board assumed")
def _(attempt):
    if not is_3_by_3(attempt.case) and all(attempt.retry(p).value == distance(p) for p in EIGHTS):
        return "You are right on 3 x 3 boards. Where do you take the height and the width from?"


def extra_moves(puzzle):
    return puzzle.linear_conflict(puzzle.start) - distance(puzzle)


def has_long_lines(puzzle):
    """Does some line that is not finished hold three or more of its own tiles?"""
    rows, homes = puzzle.rows(puzzle.start), puzzle.rows(puzzle.goal)
    lines = zip([*rows, *zip(*rows, strict=True)], [*homes, *zip(*homes, strict=True)], strict=True)
    return any(len(set(line) & set(home) - {0}) > 2 and line != home for line, home in lines)


def shuffled_lines(rng):
    """A board that is rich in conflicts."""
    puzzle = random_puzzle(rng)
    board = np.array(puzzle.rows(puzzle.goal))
    for line in rng.sample([*board, *board.T], rng.randint(1, 3)):
        line[:] = rng.sample(list(line), len(line))
    return Puzzle(board.tolist(), puzzle.rows(puzzle.goal))


IN_A_ROW, IN_A_COLUMN, PAST_THE_BLANK = Puzzle("21/3_"), Puzzle("32/1_"), Puzzle("12/_3")
REVERSED = Puzzle("321/45_")
SHORT_LINES = [IN_A_ROW, PAST_THE_BLANK, IN_A_COLUMN, Puzzle("1_/32"), REVERSED, Puzzle("231/45_")]


def every_order(size):
    """Each order of one line, as a row and as a column. Most short cuts work up to three tiles."""
    goal = np.roll(range(2 * size), -1).reshape(2, size)
    for line in permutations(goal[0]):
        board = np.array([line, goal[1]])
        yield Puzzle(board.tolist(), goal.tolist())
        yield Puzzle(board.T.tolist(), goal.T.tolist())


conflict_moves = sl.Exercise(
    "conflict_moves",
    [*SHORT_LINES, *EIGHTS, *every_order(4), *every_order(5)],
    **ON_BOARDS | {"generate": shuffled_lines},
)
for points, title, when in [
    (2, "right where two tiles are in each other's way", lambda p: not has_long_lines(p)),
    (1, "right where three or more are", has_long_lines),
]:
    conflict_moves.rule(points, title, when=when)(lambda attempt: differs(attempt, extra_moves))


def name_conflict(mistake, telling, value, question):
    """The answer gives `value` on the telling board, and errs in the same direction here."""

    @conflict_moves.mistake(mistake)
    def _(attempt):
        same_way = (attempt.value > extra_moves(attempt.case)) == (value > extra_moves(telling))
        if same_way and attempt.retry(telling).value == value and attempt.retry(IN_A_ROW).value:
            return question


@conflict_moves.mistake("Manhattan distance included")
def _(attempt):
    if all(attempt.retry(p).value == p.linear_conflict(p.start) for p in [attempt.case, *USUAL]):
        return "That is the whole heuristic. Which part of it is asked for?"


name_conflict(
    "one move for a conflict", IN_A_ROW, 1, "A tile steps out of its line. What must it do then?"
)
name_conflict(
    "the blank counted",
    PAST_THE_BLANK,
    2,
    "Is the blank ever in the way of a tile, or is it the way?",
)
name_conflict("columns forgotten", IN_A_COLUMN, 0, "Which lines of the board do you look along?")
name_conflict(
    "pairs counted in place of tiles",
    REVERSED,
    6,
    "One tile that steps aside can settle several pairs. How many can stay in the line?",
)


@conflict_moves.mistake("a short cut that fails on long lines")
def _(attempt):
    long = max(attempt.case.height, attempt.case.width) > 3
    if long and not attempt.error:
        if all(attempt.retry(p).value == extra_moves(p) for p in [*every_order(3), *EIGHTS]):
            if any(attempt.retry(p).value != extra_moves(p) for p in every_order(5)):
                return "You are right on lines of three. At most how many tiles can stay in a line?"


# A board that fools Manhattan distance

deceptive_board = sl.Exercise(
    "deceptive_board", draw=lambda attempt: sl.draw_board(Puzzle(attempt.value), distances=True)
)


def distance_and_moves(attempt):
    if not is_3_by_3(puzzle := Puzzle(attempt.value)):
        raise ValueError("Give a 3 x 3 board.")
    return distance(puzzle), sl.astar(puzzle).cost


@deceptive_board.rule(1, "a board that needs at least 12 moves more than its Manhattan distance")
def _(attempt):
    h, moves = distance_and_moves(attempt)
    if moves is None:
        return Puzzle(attempt.value).why_unsolvable()
    if moves < h + 12:
        return (
            f"its Manhattan distance is {h}, and it needs {moves}. What does the relaxation hide?"
        )


@deceptive_board.rule(1, "whose Manhattan distance is at most 4", extra=True)
def _(attempt):
    if (h := distance_and_moves(attempt)[0]) > 4:
        return f"its Manhattan distance is {h}. Which tiles can stay at home?"


@deceptive_board.mistake("parity ignored")
def _(attempt):
    if Puzzle(attempt.value).why_unsolvable():
        return "What does each swap of two tiles do to the parity?"


# Designing a heuristic


def flips(stack):
    return [stack[:size][::-1] + stack[size:] for size in range(2, len(stack) + 1)]


def all_stacks(size, judged):
    stacks = list(permutations(range(1, size + 1)))
    return Space(f"With {size} pancakes,", stacks, flips, judged)


def tall_stacks(rng):
    walk = [tuple(range(1, 15))]
    for _ in range(8):
        walk.append(rng.choice(flips(walk[-1])))
    return Space("With 14 pancakes,", walk, flips)


pancake_h = design_exercise(
    "pancake_h",
    [all_stacks(3, False), all_stacks(5, False), all_stacks(6, True)],
    tall_stacks,
    lambda answer, stack, goal: answer(stack),
    {0.85: "What else must be next to the largest pancake, in the end?"},
)


def jumps(square):
    steps = [(a, b) for a, b in product((-2, -1, 1, 2), repeat=2) if abs(a) != abs(b)]
    return [(square[0] + a, square[1] + b) for a, b in steps]


def around(goal, reach, judged):
    offsets = sorted(product(range(-reach, reach + 1), repeat=2), key=any)
    squares = [(goal[0] + a, goal[1] + b) for a, b in offsets]
    return Space(f"With the goal at {goal},", squares, jumps, judged)


def long_ride(rng):
    walk, signs = [(rng.randint(-9, 9), rng.randint(-9, 9))], rng.choices([-1, 1], k=2)
    ways = rng.choice([[(2, 1), (1, 2)], [(2, 1), (2, -1)], [(1, 2), (-1, 2)]])
    for a, b in rng.choices(ways, k=100):
        walk.append((walk[-1][0] + signs[0] * a, walk[-1][1] + signs[1] * b))
    return Space(f"With the goal at {walk[0]},", walk, jumps)


def straight_rides(goal):
    """Repeating one move is the fastest way to travel, so a slight overestimate shows here."""
    rides = [(goal[0] + n * a, goal[1] + n * b) for n in range(100) for a, b in jumps((0, 0))]
    return Space(f"With the goal at {goal},", rides, jumps)


CENTRED, SHIFTED = around((0, 0), 8, True), around((3, -2), 8, True)

knight_h = design_exercise(
    "knight_h",
    [CENTRED, SHIFTED, straight_rides((-5, 4))],
    long_ride,
    lambda answer, square, goal: answer(square, goal),
    {
        0.85: "Can a knight make half a move? And can you take the maximum of two bounds?",
        0.95: "What does every move do to the colour of the knight's square?",
    },
)


@knight_h.mistake("h changes when the board is shifted")
def _(attempt):
    if attempt.case is SHIFTED:
        if sum(attempt.value.values()) < 0.99 * sum(attempt.retry(CENTRED).value.values()):
            return "You do better with the goal at (0, 0). How do you find the gap on each axis?"


# A pattern database


@cache
def true_table(goal, width):
    pieces = [piece for piece in goal if piece not in "*_"] + ["_"]
    table = build_table(len(goal) // width, width, tuple(map(goal.index, pieces)))
    moves = np.frombuffer(table, np.uint8).reshape([len(goal)] * len(pieces))
    found = {}
    for cells in permutations(range(len(goal)), len(pieces)):
        if moves[cells] != UNSEEN:
            placed = dict(zip(cells, pieces, strict=True))
            found["".join(placed.get(cell, "*") for cell in range(len(goal)))] = int(moves[cells])
    return dict(sorted(found.items(), key=lambda entry: entry[1]))


def random_pattern(rng):
    height, width = rng.choice([(2, 3), (3, 2), (2, 4), (3, 3)])
    cells = list("12_".ljust(height * width, "*"))
    return "".join(rng.sample(cells, len(cells))), width


pattern_table = sl.Exercise(
    "pattern_table",
    [("1*_", 3), ("1**_", 2), ("123_", 2), ("12***_", 3), ("*1_2**", 2), ("12******_", 3)],
    random_pattern,
    samples=4,
    smaller=lambda case: (),
    describe=lambda case: f"For the goal {case[0]!r} with width {case[1]},",
    barred=[build_table, Puzzle.pattern_database],
)


@pattern_table.rule(1, "holds just the patterns that can reach the goal")
def _(attempt):
    if not isinstance(attempt.value, Mapping):
        return f"you returned {brief(attempt.value)}, which is not a dict."
    right = true_table(*attempt.case)
    for pattern in attempt.value:
        if pattern not in right:
            return f"your table holds {brief(pattern)}, which is no pattern that can reach it."
    for pattern in right:
        if pattern not in attempt.value:
            return f"your table lacks {pattern!r}, which can reach it."


@pattern_table.rule(2, "with the fewest moves of the named tiles for each")
def _(attempt):
    for pattern, moves in true_table(*attempt.case).items():
        if (given := attempt.value.get(pattern)) != moves:
            return f"you give {brief(given)} for {pattern!r}, which needs {count(moves, 'move')}."


def is_right_in_one_row(attempt):
    """There, only one way leads to each pattern."""
    return all(attempt.retry(row).value == true_table(*row) for row in [("1*_", 3), ("*1_*2", 5)])


@pattern_table.mistake("state kept between calls")
def _(attempt):
    attempt.retry(("7*_*", 2))
    if "7*_*" in attempt.retry(("8*_*", 2)).value:
        return "Your table has patterns of an earlier goal. What outlives a call of your function?"


@pattern_table.mistake("every move counted")
def _(attempt):
    if attempt.retry(("1*_", 3)).value == {"1*_": 0, "1_*": 1, "_1*": 2}:
        return "Another group's table pays for moving a `*`. May the sum count that move twice?"


@pattern_table.mistake("the blank leaves the board")
def _(attempt):
    # Three tiles in a square can only go round and round, unless the blank finds a short cut.
    if len(attempt.retry(("123_", 2)).value) > len(true_table("123_", 2)):
        return "Which cells are next to the one at the end of a row, or at the top of a column?"


@pattern_table.mistake("the first cost found is kept")
def _(attempt):
    right = true_table(*attempt.case)
    if attempt.value.keys() == right.keys() and is_right_in_one_row(attempt):
        if all(attempt.value[pattern] >= moves for pattern, moves in right.items()):
            return "Some moves are free. Is the way with the fewest steps still the cheapest?"


# IDA*


def is_tree(case):
    heads = [v for _, v, _ in case.edges]
    return case.is_ordinary and len({case.start, *heads}) == len(heads) + 1


def tree_or_graph(rng):
    if rng.random() < 0.6:
        return estimated.random_graph(rng)
    names = ["S", *rng.sample("ABCDEFG", 7)]
    edges = [(rng.choice(names[:i][-3:]), names[i], rng.randint(1, 9)) for i in range(1, 8)]
    return estimated.estimate(graphs.Case(edges, "S", "G"), rng)


def rounds(trace):
    return trace.order.count(trace.problem.start)


def beside_the_library(attempt):
    return sl.side_by_side(attempt.trace, sl.trace(sl.idastar, attempt.case))


STAIRS, FORK = graph("SA5 AB5 BG5"), graph("SA1 SB3 SC9 AD4 BG4")
DIAMOND = graph("SA1 SB1 AC1 BC1 CD1 DG1")

MANY_ROUNDS = graphs.chain(*range(1, 106))

ida_star = sl.Exercise(
    "ida_star",
    [STAIRS, FORK, DIAMOND, *estimated.PLAIN, *estimated.ODD, MANY_ROUNDS],
    tree_or_graph,
    samples=40,
    smaller=estimated.smaller,
    draw=beside_the_library,
    steps=lambda case: 2_000_000 if case is MANY_ROUNDS else 150_000,
    limit=lambda case: 20_000 if case is MANY_ROUNDS else 6000,
)


@ida_star.rule(1.5, "deepens round by round to a path of least cost", when=paths.has_path)
def _(attempt):
    once = attempt.case is STAIRS and rounds(attempt.trace) == 1
    return paths.least_cost(attempt) or (
        once and "the path is right, but your search did not start again for each bound."
    )


@ida_star.rule(
    1, "each bound is the lowest f that the last round skipped", when=is_tree, extra=True
)
def _(attempt):
    yours, ours = rounds(attempt.trace), rounds(sl.trace(sl.idastar, attempt.case))
    if yours not in (ours, ours + 1):  # A first round with the bound 0 does no harm.
        return (
            f"you expanded the start {count(yours, 'time')}, but IDA* needs {count(ours, 'round')}."
        )


def takes_one_way(diamond):
    each_round = "".join(diamond.trace.order).split("S")
    return {states.count("C") for states in each_round if set("ABC") <= set(states)} == {1}


@ida_star.rule(0.5, "keeps only the current path", when=lambda case: case is DIAMOND, extra=True)
def _(attempt):
    if takes_one_way(attempt):
        return (
            "two paths lead to C, but no round of yours expands it twice. What do you remember "
            "of a path once you have left it?"
        )


ida_star.rule(0.5, "stops with None when nothing was skipped", when=paths.has_no_path, extra=True)(
    paths.a_path
)
ida_star.rule(
    0.5,
    "copes with long paths, any kind of state or cost, and a start that is a goal",
    when=lambda case: paths.is_unusual(case) or paths.starts_at_goal(case),
    extra=True,
)(paths.in_any_units)


def is_dear(attempt):
    return works(attempt) and paths.least_cost(attempt)


def hasty_orders(attempt):
    """What the answer expands where it falls for a dear edge to the goal, first or last in line."""
    tries = [probe(attempt, graph(edges)) for edges in ("SG5 SA1 AG1", "SA1 SG5 AG1")]
    return [each.trace.order for each in tries if is_dear(each)]


@ida_star.mistake("f equal to the bound is skipped")
def _(attempt):
    if attempt.error and attempt.error.stopped and not attempt.trace.order:
        if (stairs := probe(attempt, STAIRS)).error and not stairs.trace.order:
            return "You never expand the start. Its f equals the first bound: is it let in?"


@ida_star.mistake("a fixed number of rounds")
def _(attempt):
    gave_up = attempt.case is MANY_ROUNDS and not attempt.error and attempt.value is None
    if gave_up and works(probe(attempt, graphs.chain(1, 2, 3, 4, 5))):
        return "You find short paths, and give up on this long one. What ends your rounds?"


@ida_star.mistake("the bound grows by a fixed step")
def _(attempt):
    if works(stairs := probe(attempt, STAIRS)) and rounds(stairs.trace) > 6:
        if is_dear(attempt):
            return "A fixed step can jump over the least cost. Which next bound never does?"
        return "Some of your rounds see nothing new. Which is the first bound that would?"


@ida_star.mistake("bounds on g in place of f")
def _(attempt):
    exact = probe(attempt, graph("SA5 AB5 BG5", "S15 A10 B5"))
    if works(exact) and exact.trace.order == probe(attempt, STAIRS).trace.order:
        if rounds(exact.trace) > 2:
            return "A perfect h saves you no round. What do you hold against the bound?"


@ida_star.mistake("goal tested before the bound")
def _(attempt):
    if is_dear(attempt) and ["S"] in hasty_orders(attempt):
        return "You accept a goal whose f is over the bound. Which test should come first?"


@ida_star.mistake("the bound jumps to the highest f")
def _(attempt):
    if ["S", "S"] in hasty_orders(attempt) and works(probe(attempt, STAIRS)):
        return "Your next bound lets in every node that was skipped. Which of them must come first?"


@ida_star.mistake("one visited set for all paths")
def _(attempt):
    # A is met the dear way first, whichever successor is tried first.
    tries = [probe(attempt, graph(edges, "S4")) for edges in ("SA3 SB1 BA1 AG2", "SB1 SA3 BA1 AG2")]
    dear = any(map(is_dear, tries))
    if dear and (not hasty_orders(attempt) or takes_one_way(probe(attempt, DIAMOND))):
        return (
            "A state that was met by a dear path is skipped when a cheaper one reaches it. Which "
            "states must a path avoid: all that were seen, or only its own?"
        )


@ida_star.mistake("no check for cycles")
def _(attempt):
    if attempt.error and works(probe(attempt, graph("SA"))) and probe(attempt, "SA AS").error:
        return "A path can go round a cycle for ever. What should a path never repeat?"


@ida_star.mistake("only short cycles avoided")
def _(attempt):
    if attempt.error and works(probe(attempt, "SA AS")):
        ring = probe(attempt, "SA AB BC CD DS")
        if ring.error and works(probe(attempt, "SA AB BC CD")):
            return "You never step straight back. Which other states must a path not repeat?"


@ida_star.mistake("deepening never ends")
def _(attempt):
    if attempt.error and attempt.error.stopped and attempt.case.fewest_steps is None:
        if works(probe(attempt, STAIRS)) and probe(attempt, "SA").error:
            return "There is no path here. What does a round that skipped nothing tell you?"


paths.name_path_mistakes(ida_star)
paths.name_unit_mistakes(ida_star)
