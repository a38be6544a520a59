"""Small games on which to try a search, and the mistakes that any search of a game can make."""

from numbers import Real
from random import Random

import searchlab as sl
from searchlab.core.words import brief
from searchlab.draw.game_trace import result_flaw

TURNS = {sl.MAX: (sl.MAX, sl.MIN), sl.MIN: (sl.MIN, sl.MAX)}


class Tree(sl.GameTree):
    """A game tree with a guess for every node. Even at a leaf, the guess is not the utility."""

    def __init__(self, lists, first=sl.MAX):
        super().__init__(lists, TURNS[first])

    def evaluate(self, node):
        return Random(repr(node)).randint(0, 8) + 0.5


class Positions:
    """A game as a dict from each position to those that follow it. A number is a finished game."""

    start = "A"

    def __init__(self, after, first=sl.MAX):
        self.after, self.players = {}, {"A": first}
        for name in (waiting := ["A"]):
            self.after[name] = list(dict.fromkeys(after[name]))
            for child in after[name]:
                if child in after and child not in self.players:
                    self.players[child] = TURNS[self.players[name]][1]
                    waiting.append(child)

    def to_move(self, state):
        return self.players[state] if state in self.players else state[1]

    def moves(self, state):
        return self.after[state]

    def play(self, state, move):
        return move if move in self.after else (move, TURNS[self.players[state]][1])

    def is_over(self, state):
        return state not in self.after

    def utility(self, state):
        return state[0]

    def evaluate(self, state):
        return 0

    def label(self, state):
        return state if state in self.after else str(state[0])

    def __repr__(self):
        return "the game " + "; ".join(
            f"{at} → {' or '.join(map(str, to))}" for at, to in self.after.items()
        )


def random_tree(rng):
    """Up to four plies of uneven depth. Half of the trees are full of ties."""
    lowest, highest = rng.choice([(0, 3), (-9, 9)])

    def grow(plies):
        if plies == 0 or rng.random() < 0.1:
            return rng.randint(lowest, highest)
        return [grow(plies - 1) for _ in range(rng.choice([1, 2, 2, 2, 3]))]

    plies = rng.randint(1, 3)
    return Tree([grow(plies) for _ in range(rng.randint(2, 3))], rng.choice(list(TURNS)))


def relabelled(node, change):
    return [relabelled(child, change) for child in node] if isinstance(node, list) else change(node)


def simpler_lists(node):
    if isinstance(node, list):
        yield from (node[:i] + node[i + 1 :] for i in range(len(node)) if len(node) > 1)
        for i, child in enumerate(node):
            shorter = [*child[:1], *simpler_lists(child)] if isinstance(child, list) else []
            yield from ([*node[:i], other, *node[i + 1 :]] for other in shorter)


def smaller(case):
    game, *depth = case
    if isinstance(game, Tree):
        yield from ((game, less) for plies in depth for less in range(1, plies))
        yield from ((Tree(lists, game.turns[0]), *depth) for lists in simpler_lists(game.lists()))


def describe(case):
    game, *depth = case
    place = "On this tree" if isinstance(game, Tree) else f"In {game!r}"
    limit = " at A" * isinstance(game, Positions) + (f" and depth {depth[0]}" if depth else "")
    return f"{place}, with {game.to_move(game.start)} to move{limit},"


def options(attempt):
    return {"depth": attempt.arguments[1]} if attempt.arguments[1:] else {}


def is_pair(value):
    return isinstance(value, tuple | list) and len(value) == 2 and isinstance(value[0], Real)


def right_answer(attempt):
    """Complain unless the answer is the minimax value, with any move that gets it."""
    game, said = attempt.problem, f"you returned {brief(attempt.value)}"
    if not is_pair(attempt.value):
        return f"{said}. It should be a pair: the value, and then the move."
    if attempt.value[1] not in list(game.moves(game.start)):
        return f"{said}, but the moves are {brief(list(game.moves(game.start)))}."
    flaw = result_flaw(attempt.value, sl.minimax, game, **options(attempt))
    return flaw and f"{said}. {flaw}"


