"""Connect Four against easyAI, the cost of recording, and Pascal Pons's middle-game positions."""

import math

import numpy as np
from easyAI import Negamax, TranspositionTable
from easyAI.games import ConnectFour as TheirConnectFour

import searchlab as sl
from benchmarks.harness import DATA, Row, duel, race, seconds, timed
from searchlab.core.game_record import WatchedGame

MIDDLE_EASY = DATA / "connect4" / "middle_easy.txt"
FASTEST = {"table": True, "killers": True}


def no_guess(board):
    return 0


class OnOurBoards:
    """Our game as easyAI wants it, with moves undone so that it never copies."""

    def __init__(self, game, evaluate):
        self.board, self.before = game.start, []
        self.play, self.moves, self.evaluate = game.play, game.moves, evaluate

    def possible_moves(self):
        return list(self.moves(self.board))

    def make_move(self, move):
        self.before.append(self.board)
        self.board = self.play(self.board, move)

    def unmake_move(self, move):
        self.board = self.before.pop()

    def switch_player(self):
        pass

    def is_over(self):
        return self.board.score is not None

    def ttentry(self):
        return self.board

    def scoring(self):
        board = self.board
        value = self.evaluate(board) if board.score is None else board.score
        return value if board.player == "MAX" else -value


class OnItsOwnBoards(TheirConnectFour):
    """easyAI's game, given what it lacks: a table key, undoing, and the centre first."""

    def __init__(self, game):
        super().__init__(
            None, np.array([[".XO".index(s) for s in r] for r in game.start.rows[::-1]])
        )
        self.current_player = 1 if game.start.player == sl.MAX else 2

    def possible_moves(self):
        return [column for column in (3, 2, 4, 1, 5, 0, 6) if not self.board[5, column]]

    def unmake_move(self, column):
        self.board[np.count_nonzero(self.board[:, column]) - 1, column] = 0

    def ttentry(self):
        return self.board.tobytes()


def easyai(game, depth):
    search = Negamax(depth, type(game).scoring, tt=TranspositionTable())
    search(game)
    return search.alpha


def openings(rng, how_many):
    """Games of 2 to 12 random moves in which neither side can force a win in the next four."""
    games = []
    while len(games) < how_many:
        played = sl.play_game(sl.ConnectFour(), *[sl.RandomAgent(rng.getrandbits(32))] * 2)
        game = sl.ConnectFour(played.moves[: rng.randint(2, 12)])
        if sl.alphabeta(game, 4).status == "cutoff":
            games.append(game)
    return games


def on_our_boards(games, depth, guess):
    evaluate = sl.ConnectFour().evaluate if guess else no_guess
    return race(
        f"Connect Four, depth {depth}, {'with an' if guess else 'no'} evaluation function",
        "easyAI on our boards",
        2,
        games,
        lambda game: sl.alphabeta(game, depth, evaluate=evaluate, **FASTEST).value,
        lambda game: easyai(OnOurBoards(game, evaluate), depth),
        # easyAI adds 0.1% to a score for each move of depth left.
        lambda ours, theirs: math.isclose(ours, theirs, rel_tol=0.01),
        rounds=2,
    )


def on_its_own_boards(games, depth):
    return race(
        f"Connect Four, depth {depth}, no evaluation function",
        "easyAI on its own boards",
        2,
        games,
        lambda game: sl.alphabeta(game, depth, evaluate=no_guess, **FASTEST).value,
        lambda game: easyai(OnItsOwnBoards(game), depth),
        lambda ours, theirs: np.sign(ours) == np.sign(theirs),
        rounds=1,
    )


def recording(work, games, depth):
    watched, alone = duel(
        games,
        lambda game: sl.alphabeta(WatchedGame(game), depth),
        lambda game: sl.alphabeta(game, depth),
        rounds=7,
    )
    extra = watched / alone - 1
    return Row(f"Recording alpha-beta, {work}", f"{extra:.0%} slower", "10%", extra <= 0.1)


def middle_easy():
    work = "Pons's middle_easy, solved in 1 s each"
    if not MIDDLE_EASY.exists():
        return Row(work, f"not run: there is no {MIDDLE_EASY}")
    lines, times = MIDDLE_EASY.read_text(encoding="utf-8").splitlines(), []
    for moves, score in map(str.split, lines):
        game = sl.ConnectFour(moves)
        spent, result = timed(lambda: sl.iterative_alphabeta(game, 10**6, evaluate=no_guess))  # noqa: B023
        if result.status == "solved" and result.value != int(score):
            raise AssertionError(f"{moves} scores {score}, not {result.value}")
        times.append(spent if result.status == "solved" else math.inf)
    solved = sum(spent <= 1 for spent in times)
    return Row(work, f"{solved} of {len(lines)} (median {seconds(float(np.median(times)))})")


def run(rng):
    # Most of the time goes to the few openings in which the centre is not best. With 40 openings
    # the ratio at depth 8 varies from 1.8 to 3 by the luck of the draw, so there are 300.
    games = openings(rng, 300)
    for depth, on_slow_boards in [(4, 10), (8, 4)]:
        yield on_our_boards(games, depth, guess=True)
        yield on_our_boards(games, depth, guess=False)
        yield on_its_own_boards(games[:on_slow_boards], depth)
    yield recording("Connect Four at depth 6", openings(rng, 10), 6)
    yield recording("tic-tac-toe", [sl.TicTacToe()] * 3, None)
    yield middle_easy()
