"""Set 02: uninformed search."""

from itertools import product

import searchlab as sl
from searchlab.analysis.paths import as_path
from searchlab.core.problem import check_moves
from searchlab.exams.searches import frontier_fault, order_fault
from searchlab.grading import graphs, paths
from searchlab.grading.graphs import graph
from searchlab.grading.paths import probe, works

from .typed import typed_graph, typed_order

# By hand

HAND = graph("SA2 SB5 SC1 AB1 AD6 BD2 BE7 CA3 CE8 DC1 DG5 EG1")

dfs_order = sl.Exercise("dfs_order")


@dfs_order.rule(1, "the states that depth-first search expands, in order")
def _(attempt):
    return order_fault(typed_order(attempt, HAND), sl.trace(sl.dfs, HAND))


@dfs_order.mistake("queue for stack")
def _(attempt):
    if typed_order(attempt, HAND) == sl.trace(sl.bfs, HAND).order:
        return "Yours is the order of breadth-first search. Which end does a stack give back?"


@dfs_order.mistake("last successor first")
def _(attempt):
    if typed_order(attempt, HAND) == sl.trace(sl.dfs, HAND.replace(edges=HAND.edges[::-1])).order:
        return "You went depth first, but into the last successor. Which does this course take?"


ucs_frontier = sl.Exercise("ucs_frontier")


@ucs_frontier.rule(1, "the frontier of uniform-cost search after four expansions")
def _(attempt):
    return frontier_fault(sl.read_states(attempt.value, HAND.states), sl.trace(sl.ucs, HAND), 4)


ids_generated = sl.Exercise("ids_generated")


def ternary_tree(depth):
    inner = [path for level in range(depth) for path in product("abc", repeat=level)]
    edges = [(path, (*path, step), 1) for path in inner for step in "abc"]
    return sl.GraphProblem(edges, (), [("c",) * depth])


@ids_generated.rule(1, "the nodes that iterative deepening generates")
def _(attempt):
    if sl.read_number(attempt.value) != sl.ids(ternary_tree(4)).generated:
        return f"it does not generate {attempt.value}."


@ids_generated.mistake("only the last round counted")
def _(attempt):
    if sl.read_number(attempt.value) - sl.bfs(ternary_tree(4)).generated in (0, 1):
        return "That is the tree counted once. How many rounds generate the nodes at depth 1?"


@ids_generated.mistake("the root counted as generated")
def _(attempt):
    if sl.read_number(attempt.value) - sl.ids(ternary_tree(4)).generated in (1, 4, 5):
        return "You are close. Does any call of `successors` return the root?"


# Breadth-first search

SMALL = [
    graph("SA AG"),
    graph("SA SB AC CD DG BG"),
    graph("SB SA AC CD DG BG"),
    graph("SA1 AB1 BG1 SG9"),
    graph("SA SB AC BC CD DG"),
    graph("SA AS AB BB BG"),
    graph("SA SB AB BC CG"),
    graph("SA AB BS", goal="S"),
    graph("", goal="S"),
    graph("SA"),
    graph("SA AB BC CA GS"),
    graph("SA SB AC BG CH", goal="HG"),
]
ODD = [
    graphs.renamed(graph("SA SB AC BC CG"), lambda i, name: i),
    graphs.renamed(graph("SA SB AC BC CG"), lambda i, name: graphs.Place(name)),
    *graphs.ODD_CHAINS,
]
GRAPH_SEARCH = {
    "generate": graphs.random_graph,
    "steps": graphs.graph_steps,
    "limit": graphs.graph_limit,
}

breadth_first = sl.Exercise(
    "breadth_first",
    [*SMALL, *ODD, graphs.corridor(1200)],
    draw=paths.beside(sl.bfs),
    **GRAPH_SEARCH,
)
rule = breadth_first.rule
rule(1.5, "returns a path with the fewest steps", when=paths.has_path)(paths.fewest_steps)
rule(1, "expands level by level, and no state twice", when=paths.is_ordinary)(
    paths.in_order_of("bfs")
)
rule(0.5, "returns None when there is no path", when=paths.has_no_path, extra=True)(paths.a_path)
rule(0.5, "handles a start that is a goal", when=paths.starts_at_goal, extra=True)(paths.a_path)


