"""Set 08: adversarial search."""

from itertools import pairwise
from math import ceil, floor, isclose, log, sqrt
from numbers import Real
from random import Random

import searchlab as sl
from searchlab.core.words import brief, count, number
from searchlab.exams.games import pruning_fault, read_leaves

from . import trees
from .trees import Positions, Tree, probe, works

# By hand

HAND = sl.GameTree(
    [
        [[[13, 17], [8, 19]], [[21, 16], [24, 6]]],
        [[[7, 25], [11, 2]], [[4, 28], [20, 23]]],
    ]
)

root_value = sl.Exercise("root_value")


@root_value.rule(1, "the minimax value of the root")
def _(attempt):
    if sl.read_number(attempt.value) != sl.minimax(HAND).value:
        return f"the root is not worth {attempt.value}. Work upwards, one level at a time."


@root_value.mistake("both players maximise")
def _(attempt):
    if sl.read_number(attempt.value) == max(HAND.leaves.values()):
        return "That is the largest leaf. Would MIN let play get there?"


@root_value.mistake("MAX and MIN swapped")
def _(attempt):
    if sl.read_number(attempt.value) == -sl.minimax(Tree(HAND.lists(), sl.MIN)).value:
        return "Who chooses just above the leaves?"


pruned = sl.Exercise("pruned")


@pruned.rule(2, "the leaves that alpha-beta prunes")
def _(attempt):
    return pruning_fault(HAND, read_leaves(attempt.value, HAND))


@pruned.mistake("a deep cut-off missed")
def _(attempt):
    missed = set(sl.pruned_leaves(HAND)) ^ read_leaves(attempt.value, HAND)
    if missed and HAND.label(min(missed)) == "L2":
        return "How far down is α handed?"


DICE = sl.GameTree(
    [sl.Chance([[4, 10], [12, 16]], [0.75, 0.25]), sl.Chance([[20, 30], [2, 6]], [0.25, 0.75])]
)

dice_value = sl.Exercise("dice_value")


@dice_value.rule(1, "the value of the game with dice")
def _(attempt):
    if not isclose(sl.read_number(attempt.value), sl.expectiminimax(DICE).value):
        return f"the root is not worth {attempt.value}."


@dice_value.mistake("the probabilities are ignored")
def _(attempt):
    fair = sl.GameTree([sl.Chance(node.children) for node in DICE.lists()])
    if sl.read_number(attempt.value) == sl.expectiminimax(fair).value:
        return "You took a plain average. Are the outcomes equally likely?"


@dice_value.mistake("the opponent is taken for chance")
def _(attempt):
    if sl.read_number(attempt.value) == sl.expectimax(DICE).value:
        return "You averaged on every level. Who moves after the dice?"


# Monte Carlo tree search


def ucb1(children, c, *, mean=True):
    total = sum(n for _, n in children)
    return [
        (wins / n if mean else wins) + c * sqrt(log(total) / n) if n else float("inf")
        for wins, n in children
    ]


def is_top(index, scores):
    return index in range(len(scores)) and scores[index] >= max(scores) - 1e-9


def tallies(rng):
    visits = [rng.randint(1, rng.choice([5, 40])) for _ in range(rng.randint(2, 4))]
    return [(rng.randint(0, n), n) for n in visits], rng.choice([0.5, 1, 1.4, 2])


def close_call(rng):
    """Two children, and a c just to one side of their tie: only the exact formula gets them all."""
    while True:
        few = rng.randint(1, 4)
        children = [(rng.randint(0, n), n) for n in (few, few + rng.randint(1, 8))]
        lead, less = (b - a for a, b in (ucb1(children, 0), ucb1(children, 1)))
        if 0.2 < (tie := lead / (lead - less)) < 3:
            return rng.sample(children, 2), rng.choice([floor, ceil])(100 * tie) / 100


def all_tried(case):
    return all(n for _, n in case[0])


select = sl.Exercise(
    "select",
    [([(1, 4), (3, 4)], 1), ([(6, 10), (1, 2)], 1), ([(6, 10), (1, 2)], 0)]
    + [(children, 1) for children in ([(3, 3), (0, 0)], [(0, 0), (1, 1)], [(0, 0), (0, 0)])]
    + [([(0, 2), (0, 3)], 0), ([(0, 1)], 1), ([(1, 1), (5, 9), (0, 0)], 1000)],
    lambda rng: rng.choice([tallies, tallies, close_call])(rng),
    samples=300,
    smaller=lambda case: (
        (case[0][:i] + case[0][i + 1 :], case[1]) for i in range(len(case[0])) if len(case[0]) > 2
    ),
    describe=lambda case: f"With children {case[0]} and c = {case[1]},",
)


