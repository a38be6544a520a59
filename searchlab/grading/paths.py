"""Rules and mistakes for any exercise whose function returns a path through a `Case`."""

from collections.abc import Callable
from functools import partial
from itertools import combinations, product
from typing import Any

from searchlab.analysis.paths import as_path, path_cost, path_flaw
from searchlab.core.words import brief, count, name_of, number
from searchlab.draw.observed import returned
from searchlab.grading.exercise import Attempt, Exercise
from searchlab.grading.graphs import Case, Place, chain, corridor, graph, graph_in, renamed, scaled


def has_path(case: Any) -> bool:
    """An ordinary graph with a path of one step or more."""
    return graph_in(case).is_ordinary and bool(graph_in(case).fewest_steps)


def has_no_path(case: Any) -> bool:
    return graph_in(case).is_ordinary and graph_in(case).fewest_steps is None


def starts_at_goal(case: Any) -> bool:
    return graph_in(case).is_ordinary and graph_in(case).fewest_steps == 0


def is_ordinary(case: Any) -> bool:
    return graph_in(case).is_ordinary


def is_unusual(case: Any) -> bool:
    return not graph_in(case).is_ordinary


def you_returned(attempt: Attempt) -> str:
    return f"you returned {returned(attempt.problem, attempt.value)}"


def a_path(attempt: Attempt) -> str | None:
    """Rule: a path from the start to a goal if there is one, and otherwise None."""
    if attempt.problem.fewest_steps is None:
        wanted = "but no path exists, and then the answer is None"
        return None if attempt.value is None else f"{you_returned(attempt)}, {wanted}."
    if attempt.value is None:
        return "you returned None, but a path exists."
    if not as_path(attempt.value):
        return f"you returned {brief(attempt.value)}, which is not a list of states."
    flaw = path_flaw(attempt.problem, attempt.value)
    return flaw and f"{you_returned(attempt)}, but {flaw}."


def fewest_steps(attempt: Attempt) -> str | None:
    """Rule: like `a_path`, and no path has fewer steps."""
    best = attempt.problem.fewest_steps
    if (complaint := a_path(attempt)) or best is None or len(attempt.value) - 1 == best:
        return complaint
    return f"{you_returned(attempt)}, but a path of {count(best, 'step')} exists."


def least_cost(attempt: Attempt) -> str | None:
    """Rule: like `a_path`, and no path is cheaper."""
    best = attempt.problem.least_cost
    if (complaint := a_path(attempt)) or best is None:
        return complaint
    if path_cost(attempt.problem, list(attempt.value)) > best + 1e-9:
        return f"{you_returned(attempt)}, but a path of cost {number(best)} exists."
    return None


def in_order_of(algorithm: str) -> Callable[[Attempt], str | None]:
    """Rule: each expansion is one that a valid version of `algorithm` could make."""

    def test(attempt: Attempt) -> str | None:
        fault = attempt.trace.divergence(algorithm)
        if fault and fault.kind == "result":  # The path is another rule's concern. Did it search?
            fault = attempt.trace.divergence(algorithm, returned=[None])
        # Searching on past a goal is wasteful, but harmless if the right path comes back.
        past_goal = fault and fault.kind == "out_of_turn" and attempt.problem.is_goal(fault.rather)
        if not fault or fault.kind == "result" or past_goal:
            return None
        return str(fault.why[0].lower() + fault.why[1:])

    return test


def few_comparisons(attempt: Attempt) -> str | None:
    """Rule, for a `ladder`: looking a state up does not take longer as more are seen."""
    before, size = Place.comparisons, len(attempt.problem.states)
    attempt.retry(attempt.case)
    if (made := Place.comparisons - before) > 40 * size:
        return f"of {size} states, your code compared two states {made:,} times."
    return None


def beside(reference: Callable[..., Any]) -> Callable[[Attempt], Any]:
    """For `Exercise(draw=...)`: the attempt beside the library's, open at the wrong turn."""
    return lambda attempt: attempt.trace.beside(reference)