@rule(0.5, "copes with long paths and any kind of state", when=paths.is_unusual, extra=True)
def _(attempt):
    # If the same ending fails with letters too, one of the two rules above has charged for it.
    plain = {None: graph("SA"), 0: graph("", goal="S")}.get(attempt.case.fewest_steps)
    if (complaint := paths.a_path(attempt)) and (plain is None or works(attempt.retry(plain))):
        return complaint


paths.name_path_mistakes(breadth_first)

# A tree with no goal in it, on which every frontier discipline has an order of its own.
TREE = "SA4 SB1 SC6 AD1 AE5 BF4 BH7 CI2 CJ3 FK3 DL5"


def behaves_like(attempt, algorithm):
    run = probe(attempt, TREE).trace
    return len(run.order) > 5 and run.divergence(algorithm, returned=[]) is None


def out_of_turn(attempt, algorithm):
    """What went wrong first, unless the complaint has said it already."""
    fault = attempt.trace.divergence(algorithm)
    right_path = not attempt.error and not JUDGE[algorithm](attempt)
    return fault and fault.kind != "again" and ("" if right_path else fault.why) + " "


JUDGE = {"bfs": paths.fewest_steps, "ucs": paths.least_cost}


@breadth_first.mistake("stack for queue")
def _(attempt):
    if (said := out_of_turn(attempt, "bfs")) and behaves_like(attempt, "dfs"):
        return f"{said}Which end of your frontier do you take from?"


@breadth_first.mistake("cost in place of steps")
def _(attempt):
    if (said := out_of_turn(attempt, "bfs")) and behaves_like(attempt, "ucs"):
        return f"{said}You take the cheapest path first. What should decide whose turn it is?"


paths.name_repeat_mistakes(breadth_first, "bfs")

# Modelling


def search_jugs(answer, sizes, target):
    """The student's model, explored: each state's successors, and whether it is a goal."""
    problem, model = answer(sizes, target), {}
    waiting = [problem.start]
    for state in waiting:
        if state not in model and len(model) < 200:
            moves = list(problem.successors(state))
            check_moves(state, moves)
            model[state] = moves, problem.is_goal(state)
            # Beyond an impossible state there is nothing to learn.
            waiting += [
                after for _, after, _ in moves if after in product(*(range(n + 1) for n in sizes))
            ]
    return problem.start, model


def one_move_apart(sizes, before, after):
    changed = [i for i in range(len(sizes)) if before[i] != after[i]]
    at_a_limit = any(after[i] in (0, sizes[i]) for i in changed)
    return at_a_limit and (len(changed) == 1 or (len(changed) == 2 and sum(before) == sum(after)))


def jug_errors(attempt):
    """Each state, with the successors that it should not have and those that it lacks."""
    sizes = attempt.case[0]
    for state, (moves, _) in attempt.value[1].items():
        possible = product(*(range(size + 1) for size in sizes))
        right = {after for after in possible if one_move_apart(sizes, state, after)}
        given = {after for _, after, _ in moves} - {state}
        if given != right:
            yield state, sorted(given - right), sorted(right - given)


def jug_case(rng):
    sizes = tuple(rng.randint(1, most) for most in rng.choice([(5, 7), (7, 5), (3, 3, 3)]))
    return sizes, rng.randint(1, max(sizes))


jugs = sl.Exercise(
    "Jugs",
    [((3, 5), 4), ((2, 2), 1), ((1, 2, 3), 2), ((2,), 2), ((1, 2, 1, 2), 1)],
    jug_case,
    samples=10,
    call=search_jugs,
    describe=lambda case: f"With jugs of {case[0]} litres and a target of {case[1]},",
)


@jugs.rule(2, "the successors are the states one move away")
def _(attempt):
    if attempt.value[0] != (0,) * len(attempt.case[0]):
        return f"your start is {attempt.value[0]!r}. It should be a tuple with a 0 for each jug."
    for state, impossible, missing in jug_errors(attempt):
        if impossible:
            return f"you go from {state} to {impossible[0]}, which no single move does."
        return f"one move leads from {state} to {missing[0]}, but your successors leave it out."


@jugs.rule(0.5, "a goal has the target in some jug", extra=True)
def _(attempt):
    for state, (_, goal) in attempt.value[1].items():
        if bool(goal) != (attempt.case[1] in state):
            return f"`is_goal({state})` gives {goal}."


@jugs.rule(0.5, "each move costs 1", extra=True)
def _(attempt):
    for state, (moves, _) in attempt.value[1].items():
        for _, after, cost in moves:
            if cost != 1:
                return f"your move from {state} to {after} costs {cost!r}."