def picks_the_top(attempt):
    scores = ucb1(*attempt.case)
    if not is_top(attempt.value, scores):
        digits = next((n for n in range(3, 9) if len({round(s, n) for s in scores}) > 1), 3)
        shown = ", ".join(f"{s:.{digits}f}".replace("inf", "∞") for s in scores)
        return f"you return {brief(attempt.value)}, but their UCB1 scores are {shown}."


select.rule(1.5, "picks the child with the highest UCB1", when=all_tried)(picks_the_top)
select.rule(0.5, "tries a new child first", when=lambda case: not all_tried(case), extra=True)(
    picks_the_top
)


def scores_like(attempt, scores):
    cases = [tallies(Random(seed)) for seed in range(40)]
    return all(is_top(attempt.retry(case).value, scores(*case)) for case in cases)


@select.mistake("division by zero visits")
def _(attempt):
    if not all_tried(attempt.case) and isinstance(
        attempt.error.error, ArithmeticError | ValueError
    ):
        return "What should the bonus be for a child about which nothing is known?"


@select.mistake("no exploration")
def _(attempt):
    if scores_like(attempt, lambda children, c: ucb1(children, 0)):
        return "You always take the best mean. What would give an unlucky move another chance?"


@select.mistake("total in place of mean")
def _(attempt):
    if scores_like(attempt, lambda *case: ucb1(*case, mean=False)):
        return "A child gains in your formula just by being tried often. What is its first term?"


# Modelling


def explore_sticks(answer, piles):
    """What the student's game says after each way of playing, one way for each position."""
    game, found = answer(piles), {}
    waiting = [((), piles, game.start)]
    for played, left, state in waiting:
        hash(state)
        if (key := (left, len(played) % 2)) in found:
            continue
        over = bool(game.is_over(state))
        said = {"over": over, "utility": game.utility(state) if over else None}
        if not over:
            said |= {"player": game.to_move(state), "moves": list(game.moves(state))}
            for pile, taken in (move for move in said["moves"] if is_legal(move, left)):
                rest = tuple(size - taken * (i == pile) for i, size in enumerate(left))
                waiting.append(((*played, (pile, taken)), rest, game.play(state, (pile, taken))))
        found[key] = f"after the moves {list(played)}" if played else "at the start", said
    return found


def is_legal(move, left):
    pile, taken = move if isinstance(move, tuple) and len(move) == 2 else (None, None)
    return pile in range(len(left)) and taken in (1, 2, 3) and taken <= left[pile]


def rules_fault(attempt):
    """The first breach of the rules: its kind, and the complaint."""
    for (left, turn), (when, said) in attempt.value.items():
        when, moves = f"{when}, the piles should hold {list(left)}", said.get("moves", [])
        if said["over"] == any(left):
            return "end", f"{when}, and your `is_over` gives {said['over']}."
        if any(left) and said["player"] != (sl.MAX, sl.MIN)[turn]:
            return "turn", f"{when}, and your `to_move` gives {brief(said['player'])}."
        for move in moves:
            if not is_legal(move, left):
                return "extra", f"{when}, and you offer {brief(move)} as (pile, sticks taken)."
        if len(set(moves)) < sum(min(size, 3) for size in left):
            return "missing", f"{when}, and you offer only {brief(moves)}."
    return None, None


def endings(attempt):
    """For each finished game: how it came about, the utility given, and who should have won."""
    return [
        (when, said["utility"], (sl.MAX, sl.MIN)[turn])
        for (left, turn), (when, said) in attempt.value.items()
        if said["over"] and not any(left)
    ]


sticks = sl.Exercise(
    "Sticks",
    [((1,),), ((2,),), ((5,),), ((1, 2),), ((2, 4, 1),), ((0, 2),)],
    lambda rng: (tuple(rng.randint(1, 5) for _ in range(rng.randint(1, 3))),),
    samples=10,
    call=explore_sticks,
    describe=lambda case: f"In Sticks({case[0]}),",
)
sticks.rule(2, "the turns, the moves and the end")(lambda attempt: rules_fault(attempt)[1])