def probe(attempt: Attempt, case: Case | str) -> Attempt:
    """The answer on a graph chosen to tell mistakes apart, with ample further arguments."""
    case = graph(case) if isinstance(case, str) else case
    more = [20] * len(attempt.arguments[1:])
    return attempt.retry((case, *more) if isinstance(attempt.case, tuple) else case)


def works(attempt: Attempt) -> bool:
    return not attempt.error and not a_path(attempt)


def name_path_mistakes(exercise: Exercise) -> None:
    """Add the mistakes that any search can make in building its path or in ending."""
    for name, test in _PATH_MISTAKES.items():
        exercise.mistake(name)(test)


def _mended_by(
    mend: Callable[[Case, list[Any]], list[Any]], question: str, attempt: Attempt
) -> str | None:
    def fits(attempt: Attempt) -> bool:
        path, case = as_path(attempt.value), attempt.problem
        return path is not None and not works(attempt) and not path_flaw(case, mend(case, path))

    return question if fits(attempt) and fits(probe(attempt, "SA AB BG")) else None


def _actions(attempt: Attempt) -> str | None:
    if any(str(item).startswith("to ") for item in as_path(attempt.value) or ()):
        return "Some of those are actions. Which part of (action, next_state, cost) is the state?"
    return None


def _start_is_goal(attempt: Attempt) -> str | None:
    if attempt.problem.fewest_steps == 0 and not works(attempt) and works(probe(attempt, "SA AG")):
        return (
            "Here the start is itself a goal. Does your code ever test the start, and what path "
            "has no steps?"
        )
    return None


def _no_path(attempt: Attempt) -> str | None:
    ended = not (attempt.error and attempt.error.stopped and "Queue" not in str(attempt.error))
    failed = attempt.problem.fewest_steps is None and not works(attempt)
    if failed and ended and works(probe(attempt, "SA AG")) and not works(probe(attempt, "SA")):
        return (
            "No goal can be reached here. What does your code do when there is nothing left to try?"
        )
    return None


def _sorts_states(attempt: Attempt) -> str | None:
    if (
        attempt.error
        and isinstance(error := attempt.error.error, TypeError)
        and "'<' not supported" in str(error)
    ):
        no_ties = renamed(graph("SA1 SB2 AG4"), lambda i, name: Place(name))
        if works(probe(attempt, no_ties)):
            return (
                "Two entries had the same priority, so Python went on to compare what follows "
                "it. What could you put in between that never ties?"
            )
    return None


def _falsy_state(attempt: Attempt) -> str | None:
    if not all(attempt.problem.states) and not works(attempt):
        plain, *with_zero = (
            chain(*states) for states in [(1, 2, 3), (0, 1, 2), (1, 0, 2), (1, 2, 0)]
        )
        if works(probe(attempt, plain)) and not all(works(probe(attempt, c)) for c in with_zero):
            falsy = next(state for state in attempt.problem.states if not state)
            return (
                f"To Python the state {name_of(falsy)} is false. Do you ask `if state` or `while "
                "state` where you mean `is not None`?"
            )
    return None


def merged_states(
    attempt: Attempt, complaint: Callable[[Attempt], str | None] = a_path
) -> str | None:
    """Mistake: keeping `hash(state)` or `str(state)` in place of the state."""
    case = graph_in(attempt.case)
    if len(case.states) > 3 or attempt.error:
        return None
    for (a, b), key in product(combinations(case.states, 2), [hash, str]):
        if key(a) == key(b) and complaint(probe(attempt, case)):
            plain = probe(attempt, renamed(case, lambda i, name: i + 1))
            if not plain.error and not complaint(plain):
                return (
                    f"The states {a!r} and {b!r} differ, but have the same `{key.__name__}`. "
                    "What do you keep of a state that you have met?"
                )
    return None


def _recursion(attempt: Attempt) -> str | None:
    too_deep = attempt.error and isinstance(attempt.error.error, RecursionError)
    if too_deep and len(attempt.problem.states) > 30 and works(probe(attempt, corridor(5))):
        return "Python allows only so many calls inside one another. Could a loop do this instead?"
    return None


