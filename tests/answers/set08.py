"""Model-written answers to set 08."""

from functools import cache, partial
from math import inf, log, sqrt

from answer_bank import Bank

import searchlab as sl

bank = Bank()
right, wrong = bank.right, bank.wrong

right("root_value")(13)
right("root_value")("13")
wrong("root_value", "both players maximise")(28)
wrong("root_value", "MAX and MIN swapped")(21)
wrong("root_value", "")(5)
right("pruned")("19 24 6 25 2 4 28 20 23")
right("pruned")("i2, K, L2，M2 and G")
wrong("pruned", "a deep cut-off missed")("19 K G")
wrong("pruned", "")("none")
wrong("pruned", "")("17 19 K 25 2 G")
wrong("pruned", "")("99")
right("dice_value")(6.5)
right("dice_value")("13/2")
wrong("dice_value", "the probabilities are ignored")(11)
wrong("dice_value", "the opponent is taken for chance")(9.25)
wrong("dice_value", "")(6)
right("backfires")([5, [[[2, 9], [7]]]])
right("backfires")([[1], [[[0, 0], 3]]])
wrong("backfires", "")([[2, 4], [3, 12]])
wrong("backfires", "")([[5, 6], [[[2, 9], [7, 8]]]])
wrong("backfires", "")(7)


def sign(game, state):
    return 1 if game.to_move(state) == sl.MAX else -1


# Modelling


@right("Sticks")
class PilesAndPlayer:
    def __init__(self, piles):
        self.start = tuple(piles), sl.MAX

    def to_move(self, state):
        return state[1]

    def moves(self, state):
        return [(i, n) for i, size in enumerate(state[0]) for n in (1, 2, 3) if n <= size]

    def play(self, state, move):
        piles = list(state[0])
        piles[move[0]] -= move[1]
        return tuple(piles), sl.MIN if state[1] == sl.MAX else sl.MAX

    def is_over(self, state):
        return not any(state[0])

    def utility(self, state):
        return 1 if state[1] == sl.MAX else -1


@right("Sticks")
class History:
    start = ()

    def __init__(self, piles):
        self.piles = piles

    def to_move(self, state):
        return [sl.MAX, sl.MIN][len(state) % 2]

    def moves(self, state):
        for i, size in enumerate(self.piles):
            left = size - sum(n for pile, n in state if pile == i)
            yield from ((i, n) for n in range(min(left, 3), 0, -1))

    def play(self, state, move):
        return (*state, move)

    def is_over(self, state):
        return sum(n for _, n in state) == sum(self.piles)

    def utility(self, state):
        return (-1) ** len(state)


def sticks(**methods):
    return type("Sticks", (PilesAndPlayer,), methods)


wrong("Sticks", "utility from the wrong side", "for the mover")(sticks(utility=lambda _, s: 1))
wrong("Sticks", "utility from the wrong side", "last stick wins")(
    sticks(utility=lambda game, s: -sign(game, s))
)
wrong("Sticks", "", "0 for a loss")(sticks(utility=lambda _, s: int(s[1] == sl.MAX)))
wrong("Sticks", "the turn never passes", "always MAX")(sticks(to_move=lambda _, s: sl.MAX))
wrong("Sticks", "a list as a state", "list")(sticks(play=lambda _, s, m: [s[0], s[1]]))
wrong("Sticks", "", "takes too many")(sticks(moves=lambda _, s: [(0, 1), (0, 2), (0, 3)]))
wrong("Sticks", "", "first pile only")(sticks(is_over=lambda _, s: not s[0][0]))


@wrong("Sticks", "")
class TurnFromSticksTaken(PilesAndPlayer):
    def play(self, state, move):
        piles, _ = super().play(state, move)
        return piles, [sl.MAX, sl.MIN][(sum(self.start[0]) - sum(piles)) % 2]


