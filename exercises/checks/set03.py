"""Set 03: informed search."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import pairwise, permutations
from numbers import Real

import networkx as nx

import searchlab as sl
from searchlab.analysis.paths import as_path, path_flaw
from searchlab.core.words import brief, number
from searchlab.exams.searches import order_fault
from searchlab.grading import graphs, paths
from searchlab.grading.paths import probe, works

from . import estimated
from .estimated import DETOUR, OVERTAKE, REOPEN, RIVAL, SHORT_CUT, graph, verdict, with_h
from .typed import typed_numbers, typed_order

# By hand

EDGES = "SA2 SB2 SC9 AD2 BD5 BE3 CG7 DG6 EG8"
HAND = graph(EDGES, "S7 A7 B3 C2 D1 E7")

greedy_path = sl.Exercise("greedy_path")


def typed(attempt):
    return sl.read_states(attempt.value, HAND.states)


@greedy_path.rule(1, "the path that greedy search returns")
def _(attempt):
    if flaw := path_flaw(HAND, typed(attempt)):
        return f"that is no path: {flaw}."
    if typed(attempt) != sl.greedy(HAND).path:
        return "that path exists, but greedy search finds another."


@greedy_path.mistake("not the smallest h first")
def _(attempt):
    largest = sl.best_first(HAND, lambda g, state: -HAND.heuristic(state), prune="closed")
    if typed(attempt) in (largest.path, sl.astar(HAND).path):
        return "Which one number does greedy search look at, and does it want it large or small?"


astar_order = sl.Exercise("astar_order")


@astar_order.rule(1, "the states that A* expands, in order")
def _(attempt):
    return order_fault(typed_order(attempt, HAND), sl.trace(sl.astar, HAND))


def name_order(mistake, question, search, **options):
    astar_order.mistake(mistake)(
        lambda attempt: typed_order(attempt, HAND) == sl.trace(search, HAND, **options).order
        and question
    )


name_order("priority without h", "Yours is the order of g alone. What is f?", sl.ucs)
name_order("priority without g", "Yours is the order of h alone. What is f?", sl.greedy)
name_order(
    "no reopening",
    "You found a cheaper path to a state that was closed. What should become of it?",
    sl.astar,
    prune="closed",
)


@astar_order.mistake("stopped when the goal was generated")
def _(attempt):
    run = sl.trace(sl.astar, HAND)
    sighted = next(i for i, (_, moves) in enumerate(run.seen, 1) if "G" in [m[1] for m in moves])
    if typed_order(attempt, HAND) == run.order[:sighted]:
        return "Work out G's f from the cost of its whole path. Is it the lowest in the frontier?"


h_range = sl.Exercise("h_range")


def values_of_b(claim):
    """The least and the greatest h(B) for which the claim holds."""
    cases = {b: graph(EDGES, f"S8 A7 B{b} C5 D5 E5") for b in range(20)}
    fitting = [b for b, case in cases.items() if getattr(verdict(case), claim)]
    return min(fitting), max(fitting)


def typed_range(attempt):
    if len(given := typed_numbers(attempt)) != 2:
        raise ValueError(f"Give two numbers, like (1, 3), not {brief(attempt.value)}.")
    return sorted(given)


@h_range.rule(0.5, "the least h(B) that is consistent")
def _(attempt):
    if (least := typed_range(attempt)[0]) != values_of_b("consistent")[0]:
        return f"the least is not {number(least)}."


@h_range.rule(0.5, "the greatest h(B) that is consistent")
def _(attempt):
    if (most := typed_range(attempt)[1]) != values_of_b("consistent")[1]:
        return f"the greatest is not {number(most)}."


@h_range.mistake("edges into the state forgotten")
def _(attempt):
    if typed_range(attempt)[0] == 0:
        return "B is also the far end of an edge. How far may h fall along that one?"


@h_range.mistake("admissible in place of consistent")
def _(attempt):
    if typed_range(attempt) == [values_of_b("consistent")[0], values_of_b("admissible")[1]]:
        return "That is B's true cost. What does each edge out of B allow?"


tipping_weight = sl.Exercise("tipping_weight")


@cache
def weight_that_changes(fact):
    """By bisection, the least weight at which this fact about the run is not that of plain A*."""

    def seen(weight):
        run = sl.trace(sl.weighted_astar, sl.Romania(), weight=weight)
        return {"cost": run.result.cost, "third city": run.order[2]}[fact]

    low, high, plain = 1, 2, seen(1)
    while high - low > 0.001:
        middle = (low + high) / 2
        low, high = (middle, high) if seen(middle) == plain else (low, middle)
    return high


def is_near(attempt, weight):
    return abs(sl.read_number(attempt.value) - weight) < 0.01


@tipping_weight.rule(1, "the weight at which the cheapest route is lost")
def _(attempt):
    if not is_near(attempt, tipping := weight_that_changes("cost")):
        given = sl.read_number(attempt.value)
        return (
            f"the route changes {'before' if given > tipping else 'only beyond'} {number(given)}."
        )


@tipping_weight.mistake("the first change of order")
def _(attempt):
    if is_near(attempt, weight_that_changes("third city")):
        return "There Fagaras jumps the queue. Which node must Bucharest then beat to be taken?"


@tipping_weight.mistake("the guarantee in place of the run")
def _(attempt):
    if is_near(attempt, sl.greedy(sl.Romania()).cost / sl.astar(sl.Romania()).cost):
        return "From there on the guarantee allows the dearer route. When does the search take it?"


# Consistency


def estimates_of(case):
    return {state: case.heuristic(state) for state in case.states}


def with_edges_and_h(answer, problem):
    value = answer(list(problem.edges), estimates_of(problem))
    return list(value) if isinstance(value, Iterator) else value


def has_simple_edges(case):
    """At most one edge from one state to another, and none of them free."""
    return len({(u, v) for u, v, cost in case.edges if cost}) == len(case.edges)


def simple_graph(rng):
    case = graphs.random_graph(rng, odd_states=0)
    costs = {(u, v): cost or 1 for u, v, cost in case.edges if u != v}
    edges = [(u, v, cost) for (u, v), cost in costs.items()]
    return estimated.estimate(graphs.Case(edges, "S", case.goals, states=case.states), rng)


EXACT, RISE, FALL = graph("SG2", "S2"), graph("SA1 AG5", "A5"), graph("SA1 AG3", "S4 A1")
FAN, TWO_FALLS = graph("SA1 SB1 AG3 BG4", "S4"), graph("SA1 AB1 BG9", "S9 A4")
# A raise has to travel the whole chain, with the order of the edges, against it, or neither.
LINKS = [u + v for u, v in pairwise("SABCDEFHIJKLMG")]
CHAINS = [graph(" ".join(links), "S13") for links in (LINKS, LINKS[::-1])]
# A graph lists its edges state by state, so it is the states that must be out of order.
CHAINS.append(graphs.Case(CHAINS[0].edges, "S", "G", CHAINS[0].h, states="SBDFIKMACEHJLG"))
FREE = graph("SA0 AG2", "S2 A1")
ON_EDGES = {
    "cases": [FALL, EXACT, RISE, REOPEN, FAN, TWO_FALLS, graphs.scaled(FALL), FREE, *CHAINS],
    "generate": simple_graph,
    "call": with_edges_and_h,
    "smaller": lambda case: filter(has_simple_edges, estimated.smaller(case)),
    "describe": lambda case: f"With the edges {case.edges} and h = {estimates_of(case)},",
    "draw": lambda attempt: sl.draw_graph(attempt.case),
    "barred": [sl.check_heuristic],
    "steps": 50_000,
}

broken_edges = sl.Exercise("broken_edges", **ON_EDGES)


def named_edges(attempt):
    if not isinstance(attempt.value, list | tuple | set):
        raise TypeError(f"you returned {brief(attempt.value)}, which is not a list of edges.")
    return {(u, v) for u, v, *_ in attempt.value}


@broken_edges.rule(2, "returns just the edges on which h is inconsistent")
def _(attempt):
    h, costs = attempt.case.heuristic, {(u, v): cost for u, v, cost in attempt.case.edges}
    given, right = named_edges(attempt), {drop[:2] for drop in verdict(attempt.case).drops}
    for u, v in sorted(given ^ right, key=str):
        if (u, v) not in costs:
            return f"you returned {(u, v)}, which is not an edge."
        return (
            f"you {'returned' if (u, v) in given else 'left out'} the edge from {u} to {v}, which "
            f"costs {number(costs[u, v])} and takes h from {number(h(u))} to {number(h(v))}."
        )


def flags(attempt):
    """Does the answer flag an edge on which h falls too far, falls by its cost, or rises?"""
    tries = [(FALL, ("S", "A")), (graph("SG3", "S1"), ("S", "G")), (EXACT, ("S", "G"))]
    tries.append((graph("SA1 AG9", "A5"), ("S", "A")))
    return [edge in named_edges(attempt.retry(case)) for case, edge in tries]


def name_flags(mistake, pattern, question):
    """The pattern is for a fall by more than the cost, by less, by just the cost, and a rise."""
    wanted = [sign == "+" for sign in pattern]
    broken_edges.mistake(mistake)(lambda attempt: flags(attempt) == wanted and question)


name_flags("equality counted as broken", "+-+-", "May h fall by exactly what the edge costs?")
name_flags("the inequality turned round", "---+", "Which end's h may not be too far above which?")
name_flags("edges taken for two-way", "+--+", "The edges are one-way. Does a rise break the rule?")
name_flags("the cost left out", "+++-", "h is meant to fall on the way to a goal. By how much?")
name_flags("the sound edges returned", "-+++", "Do you keep the edges that pass, or that fail?")


@broken_edges.mistake("only the first edge found")
def _(attempt):
    if len(named_edges(attempt)) == 1 < len(verdict(attempt.case).drops):
        first_only = named_edges(attempt.retry(TWO_FALLS)) == {("S", "A")}
        if first_only and flags(attempt) == [True, False, False, False]:
            return "You found one of them. Does your loop go on after that?"


# A*

LADDER = graphs.ladder(150)


def sparse_or_dense(rng):
    """In a dense graph, cheaper paths keep reaching states that are waiting or expanded."""
    if rng.random() < 0.6:
        return estimated.random_graph(rng)
    pairs = rng.sample(list(permutations("SABCDE", 2)), 18)
    edges = [(u, v, rng.choice([1, 1, 2, 3, 5, 8])) for u, v in pairs]
    edges += [(u, "G", rng.randint(5, 12)) for u in rng.sample("ABCDE", 2)]
    return estimated.estimate(graphs.Case(edges, "S", "G", states="SABCDEG"), rng)


def reopens_unseen(attempt):
    """Does it pass a saving on without asking for the state's successors a second time?"""
    rival = probe(attempt, RIVAL)
    return works(rival) and not paths.least_cost(rival) and rival.trace.order == list("SBCA")


