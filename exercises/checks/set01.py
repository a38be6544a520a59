"""Set 01: agents and state spaces."""

from collections import namedtuple
from itertools import product
from random import Random

import searchlab as sl
from searchlab.core.problem import check_moves, check_problem
from searchlab.core.words import brief, count, listing, number
from searchlab.draw.boards import board_drawing
from searchlab.draw.paint import paint
from searchlab.grading.graphs import graph

Puzzle = sl.SlidingPuzzle


def no_smaller(case):
    """The fixed cases rise in size, and a board with a tile taken out is no board."""
    return ()


def list_as_state(attempt):
    if "hashable" in str(attempt.error):
        return "A search keeps states in a set. Which kinds of value can go into one?"


# By hand

break_even = sl.Exercise("break_even")


def balances(chance, loss=-20):
    return abs(sl.expected_utility([(chance, 60), (1 - chance, loss)]) - 30) < 0.5


@break_even.rule(1, "the probability at which both ways are equally good")
def _(attempt):
    if not 0 <= (chance := sl.read_number(attempt.value)) <= 1:
        return f"a probability lies between 0 and 1, and {number(chance)} does not."
    if not balances(chance):
        return f"at a probability of {number(chance)}, one way is still better than the other."


@break_even.mistake("the bad outcome left out")
def _(attempt):
    if balances(sl.read_number(attempt.value), loss=0):
        return "That would be right if a closed pass cost nothing. What does it add to the mean?"


@break_even.mistake("a loss counted as a gain")
def _(attempt):
    if balances(sl.read_number(attempt.value), loss=20):
        return "What is the sign of the utility when the pass is closed?"


@break_even.mistake("the probability of the other outcome")
def _(attempt):
    if balances(1 - sl.read_number(attempt.value)):
        return "Is your number the chance that the pass is open, or that it is closed?"


RING = graph("SA SB AS AB BA BC CS CG")
tree_nodes = sl.Exercise("tree_nodes")


def paths_of(steps):
    paths = [["S"]]
    for _ in range(steps):
        paths = [[*path, child] for path in paths for _, child, _ in RING.successors(path[-1])]
    return paths


@tree_nodes.rule(1, "the nodes at depth 4 of the search tree")
def _(attempt):
    if sl.read_number(attempt.value) != len(paths_of(4)):
        return f"{attempt.value} is not the number of nodes at that depth."


@tree_nodes.mistake("states counted in place of nodes")
def _(attempt):
    if sl.read_number(attempt.value) == len({path[-1] for path in paths_of(4)}):
        return "That many different states are there. How often does each of them appear?"


@tree_nodes.mistake("every depth counted")
def _(attempt):
    if sl.read_number(attempt.value) - sum(len(paths_of(d)) for d in range(1, 5)) in (0, 1):
        return "That is the whole tree down to there. How many nodes are in its last level?"


@tree_nodes.mistake("depth off by one")
def _(attempt):
    if sl.read_number(attempt.value) in (len(paths_of(3)), len(paths_of(5))):
        return "That is the size of a neighboring level. What is the depth of the root?"


@tree_nodes.mistake("repeated states left out")
def _(attempt):
    if sl.read_number(attempt.value) == sum(len(set(path)) == 5 for path in paths_of(4)):
        return "You kept only the paths that repeat no state. Does the tree know about repeats?"


state_count = sl.Exercise("state_count")
PARTS = {
    "cell": range(20),
    "heading": "NESW",
    "charge": range(11),
    "dirt": list(product(["clean", "dirty"], repeat=5)),
}


def counts(attempt, **changed):
    return sl.read_number(attempt.value) == len(list(product(*(PARTS | changed).values())))


@state_count.rule(1, "the number of states of the cleaning robot")
def _(attempt):
    if not counts(attempt):
        return f"the robot does not have {attempt.value} states."


@state_count.mistake("parts added, not multiplied")
def _(attempt):
    if sl.read_number(attempt.value) == sum(map(len, PARTS.values())):
        return "In how many cells can the robot be for each way that it faces?"


@state_count.mistake("the dirt miscounted")
def _(attempt):
    if any(counts(attempt, dirt=range(ways)) for ways in (2, 5, 6, 10, 25)):
        return "It matters which rugs are dirty. List the ways for two rugs, then for three."


