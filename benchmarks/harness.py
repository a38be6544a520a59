"""Timing that is fair on a busy machine: CPU time, interleaved runs, answers compared."""

import gc
import operator
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

DATA = Path(__file__).parents[2] / "shared" / "data"
"""The public test data, which lies beside the checkout."""


@dataclass
class Row:
    """One line of the report."""

    work: str
    measured: str
    target: str = ""
    met: bool | None = None


def timed[T](
    work: Callable[[], T], clock: Callable[[], float] = time.process_time
) -> tuple[float, T]:
    gc.collect()
    start = clock()
    answer = work()
    return clock() - start, answer


def seconds(value: float) -> str:
    return f"{value * 1000:.3g} ms" if value < 0.9995 else f"{value:.3g} s"


def duel(
    inputs: Iterable[Any],
    ours: Callable[[Any], Any],
    theirs: Callable[[Any], Any],
    agree: Callable[[Any, Any], bool] = operator.eq,
    rounds: int = 3,
) -> tuple[float, float]:
    """Seconds for each side: the best of `rounds` turns on each input, summed."""
    total_ours = total_theirs = 0.0
    for case in inputs:
        mine, others = [], []
        for _ in range(rounds):
            spent, answer = timed(lambda: ours(case))  # noqa: B023
            mine.append(spent)
            spent, other = timed(lambda: theirs(case))  # noqa: B023
            others.append(spent)
            if not agree(answer, other):
                raise AssertionError(f"The answers differ: {answer!r} against {other!r}")
        total_ours += min(mine)
        total_theirs += min(others)
    return total_ours, total_theirs


def race(work: str, peer: str, target: float, *args: Any, **options: Any) -> Row:
    """A `duel` as a row: how many times faster than `peer` we are."""
    ours, theirs = duel(*args, **options)
    measured = f"{theirs / ours:.1f}x {peer} ({seconds(ours)} against {seconds(theirs)})"
    return Row(work, measured, f"{target:g}x", theirs / ours >= target)


def within(work: str, target: float, spent: float) -> Row:
    return Row(work, seconds(spent), seconds(target), spent <= target)