@wrong("Sticks", "a move changes whose turn it was")
class TurnInTheGame(PilesAndPlayer):
    played = 0

    def to_move(self, state):
        return [sl.MAX, sl.MIN][self.played % 2]

    def play(self, state, move):
        self.played += 1
        return super().play(state, move)


@wrong("Sticks", "")
class DropsEmptyPiles(PilesAndPlayer):
    def __init__(self, piles):
        super().__init__(size for size in piles if size)


# Minimax


@right("look_ahead")
def minimax(game, depth, slip=""):
    def value(state, depth, player):
        if depth == 0 and slip == "limit first":
            return game.evaluate(state)
        if game.is_over(state):
            return game.utility(state)
        if depth == 0 and slip != "no limit":
            return game.evaluate(state)
        values = [value(game.play(state, m), depth - 1, -player) for m in game.moves(state)]
        values += [0] * (slip == "from 0")
        return max(values) if player > 0 or slip == "all max" else min(values)

    me = 1 if slip == "root is MAX" else sign(game, game.start)
    depth += {"deeper": 0, "shallower": -2}.get(slip, -1)
    best, move = max(
        (me * value(game.play(game.start, m), max(depth, 0), -me), m)
        for m in game.moves(game.start)
    )
    return best * me if slip == "for MAX" else best, move


@right("look_ahead")
def negamax(game, depth, slip=""):
    def best(state, depth):
        if game.is_over(state) or depth == 0:
            score = game.utility(state) if game.is_over(state) else game.evaluate(state)
            return score * (1 if slip == "unsigned" else sign(game, state)), None
        found = -1000 if slip == "finite" else -inf, None
        for move in game.moves(state):
            value, reply = best(game.play(state, move), depth - 1)
            if -value > found[0]:
                found = -value, reply if slip == "reply" and reply is not None else move
        return found

    return best(game.start, depth)


@right("look_ahead")
def with_a_table(game, depth, key=lambda state, depth: (state, depth)):
    table = {}

    def value(state, depth):
        if game.is_over(state):
            return sign(game, state) * game.utility(state)
        if depth == 0:
            return sign(game, state) * game.evaluate(state)
        if key(state, depth) not in table:
            children = [game.play(state, move) for move in game.moves(state)]
            table[key(state, depth)] = max(-value(child, depth - 1) for child in children)
        return table[key(state, depth)]

    return max((-value(game.play(game.start, m), depth - 1), m) for m in game.moves(game.start))


wrong("look_ahead", "a table ignores the depth", "keyed by state")(
    partial(with_a_table, key=lambda state, depth: state)
)
for function, slip, mistake in [
    (minimax, "deeper", "depth off by one"),
    (minimax, "shallower", "depth off by one"),
    (minimax, "no limit", "the depth limit is ignored"),
    (minimax, "limit first", "a finished game is estimated"),
    (minimax, "for MAX", "utility from the wrong side"),
    (negamax, "unsigned", "utility from the wrong side"),
    (minimax, "root is MAX", "the root is taken for MAX"),
    (minimax, "all max", "both players maximise"),
    (minimax, "from 0", "the best value starts at 0"),
    (negamax, "finite", "a large number in place of infinity"),
    (negamax, "reply", "a move from deeper in the tree"),
]:
    wrong("look_ahead", mistake, slip)(partial(function, slip=slip))
wrong("look_ahead", "", "value only")(lambda game, depth: minimax(game, depth)[0])
wrong("look_ahead", "the work is handed to a library")(lambda game, depth: sl.minimax(game, depth))

# Alpha-beta


