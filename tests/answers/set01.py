"""Model-written answers to set 01."""

from dataclasses import dataclass
from functools import partial
from itertools import combinations, product

from answer_bank import Bank

import searchlab as sl

bank = Bank()
right, wrong = bank.right, bank.wrong
BORROWED = "the work is handed to a library"

for typed in 0.625, "5/8", "62.5%", 0.63:
    right("break_even")(typed)
wrong("break_even", "the bad outcome left out")(0.5)
wrong("break_even", "a loss counted as a gain")(0.25)
wrong("break_even", "the probability of the other outcome")(0.375)
wrong("break_even", "")(62.5)
wrong("break_even", "")(0.6)

right("tree_nodes")(14)
wrong("tree_nodes", "states counted in place of nodes")(5)
wrong("tree_nodes", "every depth counted")(29)
wrong("tree_nodes", "depth off by one")(8)
wrong("tree_nodes", "repeated states left out")(1)
wrong("tree_nodes", "")(16)

right("state_count")(28160)
right("state_count")("28,160")
wrong("state_count", "parts added, not multiplied")(20 + 4 + 11 + 32)
wrong("state_count", "the dirt miscounted")(20 * 4 * 11 * 10)
wrong("state_count", "an empty battery left out")(20 * 4 * 10 * 32)
wrong("state_count", "a part of the state left out")(20 * 11 * 32)
wrong("state_count", "cells counted that cannot be entered")(30 * 4 * 11 * 32)
wrong("state_count", "")(1000)

right("long_way")(["o...o.oSo"])
right("long_way")("o\n.\n.\n.\no\n.\no\nS\no")
wrong("long_way", "")(["ooooooSo"])
wrong("long_way", "")(["S.o"])
wrong("long_way", "")(["S#o", ".#.", "..."])
wrong("long_way", "")(["S#o"])
wrong("long_way", "")(["S" + "o" * 19])

# Sliding puzzles


@right("neighbors")
def by_rows_and_columns(board, width, top=0):
    row, column = divmod(board.index(0), width)
    for r, c in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
        if top <= r < len(board) // width and 0 <= c < width:
            tile = board[r * width + c]
            yield tuple({0: tile, tile: 0}.get(each, each) for each in board)