def reopens(attempt):
    fault = lowest_f_first(attempt)
    return paths.least_cost(attempt) or (None if fault and reopens_unseen(attempt) else fault)


a_star = sl.Exercise(
    "a_star",
    [*estimated.PLAIN, *estimated.ODD, LADDER],
    sparse_or_dense,
    samples=100,
    smaller=estimated.smaller,
    draw=paths.beside(sl.astar),
    steps=graphs.graph_steps,
    limit=graphs.graph_limit,
)
rule, lowest_f_first = a_star.rule, paths.in_order_of("astar")
rule(1.5, "with a consistent h, returns a path of least cost", when=estimated.is_consistent)(
    paths.least_cost
)
rule(1.5, "and expands the lowest f first, no state twice", when=estimated.is_consistent)(
    lowest_f_first
)
rule(1, "with an inconsistent h, reopens states as needed", when=estimated.is_inconsistent)(reopens)
rule(0.5, "copes with any kind of state or cost", when=paths.is_unusual, extra=True)(
    paths.in_any_units
)
rule(0.5, "looks states up without searching a list", when=lambda case: case is LADDER, extra=True)(
    paths.few_comparisons
)
paths.name_path_mistakes(a_star)

# A tree with no goal in it, on which every priority has an order of its own.
TREE = graph(
    "SA4 SB1 SC6 AD1 AE7 BF4 BH9 CI2 CJ3 FK6 DL5", "S9 A7 B13 C2 D12 E1 F5 H3 I8 J11 K4 L6"
)


