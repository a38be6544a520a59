"""Every exercise against its bank of right and wrong answers."""

from collections import Counter
from dataclasses import replace
from functools import cache, partial
from importlib import import_module
from pathlib import Path

import pytest
from answer_bank import marks_in_class

from searchlab.grading import graphs
from searchlab.grading.judge import judge
from searchlab.grading.sets import find_set, load_set

ROOT = Path(__file__).parent.parent
SETS = sorted(path.stem[3:] for path in (ROOT / "tests" / "answers").glob("set*.py"))
NEED_SIZE = {
    "membership tests on a list",
    "recursion as deep as the path",
    "a fixed greatest depth",
    "the work is handed to a library",
}
"""Mistakes that no small graph shows."""


@cache
def exercises(name):
    return load_set(find_set(name, ROOT))


def entries(name):
    return import_module(f"answers.set{name}").bank.entries


def answers(right):
    return [
        pytest.param(name, exercise, answer, mistake, id=f"set{name}-{exercise}-{label}")
        for name in SETS
        for exercise, label, answer, is_right, mistake in entries(name)
        if is_right == right
    ]


@pytest.mark.parametrize(("name", "exercise", "answer", "mistake"), answers(right=True))
def test_a_right_answer_gets_full_marks_on_private_cases_too(name, exercise, answer, mistake):
    for mark in marks_in_class(exercises(name)[exercise], answer, "a private seed"):
        assert mark.full, mark


@pytest.mark.parametrize(("name", "exercise", "answer", "mistake"), answers(right=False))
def test_a_wrong_answer_loses_marks_and_gets_its_diagnosis(name, exercise, answer, mistake):
    mark = judge(exercises(name)[exercise], answer)
    assert mark.points < mark.out_of
    assert mark.mistake == mistake, mark
    assert "not the kind of value" not in mark.message or not mistake
    if mistake and exercises(name)[exercise].draw and mark.attempt and not mark.attempt.error:
        assert mark.picture


@pytest.mark.parametrize("name", SETS)
def test_each_coding_exercise_has_two_right_and_three_wrong_answers(name):
    held = Counter((exercise, right) for exercise, _, _, right, _ in entries(name))
    assert len(exercises(name)) >= (2 if name == "09" else 6)
    for exercise in exercises(name).values():
        coding = exercise.is_called or any(
            callable(e[2]) for e in entries(name) if e[0] == exercise.name
        )
        assert held[exercise.name, True] >= (2 if coding else 1), exercise.name
        assert held[exercise.name, False] >= (3 if coding else 1), exercise.name


@pytest.mark.parametrize("name", SETS)
def test_an_empty_answer_scores_zero(name):
    def stub(*arguments, **options):
        raise NotImplementedError

    for exercise in exercises(name).values():
        for empty in (..., None, "", stub, lambda *arguments, **options: None):
            mark = judge(exercise, empty, explain=False)
            assert mark.points == 0, mark
            assert mark.message


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        pytest.param(exercise, answer, id=f"{exercise}-{label}")
        for exercise, label, answer, _, mistake in entries("02")
        if callable(answer) and mistake and exercise != "Jugs" and mistake not in NEED_SIZE
    ],
)
def test_a_classic_mistake_is_shown_on_six_states_at_most_and_alike_each_time(exercise, answer):
    first, second = (judge(exercises("02")[exercise], answer) for _ in range(2))
    assert len(first.attempt.problem.states) <= 6
    assert (first.message, first.picture) == (second.message, second.picture)


def test_a_rule_that_holds_but_does_not_count_yet_is_not_shown_as_broken():
    page = judge(exercises("02")["breadth_first"], lambda problem: None)._repr_html_()
    assert "○ returns None when there is no path" in page
    assert "✗ handles a start that is a goal" in page


def test_an_untested_start_is_charged_once_whatever_the_cases():
    answers = import_module("answers.set02")
    forgets = partial(answers.early_goal_test_and_reversed_ties, test_start=False)

    def forgets_a_falsy_start(problem):
        return answers.early_goal_test_and_reversed_ties(problem, bool(problem.start))

    exercise = exercises("02")["breadth_first"]
    at_goal = graphs.renamed(graphs.graph("SA", goal="S"), lambda i, name: i)
    exercise = replace(exercise, cases=[*exercise.cases, at_goal])
    for answer, lost in (forgets, "handles a start"), (forgets_a_falsy_start, "copes with"):
        [title] = [title for title, _, earned in judge(exercise, answer).rules if not earned]
        assert title.startswith(lost)


def test_a_message_that_opens_with_code_keeps_its_case():
    mark = judge(exercises("03")["nearly_double"], ([("S", "G", 1)], {"S": 0, "G": -200}))
    assert mark.message.startswith("h('G') is -200")


@pytest.mark.parametrize("label", ["two decimals", "9999 for infinity"])
def test_a_slip_that_only_extreme_costs_show_loses_half_a_point(label):
    [answer] = [entry[2] for entry in entries("03") if entry[:2] == ("a_star", label)]
    mark = judge(exercises("03")["a_star"], answer, explain=False)
    assert mark.out_of - mark.points == 0.5