@sticks.rule(1, "the utility is 1 if MAX has won, and -1 if MIN has", extra=True)
def _(attempt):
    for when, utility, winner in endings(attempt):
        if utility != (1 if winner == sl.MAX else -1):
            return f"{when}, {winner} has won, and your `utility` gives {brief(utility)}."


@sticks.mistake("a list as a state")
def _(attempt):
    if "hashable" in str(attempt.error):
        return "A table keeps states in a dict. Which kind of sequence can be a key?"


@sticks.mistake("a move changes whose turn it was")
def _(attempt):
    game = attempt.answer((5,))
    before = game.to_move(start := game.start)
    game.play(start, (0, 1))
    if game.to_move(start) != before:
        return "A search tries many moves from one state. May `play` change whose turn it is there?"


@sticks.mistake("the turn never passes")
def _(attempt):
    if rules_fault(attempt)[0] == "turn":
        longer = attempt.retry(((5,),)).value
        if {said.get("player", sl.MAX) for _, said in longer.values()} == {sl.MAX}:
            return "Can you tell from the piles alone whose turn it is? What else must `play` do?"


@sticks.mistake("utility from the wrong side")
def _(attempt):
    games = [attempt, *map(attempt.retry, sticks.cases)]
    utilities = {utility for game in games for _, utility, _ in endings(game)}
    if not any(rules_fault(game)[0] for game in games) and utilities <= {1, -1}:
        return "Who took the last stick, and is that good for them? For whom is a utility?"


# Minimax and alpha-beta

PLAIN = [[2, 7], [7, 2], [-2, -7], [[1, 9], [4, 5]], [[3, 12, 8], [2, 4, 6], [14, 5, 2]]]
TIES = [[[3], [3, 0]], [[3], [3, 9]], [[0, 0], [0]]]
ROOT_CUT, LOWER_CUT, DEEP_CUT = [[5], [2, 9]], [[[5], [8, 1]]], [5, [[[2, 9], [7]]]]
"""With MAX to move, each has one leaf to prune."""
LATE_CUTS = [[[1], [5], [3, 9]], [[5], [1], [3, 9]], [[5], [9, 8, 2, 7]], [[5], [[2], 9]]]
"""The bound comes from a later child or an earlier one, or is passed late or from further down."""
SCALES = [[-2e30, -1e30], [[1e30, 2e30]], [[0.5], [0.75, 0.625]]]
"""Utilities need be neither small nor whole."""


def mirrored(node):
    return trees.relabelled(node, lambda leaf: 10 - leaf)


TREES = [
    Tree(lists if first == sl.MAX else mirrored(lists), first)
    for group in [
        [*PLAIN, *TIES, ROOT_CUT, LOWER_CUT, DEEP_CUT, [ROOT_CUT], [[DEEP_CUT]]],
        [*LATE_CUTS, *([[lists]] for lists in LATE_CUTS), *SCALES],
    ]
    for first in (sl.MAX, sl.MIN)
    for lists in group
]
BOTH_CUTS = Tree([[[[5], [2, 9]], [8, 1]]])
"""An answer that makes cuts of any one kind skips a leaf here."""
BOARDS = [sl.TicTacToe("XO. .X. ..O"), sl.TicTacToe("X.. .O. ..X")]
SHORT_CUTS = [
    Positions({"A": first, "B": "D", "D": "C", "C": "E", "E": "F", "F": [leaf]})
    for first, leaf in [("BC", 9), ("CB", -9)]
]
"""C is one ply from the start, and also three, and what is seen of it differs."""
GAME_SEARCH = {"smaller": trees.smaller, "describe": trees.describe}

look_ahead = sl.Exercise(
    "look_ahead",
    [
        *((tree, depth) for depth in (9, 1, 2, 3) for tree in TREES),
        *((board, 2) for board in [*BOARDS, sl.ConnectFour("44553")]),
        *((game, 4) for game in SHORT_CUTS),
    ],
    lambda rng: (trees.random_tree(rng), rng.randint(1, 4)),
    samples=40,
    draw=lambda attempt: attempt.trace.beside(sl.minimax, depth=attempt.case[1]),
    limit=500,
    **GAME_SEARCH,
)


def sees_the_end(case):
    return isinstance(case[0], Tree) and max(map(len, case[0].leaves)) < case[1]