def ranks_by(attempt, priority):
    """Does the answer sort its frontier by `priority(g, costs, estimates)` of each path?"""
    network = nx.DiGraph((u, v, {"cost": cost}) for u, v, cost in TREE.edges)
    rank = {}
    for state, path in nx.shortest_path(network, "S").items():
        costs = [0, *(network.edges[edge]["cost"] for edge in pairwise(path))]
        rank[state] = priority(sum(costs), costs, [0, *map(TREE.heuristic, path)])
    expected = sl.trace(sl.best_first, TREE, priority=lambda g, state: rank[state]).order
    return [rank[s] for s in probe(attempt, TREE).trace.order] == [rank[s] for s in expected]


def ranks_by_f(attempt):
    return ranks_by(attempt, lambda g, costs, h: g + h[-1])


def wrong_turn(attempt):
    """Did it leave the order of A*, other than by expanding a state again?"""
    fault = attempt.trace.divergence("astar")
    return fault and fault.kind != "again"


def name_priority(mistake, priority, question):
    @a_star.mistake(mistake)
    def _(attempt):
        if wrong_turn(attempt) and ranks_by(attempt, priority):
            return question


name_priority(
    "priority without h",
    lambda g, costs, h: g,
    "You take the cheapest path first, as uniform-cost search does. Where does h come in?",
)
name_priority(
    "priority without g",
    lambda g, costs, h: h[-1],
    "You take the lowest h first, as greedy search does. Where does the cost so far come in?",
)
name_priority(
    "the last step's cost in place of g",
    lambda g, costs, h: costs[-1] + h[-1],
    "Is your g the cost of one edge, or of the whole path?",
)
name_priority(
    "steps in place of cost",
    lambda g, costs, h: len(costs) + h[-1],
    "Your g grows by 1 with each step. What does a step cost?",
)
name_priority(
    "f carried on as g",
    lambda g, costs, h: g + sum(h),
    "Your priority holds the h of every state on the path. What does a child inherit: f or g?",
)
name_priority(
    "the parent's h in place of the child's",
    lambda g, costs, h: g + h[-2],
    "All the children of a node get the same h from you. Of which state do you ask it?",
)