def _remembers_last_call(attempt: Attempt) -> str | None:
    """On states that it has never met it works, and on the same ones again it does not."""
    fresh = renamed(graph("SA AG"), lambda i, name: object())
    if works(probe(attempt, fresh)) and not works(probe(attempt, fresh)):
        return (
            "Your function solves a new graph once, and fails on it the second time. What does "
            "it keep from one call to the next: a global, or a default argument?"
        )
    return None


_PATH_MISTAKES: dict[str, Callable[[Attempt], str | None]] = {
    "state kept between calls": _remembers_last_call,
    "path reversed": partial(
        _mended_by,
        lambda case, path: path[::-1],
        (
            "Read backwards, it is a path. When you follow parents from the goal, which state "
            "comes first?"
        ),
    ),
    "path missing its start": partial(
        _mended_by,
        lambda case, path: [case.start, *path],
        "Only the start is missing. Where does building the path begin, or stop?",
    ),
    "path missing its goal": partial(
        _mended_by,
        lambda case, path: [*path, case.goals[0]],
        "Only the goal is missing. When you find the goal, is it on the path yet?",
    ),
    "actions in place of states": _actions,
    "start equal to goal not handled": _start_is_goal,
    "no-path case not handled": _no_path,
    "a tie compares states": _sorts_states,
    "a state taken for false": _falsy_state,
    "different states taken for one": merged_states,
    "recursion as deep as the path": _recursion,
}


def name_repeat_mistakes(exercise: Exercise, algorithm: str) -> None:
    """Add the mistakes of a search that should expand each state once."""

    def repeat(attempt: Attempt) -> bool:
        fault = attempt.trace.divergence(algorithm)
        return bool(fault and fault.kind == "again")

    @exercise.mistake("no visited set")
    def _(attempt: Attempt) -> str | None:
        if repeat(attempt) and probe(attempt, "SA AB BC CA").trace.order.count("A") > 5:
            return (
                "Round a cycle, that never ends. Where do you remember which states you have met?"
            )
        return None

    @exercise.mistake("a state expanded twice")
    def _(attempt: Attempt) -> str | None:
        if repeat(attempt) and works(probe(attempt, "SA AB BG")):
            return (
                "A state can join the frontier again before, or after, its turn. When do you "
                "mark it as seen, and when do you look?"
            )
        return None

    @exercise.mistake("membership tests on a list")
    def _(attempt: Attempt) -> str | None:
        if len(attempt.problem.states) > 30 and works(attempt) and few_comparisons(attempt):
            return (
                "`state in collection` looks through a list one by one. Which collections "
                "answer at once?"
            )
        return None


def _mended_in(unit: float, attempt: Attempt) -> bool:
    other = attempt.retry(scaled(attempt.case, unit))
    return not other.error and not least_cost(other)


def _rounds_costs(attempt: Attempt) -> bool:
    costs = [cost for _, _, cost in attempt.case.edges]
    fine = max(costs, default=0) < 2 and any(cost % 1 for cost in costs)
    return fine and works(attempt) and bool(least_cost(attempt)) and _mended_in(1000, attempt)


def in_any_units(attempt: Attempt) -> str | None:
    """Rule: like `a_path`, and no dearer than the path that it finds in larger units."""
    return least_cost(attempt) if _rounds_costs(attempt) else a_path(attempt)


def name_unit_mistakes(exercise: Exercise) -> None:
    """Add the mistakes of a search that finds the cheapest path only in some units."""

    @exercise.mistake("costs rounded")
    def _(attempt: Attempt) -> str | None:
        if _rounds_costs(attempt):
            return "With all numbers 1000 times as large, it works. Do you round any of them?"
        return None

    @exercise.mistake("a large number in place of infinity")
    def _(attempt: Attempt) -> str | None:
        cost = attempt.case.least_cost or 0
        gave_up = not attempt.error and attempt.value is None
        if gave_up and cost > 50 and _mended_in(1 / cost, attempt):
            return "With smaller costs, it works. Which number of yours stands for infinity?"
        return None