look_ahead.rule(2, "the value and a best move, when the end is in sight", when=sees_the_end)(
    trees.right_answer
)


@look_ahead.rule(2, "stops at the depth limit", when=lambda case: not sees_the_end(case))
def _(attempt):
    fault = attempt.trace.divergence("alphabeta", attempt.case[1])
    if (complaint := trees.right_answer(attempt)) and fault and "cut" not in fault.kind:
        return f"{complaint} {fault.why}"
    return complaint


def plies_searched(attempt, depth):
    return max(map(len, probe(attempt, [[[[[[5]]]]]], depth=depth).trace.leaves))


@look_ahead.mistake("depth off by one")
def _(attempt):
    if [plies_searched(attempt, depth) for depth in (2, 3)] in ([1, 2], [3, 4]):
        return "With depth 1, which positions should be evaluated? Does the root's move count?"


@look_ahead.mistake("the depth limit is ignored")
def _(attempt):
    if not sees_the_end(attempt.case) and plies_searched(attempt, 2) == 6:
        return "What changes as you go one ply deeper, and where do you test it?"


@look_ahead.mistake("a finished game is estimated")
def _(attempt):
    if probe(attempt, [[5]], depth=2).value[0] == Tree([[5]]).evaluate((0, 0)):
        return "A game can end exactly at the depth limit. Which of your two tests comes first?"


trees.name_side_mistakes(look_ahead)


@look_ahead.mistake("a table ignores the depth")
def _(attempt):
    if (game := attempt.problem) in SHORT_CUTS and not attempt.error:
        apart = Positions(game.after | {"D": "G", "G": "H", "H": "I", "I": game.after["F"]})
        if works(attempt.retry((apart, attempt.case[1]))):
            return "You meet C twice. How many plies are left to look ahead each time?"


alpha_beta = sl.Exercise(
    "alpha_beta",
    [(game,) for game in [*TREES, BOTH_CUTS, *BOARDS]],
    lambda rng: (trees.random_tree(rng),),
    samples=200,
    draw=lambda attempt: attempt.trace.beside(sl.alphabeta),
    limit=3000,
    **GAME_SEARCH,
)


def cut_fault(attempt):
    if fault := attempt.trace.divergence("alphabeta"):
        return fault.why
    if not attempt.trace.leaves:
        return "It never calls `game.utility`."


def prunes(attempt, lists, first=sl.MAX):
    tried = probe(attempt, lists if first == sl.MAX else mirrored(lists), first)
    return not tried.error and not cut_fault(tried)


@alpha_beta.rule(2, "the right value, from fewer leaves than minimax")
def _(attempt):
    game = attempt.problem
    best = sl.alphabeta(game)
    if not (trees.is_pair(attempt.value) and attempt.value[0] == best.value):
        return f"{trees.right_answer(attempt)} {cut_fault(attempt) or ''}".strip()
    if game is BOTH_CUTS and len(set(attempt.trace.leaves)) in (0, len(game.leaves)):
        return f"you score {len(set(attempt.trace.leaves))} of its {len(game.leaves)} leaves."


alpha_beta.rule(1, "a move that gets that value", extra=True)(trees.right_answer)


@alpha_beta.rule(2, "makes every cut", when=lambda case: isinstance(case[0], Tree), extra=True)
def _(attempt):
    if why := cut_fault(attempt):
        return f"your search strays from alpha-beta. {why}"


def misses_a_cut(attempt):
    fault = attempt.trace.divergence("alphabeta")
    return not attempt.error and fault and fault.kind == "missed_cut" and works(attempt)


trees.name_side_mistakes(alpha_beta)


@alpha_beta.mistake("a pruned tie chosen")
def _(attempt):
    if attempt.value[0] == sl.alphabeta(attempt.problem).value and not works(attempt):
        first = attempt.problem.to_move(attempt.problem.start)
        if all(works(probe(attempt, lists, first)) for lists in ([2, 7], [7, 2])):
            if not all(works(probe(attempt, lists, first)) for lists in TIES):
                return (
                    "That move was cut short, and passed up a number equal to the best so far. "
                    "What does such a number tell you? When should your choice change?"
                )