@a_star.mistake("goal tested on generation")
def _(attempt):
    fault, direct = attempt.trace.divergence("astar"), probe(attempt, SHORT_CUT)
    if fault and fault.kind == "too_soon" and works(direct) and direct.trace.order == ["S"]:
        return "You stop as soon as a goal appears. Is its f the lowest there is?"


def keeps_first_path(attempt):
    detour = probe(attempt, DETOUR)
    kept = as_path(detour.value) == ["S", "A", "G"] and "B" in detour.trace.order
    return kept and wrong_turn(attempt) and ranks_by_f(attempt)


@a_star.mistake("the parent is not updated")
def _(attempt):
    # A is taken before C only if its g has come down.
    order = probe(attempt, OVERTAKE).trace.order
    if keeps_first_path(attempt) and order[:3] == ["S", "B", "A"]:
        return "You lower a state's g when a cheaper path reaches it. What else about it is stale?"


@a_star.mistake("a cheaper path to a queued state ignored")
def _(attempt):
    if keeps_first_path(attempt):
        return (
            "A state was waiting in your frontier when a cheaper path reached it. What did your "
            "code do with that path, and with its place in the queue?"
        )


@a_star.mistake("a queued state keeps its old priority")
def _(attempt):
    late = probe(attempt, OVERTAKE)
    if late.trace.order == list("SBCA") and as_path(late.value) == list("SBAG"):
        if wrong_turn(attempt) and ranks_by_f(attempt):
            return "You record a cheaper path to a waiting state. Does its turn come any sooner?"


@a_star.mistake("no reopening")
def _(attempt):
    inconsistent = estimated.is_inconsistent(attempt.case)
    if inconsistent and wrong_turn(attempt) and not reopens_unseen(attempt):
        if probe(attempt, REOPEN).trace.order == list("SBCA") and ranks_by_f(attempt):
            return (
                "A cheaper path reached a state that you had expanded. With this h, is "
                "the first path to be expanded always the cheapest?"
            )


paths.name_repeat_mistakes(a_star, "astar")
paths.name_unit_mistakes(a_star)

# Repairing a heuristic

make_consistent = sl.Exercise("make_consistent", **ON_EDGES)


def repaired(attempt):
    h, states = attempt.value, attempt.case.states
    if not isinstance(h, Mapping):
        raise TypeError(f"you returned {brief(h)}, which is not a dict.")
    for state in states:
        if not isinstance(h.get(state), Real):
            raise TypeError(f"your dict has no number for {state}.")
    return {state: h[state] for state in states}


def lowered(attempt):
    return [s for s, value in repaired(attempt).items() if value < attempt.case.heuristic(s)]


def drops(case, h):
    return verdict(with_h(case, h)).drops