@state_count.mistake("an empty battery left out")
def _(attempt):
    if counts(attempt, charge=range(10)):
        return "How many whole numbers are there from 0 to 10?"


@state_count.mistake("cells counted that cannot be entered")
def _(attempt):
    if counts(attempt, cell=range(30)):
        return "Can the robot stand in every cell of the flat?"


@state_count.mistake("a part of the state left out")
def _(attempt):
    if any(counts(attempt, **{part: [None]}) for part in PARTS):
        return "One factor is missing. What else do the robot's next moves or its goal depend on?"


# Repair


def puzzle_of(board, width, goal=None):
    return Puzzle([board[i : i + width] for i in range(0, len(board), width)], goal)


def typed(board):
    puzzle = Puzzle(board)
    return list(puzzle.start), puzzle.width


def shuffled(rng, height, width):
    return rng.sample(range(height * width), height * width)


def any_board(rng):
    height, width = rng.randint(2, 6), rng.randint(2, 6)
    return shuffled(rng, height, width), width


def draw_slide(attempt):
    puzzle, (impossible, missing) = puzzle_of(*attempt.case), slide_errors(attempt)
    boards = {"given": puzzle.start}
    for title, wrong in ("you return", impossible), ("you leave out", missing):
        if wrong and sorted(wrong[0]) == sorted(puzzle.start):
            boards[title] = bytes(wrong[0])
    return paint(board_drawing(Puzzle(puzzle.rows(puzzle.start), puzzle.start), boards))


neighbors = sl.Exercise(
    "neighbors",
    list(map(typed, ["1234_5678", "123_45678", "12345_678", "1_2345678", "1234567_8", "12/3_/45"])),
    any_board,
    call=lambda answer, board, width: list(answer(board, width)),
    smaller=no_smaller,
    describe=lambda case: f"Given {case[0]} and a width of {case[1]},",
    draw=draw_slide,
    barred=[Puzzle.successors, Puzzle.predecessors],
)


def slide_errors(attempt):
    """The boards that should not be there, and those that are missing."""
    puzzle = puzzle_of(*attempt.case)
    right = [list(board) for _, board, _ in puzzle.successors(puzzle.start)]
    given = list(map(list, attempt.value))
    return [b for b in given if b not in right], [b for b in right if b not in given]


@neighbors.rule(2, "returns the boards one move away")
def _(attempt):
    impossible, missing = slide_errors(attempt)
    if impossible:
        return f"you returned {brief(impossible[0])}, which is not one move away."
    if missing:
        return f"one move leads to {missing[0]}, but you leave it out."
    if len(set(map(tuple, attempt.value))) < len(attempt.value):
        return "you returned the same board twice."


@neighbors.rule(1, "leaves the board that it was given as it was", extra=True)
def _(attempt):
    if attempt.passed[0] != attempt.case[0]:
        return f"the caller's board was {attempt.passed[0]} when your function had finished."


@neighbors.mistake("a successor function that changes its argument")
def _(attempt):
    if attempt.passed[0] != attempt.case[0] or any(b is attempt.passed[0] for b in attempt.value):
        return (
            "Your code writes into the list that it was given, which the search still needs. "
            "After `new = board`, how many lists are there?"
        )


def blank_jumps(attempt):
    return [board.index(0) - attempt.case[0].index(0) for board in slide_errors(attempt)[0]]


@neighbors.mistake("a move wraps round the side")
def _(attempt):
    if (jumps := blank_jumps(attempt)) and set(jumps) <= {-1, 1}:
        return "Those two cells are neighbors in the list. Are they neighbors on the board?"


@neighbors.mistake("a negative index")
def _(attempt):
    board, width = attempt.case
    if board.index(0) < width and len(board) - width in blank_jumps(attempt):
        return "The blank left by the top and came in at the bottom. What is `board[-1]`?"


@neighbors.mistake("a fixed size")
def _(attempt):
    squares = [attempt.retry(case) for case in neighbors.cases if len(case[0]) == 9]
    if not any(each.error or any(slide_errors(each)) for each in squares):
        if attempt.error or any(slide_errors(attempt)):
            return "Boards of 3 x 3 work. Where does your code take the width or height from?"


# Guards and prisoners