@alpha_beta.mistake("a cut made too soon")
def _(attempt):
    # One that sees every leaf and still gets the value wrong may be cutting rightly on that value.
    flat = [probe(attempt, lists) for lists in ([2, 7], [7, 2], [[2, 7]], [[7, 2]])]
    if any(len(each.trace.leaves) == 2 and not works(each) for each in flat):
        return None
    # With whole leaves from 2 up, a slip over 0, 1 or a fraction is not taken for one over bounds.
    game = attempt.problem
    ranks = sorted(game.leaves.values())
    plain = probe(
        attempt, trees.relabelled(game.lists(), lambda leaf: ranks.index(leaf) + 2), game.turns[0]
    )
    if all(
        not each.error and each.trace.divergence("alphabeta").kind == "wrong_cut"
        for each in (attempt, plain)
    ):
        return "Which bound may end a MAX node, and which a MIN node? Who may change each?"


@alpha_beta.mistake("the moves are tried in another order")
def _(attempt):
    if attempt.problem is BOTH_CUTS and works(attempt):
        tried = [probe(attempt, lists).trace.leaves for lists in ([2, 7, 4], [7, 2, 4])]
        if any(leaves != sorted(leaves) for leaves in tried):
            return "What can be cut depends on the order. Do you keep that of `game.moves`?"


@alpha_beta.mistake("nothing is pruned")
def _(attempt):
    shapes = ROOT_CUT, LOWER_CUT, [[ROOT_CUT]]
    if misses_a_cut(attempt) and not any(prunes(attempt, lists) for lists in shapes):
        return "This is minimax. Do α and β ever change, and does a loop ever end early?"


@alpha_beta.mistake("alpha not updated at the root")
def _(attempt):
    first = attempt.problem.to_move(attempt.problem.start)
    if misses_a_cut(attempt) and not prunes(attempt, ROOT_CUT, first):
        if prunes(attempt, [[ROOT_CUT]], first):
            return (
                "You make this same cut when it lies deeper. What does the root tell its second "
                "child about the first?"
            )


@alpha_beta.mistake("only one player cuts")
def _(attempt):
    if misses_a_cut(attempt) and prunes(attempt, [[ROOT_CUT]]) != prunes(attempt, LOWER_CUT):
        return "You cut at one kind of node only. What is the mirror image of that test?"


@alpha_beta.mistake("a returned bound hides a cut")
def _(attempt):
    if misses_a_cut(attempt) and prunes(attempt, ROOT_CUT) and prunes(attempt, DEEP_CUT):
        goes_on_at_a_tie = len(probe(attempt, [[5], [5, 9]]).trace.leaves) == 3
        if goes_on_at_a_tie and not prunes(attempt, [[5], [[2], 9]]):
            return (
                "You go on at a tie, which is allowed. But if a child returns α or β in place of "
                "its best value, can its parent ever see more than a tie?"
            )


@alpha_beta.mistake("a deep cut-off missed")
def _(attempt):
    if misses_a_cut(attempt) and prunes(attempt, ROOT_CUT) and prunes(attempt, LOWER_CUT):
        if not prunes(attempt, DEEP_CUT):
            return "That bound was set more than one ply higher. What does a child inherit?"


# A counterexample


def both_orders(attempt):
    """The student's tree, and the same with its best first move brought to the front."""
    tree = sl.GameTree(attempt.value)
    moves = tree.lists()
    if not isinstance(moves, list):
        raise ValueError("your tree has no moves. Give nested lists, like [[3, 12], [2, 4]].")
    return tree, sl.GameTree([moves.pop(sl.minimax(tree).move), *moves])


backfires = sl.Exercise(
    "backfires",
    draw=lambda attempt: sl.side_by_side(
        *(sl.trace(sl.alphabeta, t) for t in both_orders(attempt))
    ),
)


@backfires.rule(1.5, "with the best move first, alpha-beta scores more leaves")
def _(attempt):
    before, after = (sl.alphabeta(tree).leaves for tree in both_orders(attempt))
    if after <= before:
        return (
            f"alpha-beta scores {count(before, 'leaf', 'leaves')} of your tree, and {after} with "
            "the best move first. What could a worse move, searched first, do for the best one?"
        )


@backfires.rule(0.5, "with at most four leaves", extra=True)
def _(attempt):
    if (size := len(sl.GameTree(attempt.value).leaves)) > 4:
        return f"your tree has {size} leaves. A node may have a single child, or be a leaf itself."


# A transposition table


