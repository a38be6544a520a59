"""From an exercise and an answer to a mark, with the smallest failure explained."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from searchlab.analysis.guard import guarded
from searchlab.core.words import brief, listing
from searchlab.grading.exercise import Attempt, Exercise, Rule
from searchlab.grading.mark import Mark

UNANSWERED: Any = ...
BORROWED = "the work is handed to a library"
SHRINK_TRIES, SHRINK_STEPS = 400, 400_000
"""Shrinking is bounded by work and not by time, so that feedback is the same on every machine."""


def judge(exercise: Exercise, answer: Any, *, explain: bool = True) -> Mark:
    """Mark `answer`. Without `explain`, a failure is neither shrunk nor drawn."""
    if answer is UNANSWERED:
        return _zero(exercise, "Not answered yet. Write your answer, and run its cell.")
    if exercise.is_called and not callable(answer):
        return _zero(
            exercise, f"{exercise.name} should be a function or class, but is {brief(answer)}."
        )
    failed: dict[int, tuple[Attempt, str]] = {}
    for case in _cases(exercise):
        due = [i for i, rule in enumerate(exercise.rules) if i not in failed and rule.when(case)]
        if not due:
            continue
        attempt = Attempt(exercise, answer, case)
        if refusal := _refusal(attempt):
            return refusal
        for i in due:
            if complaint := _complaint(exercise.rules[i], attempt):
                failed[i] = attempt, complaint
    worked = any(not rule.extra and i not in failed for i, rule in enumerate(exercise.rules))
    rules = [
        (rule.title, rule.points, i not in failed and worked)
        for i, rule in enumerate(exercise.rules)
    ]
    mark = Mark(exercise.name, rules)
    if not worked:
        mark.uncounted = {rule.title for i, rule in enumerate(exercise.rules) if i not in failed}
    if failed:
        _explain(mark, [(exercise.rules[i], *failed[i]) for i in sorted(failed)], explain)
    return mark


def on_private_cases(exercise: Exercise, seed: str) -> Exercise:
    """An exercise that generates cases, with those of `seed` in place of all its public ones."""
    rng, generate = Random(f"{seed}/{exercise.name}"), exercise.generate
    assert generate
    return replace(exercise, cases=[], generate=lambda _: generate(rng))


def _cases(exercise: Exercise) -> Iterator[Any]:
    yield from exercise.cases if exercise.is_called else [None]
    if exercise.generate:
        rng = Random(f"/{exercise.name}")
        yield from (exercise.generate(rng) for _ in range(exercise.samples))


def _zero(exercise: Exercise, message: str, mistake: str = "") -> Mark:
    rules = [(rule.title, rule.points, False) for rule in exercise.rules]
    return Mark(exercise.name, rules, message, mistake)


def _refusal(attempt: Attempt) -> Mark | None:
    exercise = attempt.exercise
    if attempt.error and isinstance(attempt.error.error, NotImplementedError):
        return _zero(
            exercise, "Not answered yet. Put your code in place of `raise NotImplementedError`."
        )
    if attempt.outcome.borrowed and not exercise.may_use_solvers:
        used = listing(sorted(attempt.outcome.borrowed), 3)
        why = (
            f"Your answer hands the work to {used}. The points are for writing that part yourself."
        )
        return _zero(exercise, why, BORROWED)
    return None


def _complaint(rule: Rule, attempt: Attempt) -> str | None:
    if attempt.error:
        return f"your code {attempt.error}."
    # A rule may call the student's code, or trip over a value of a kind that nobody expected.
    outcome = guarded(
        partial(rule.test, attempt), steps=attempt.exercise.allowance(attempt.case), seconds=20
    )
    attempt.outcome.steps += outcome.steps
    if not (failure := outcome.failure):
        return outcome.value or None
    if failure.line or failure.stopped:
        return f"your code {failure}."
    if isinstance(failure.error, ValueError | TypeError) and str(failure.error).endswith("."):
        return str(failure.error)  # One of the library's own explanations.
    return f"{brief(attempt.value)} is not the kind of value asked for ({failure.error!r})."


def _explain(mark: Mark, failures: list[tuple[Rule, Attempt, str]], fully: bool) -> None:
    """Tell of the first failure that a mistake fits, or else of the first."""
    told = None
    for rule, attempt, complaint in failures[:3]:
        if fully and attempt.exercise.is_called:
            attempt, complaint = _shrink(rule, attempt, complaint)
        mistake, question = _diagnose(attempt)
        if mistake or told is None:
            told = attempt, complaint, mistake, question
        if mistake:
            break
    assert told is not None
    attempt, complaint, mark.mistake, question = told
    said = f"{attempt.where} {complaint} {question}".strip()
    is_code = re.match(r"[\w.]+[(\[]", said)  # H(state) is not h(state).
    mark.message, mark.attempt = said if is_code else said[0].upper() + said[1:], attempt
    if fully:
        draw = attempt.exercise.draw or (lambda attempt: attempt.trace)
        picture = guarded(lambda: draw(attempt)._repr_html_(), seconds=20)
        mark.picture = picture.value or ""


def _shrink(rule: Rule, attempt: Attempt, complaint: str) -> tuple[Attempt, str]:
    tries = steps = 0
    while True:
        for case in filter(rule.when, attempt.exercise.smaller(attempt.case)):
            if (tries := tries + 1) > SHRINK_TRIES or steps > SHRINK_STEPS:
                return attempt, complaint
            simpler = attempt.retry(case)
            found = _complaint(rule, simpler)
            steps += simpler.outcome.steps
            # Sliding from one kind of failure to another would explain the wrong thing.
            if found and _kind(simpler) is _kind(attempt):
                attempt, complaint = simpler, found
                break
        else:
            return attempt, complaint


def _kind(attempt: Attempt) -> type:
    return type(attempt.error and attempt.error.error)


def _diagnose(attempt: Attempt) -> tuple[str, str]:
    for name, test in attempt.exercise.mistakes:
        steps = attempt.exercise.allowance(attempt.case)
        if question := guarded(partial(test, attempt), steps=steps, seconds=20).value:
            return name, question
    return "", ""