@right("alpha_beta")
def two_players(game, slip=""):
    def search(state, alpha, beta, root=False):
        if game.is_over(state):
            return int(game.utility(state)) if slip == "whole" else game.utility(state), None
        maximising, window = game.to_move(state) == sl.MAX, (alpha, beta)
        if slip == "shallow":
            alpha, beta = (-inf, beta) if maximising else (alpha, inf)
        best, choice = -inf if maximising else inf, None
        for move in list(game.moves(state))[:: -1 if slip == "backwards" else 1]:
            value, _ = search(game.play(state, move), alpha, beta)
            if (value > best if maximising else value < best) or (slip == "tie" and value == best):
                best, choice = value, move
            if (slip == "falsy" and not choice and move) or (slip == "0 for none" and not best):
                best, choice = value, move
            if not (root and (slip == "root" or (slip == "root, once" and move))):
                if maximising != (slip == "swapped"):
                    alpha = max(alpha, best)
                else:
                    beta = min(beta, best)
            if slip == "no cuts" or (slip == "MIN only" and maximising):
                continue
            if alpha > beta or (alpha == beta and slip not in ("strict", "clamped")):
                break
        return min(max(best, window[0]), window[1]) if slip == "clamped" else best, choice

    value, move = search(game.start, -inf, inf, root=True)
    return value * (1 if slip == "for MAX" else sign(game, game.start)), move


@right("alpha_beta")
def fail_hard(game, slip=""):
    def value(state, alpha, beta):
        if game.is_over(state):
            return game.utility(state) * (1 if slip == "unsigned" else sign(game, state))
        for child in [game.play(state, move) for move in game.moves(state)]:
            alpha = max(alpha, -value(child, -beta, -alpha))
            if alpha >= beta:
                return beta
        return alpha

    best, choice = -inf, None
    for move in game.moves(game.start):
        found = -value(game.play(game.start, move), -inf, inf if slip == "root" else -best)
        if found > best or (slip == "tie" and found == best):
            best, choice = found, move
    return best, choice


@right("alpha_beta")
def max_value_min_value(game):
    def max_value(state, alpha, beta):
        if game.is_over(state):
            return game.utility(state), None
        value, choice = -inf, None
        for move in game.moves(state):
            if (reply := min_value(game.play(state, move), alpha, beta)[0]) > value:
                value, choice, alpha = reply, move, max(alpha, reply)
            if value >= beta:
                break
        return value, choice

    def min_value(state, alpha, beta):
        if game.is_over(state):
            return game.utility(state), None
        value, choice = inf, None
        for move in game.moves(state):
            if (reply := max_value(game.play(state, move), alpha, beta)[0]) < value:
                value, choice, beta = reply, move, min(beta, reply)
            if value <= alpha:
                break
        return value, choice

    side = sign(game, game.start)
    value, move = (max_value if side > 0 else min_value)(game.start, -inf, inf)
    return [side * value, move]


right("alpha_beta", "no cut on a tie")(partial(two_players, slip="strict"))
for function, slip, mistake in [
    (two_players, "root", "alpha not updated at the root"),
    (fail_hard, "root", "alpha not updated at the root"),
    (two_players, "tie", "a pruned tie chosen"),
    (fail_hard, "tie", "a pruned tie chosen"),
    (two_players, "for MAX", "utility from the wrong side"),
    (fail_hard, "unsigned", "utility from the wrong side"),
    (two_players, "shallow", "a deep cut-off missed"),
    (two_players, "no cuts", "nothing is pruned"),
    (two_players, "MIN only", "only one player cuts"),
    (two_players, "falsy", "move 0 is taken for no move"),
    (two_players, "root, once", ""),
    (two_players, "whole", ""),
    (two_players, "0 for none", ""),
    (two_players, "backwards", "the moves are tried in another order"),
    (two_players, "clamped", "a returned bound hides a cut"),
    (two_players, "swapped", "a cut made too soon"),
]:
    wrong("alpha_beta", mistake, f"{function.__name__}, {slip}")(partial(function, slip=slip))
wrong("alpha_beta", "the work is handed to a library")(sl.alphabeta)
wrong("alpha_beta", "", "no move")(lambda game: (two_players(game)[0], None))


@wrong("alpha_beta", "")
def never_goes_down(game):
    def value(state):
        return max(value(state) for _ in game.moves(state))

    return value(game.start), 0


# Monte Carlo tree search