def flaws(pairs, seats, before, after):
    """Each rule of the puzzle that a crossing breaks."""
    aboard = [(before[i] - after[i]) * (after[2] - before[2]) for i in (0, 1)]
    broken = {
        "boat": after[2] != 1 - before[2],
        "way": min(aboard) < 0,
        "people": not all(0 <= people <= pairs for people in after[:2]),
        "empty": not any(aboard),
        "full": sum(aboard) > seats,
    }
    if not any(broken.values()):
        broken = {"near": 0 < after[0] < after[1], "far": after[1] < after[0] < pairs}
    return {rule for rule in broken if broken[rule]}


def crossings(pairs, seats):
    """Each state that can be reached, with the states one crossing away."""
    vectors = list(product(range(pairs + 1), range(pairs + 1), (0, 1)))
    waiting, found = [(pairs, pairs, 0)], {}
    for state in waiting:
        if state not in found:
            found[state] = {after for after in vectors if not flaws(pairs, seats, state, after)}
            waiting += sorted(found[state])
    return found


def ask_escort(answer, pairs, seats):
    check_problem(problem := answer(pairs, seats))
    model = {}
    for state in crossings(pairs, seats):
        model[state] = moves = list(problem.successors(state))
        check_moves(state, moves)
    return problem, model


escort = sl.Exercise(
    "Escort",
    [(1, 2), (2, 2), (3, 2), (3, 1), (4, 3)],
    lambda rng: (rng.randint(2, 6), rng.randint(2, 5)),
    samples=6,
    call=ask_escort,
    describe=lambda case: (
        f"With {count(case[0], 'guard')}, as many prisoners and {count(case[1], 'seat')},"
    ),
)


def crossing_errors(attempt):
    """The (before, after) pairs that should not be there, and those that are missing."""
    right = [(state, a) for state, out in crossings(*attempt.case).items() for a in sorted(out)]
    given = [(state, move[1]) for state, moves in attempt.value[1].items() for move in moves]
    # No search goes on from a goal, so a model need not.
    missing = [trip for trip in right if trip not in given and any(trip[0][:2])]
    return [trip for trip in given if trip not in right], missing


@escort.rule(2, "the successors are the safe states one crossing away")
def _(attempt):
    impossible, missing = crossing_errors(attempt)
    for before, after in impossible:
        return f"you go from {before} to {brief(after)}, which the rules do not allow."
    for before, after in missing:
        return f"one crossing leads from {before} to {after}, but your successors leave it out."


@escort.rule(0.5, "the goal is to have everyone across", extra=True)
def _(attempt):
    problem, model = attempt.value
    for state in model:
        if bool(said := problem.is_goal(state)) == any(state[:2]):
            return f"`is_goal({state})` gives {brief(said)}."


@escort.rule(0.5, "each crossing costs 1", extra=True)
def _(attempt):
    for state, moves in attempt.value[1].items():
        for _, after, cost in moves:
            if cost != 1:
                return f"your crossing from {state} to {after} costs {cost!r}."


escort.mistake("a list as a state")(list_as_state)


def breaking(rule, question):
    def test(attempt):
        broken = flaws(*attempt.case, *crossing_errors(attempt)[0][0])
        return question if rule in broken else None

    return test


for rule, name, question in [
    ("boat", "the boat does not move", "Where is the boat after a crossing?"),
    ("way", "people cross against the boat", "Which bank loses people when the boat comes back?"),
    ("people", "more people leave than are there", "How many can board on that bank?"),
    ("empty", "the boat crosses empty", "Who is rowing?"),
    ("full", "the boat is overloaded", "How many are aboard, guards and prisoners together?"),
    ("near", "a bank is left unsafe", "Look at the near bank afterwards. Do you test both banks?"),
    ("far", "a bank is left unsafe", "Who is on the far bank afterwards? Do you test both banks?"),
]:
    escort.mistake(name)(breaking(rule, question))


@escort.mistake("a bank with no guard taken for unsafe")
def _(attempt):
    trips = [(state, after) for state, out in crossings(3, 2).items() for after in sorted(out)]
    unguarded = [
        (state, after) for state, after in trips if after[0] != after[1] and any(state[:2])
    ]
    if crossing_errors(attempt)[1] and crossing_errors(attempt.retry((3, 2)))[1] == unguarded:
        return "If a bank has prisoners and no guard, who is outnumbered there?"


# Parity


def pair(rng, height, width, usual_goal=False):
    goal = [*range(1, height * width), 0] if usual_goal else shuffled(rng, height, width)
    return shuffled(rng, height, width), goal, width


