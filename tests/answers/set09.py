"""Model-written answers to set 09, among them two series of rising quality."""

from functools import cache, partial
from itertools import combinations, pairwise, permutations, product

from answer_bank import Bank

import searchlab as sl
from searchlab.problems.connect_four import LINES

bank = Bank()
right, wrong = bank.right, bank.wrong

STEP = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def find(rows, symbols):
    return [(r, c) for r, row in enumerate(rows) for c, at in enumerate(row) if at in symbols]


# The model


@right("EatAll")
class DotsLeft:
    def __init__(self, rows):
        self.open, self.dots = set(find(rows, ".So")), find(rows, "o")
        self.start = find(rows, "S")[0], self.untouched()

    def untouched(self):
        return frozenset(self.dots)

    def after(self, dots, cell):
        return dots - {cell}

    def is_goal(self, state):
        return not state[1]

    def successors(self, state):
        (r, c), dots = state
        for action, (down, across) in STEP.items():
            if (cell := (r + down, c + across)) in self.open:
                yield action, (cell, self.after(dots, cell)), 1


@right("EatAll")
class WholeMaze:
    def __init__(self, rows):
        self.start, self.width = "".join(rows), len(rows[0])

    def is_goal(self, state):
        return "o" not in state

    def successors(self, state):
        here, bare = state.index("S"), state.replace("S", ".")
        ways = {"right": 1, "left": -1, "down": self.width, "up": -self.width}
        cells = {action: here + way for action, way in ways.items() if state[here + way] != "#"}
        return [(action, f"{bare[:at]}S{bare[at + 1 :]}", 1) for action, at in cells.items()]


@wrong("EatAll", "history in the state")
class OrderEaten(DotsLeft):
    def untouched(self):
        return ()

    def after(self, eaten, cell):
        return (*eaten, cell) if cell in self.dots and cell not in eaten else eaten

    def is_goal(self, state):
        return len(state[1]) == len(self.dots)


@wrong("EatAll", "history in the state")
class WholeWalk(OrderEaten):
    def after(self, walk, cell):
        return (*walk, cell)

    def is_goal(self, state):
        return set(self.dots) <= set(state[1])


@wrong("EatAll", "the dots are not in the state")
class SharedDots(DotsLeft):
    def untouched(self):
        return None

    def after(self, nothing, cell):
        self.dots = [dot for dot in self.dots if dot != cell]

    def is_goal(self, state):
        return not self.dots


@wrong("EatAll", "an eaten dot comes back")
class Toggles(DotsLeft):
    def after(self, dots, cell):
        return dots ^ {cell} if cell in self.dots else dots


@wrong("EatAll", "a state that cannot be hashed")
class PlainSet(DotsLeft):
    def untouched(self):
        return set(self.dots)


@wrong("EatAll", "")
class AnyDot(DotsLeft):
    def is_goal(self, state):
        return state[0] in self.dots


@wrong("EatAll", "")
class NoWayOntoStart(DotsLeft):
    def __init__(self, rows):
        super().__init__(rows)
        self.open.remove(self.start[0])


wrong("EatAll", "the work is handed to a library", "DotMaze")(lambda rows: sl.DotMaze(rows))

# Heuristics


def dots_counted(position, dots, distance):
    return len(dots)


def nearest_and_count(position, dots, distance):
    return min((distance(position, dot) + len(dots) - 1 for dot in dots), default=0)


@wrong("walk_left", "")
def farthest(position, dots, distance):
    return max((distance(position, dot) for dot in dots), default=0)


def hardest_pair(position, dots, distance):
    ways = (distance(a, b) + min(distance(position, a), distance(position, b))
            for a, b in product(dots, dots))  # fmt: skip
    return max(ways, default=0)


@right("walk_left")
def spanning_tree(position, dots, distance):
    part, total = {dot: {dot} for dot in dots}, 0
    for a, b in sorted(combinations(dots, 2), key=lambda pair: distance(*pair)):
        if b not in part[a]:
            total += distance(a, b)
            part |= dict.fromkeys(joined := part[a] | part[b], joined)
    return total + min((distance(position, dot) for dot in dots), default=0)


@right("walk_left")
@cache
def exact(position, dots, distance):
    rest = (
        distance(position, dot) + exact(dot, dots[:i] + dots[i + 1 :], distance)
        for i, dot in enumerate(dots)
    )
    return min(rest, default=0)


HEURISTICS = [dots_counted, nearest_and_count, farthest, hardest_pair, spanning_tree]


