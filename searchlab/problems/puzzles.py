"""Sliding puzzles: the 8-puzzle, the 15-puzzle and any other rectangle."""

import random
from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from itertools import combinations, starmap
from numbers import Integral
from operator import getitem, gt, itemgetter

from searchlab.core.problem import Heuristic, Move
from searchlab.core.words import brief, count
from searchlab.problems.tiles import MAX_CELLS, Board, read_board, square_width

DIRECTIONS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}
MAX_LAYER = 200_000

# state.translate(SWAP[tile]) exchanges that tile with the blank.
SWAP = [bytes.maketrans(bytes([0, tile]), bytes([tile, 0])) for tile in range(MAX_CELLS)]


class SlidingPuzzle:
    """Slide tiles until the board is `goal`, which by default is 1, 2, ... with the blank last.

    A board is typed like "2831647_5", "1 2 3 / 4 5 _", or as a flat or nested list with 0 for
    the blank. A state is `bytes`, which reads like a tuple: `state[cell]` is the tile in that
    cell, counting row by row. An action says where the blank goes.

    >>> puzzle = SlidingPuzzle("2831647_5", goal="1238_4765")
    >>> list(puzzle.start), puzzle.manhattan(puzzle.start)
    ([2, 8, 3, 1, 6, 4, 7, 0, 5], 5)
    >>> sl.astar(puzzle).actions
    ['up', 'up', 'left', 'down', 'right']
    """

    def __init__(self, start: Board, goal: Board | None = None) -> None:
        self.start, width = read_board(start)
        size = len(self.start)
        self.goal, goal_width = read_board([*range(1, size), 0] if goal is None else goal)
        self.width = width or goal_width or square_width(size)
        self.height = size // self.width
        self._check_shape(self.goal, goal_width, "goal")
        self.goals = [self.goal]
        cells = [divmod(cell, self.width) for cell in range(size)]
        self._neighbors = [
            [
                (action, (row + down) * self.width + column + right)
                for action, (down, right) in DIRECTIONS.items()
                if 0 <= row + down < self.height and 0 <= column + right < self.width
            ]
            for row, column in cells
        ]
        # _distance[cell][tile] is the way from that cell to the tile's home. The blank is no tile.
        homes = [cells[self.goal.index(tile)] for tile in range(1, size)]
        self._distance = [[0, *(abs(r - y) + abs(c - x) for y, x in homes)] for r, c in cells]
        self.heuristic: Heuristic[bytes] = self.manhattan

    @classmethod
    def random(
        cls,
        height: int = 3,
        width: int | None = None,
        *,
        goal: Board | None = None,
        depth: int | None = None,
        seed: int | None = None,
    ) -> "SlidingPuzzle":
        """A solvable puzzle, each as likely as any other. A `goal` sets the size as well.

        With `depth`, the shortest solution has exactly that many moves: up to 31 for the
        8-puzzle, and up to 17 for the 15-puzzle.

        >>> sl.astar(SlidingPuzzle.random(depth=20, seed=1)).cost
        20
        """
        rng = random.Random(seed)
        solved = cls(_in_order(height, width)) if goal is None else cls(goal, goal)
        rows = solved.rows(solved.goal)
        if depth is not None:
            return cls(rng.choice(_boards_at(depth, rows)), rows)
        tiles = list(solved.goal)
        if min(solved.width, solved.height) == 1:  # No tile can pass another.
            tiles.remove(0)
            tiles.insert(rng.randrange(len(solved.goal)), 0)
            return cls(tiles, rows)
        rng.shuffle(tiles)
        while solved.parity(tiles) != solved.parity(solved.goal):
            rng.shuffle(tiles)
        return cls(tiles, rows)

    def successors(self, state: bytes) -> list[Move[bytes]]:
        if type(state) is not bytes:
            state = self.state(state)
        return [
            (action, state.translate(SWAP[state[cell]]), 1)
            for action, cell in self._neighbors[state.index(0)]
        ]

    def predecessors(self, state: bytes) -> list[Move[bytes]]:
        return [(OPPOSITE[action], other, 1) for action, other, _ in self.successors(state)]

    def is_goal(self, state: bytes) -> bool:
        return (state if type(state) is bytes else self.state(state)) == self.goal

    def misplaced(self, state: Board) -> int:
        """h1: the number of tiles that are not at home."""
        tiles = state if type(state) is bytes else self.state(state)
        return len(tiles) - [*map(getitem, self._distance, tiles)].count(0)

    def manhattan(self, state: Board) -> int:
        """h2: the rows and columns between each tile and its home, summed."""
        tiles = state if type(state) is bytes else self.state(state)
        return sum(map(getitem, self._distance, tiles))

    def distances(self, state: Board) -> dict[int, int]:
        """Each tile's share of the Manhattan distance."""
        tiles = self.state(state)
        return {tile: self._distance[tiles.index(tile)][tile] for tile in range(1, len(tiles))}

    def linear_conflict(self, state: Board) -> int:
        """Manhattan distance, plus 2 for each tile that must leave its line to let others pass.

        Adding 2 for each *pair* in the wrong order would overestimate: one tile that steps
        aside can settle several pairs.
        """
        tiles = state if type(state) is bytes else self.state(state)
        cut, goal_lines = self._lines
        return self.manhattan(tiles) + 2 * sum(map(_must_step_aside, cut(tiles), goal_lines))

    def pattern_database(
        self, groups: Iterable[Iterable[int]] | None = None, *, progress: bool = True
    ) -> Heuristic[bytes]:
        """A consistent h that adds up the moves that each group of tiles would need by itself.

        `groups` are lists of tiles, with no tile in two. The tables are built once and kept in
        the user's cache folder. For the 15-puzzle that takes some seconds, with a progress bar.
        """
        from searchlab.problems.patterns import pattern_database  # It needs numpy.

        return pattern_database(self, groups, progress)

    def incremental(self, h: object) -> Callable[[float, bytes, bytes], float] | None:
        """For IDA*: Manhattan distance after a move, from the one tile that has moved."""
        distance = self._distance

        def update(estimate: float, state: bytes, child: bytes) -> float:
            new, old = state.index(0), child.index(0)
            tile = child[new]
            return estimate + distance[new][tile] - distance[old][tile]

        # A subclass may have other moves, or another distance.
        return update if h == self.manhattan and type(self) is SlidingPuzzle else None

    def inversions(self, state: Board) -> int:
        """The pairs of tiles in which the higher comes first, reading row by row."""
        tiles = state if type(state) is bytes else self.state(state)
        return sum(starmap(gt, combinations(filter(None, tiles), 2)))

    def parity(self, state: Board) -> int:
        """0 or 1. No move changes it, so a board can only reach boards of its own parity."""
        tiles = state if type(state) is bytes else self.state(state)
        blank_row = tiles.index(0) // self.width
        return (self.inversions(tiles) + (blank_row if self.width % 2 == 0 else 0)) % 2

    def why_unsolvable(self) -> str | None:
        start, goal = self.start, self.goal
        in_line = min(self.width, self.height) == 1
        invariant = (lambda board: board.replace(b"\0", b"")) if in_line else self.parity
        if invariant(start) == invariant(goal):
            return None
        verdict = f"{self.label(start)} cannot reach {self.label(goal)}"
        if in_line:
            return f"{verdict}: in a single line no tile can pass another."
        counts = f"it has {count(self.inversions(start), 'inversion')}"
        if self.width % 2:
            counts += f" and the goal has {self.inversions(goal)}"
            return f"{verdict}: {counts}, and no move changes whether that number is odd or even."
        here, there = (board.index(0) // self.width + 1 for board in (start, goal))
        return (
            f"{verdict}: {counts} with the blank in row {here}, and the goal has "
            f"{self.inversions(goal)} with the blank in row {there}. "
            "No move changes whether inversions plus row is odd or even."
        )

    def state(self, board: Board) -> bytes:
        """The state for a board as it is typed."""
        tiles, width = read_board(board)
        self._check_shape(tiles, width, "board")
        return tiles

    def rows(self, state: Board) -> tuple[tuple[int, ...], ...]:
        tiles = state if type(state) is bytes else self.state(state)
        return tuple(tuple(tiles[i : i + self.width]) for i in range(0, len(tiles), self.width))

    def label(self, state: Board) -> str:
        """The board on one line, as it can be typed: "2831647_5", or "123/45_"."""
        gap = "" if len(self.goal) <= 10 else " "
        rows = [gap.join([str(tile or "_") for tile in row]) for row in self.rows(state)]
        return ("" if self.width == self.height and not gap else f"{gap}/{gap}").join(rows)

    def picture(self, state: Board) -> str:
        """The board in lines. The blank is a dot, as an underscore would touch the row below.

        >>> print(SlidingPuzzle("2831647_5").picture("2831647_5"))
        2 8 3
        1 6 4
        7 · 5
        """
        digits = len(str(len(self.goal) - 1))
        lines = (" ".join(f"{tile or '·':>{digits}}" for tile in row) for row in self.rows(state))
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"SlidingPuzzle({self.label(self.start)!r}, goal={self.label(self.goal)!r})"

    @cached_property
    def _lines(self) -> tuple[Callable[[bytes], Iterable[bytes]], Iterable[bytes]]:
        """A function that cuts a board into its rows and columns, and those of the goal."""
        size, width = len(self.goal), self.width
        rows = [slice(first, first + width) for first in range(0, size, width)]
        cut = itemgetter(*rows, *(slice(first, size, width) for first in range(width)))
        return cut, cut(self.goal)

    def _check_shape(self, tiles: bytes, width: int | None, role: str) -> None:
        if len(tiles) != len(self.start) or width not in (None, self.width):
            shape = f"is {len(tiles) // width} x {width}" if width else f"has {len(tiles)} cells"
            raise ValueError(
                f"The {role} {brief(list(tiles))} {shape}, but the puzzle is "
                f"{self.height} x {self.width}. Give both the same shape."
            )


@lru_cache(maxsize=100_000)
def _must_step_aside(line: bytes, goal: bytes) -> int:
    """Of the tiles that belong in this line, the fewest to remove so that the rest are in order."""
    homes = [goal.index(tile) for tile in line if tile and tile in goal]
    ends: list[int] = []  # ends[n] is the lowest end of any rising run of n + 1 items.
    for home in homes:
        n = bisect_left(ends, home)
        ends[n : n + 1] = [home]
    return len(homes) - len(ends)


def _in_order(height: int, width: int | None) -> list[list[int]]:
    width = height if width is None else width
    whole = all(isinstance(side, Integral) and side > 0 for side in (height, width))
    if not (whole and 2 <= height * width <= MAX_CELLS):
        raise ValueError(
            f"A board cannot be {height!r} x {width!r}. Give a number of rows and of columns, "
            f"such as 3 and 3, for 2 to {MAX_CELLS} cells."
        )
    return [[(r * width + c + 1) % (height * width) for c in range(width)] for r in range(height)]


@lru_cache(maxsize=4)
def _layers(goal: tuple[tuple[int, ...], ...]) -> list[list[bytes]]:
    """The boards at each distance from `goal`, as far as `_boards_at` has needed them."""
    return [[read_board(goal)[0]]]


def _boards_at(depth: int, goal: tuple[tuple[int, ...], ...]) -> list[bytes]:
    if not (isinstance(depth, Integral) and depth >= 0):
        raise ValueError(f"depth={depth!r} is not a number of moves. Give 0 or more.")
    puzzle, layers = SlidingPuzzle(goal, goal), _layers(goal)
    while len(layers) <= depth:
        advice = f"Give a depth of {len(layers) - 1} or less, or none."
        if len(layers[-1]) > MAX_LAYER:
            raise ValueError(f"There are too many boards to list at depth {depth}. {advice}")
        around = {child for state in layers[-1] for _, child, _ in puzzle.successors(state)}
        # Every move changes the blank's colour on a chessboard, so none stays within a layer.
        further = sorted(around.difference(*layers[-2:-1]))
        if not further:
            raise ValueError(f"No board is {depth} moves from this goal. {advice}")
        layers.append(further)
    return layers[depth]