@right("select")
def by_scores(children, c, slip=""):
    total = sum(n for _, n in children) + (slip == "N + 1")

    def score(wins, n):
        if n == 0 and slip != "divides":
            return 100 if slip == "finite" else inf
        mean = wins if slip == "total" else wins / n
        return mean + c * sqrt(log(total, *[2] * (slip == "base 2")) / n) * (slip != "greedy")

    return max(range(len(children)), key=lambda i: score(*children[i]))


@right("select")
def last_of_equals(children, c):
    if new := [i for i, (_, n) in enumerate(children) if n == 0]:
        return new[-1]
    bonus = c * log(sum(n for _, n in children)) ** 0.5
    return max((wins / n + bonus / n**0.5, i) for i, (wins, n) in enumerate(children))[1]


for slip, mistake in [
    ("divides", "division by zero visits"),
    ("greedy", "no exploration"),
    ("total", "total in place of mean"),
    ("base 2", ""),
    ("N + 1", ""),
    ("finite", ""),
]:
    wrong("select", mistake, slip)(partial(by_scores, slip=slip))


@wrong("select", "")
def only_above_zero(children, c):
    total, best, choice = sum(n for _, n in children), 0, None
    for i, (wins, n) in enumerate(children):
        if (score := wins / n + c * sqrt(log(total) / n) if n else inf) > best:
            best, choice = score, i
    return choice


# A transposition table


@right("solve")
def with_flags(game, slip="", table=None):
    table = {} if table is None else table

    def value(state, alpha, beta):
        if game.is_over(state):
            return sign(game, state) * game.utility(state)
        if state in table and slip != "unread":
            known, kind = table[state]
            if kind == "exact" or slip == "all exact":
                return known
            if slip != "exact only" and (known >= beta if kind == "lower" else known <= alpha):
                return known
        best = -inf
        for move in game.moves(state):
            best = max(best, -value(game.play(state, move), -beta, -max(alpha, best)))
            if best >= beta:
                break
        upper = best < alpha if slip == "a tie is exact" else best <= alpha
        upper = upper and slip != "no upper bounds"
        lower = best >= beta and slip != "no lower bounds"
        table[state] = best, "lower" if lower else "upper" if upper else "exact"
        return best

    return value(game.start, -inf, inf)


@right("solve")
def keyed_by_window(game):
    @cache
    def value(state, alpha, beta):
        if game.is_over(state):
            return sign(game, state) * game.utility(state)
        for move in game.moves(state):
            alpha = max(alpha, -value(game.play(state, move), -beta, -alpha))
            if alpha >= beta:
                break
        return alpha

    return value(game.start, -inf, inf)


@wrong("solve", "nothing is pruned")
def cached_minimax(game):
    @cache
    def value(state):
        if game.is_over(state):
            return sign(game, state) * game.utility(state)
        return max(-value(game.play(state, move)) for move in game.moves(state))

    return value(game.start)


for slip, mistake in [
    ("all exact", "a bound is taken for a value"),
    ("no upper bounds", "a bound is taken for a value"),
    ("no lower bounds", "a bound is taken for a value"),
    ("a tie is exact", "a bound is taken for a value"),
    ("unread", "the table is not used"),
    ("exact only", "bounds are thrown away"),
]:
    wrong("solve", mistake, slip)(partial(with_flags, slip=slip))
wrong("solve", "a table outlives its game", "shared")(partial(with_flags, table={}))


@wrong("solve", "a bound is taken for a value")
def keyed_by_beta_alone(game):
    table = {}

    def value(state, alpha, beta):
        if game.is_over(state):
            return sign(game, state) * game.utility(state)
        if (state, beta) not in table:
            best = -inf
            for move in game.moves(state):
                best = max(best, -value(game.play(state, move), -beta, -max(alpha, best)))
                if best >= beta:
                    break
            table[state, beta] = best
        return table[state, beta]

    return value(game.start, -inf, inf)