def any_pair(rng):
    shapes = [(3, 3), (3, 3), (2, 3), (4, 3), (3, 5), (2, 2), (3, 2), (4, 4), (3, 4), (2, 6)]
    return pair(rng, *rng.choice(shapes), usual_goal=rng.random() < 0.4)


def as_puzzle(case):
    return puzzle_of(case[0], case[2], case[1])


def is_classic(case):
    return case[1:] == typed("12345678_")


PAIRS = [
    ("12345678_", "12345678_"), ("21345678_", "12345678_"), ("1234567_8", "12345678_"),
    ("12345_786", "12345678_"), ("21345678_", "21345678_"), ("12345678_", "_12345678"),
    ("2831647_5", "1238_4765"), ("12_/453", "123/45_"), ("21/3_", "12/3_"), ("1_/32", "12/3_"),
    ("_1/23", "12/3_"), ("12/3_/54", "12/34/5_"), ("12/3_", "1_/32"),
]  # fmt: skip

solvable = sl.Exercise(
    "solvable",
    [(typed(board)[0], *typed(goal)) for board, goal in PAIRS],
    any_pair,
    samples=90,
    smaller=no_smaller,
    describe=lambda case: f"For {as_puzzle(case)},",
    draw=lambda attempt: sl.draw_board(as_puzzle(attempt.case)),
    steps=20_000,
    barred=[Puzzle.inversions, Puzzle.parity, Puzzle.why_unsolvable],
)


def right_verdict(attempt):
    if attempt.value not in (True, False):
        return f"you returned {brief(attempt.value)}, which is neither True nor False."
    if attempt.value != (possible := not as_puzzle(attempt.case).why_unsolvable()):
        truth = "can" if possible else "cannot"
        return f"you returned {attempt.value}, but the board {truth} reach the goal."


solvable.rule(1.5, "3 x 3, with the goal 12345678_", when=is_classic)(right_verdict)
solvable.rule(1, "any odd width, and any goal", when=lambda case: case[2] % 2)(right_verdict)
solvable.rule(1.5, "even widths", when=lambda case: case[2] % 2 == 0)(right_verdict)