@jugs.mistake("a list as a state")
def _(attempt):
    if "hashable" in str(attempt.error):
        return "A search keeps states in a set. Which kind of sequence can go into one?"


@jugs.mistake("a jug overflows")
def _(attempt):
    for state, impossible, _ in jug_errors(attempt):
        for after in impossible:
            overfull = any(map(int.__gt__, after, attempt.case[0]))
            if overfull and sum(after) == sum(state):
                return "Pouring can stop for two reasons. One is an empty jug. What is the other?"


@jugs.mistake("a kind of move is missing")
def _(attempt):
    errors = list(jug_errors(attempt))
    if errors and not any(impossible for _, impossible, _ in errors):
        return "Can each jug be filled, emptied, and poured into each of the others?"


# Depth limits

ROUND_TRIPS = ["SA SX AB BX XY YG", "SX SA AB BX XY YG", "SA SX AX XY YG", "SX SA AX XY YG"]
"""Whichever successor comes first, one of these meets X by the long way before the short one."""

DEAD_ENDS = ["SA SB AC CD DE", "SB SA AC CD DE", "SA SB SC BD DE EF"]
"""A deep branch that comes before, after and between branches that simply end."""


def within_limit(case):
    return case[0].fewest_steps is not None and case[0].fewest_steps <= case[1]


depth_limited = sl.Exercise(
    "depth_limited",
    list(product([*SMALL, *ODD, *map(graph, ROUND_TRIPS + DEAD_ENDS)], range(6))),
    lambda rng: (graphs.random_graph(rng), rng.randint(0, 8)),
    steps=60_000,
    limit=2000,
    describe=lambda case: f"On this graph, with a limit of {case[1]},",
    draw=lambda attempt: attempt.trace.beside(sl.depth_limited, depth=attempt.case[1]),
)


@depth_limited.rule(
    1.5,
    "finds a path within the limit, and none beyond it",
    when=lambda case: case[0].fewest_steps is not None,
)
def _(attempt):
    case, depth = attempt.case
    if (path := as_path(attempt.value)) and len(path) - 1 > depth:
        return f"{paths.you_returned(attempt)}, which is over the limit."
    if within_limit(attempt.case):
        if attempt.value in (None, "cutoff"):
            return f"you returned {attempt.value!r}, but a path within the limit exists."
        return paths.a_path(attempt)
    if attempt.value not in (None, "cutoff"):
        return f"{paths.you_returned(attempt)}, but no path is that short."


@depth_limited.rule(
    1.5, 'tells "cutoff" from None', when=lambda case: not within_limit(case), extra=True
)
def _(attempt):
    case, depth = attempt.case
    # A dead end exactly at the limit may count as either.
    reached, beyond = (
        {s for s in case.states if sl.depth_limited(case.replace(goal=[s]), d).path}
        for d in (depth, depth + 1)
    )
    allowed = ["cutoff"] if beyond != reached else [None]
    if beyond == reached and sl.depth_limited(case, depth).status == "cutoff":
        allowed.append("cutoff")
    if attempt.value not in allowed:
        why = (
            "the limit hid part of the graph" if beyond != reached else "the limit stopped no path"
        )
        return f"{paths.you_returned(attempt)}, but no goal is within reach and {why}."


def too_long(attempt, by):
    return len(as_path(attempt.value) or ()) - 1 >= attempt.case[1] + by


@depth_limited.mistake("the limit is ignored")
def _(attempt):
    if too_long(attempt, 1) and too_long(attempt.retry((graph("SA AB BC CD DG"), 1)), 4):
        return "What changes as you go one step deeper, and where do you test it?"


@depth_limited.mistake("the limit is off by one")
def _(attempt):
    found = [works(attempt.retry((graph("SA AB BG"), depth))) for depth in (1, 2, 3, 4)]
    if found in ([False, True, True, True], [False, False, False, True]):
        return "A path of 3 steps has 4 states. At the limit, is a node tested? Is it expanded?"