@right("neighbors")
def swap_copy_and_swap_back(board, width, copy=list):
    blank, boards = board.index(0), []
    for cell in range(len(board)):
        if abs(cell // width - blank // width) + abs(cell % width - blank % width) == 1:
            board[blank], board[cell] = board[cell], 0
            boards.append(copy(board))
            board[cell], board[blank] = board[blank], 0
    return boards


def by_index(board, width, copy=list):
    blank, boards = board.index(0), []
    for cell in blank - width, blank + width, blank - 1, blank + 1:
        if 0 <= cell < len(board):
            new = copy(board)
            new[blank], new[cell] = new[cell], new[blank]
            boards.append(new)
    return boards


CHANGES = "a successor function that changes its argument"
wrong("neighbors", CHANGES, "as given")(partial(by_index, copy=lambda board: board))
wrong("neighbors", CHANGES, "swaps back")(partial(swap_copy_and_swap_back, copy=lambda b: b))
wrong("neighbors", "a move wraps round the side")(by_index)
wrong("neighbors", "a negative index", "row -1")(partial(by_rows_and_columns, top=-1))
wrong("neighbors", "a fixed size", "3")(lambda board, width: by_rows_and_columns(board, 3))
wrong("neighbors", "", "first only")(lambda *case: list(by_rows_and_columns(*case))[:1])


@wrong("neighbors", BORROWED)
def asks_the_puzzle(board, width):
    puzzle = sl.SlidingPuzzle([board[i : i + width] for i in range(0, len(board), width)])
    return [list(child) for _, child, _ in puzzle.successors(puzzle.start)]


def inversions(tiles):
    return sum(a > b for a, b in combinations(tiles, 2))


@right("solvable")
def by_inversions(board, goal, width, tiles=lambda cells: filter(None, cells), row=None):
    def measure(cells):
        rows = width % 2 == 0 if row is None else row
        return inversions(tiles(cells)) + rows * (cells.index(0) // width)

    return (measure(board) - measure(goal)) % 2 == 0


@right("solvable")
def by_swaps_and_the_blanks_distance(board, goal, width):
    (r, c), (y, x) = divmod(board.index(0), width), divmod(goal.index(0), width)
    swaps = 0
    for cell, tile in enumerate(goal):
        if (other := board.index(tile)) != cell:
            board[cell], board[other] = tile, board[cell]
            swaps += 1
    return (swaps + abs(r - y) + abs(c - x) + 1) % 2


@wrong("solvable", "a search in place of parity")
def floods(board, goal, width):
    waiting, seen = [tuple(board)], {tuple(board)}
    for state in waiting:
        new = set(by_rows_and_columns(state, width)) - seen
        seen |= new
        waiting += new
    return tuple(goal) in seen


@wrong("solvable", "the goal is ignored")
def usual_goal(board, goal, width):
    return by_inversions(board, [*range(1, len(board)), 0], width)


wrong("solvable", "parity ignored", "same tiles")(lambda b, goal, width: sorted(b) == sorted(goal))
wrong("solvable", "the blank counted", "as 0")(partial(by_inversions, tiles=list))
wrong("solvable", "the blank counted", "as the highest")(
    partial(by_inversions, tiles=lambda cells: [tile or 99 for tile in cells])
)
wrong("solvable", "the blank counted", "and no goal")(lambda b, *_: inversions(b) % 2 == 0)
wrong("solvable", "the blank's row left out on an even width", "never")(
    partial(by_inversions, row=False)
)
wrong("solvable", "the blank's row counted on an odd width", "always")(
    partial(by_inversions, row=True)
)
wrong("solvable", "the blank's row left out on an even width", "only widths 2 and 4")(
    lambda board, goal, width: by_inversions(board, goal, width, row=width in (2, 4))
)
wrong("solvable", "", "the opposite")(lambda *case: not by_inversions(*case))
wrong("solvable", BORROWED, "library")(lambda b, g, w: not sl.SlidingPuzzle(b, g).why_unsolvable())

# Guards and prisoners


@right("Escort")
class ByLoads:
    fewest, cost, state = 1, 1, tuple

    def __init__(self, pairs, seats):
        self.pairs, self.seats, self.start = pairs, seats, (pairs, pairs, 0)

    def is_goal(self, state):
        return state[:2] == (0, 0)

    def fits(self, guards, prisoners):
        return self.fewest <= guards + prisoners <= self.seats

    def exists(self, guards, prisoners):
        return 0 <= guards <= self.pairs and 0 <= prisoners <= self.pairs

    def safe(self, guards, prisoners):
        return guards in (0, self.pairs, prisoners)

    def sign(self, boat):
        return 2 * boat - 1

    def successors(self, state):
        guards, prisoners, boat = state
        moves = []
        for g, p in product(range(self.seats + 1), repeat=2):
            near = guards + self.sign(boat) * g, prisoners + self.sign(boat) * p
            if self.fits(g, p) and self.exists(*near) and self.safe(*near):
                moves.append((f"{g}+{p}", self.state((*near, 1 - boat)), self.cost))
        return moves


@right("Escort")
class ByChoosingPeople(ByLoads):
    def successors(self, state):
        if self.is_goal(state):
            return
        guards, prisoners, boat = state
        here = (self.pairs - guards, self.pairs - prisoners) if boat else (guards, prisoners)
        people = "g" * here[0] + "p" * here[1]
        for crew in {c for n in range(self.seats) for c in combinations(people, n + 1)}:
            left = here[0] - crew.count("g"), here[1] - crew.count("p")
            other = self.pairs - left[0], self.pairs - left[1]
            if all(not g or g >= p for g, p in (left, other)):
                yield crew, (*(other if boat else left), 1 - boat), 1


def variant(base, exercise, mistake, label, **changes):
    wrong(exercise, mistake, label)(type(base.__name__, (base,), changes))


escort = partial(variant, ByLoads, "Escort")
escort("a list as a state", "list", state=list)
escort("the boat crosses empty", "empty", fewest=0)
escort("the boat is overloaded", "each kind", fits=lambda self, g, p: g + p > 0)
escort("more people leave than are there", "negative", exists=lambda self, g, p: True)
escort("people cross against the boat", "one way", sign=lambda self, boat: -1)
escort("the boat does not move", "stays", state=lambda self, new: (*new[:2], 1 - new[2]))
escort("a bank is left unsafe", "near only", safe=lambda self, g, p: g == 0 or g >= p)
escort("a bank with no guard taken for unsafe", "strict", safe=lambda self, g, p: g == p)
escort("", "full boats only", fits=lambda self, g, p: g + p == self.seats)
escort("", "cost", cost=2)
escort("", "goal", is_goal=lambda self, state: state[0] == 0)

# The van

STEP = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}
WAYS = list(STEP)


@right("Van")
class CellAndHeading:
    turns = (0, 1)

    def __init__(self, grid):
        self.grid, self.start = grid, self.state(grid.start, 1, ())

    def state(self, cell, heading, before):
        return cell, heading

    def is_goal(self, state):
        return state[0] == self.grid.goal

    def heading(self, state):
        return state[1]

    def successors(self, state):
        for turn in self.turns:
            way = WAYS[heading := (self.heading(state) + turn) % 4]
            cell = state[0][0] + STEP[way][0], state[0][1] + STEP[way][1]
            if self.grid[cell] != "#":
                yield way, self.state(cell, heading, state), 1


@dataclass(frozen=True)
class LastMove:
    before: tuple
    now: tuple


@right("Van")
class LastTwoCells:
    def __init__(self, grid):
        self.roads, self.goal = set(grid.open_cells), grid.goal
        self.start = LastMove((grid.start[0], grid.start[1] - 1), grid.start)

    def is_goal(self, state):
        return state.now == self.goal

    def successors(self, state):
        if self.is_goal(state):
            return []
        (r, c), (y, x) = state.now, state.before
        cells = {way: (r + down, c + across) for way, (down, across) in STEP.items()}
        return [
            (way, LastMove(state.now, cell), 1)
            for way, cell in cells.items()
            if cell in self.roads and STEP[way] in [(r - y, c - x), (c - x, y - r)]
        ]


@wrong("Van", "a successor function that changes the problem")
class HeadingOnTheProblem(CellAndHeading):
    def state(self, cell, heading, before):
        self.facing = heading
        return (cell,)

    def heading(self, state):
        return self.facing


class Pose:
    def __init__(self, *parts):
        self.parts = parts

    def __getitem__(self, index):
        return self.parts[index]


van = partial(variant, CellAndHeading, "Van")
van("a list as a state", "list", state=lambda self, cell, heading, before: [cell, heading])
van("equal states do not compare equal", "object", state=lambda self, c, h, before: Pose(c, h))
van("a U-turn allowed", "U-turn", turns=(0, 1, 2))
van("left and right exchanged", "left", turns=(0, -1))
van("the state holds more than matters", "route", state=lambda self, c, h, before: (c, h, before))
van(
    "the state leaves out something that matters",
    "cell only",
    state=lambda self, cell, heading, before: (cell, 0),
    turns=range(4),
)
van("", "both turns", turns=(0, 1, -1))
van("", "goal with a heading", is_goal=lambda self, state: state == (self.grid.goal, 1))