@make_consistent.rule(2, "the result is consistent, and nowhere lower than h")
def _(attempt):
    h = repaired(attempt)
    for state in lowered(attempt):
        return f"you lowered h({state}) to {number(h[state])}."
    for u, v, cost, here, there in drops(attempt.case, h):
        return (
            f"your h still falls from {number(here)} to {number(there)} on the edge from {u} to "
            f"{v}, which costs {number(cost)}."
        )
    for goal in attempt.case.goals:
        if h[goal]:
            return f"you raised h({goal}) to {number(h[goal])}, but it is a goal."


@make_consistent.rule(1, "no estimate is raised further than it must be", extra=True)
def _(attempt):
    h = repaired(attempt)
    for state, value in h.items():
        less = max(attempt.case.heuristic(state), min(value, 999) - 0.125)
        if less < value and all(v != state for _, v, *_ in drops(attempt.case, h | {state: less})):
            return f"you raised h({state}) to {number(value)}, but no edge forces it that high."


@make_consistent.mistake("the parent lowered, not the child raised")
def _(attempt):
    if lowered(attempt) and lowered(attempt.retry(FALL)) == ["S"]:
        return "That throws away what h knew. If S is that far from a goal, how near can A be?"


@make_consistent.mistake("too few passes over the edges")
def _(attempt):
    def mended(case):
        again = attempt.retry(case)
        return not lowered(again) and not drops(case, repaired(again))

    if mended(FALL) and not lowered(attempt) and drops(attempt.case, repaired(attempt)):
        once_more = attempt.retry(with_h(attempt.case, repaired(attempt)))
        if repaired(once_more) != repaired(attempt) and not all(map(mended, CHAINS)):
            return "Raising one estimate can break an edge that you have passed. When are you done?"


@make_consistent.mistake("the edge's cost forgotten")
def _(attempt):
    if repaired(attempt.retry(FALL))["A"] == FALL.heuristic("S"):
        return "You give a child its parent's h. How much nearer to a goal may one edge bring it?"


# A counterexample


def as_graph(attempt):
    if not (isinstance(attempt.value, tuple | list) and len(attempt.value) == 2):
        raise TypeError(f"Give a pair, (edges, h), not {brief(attempt.value)}.")
    edges, h = attempt.value
    return sl.GraphProblem(edges, "S", "G", h)


def costs_found(attempt):
    """The least cost, and what A* pays without reopening if the ties go its way."""
    problem = as_graph(attempt)
    runs = [sl.astar(problem, prune="closed", ties=ties) for ties in ("low_h", "oldest")]
    return sl.ucs(problem).cost, min(run.cost or 0 for run in runs)


nearly_double = sl.Exercise("nearly_double", draw=lambda attempt: sl.draw_graph(as_graph(attempt)))


@nearly_double.rule(1, "h is admissible, and A* without reopening misses the cheapest path")
def _(attempt):
    least, paid = costs_found(attempt)
    if least is None:
        return "no path leads from S to G in your graph."
    if over := verdict(as_graph(attempt)).worst_state:
        state, h, cost = over
        return f"your h({state}) is {number(h)}, but the true cost is {number(cost)}."
    if paid <= least:
        return (
            f"on your graph it pays {number(paid)}, which is the least, at any rate when the ties "
            "go its way."
        )


@nearly_double.rule(1, "it pays 1.9 times the least or more, on at most four states", extra=True)
def _(attempt):
    least, paid = costs_found(attempt)
    if (size := len(as_graph(attempt).states)) > 4:
        return f"your graph has {size} states. Which of them does the trap need?"
    if paid < 1.9 * least:
        return (
            f"it pays {number(paid)} against {number(least)}. How dear can the bad way into the "
            "closed state be, and still be taken first?"
        )


@nearly_double.mistake("h overestimates")
def _(attempt):
    if not verdict(as_graph(attempt)).admissible:
        return "An overestimate can mislead any A*. Can h delay a state without exceeding its cost?"


@nearly_double.mistake("h is consistent")
def _(attempt):
    if verdict(as_graph(attempt)).consistent and costs_found(attempt)[0] is not None:
        return "Your h is consistent. What does the second theorem promise then?"


@nearly_double.mistake("inconsistent, but harmless")
def _(attempt):
    least, paid = costs_found(attempt)
    if paid == least:
        return "Is a state on the cheapest path ever closed by a dearer path first?"