def shares_visited_set(attempt):
    """It finds X's long way round first, and then refuses the short one."""
    extra = attempt.arguments[1:] and (3,)
    tries = [attempt.retry((graph(edges), *extra)) for edges in ROUND_TRIPS]
    plain = attempt.retry((graph("SA SX AB XY YG"), *extra))
    lost = [not each.error and paths.fewest_steps(each) for each in tries]
    if works(plain) and any(lost) and not all(lost) and paths.fewest_steps(attempt):
        return (
            "A state that was met deep down, with few steps to spare, is skipped when a shorter "
            "path reaches it. Which states must a path avoid: all that were seen, or only its own?"
        )


depth_limited.mistake("one visited set for all paths")(shares_visited_set)


@depth_limited.mistake("a cut-off taken for failure")
def _(attempt):
    if attempt.value is None and not attempt.error and not within_limit(attempt.case):
        if works(probe(attempt, "SA AG")):
            return "When one branch is cut off and another just ends, what should their parent say?"


@depth_limited.mistake("no check for cycles")
def _(attempt):
    if attempt.value == "cutoff" and probe(attempt, "SA").value is None:
        if probe(attempt, "SA AB BS").value == "cutoff":
            return (
                "Only a path that goes round a cycle gets that long. Do you let a path repeat a "
                "state?"
            )


@depth_limited.mistake("failure taken for a cut-off")
def _(attempt):
    if attempt.value == probe(attempt, "SA").value == "cutoff" and works(probe(attempt, "SG")):
        return 'You say "cutoff" even when every path ends by itself. When is it safe to say None?'


paths.name_path_mistakes(depth_limited)

iterative_deepening = sl.Exercise(
    "iterative_deepening",
    [*SMALL, *ODD, *map(graph, ROUND_TRIPS), graph("SA SB AC CD DG"), graphs.corridor(110)],
    graphs.random_graph,
    steps=lambda case: 10 * graphs.graph_steps(case),
    limit=lambda case: 20 * graphs.graph_limit(case),
    draw=paths.beside(sl.ids),
)
rule = iterative_deepening.rule


@rule(
    1.5,
    "deepens round by round to a path with the fewest steps",
    when=lambda case: case.fewest_steps is not None,
)
def _(attempt):
    # An answer that remembers successors between rounds still tests the start in each.
    asked = [kind for kind, state, *_ in attempt.trace.log if state == attempt.case.start]
    rounds = max(asked.count("successors"), asked.count("is_goal"))
    if not (complaint := paths.fewest_steps(attempt)) and rounds < attempt.case.fewest_steps - 1:
        return "the path is right, but your search did not start again from the top for each depth."
    return complaint


rule(0.5, "stops with None when nothing lies deeper", when=paths.has_no_path, extra=True)(
    paths.a_path
)
iterative_deepening.mistake("one visited set for all paths")(shares_visited_set)


@iterative_deepening.mistake("the limit is ignored")
def _(attempt):
    chain = probe(attempt, "SA AB BC CG")
    if works(chain) and chain.trace.order.count("S") == 1 and behaves_like(attempt, "dfs"):
        return "Your first round goes all the way down. What should stop it at depth 0?"


@iterative_deepening.mistake("a cut-off taken for failure")
def _(attempt):
    chain = probe(attempt, "SA AB BC CG")
    visits = [event[0] for event in chain.trace.log if event[1] == "S"]
    one_round = visits and len(visits) == len(set(visits))
    if one_round and not chain.error and chain.value in (None, "cutoff"):
        return "You stop after one round. It found nothing: does that mean there is nothing?"


@iterative_deepening.mistake("one visited set for all rounds")
def _(attempt):
    chain = probe(attempt, "SA AB BC CG")
    if chain.trace.order.count("S") > 1 and chain.trace.order.count("A") <= 1 and not works(chain):
        return "Later rounds never get past the start. What do they inherit from earlier ones?"


@iterative_deepening.mistake("a fixed greatest depth")
def _(attempt):
    deep = (attempt.case.fewest_steps or 0) > 7 and attempt.value is None and not attempt.error
    if deep and works(probe(attempt, graphs.corridor(4))):
        return "You find short paths, and give up on this long one. What ends your rounds?"


@iterative_deepening.mistake("deepening never ends")
def _(attempt):
    stopped = attempt.error and attempt.error.stopped
    if stopped and attempt.case.fewest_steps is None and works(probe(attempt, "SA AG")):
        if probe(attempt, "SA").error:
            return "There is no path here. How can a round tell you that a deeper one is pointless?"
        return (
            "A path can go round the cycle for ever, so every round is cut off. What should a "
            "path never repeat?"
        )


paths.name_path_mistakes(iterative_deepening)