def works(attempt):
    return not attempt.error and not right_answer(attempt)


def probe(attempt, lists, first=sl.MAX, depth=9):
    """The same answer on a tree made to tell mistakes apart."""
    return attempt.retry((Tree(lists, first), *[depth] * len(options(attempt))))


class OneMove:
    """A game of one forced move, for which the caller chooses the states."""

    def __init__(self, start, worth):
        self.start, self.worth = start, worth

    def to_move(self, state):
        return sl.MAX if state == self.start else sl.MIN

    def moves(self, state):
        return [0]

    def play(self, state, move):
        return state, move

    def is_over(self, state):
        return state != self.start

    def utility(self, state):
        return self.worth


def name_memory_mistake(exercise):
    """Name this one first: it makes an answer fail in ways that look like any other."""

    @exercise.mistake("a table outlives its game")
    def _(attempt):
        unseen, depth = object(), [9] * len(options(attempt))
        first, second = (attempt.retry((OneMove(unseen, n), *depth)).value for n in (41, 42))
        if first == second and (first[0] if is_pair(first) else first) == 41:
            return (
                "Your function remembers the games that it was given before, in which the same "
                "state meant something else. When should a table be made afresh?"
            )


def name_side_mistakes(exercise):
    name_memory_mistake(exercise)

    @exercise.mistake("move 0 is taken for no move")
    def _(attempt):
        first, later = (tuple(probe(attempt, lists).value) for lists in ([7, 2], [1, 7, 2]))
        if first[1] == 1 and later == (7, 1):
            return "You drop the best move if it is move 0. How do you test for having no move yet?"

    @exercise.mistake("the root is taken for MAX")
    def _(attempt):
        as_max = [probe(attempt, lists) for lists in ([2, 7], [[2, 4], [7, 9]])]
        if attempt.problem.to_move(attempt.problem.start) == sl.MIN and all(map(works, as_max)):
            value, move = probe(attempt, [2, 7], sl.MIN).value
            if (abs(value), move) == (7, 1):
                return "You choose what is best for MAX. Which method says whose turn it is?"

    @exercise.mistake("utility from the wrong side")
    def _(attempt):
        if is_pair(attempt.value) and not works(attempt):
            for first, sign in (sl.MAX, 1), (sl.MIN, -1):
                for lists in [2, 7], [[2], [7]]:
                    if sign * probe(attempt, lists, first).value[0] in (-2, -7):
                        return (
                            "For whom are `utility` and `evaluate`, and for whom is the value that "
                            "you return? Where does the one become the other?"
                        )

    @exercise.mistake("both players maximise")
    def _(attempt):
        if not works(attempt) and tuple(probe(attempt, [[1, 9], [4, 5]]).value) == (9, 0):
            return "You count on the opponent's help. What does MIN do with its children's values?"

    @exercise.mistake("the best value starts at 0")
    def _(attempt):
        if is_pair(attempt.value) and attempt.value[0] == 0 and not works(attempt):
            tries = [probe(attempt, [-2, -7]), probe(attempt, [[2, 7]])]
            if any(each.value[0] == 0 for each in tries):
                return "What is your best value before any move is tried? Can every move be worse?"

    @exercise.mistake("a large number in place of infinity")
    def _(attempt):
        if isinstance(game := attempt.problem, Tree) and not works(attempt):
            scale = max(map(abs, game.leaves.values()))
            ranks = sorted(game.leaves.values())
            small = relabelled(game.lists(), lambda leaf: ranks.index(leaf) - len(ranks))
            if scale > 99 and works(attempt.retry((Tree(small, game.turns[0]), *attempt.case[1:]))):
                return "You get it right with small leaves. What is worse than every utility?"

    @exercise.mistake("a move from deeper in the tree")
    def _(attempt):
        if not works(attempt) and tuple(probe(attempt, [[9, 8, 5], [1]]).value) == (5, 2):
            return "You pass up the reply along with its value. Which move led to that child?"
