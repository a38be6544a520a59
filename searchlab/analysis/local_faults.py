"""The first step of anyone's climb or annealing run that no luck and no tie could explain."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from searchlab.algorithms.annealing import acceptance_probability
from searchlab.core.local import value_of
from searchlab.core.local_record import Frame
from searchlab.core.words import count, name_of, number

NO_CHANCE = 1e-15
"""A move this unlikely is taken to be a fault, and not luck."""


class Fault(NamedTuple):
    frame: Frame
    kind: Literal["jump", "worse", "not_best", "sideways", "too_soon", "unused", "refused", "lost"]
    why: str


def climb_fault(
    problem: Any, frames: Sequence[Frame], sideways: int = 0, choose: str = "steepest"
) -> Fault | None:
    """`frames` are consecutive. If the last is an "end", the function returned that state.

    A climber that remembers each state's neighbors goes back over level ground unseen. That is
    allowed for until it is seen to come back to a state, and `level` counts the fewest such moves.
    """
    sign, level, may_remember = 1 if problem.maximize else -1, 0, True
    visited = set[Any]()
    for here, frame in pairwise(frames):
        visited.add(here.state)
        level = 0 if frame.kind == "restart" else level
        if frame.kind in ("restart", "scored") or frame.state == here.state:
            continue
        if frame.kind == "end" and frame.state in visited:
            break
        may_remember = may_remember and frame.state not in visited
        gains = _gains(problem, here)
        if may_remember and frame.state not in gains and frame.value == here.value:
            here, unseen = _way_back(problem, here, frame.state, visited)
            gains, level = _gains(problem, here), level + unseen
        went = f"It goes from {_at(problem, here.state)} to {_at(problem, frame.state)}"
        if frame.state not in gains:
            return Fault(frame, "jump", f"{went}, which is not a neighbor.")
        gain, best = gains[frame.state], max(gains, key=gains.__getitem__)
        level = level + 1 if gain == 0 else 0
        if gain < 0:
            return Fault(frame, "worse", f"{went}, which is worse.")
        if gain < gains[best] and (choose == "steepest" or gain == 0):
            return Fault(frame, "not_best", f"{went}, although {_at(problem, best)} is better.")
        if level > sideways:
            said = f"That is sideways move {level} in a row, and the limit is {sideways}."
            return Fault(frame, "sideways", f"{went}. {said}")
    if len(frames) < 2 or (end := frames[-1]).kind != "end":
        return None
    if sign * end.value < sign * end.best:
        said = f"It returns {_at(problem, end.state)}, but it had reached {number(end.best)}."
        return Fault(end, "lost", said)
    top = frames[-2] if end.state in visited else end
    if hasattr(problem, "is_goal") and problem.is_goal(top.state):
        return None
    if may_remember and frames[-2].value == top.value:
        around = _gains(problem, frames[-2])
        if any(gain == 0 and other in visited for other, gain in around.items()):
            level = sideways  # It may have spent the rest of its moves there.
    gains, stops = _gains(problem, top), f"It stops at {_at(problem, top.state)}"
    for other in sorted(gains, key=gains.__getitem__, reverse=True):
        if gains[other] > 0:
            return Fault(end, "too_soon", f"{stops}, although {_at(problem, other)} is better.")
        if gains[other] == 0 and level < sideways and other not in visited:
            left = count(sideways - level, "sideways move")
            said = f"{stops}, with {left} left and {name_of(other, problem)} just as good."
            return Fault(end, "unused", said)
    return None


def annealing_fault(problem: Any, frames: Sequence[Frame]) -> Fault | None:
    """Without temperatures in `frames`, any worse move may be luck."""
    for here, frame in pairwise(frames):
        if (trial := frame.detail) is None:
            continue
        heat = trial.temperature
        when = f"At step {frame.step:,}" + ("" if heat is None else f", with T = {number(heat)},")
        move = f"the move from {_at(problem, here.state)} to {_at(problem, trial.state)}"
        if frame.state not in (here.state, trial.state):
            said = f"{when} it is offered {move}, but goes on from {_at(problem, frame.state)}."
            return Fault(frame, "jump", said)
        if frame.kind == "rejected" and (trial.gain > 0 or (trial.gain == 0 and heat)):
            return Fault(frame, "refused", f"{when} it refuses {move}, which is no worse.")
        if frame.kind == "worse" and heat is not None and _chance(frame) < NO_CHANCE:
            said = f"{when} it makes {move}, which is worse and has no chance."
            return Fault(frame, "worse", said)
    return None


def heated(frames: Sequence[Frame], schedule: Callable[[int], float]) -> list[Frame]:
    """Frames seen from outside, with the temperature that `schedule` sets for each proposal."""
    return [
        frame._replace(detail=frame.detail._replace(temperature=schedule(frame.step - 1)))
        if frame.detail
        else frame
        for frame in frames
    ]


def tally(frames: Sequence[Frame]) -> str:
    """How many worse proposals were taken, beside how many their temperatures call for."""
    worse = [frame for frame in frames if frame.detail and frame.detail.gain < 0]
    taken = sum(frame.kind != "rejected" for frame in worse)
    said = f"Of {count(len(worse), 'worse proposal')} it took {taken:,}"
    if worse and worse[0].detail.temperature is not None:
        said += f", where its temperatures call for about {sum(map(_chance, worse)):,.0f}"
    return f"{said}."


def _chance(frame: Frame) -> float:
    return acceptance_probability(0, frame.detail.gain, frame.detail.temperature)


def _gains(problem: Any, here: Frame) -> dict[Any, float]:
    sign = 1 if problem.maximize else -1
    values = {other: value_of(problem, other) for other in problem.neighbors(here.state)}
    return {other: 0 if v == here.value else sign * (v - here.value) for other, v in values.items()}


def _way_back(problem: Any, here: Frame, target: Any, visited: set[Any]) -> tuple[Frame, int]:
    """The nearest place beside `target` over visited level ground, and how far; or else `here`."""
    ways, reached = [(here, 0)], {here.state}
    for place, moves in ways:
        gains = _gains(problem, place)
        if target in gains:
            return place, moves
        for other, gain in gains.items():
            if gain == 0 and other in visited and other not in reached:
                reached.add(other)
                ways.append((place._replace(state=other), moves + 1))
    return here, 0


def _at(problem: Any, state: Any) -> str:
    return f"{name_of(state, problem)} (value {number(value_of(problem, state))})"