# Uniform-cost search

TRAPS = ["SG5 SA1 AG1", "SA5 SB1 BA1 AG9", "SA2 AB2 BC2 CG2 SD3 DG3", "SA0 AB0 BS0 BG2 SG3"]
TRAPS += ["SA1 SA9 AG1 SG5", "SA9 SA1 AG1 SG5"]  # Two roads join the same pair of states.
# Costs so close that rounding them makes a tie. Either order of the edges may break it wrongly.
CLOSE = [
    graphs.Case(edges[::way], "S", "G")
    for edges in [[("S", "G", 1.375), ("S", "A", 1.125), ("A", "G", 0.125)]]
    for way in (1, -1)
]
LADDER = graphs.ladder(150)

cheapest_path = sl.Exercise(
    "cheapest_path",
    [*map(graph, TRAPS), *SMALL, *CLOSE, *graphs.IN_OTHER_UNITS, *ODD, LADDER],
    draw=paths.beside(sl.ucs),
    **GRAPH_SEARCH,
)
rule = cheapest_path.rule
rule(2, "returns a path of least cost", when=paths.is_ordinary)(paths.least_cost)
rule(1, "expands the cheapest path first, and no state twice", when=paths.is_ordinary)(
    paths.in_order_of("ucs")
)
rule(0.5, "copes with any kind of state or cost", when=paths.is_unusual, extra=True)(
    paths.in_any_units
)
rule(0.5, "looks states up without searching a list", when=lambda case: case is LADDER, extra=True)(
    paths.few_comparisons
)
paths.name_path_mistakes(cheapest_path)


@cheapest_path.mistake("steps in place of cost")
def _(attempt):
    if (said := out_of_turn(attempt, "ucs")) and behaves_like(attempt, "bfs"):
        return f"{said}You take the oldest path first. What should decide whose turn it is?"


@cheapest_path.mistake("the last step's cost in place of g")
def _(attempt):
    tree = graph(TREE)
    last_step = {"S": 0} | {v: cost for _, v, cost in tree.edges}
    by_last_step = sl.trace(sl.best_first, tree, priority=lambda g, state: last_step[state]).order
    taken = probe(attempt, tree).trace.order
    same = [last_step[state] for state in taken] == [last_step[state] for state in by_last_step]
    if (said := out_of_turn(attempt, "ucs")) and same:
        return f"{said}Is your priority the cost of one edge, or of the whole path?"


@cheapest_path.mistake("goal tested on generation")
def _(attempt):
    fault, direct = attempt.trace.divergence("ucs"), probe(attempt, "SG5 SA1 AG1")
    if fault and fault.kind == "too_soon" and works(direct) and direct.trace.order == ["S"]:
        return (
            f"{out_of_turn(attempt, 'ucs')}When a goal first appears, can you know that no "
            "cheaper path to it will turn up?"
        )


@cheapest_path.mistake("a cheaper path to a queued state ignored")
def _(attempt):
    detour = probe(attempt, "SA5 SB1 BA1 AG9")
    kept_first = as_path(detour.value) == ["S", "A", "G"] and "B" in detour.trace.order
    if kept_first and behaves_like(attempt, "ucs") and out_of_turn(attempt, "ucs"):
        return (
            "A state was waiting in your frontier when a cheaper path reached it. What did your "
            "code do with that path?"
        )


paths.name_repeat_mistakes(cheapest_path, "ucs")
paths.name_unit_mistakes(cheapest_path)

# A counterexample


three_ways = sl.Exercise("three_ways", draw=lambda attempt: sl.draw_graph(typed_graph(attempt)))


@three_ways.rule(1.5, "BFS's path costs more than DFS's, and DFS's more than UCS's")
def _(attempt):
    bfs, dfs, ucs = (search(typed_graph(attempt)).cost for search in (sl.bfs, sl.dfs, sl.ucs))
    if ucs is None:
        return "no path leads from S to G in your graph."
    if not bfs > dfs > ucs:
        hint = "Which path does DFS try first?" if bfs > dfs else "What does BFS never look at?"
        return f"on your graph BFS pays {bfs}, DFS {dfs} and UCS {ucs}. {hint}"


@three_ways.rule(0.5, "with at most four states", extra=True)
def _(attempt):
    if (size := len(typed_graph(attempt).states)) > 4:
        return f"your graph has {size} states. How many does each of the three paths need?"