@wrong("walk_left", "h overestimates")
def summed(position, dots, distance):
    return sum(distance(position, dot) for dot in dots)


@wrong("walk_left", "h overestimates")
def greedy_tour(position, dots, distance):
    if not dots:
        return 0
    dot = min(dots, key=partial(distance, position))
    return distance(position, dot) + greedy_tour(dot, tuple(set(dots) - {dot}), distance)


@wrong("walk_left", "h is inconsistent")
def only_on_even_rows(position, dots, distance):
    return farthest(position, dots, distance) * (position[0] % 2 == 0)


@wrong("walk_left", "h is not zero at the goal")
def no_default(position, dots, distance):
    return max(distance(position, dot) for dot in dots)


@wrong("walk_left", "h takes too long")
def every_order(position, dots, distance):
    walks = (pairwise([position, *order]) for order in permutations(dots))
    return min(sum(distance(*step) for step in walk) for walk in walks)


@wrong("walk_left", "h is inconsistent")
def tree_while_many_dots(position, dots, distance):
    return (spanning_tree if len(dots) > 5 else farthest)(position, dots, distance)


@wrong("walk_left", "h is inconsistent")
def inflated_in_big_mazes(position, dots, distance):
    return farthest(position, dots, distance) + 10 * max(0, len(dots) - 5)


@wrong("walk_left", "a table outlives its maze")
def tree_remembered_by_dots(position, dots, distance):
    if dots not in TREES:
        TREES[dots] = spanning_tree(dots[0], dots, distance) if dots else 0
    return TREES[dots] + min((distance(position, dot) for dot in dots), default=0)


TREES = {}

wrong("walk_left", "h is trivial", "zero")(lambda position, dots, distance: 0)

# Evaluation functions


@wrong("evaluate", "")
def centre(board):
    return board.columns[3].count("X") - board.columns[3].count("O")


def open_lines(board, weights):
    total = 0
    for line in board.lines:
        if "O" not in line:
            total += weights[line.count("X")]
        elif "X" not in line:
            total -= weights[line.count("O")]
    return total


threes = partial(open_lines, weights=[0, 0, 0, 1])
all_lines = partial(open_lines, weights=[0, 1, 4, 16])


@right("evaluate")
def threats_by_row(board):
    total, threats = 0, set()
    for line, squares in zip(board.lines, LINES, strict=True):
        x, o = line.count("X"), line.count("O")
        if not (x and o):
            total += (0, 1, 3, 0)[x] - (0, 1, 3, 0)[o]
            if x + o == 3:
                threats.add((squares[line.index(".")], x > 0))
    for (row, _), is_x in threats:
        total += (30 if row % 2 else 12) if is_x else -(12 if row % 2 else 24)
    return total


@right("evaluate")
def with_tactics(board):
    total, rows, gaps = board.balance, board.rows, {1: set(), -1: set()}
    for line, squares in zip(board.lines, LINES, strict=True):
        lead = line.count("X") - line.count("O")
        if abs(lead) == 2 == line.count("."):
            total += 2 * lead
        elif abs(lead) == 3:
            gaps[lead // 3].add(squares[line.index(".")])
    now = {s: {(r, c) for r, c in gaps[s] if r == 5 or rows[r + 1][c] != "."} for s in gaps}
    mover = 1 if board.player == sl.MAX else -1
    if now[mover]:
        return 10_000 * mover
    if len(now[-mover]) > 1 or any((r - 1, c) in gaps[-mover] for r, c in now[-mover]):
        return -5000 * mover
    for side in gaps:
        for r, c in gaps[side] - now[side]:
            if (r + 1, c) not in gaps[-side]:
                total += side * (60 if r % 2 == (side == 1) else 20)
    return total


EVALUATIONS = [centre, threes, all_lines, threats_by_row]

wrong("evaluate", "utility from the wrong side", "for O")(lambda board: -all_lines(board))
wrong("evaluate", "utility from the wrong side", "for the mover")(
    lambda board: all_lines(board) * (1 if board.player == sl.MAX else -1)
)
wrong("evaluate", "the evaluation is trivial", "zero")(lambda board: 0)
wrong("evaluate", "the evaluation takes too long", "ten times")(
    lambda board: sum(all_lines(board) for _ in range(10))
)
wrong("evaluate", "", "the library's guess")(lambda board: board.balance)
wrong("evaluate", "the work is handed to a library", "looks ahead")(
    lambda board: sl.alphabeta(sl.Position(sl.ConnectFour(), board), 1).value
)