def layered(rng):
    """Five plies in which most positions can be reached in several ways."""
    levels = ["A", "BCD", "EFG", "HIJ", "KLM", range(1, 10)]
    return Positions(
        {
            name: rng.sample(below, rng.randint(2, 3))
            for level, below in pairwise(levels)
            for name in level
        }
    )


def fewer_moves(game):
    for name, moves in getattr(game, "after", {}).items():
        for i in range(len(moves) if len(moves) > 1 else 0):
            yield Positions(game.after | {name: moves[:i] + moves[i + 1 :]}, game.players["A"])


# E is met twice. The first time, it and all below it are known only as bounds, which may
# equal an end of the window.
MET_TWICE = [
    Positions({"A": "BC", "B": "DE", "C": "E", "D": [5]} | below, first)
    for first, late in [(sl.MAX, [6, 8]), (sl.MIN, [4, 2]), (sl.MAX, [5, 8]), (sl.MIN, [5, 2])]
    for below in [{"E": late}, {"E": "F", "F": "G", "G": late}]
]
# F is met twice, with one end of the window the same and the other wider the second time.
HALF_A_WINDOW = [
    Positions(
        {"A": "BC", "B": ["D", low], "C": "F", "D": [5, "E"], "E": "F", "F": "G", "G": late}, first
    )
    for first, low, late in [(sl.MAX, 1, [4, 2]), (sl.MIN, 9, [6, 8])]
]
EXTREMES = [Positions({"A": "B", "B": [2 * size, size]}) for size in (1e30, -1e30, 0.25)]
TIC_TAC_TOE, ANY_TABLE, WITH_BOUNDS = sl.TicTacToe(), 10_000, 3000

solve = sl.Exercise(
    "solve",
    [*MET_TWICE, *HALF_A_WINDOW, *EXTREMES, sl.TicTacToe("XO. .X. ..."), TIC_TAC_TOE],
    layered,
    samples=100,
    smaller=fewer_moves,
    describe=lambda game: trees.describe((game,)),
    draw=lambda attempt: attempt.trace.beside(sl.alphabeta, table=True),
)


def has_value(attempt):
    right = sl.alphabeta(attempt.problem, table=True).value
    return isinstance(attempt.value, Real) and attempt.value == right


def expands_over(attempt, most):
    if attempt.problem is TIC_TAC_TOE and (expanded := len(attempt.trace.order)) > most:
        return f"you call `game.moves` {expanded:,} times, which is over {most:,}."


@solve.rule(2, "the right value, with the help of a table")
def _(attempt):
    if not has_value(attempt):
        right = sl.alphabeta(attempt.problem, table=True).value
        return f"you returned {brief(attempt.value)}, but the value is {number(right)}."
    return expands_over(attempt, ANY_TABLE)


@solve.rule(
    1,
    f"solves tic-tac-toe in at most {WITH_BOUNDS:,} expansions",
    when=lambda game: game is TIC_TAC_TOE,
    extra=True,
)
def _(attempt):
    return expands_over(attempt, WITH_BOUNDS)


def unfolded(game, state):
    """The same game as nested lists, in which no position is met twice."""
    if game.is_over(state):
        return game.utility(state)
    return [unfolded(game, game.play(state, move)) for move in game.moves(state)]


trees.name_memory_mistake(solve)


@solve.mistake("a bound is taken for a value")
def _(attempt):
    game = attempt.problem
    if not (attempt.error or has_value(attempt)):
        if has_value(attempt.retry(Tree(unfolded(game, game.start), game.to_move(game.start)))):
            return (
                "You get it right when no position is met twice. What did the first search of a "
                "position prove about it, with the α and β that it was given?"
            )


@solve.mistake("the table is not used")
def _(attempt):
    if has_value(attempt) and expands_over(attempt, ANY_TABLE):
        return "That is as much work as with no table. Do you both write to it and read from it?"


@solve.mistake("nothing is pruned")
def _(attempt):
    if has_value(attempt) and not prunes_any(attempt):
        return "Remembering every position's exact value is safe, but gives up the cuts."


def prunes_any(attempt):
    return len(attempt.retry(Tree(ROOT_CUT)).trace.leaves) < len(Tree(ROOT_CUT).leaves)


@solve.mistake("bounds are thrown away")
def _(attempt):
    order = attempt.trace.order
    if has_value(attempt) and len(order) > 2 * len(set(order)):
        return "Most searches end in a cut, and you repeat them. When is a bound all that you need?"