def verdicts(attempt):
    """What the answer says about this case, and about further ones of the same shape."""
    if not hasattr(attempt, "verdicts"):
        rng, (board, _, width) = Random(0), attempt.case
        cases = [attempt.case, *(pair(rng, len(board) // width, width) for _ in range(24))]
        attempt.verdicts = [(as_puzzle(case), attempt.retry(case).value) for case in cases]
    return attempt.verdicts


def goes_by(attempt, measure):
    """Is the answer's verdict decided by whether `measure(puzzle, board)` is odd or even?

    It may compare the board with the goal, or look at the board alone.
    """
    for goals in 1, 0:
        seen = {
            ((measure(puzzle, puzzle.start) + goals * measure(puzzle, puzzle.goal)) % 2, said)
            for puzzle, said in verdicts(attempt)
        }
        if seen == {(0, True), (1, False)} or (not goals and seen == {(0, False), (1, True)}):
            return "both" if goals else "board"


def with_row(puzzle, board):
    return puzzle.inversions(board) + board.index(0) // puzzle.width


@solvable.mistake("a search in place of parity")
def _(attempt):
    if attempt.error and attempt.error.stopped:
        return "There are too many boards to try. What does no move ever change?"


@solvable.mistake("parity ignored")
def _(attempt):
    if all(said is True for _, said in verdicts(attempt)):
        return "You say True for every board of this shape. What does no move ever change?"


@solvable.mistake("the blank counted")
def _(attempt):
    # As a tile, the blank adds an inversion for each tile before it.
    for base in Puzzle.inversions, with_row:
        if goes_by(attempt, lambda p, board, base=base: base(p, board) + board.index(0)):
            return (
                "A sideways move changes your count, and it should not. Do you count the 0 as a "
                "tile, or add its column?"
            )


@solvable.mistake("the goal is ignored")
def _(attempt):
    usual = attempt.case[1] == [*range(1, len(attempt.case[1])), 0]
    if not usual and goes_by(attempt, Puzzle.parity) == "board":
        return "Your verdict never depends on the goal. Do all goals have the same parity?"


@solvable.mistake("the blank's row left out on an even width")
def _(attempt):
    if attempt.case[2] % 2 == 0 and goes_by(attempt, Puzzle.inversions):
        return "How many tiles does a move up or down jump over here? What else does it change?"


@solvable.mistake("the blank's row counted on an odd width")
def _(attempt):
    if attempt.case[2] % 2 and goes_by(attempt, with_row):
        return "On this width, does a move up or down change the parity of the inversions?"


# A state of one's own design

COMPASS = {"north": -1j, "east": 1, "south": 1j, "west": -1}
Visit = namedtuple("Visit", "state cells actions moves goal")
TOWNS = [
    "#####/#S.G#/#####",
    "####/#S.#/##G#/####",
    "#####/##G##/#S..#/#####",
    "######/##G###/#S...#/##.#.#/##...#/######",
    "#####/#S..#/#.#.#/#.G.#/#####",
]


def moved(cell, action):
    return cell[0] + int(COMPASS[action].imag), cell[1] + int(COMPASS[action].real)


def heading(visit):
    return ["east", *visit.actions][-1]


def legal(grid, visit):
    """On the page, multiplying by 1j turns to the right."""
    ways = [way for way in COMPASS if COMPASS[way] / COMPASS[heading(visit)] in (1, 1j)]
    return [way for way in ways if grid[moved(visit.cells[-1], way)] != "#"]


def drive(answer, grid):
    """Follow the model's moves, keeping track of where they really take the van."""
    check_problem(problem := answer(grid))
    waiting, visits, roads = [(problem.start, [grid.start], [])], {}, grid.open_cells
    for state, cells, actions in waiting:
        key = state, cells[-1], ["east", *actions][-1]
        if key in visits or len(visits) > 8 * len(roads):
            continue
        moves = list(problem.successors(state))
        check_moves(state, moves)
        visits[key] = Visit(state, cells, actions, moves, problem.is_goal(state))
        waiting += [
            (after, [*cells, moved(cells[-1], action)], [*actions, action])
            for action, after, _ in moves
            if action in list(COMPASS) and moved(cells[-1], action) in roads
        ]
    return problem, list(visits.values())


def after_driving(visit):
    return f"after driving {', '.join(visit.actions)}" if visit.actions else "at the start"


def wrong_turn(attempt):
    for visit in attempt.value[1]:
        if visit.cells[-1] == attempt.case.goal and not visit.moves:
            continue
        if {str(action) for action, _, _ in visit.moves} != set(legal(attempt.case, visit)):
            return visit


def wrong_goal(attempt):
    for visit in attempt.value[1]:
        if bool(visit.goal) != (visit.cells[-1] == attempt.case.goal):
            return visit


def twins(attempt):
    """Two visits with the same future, and different states."""
    first = {}
    for visit in attempt.value[1]:
        other = first.setdefault((visit.cells[-1], heading(visit)), visit)
        if other.state != visit.state and other.actions:  # The start may be a state apart.
            return other, visit


def draw_drive(attempt):
    visit = wrong_turn(attempt) or wrong_goal(attempt) or (twins(attempt) or attempt.value[1])[-1]
    player = sl.play_walk({"The van": visit.cells}, attempt.case)
    # The player's own words, such as "left", would be taken for turns.
    player.lanes[0].sentences = [
        "It starts facing east.",
        *(f"It goes {a}." for a in visit.actions),
    ]
    player.opens_at = player.last
    return player


van = sl.Exercise(
    "Van",
    [sl.Grid(town.split("/")) for town in TOWNS],
    lambda rng: sl.random_maze(7, 9, seed=rng.randrange(10**6), loops=0.7),
    samples=8,
    call=drive,
    describe=lambda grid: "In this town,",
    draw=draw_drive,
)


@van.rule(2, "offers exactly the legal moves, at a cost of 1")
def _(attempt):
    if visit := wrong_turn(attempt):
        yours, right = (
            listing(map(brief, ways)) or "no move"
            for ways in ([action for action, _, _ in visit.moves], legal(attempt.case, visit))
        )
        return f"{after_driving(visit)}, you offer {yours}, but the rules allow {right}."
    for visit in attempt.value[1]:
        for action, _, cost in visit.moves:
            if cost != 1:
                return f"{after_driving(visit)}, going {action} costs {cost!r}."


@van.rule(1, "the goal is G, whichever way the van faces", extra=True)
def _(attempt):
    if visit := wrong_goal(attempt):
        where = f"the van is at {visit.cells[-1]}"
        return f"{after_driving(visit)}, {where}, and `is_goal` gives {brief(visit.goal)}."


@van.rule(1, "a state holds no more than the future depends on", extra=True)
def _(attempt):
    if found := twins(attempt):
        one, other = (f"{brief(visit.state)} {after_driving(visit)}" for visit in found)
        return f"your state is {one}, and {other}. Yet the same moves lie ahead of both."


van.mistake("a list as a state")(list_as_state)


@van.mistake("equal states do not compare equal")
def _(attempt):
    if twins(attempt) and type(twins(attempt)[1].state).__eq__ is object.__eq__:
        return "Two objects of your class are never equal. Would a tuple do?"


@van.mistake("a successor function that changes the problem")
def _(attempt):
    problem, visits = attempt.retry(van.cases[-1]).value
    for visit in visits:
        if [move[0] for move in problem.successors(visit.state)] != [m[0] for m in visit.moves]:
            return (
                "Asked about the same state again, your `successors` offers other moves. A search "
                "jumps between branches: where must everything about the van be kept?"
            )


@van.mistake("the state leaves out something that matters")
def _(attempt):
    visits = attempt.retry(van.cases[3]).value[1]
    crossroads = [visit for visit in visits if visit.cells[-1] == (2, 2)]
    if wrong_turn(attempt) and len(crossroads) > 1 == len({visit.state for visit in crossroads}):
        return "You give a cell one state, however the van got there. Are its next moves the same?"


def only_extra_turn(attempt, turn):
    visit = wrong_turn(attempt)
    extra = {action for action, _, _ in visit.moves} - set(legal(attempt.case, visit))
    open_ways = [way for way in extra if attempt.case[moved(visit.cells[-1], way)] != "#"]
    return (
        [COMPASS[way] / COMPASS[heading(visit)] for way in open_ways] == [turn] * len(extra) != []
    )


@van.mistake("a U-turn allowed")
def _(attempt):
    if only_extra_turn(attempt, -1):
        return "Which way is the van facing, and which of your moves goes straight back?"


@van.mistake("left and right exchanged")
def _(attempt):
    if not wrong_turn(attempt):
        return None
    visits = attempt.retry(sl.Grid(["####", "##.#", "#S.#", "##G#", "####"])).value[1]
    if [action for action, _, _ in visits[1].moves] == ["north"]:
        return "Rows are counted downwards. If you face east, what lies on your right?"


@van.mistake("the state holds more than matters")
def _(attempt):
    if not wrong_turn(attempt) and not wrong_goal(attempt) and twins(attempt):
        return "A search would explore both. Which part of your state only tells of the past?"


# A counterexample


def as_maze(attempt):
    maze = sl.DotMaze(attempt.value)
    if max(maze.grid.height, maze.grid.width) > 20 or len(maze.dots) > 8:
        raise ValueError("Use at most 20 rows, 20 columns and 8 dots.")
    if maze.grid.costs.max() > 1:
        raise ValueError("Use only walls, road, dots and S.")
    if reason := maze.why_unsolvable():
        raise ValueError(reason)
    return maze


def both_runs(attempt):
    agents = {"Reflex agent": sl.reflex_agent, "Planning agent": sl.planning_agent}
    return {name: sl.run_agent(agent, as_maze(attempt)) for name, agent in agents.items()}


long_way = sl.Exercise("long_way", draw=lambda attempt: sl.play_walk(both_runs(attempt)))


@long_way.rule(1.5, "the reflex agent finishes, in at least 1.5 times the planner's steps")
def _(attempt):
    reflex, planner = both_runs(attempt).values()
    if reflex.status != "solved":
        return "in your maze the reflex agent never finishes. It must eat every dot."
    if reflex.cost < 1.5 * planner.cost:
        return (
            f"the reflex agent takes {count(reflex.cost, 'step')}, and the planner {planner.cost}. "
            "Which dot would a planner eat early that the reflex agent leaves for last?"
        )


@long_way.rule(0.5, "with at most four dots", extra=True)
def _(attempt):
    if (dots := len(as_maze(attempt).dots)) > 4:
        return f"your maze has {dots} dots. How far apart can they be, and still lure it on?"
