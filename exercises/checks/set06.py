"""Set 06: local search. luck.py bounds the chance that a right answer fails."""

from collections import Counter
from itertools import combinations, product
from math import isclose
from numbers import Real
from random import Random

import searchlab as sl
from searchlab.core.problem import check_state
from searchlab.core.words import brief, count, number

from . import luck

# By hand

GRID = [
    [11, 19, 27, 35, 30],
    [16, 24, 33, 46, 41],
    [14, 29, 38, 43, 58],
    [10, 21, 52, 49, 64],
]
HEIGHTS = [height for row in GRID for height in row]

climb_values = sl.Exercise("climb_values")


def typed_values(attempt):
    values = sl.read_states(attempt.value, HEIGHTS)
    return values if values[:1] == [11] else [11, *values]


def climbed(kind=sl.Landscape):
    land = kind(GRID, (0, 0))
    return [land.value(state) for state in sl.trace(sl.hill_climbing, land).order]


class Diagonal(sl.Landscape):
    def neighbors(self, state):
        squares = product(range(len(GRID)), range(len(GRID[0])))
        return [(r, c) for r, c in squares if max(abs(r - state[0]), abs(c - state[1])) == 1]


@climb_values.rule(1, "the values that steepest ascent stands on, in order")
def _(attempt):
    typed, right = typed_values(attempt), climbed()
    for before, yours, theirs in zip(typed, typed[1:], right[1:], strict=False):
        if yours != theirs:
            return f"from {before} you go to {yours}, which is not its best neighbor."
    if len(typed) < len(right):
        return f"you stop at {typed[-1]}, but it has a better neighbor."
    if len(typed) > len(right):
        return f"you go on from {right[-1]}. Is any of its four neighbors better?"


@climb_values.mistake("diagonal steps")
def _(attempt):
    if typed_values(attempt) == climbed(Diagonal):
        return "Which squares are one step away?"


climbs_needed = sl.Exercise("climbs_needed")


def all_fail(climbs):
    return 0.88**climbs


@climbs_needed.rule(1, "the fewest climbs that succeed 99 times in 100")
def _(attempt):
    climbs = sl.read_number(attempt.value)
    if not (climbs.is_integer() and climbs > 0):
        return f"{attempt.value} is not a number of climbs. Give a whole number."
    if all_fail(climbs) > 0.01:
        return (
            f"with {climbs:.0f} climbs, the chance of a success is only {1 - all_fail(climbs):.3%}."
        )
    if all_fail(climbs - 1) <= 0.01:
        return f"fewer than {climbs:.0f} are enough."


@climbs_needed.mistake("chances added up")
def _(attempt):
    if 8 <= sl.read_number(attempt.value) <= 9:
        return (
            "That is about the average wait for a success. How likely is it that all climbs fail?"
        )


first_temperature = sl.Exercise("first_temperature")


def chance_at(temperature):
    return sl.acceptance_probability(340, 370, temperature, maximize=False)


@first_temperature.rule(1, "the temperature at which the chance is 0.8")
def _(attempt):
    if (temperature := sl.read_number(attempt.value)) < 0:
        return "a temperature is never below 0."
    if abs(chance_at(temperature) - 0.8) > 0.001:
        return f"at T = {number(temperature)} the chance is {chance_at(temperature):.3f}."


@first_temperature.mistake("the sign in the exponent")
def _(attempt):
    if abs(chance_at(-sl.read_number(attempt.value)) - 0.8) < 0.001:
        return "A longer tour is a bad move. What sign must the exponent of a bad move have?"


@first_temperature.mistake("the wrong logarithm")
def _(attempt):
    if abs(10 ** (-30 / sl.read_number(attempt.value)) - 0.8) < 0.001:
        return "You used base 10. Which logarithm undoes exp?"


# Hill climbing


class OneWay(sl.Landscape):
    """The only step is to the right, so that no tie and no luck decides where a search goes."""

    def neighbors(self, state):
        return [state + 1][: len(self.heights) - 1 - state]


def like(land, heights, start):
    return type(land)(heights, start, maximize=land.maximize)


def upside_down(land):
    heights = land.heights.max() + land.heights.min() - land.heights
    return type(land)(heights, land.start, maximize=not land.maximize)


def random_land(rng):
    maximize, top = rng.random() < 0.6, rng.choice([3, 9, 40])
    if rng.random() < 0.5:
        heights = [rng.randint(-2, top) for _ in range(9)]
        return sl.Landscape(heights, rng.randrange(9), maximize=maximize)
    heights = [[rng.randint(0, top) + r + c for c in range(5)] for r in range(5)]
    return sl.Landscape(heights, (rng.randrange(5), rng.randrange(5)), maximize=maximize)


def shorter(case):
    land, sideways = case
    if land.heights.ndim == 1 and len(land.heights) > 3:
        if land.start < len(land.heights) - 1:
            yield like(land, land.heights[:-1], land.start), sideways
        if land.start > 0:
            yield like(land, land.heights[1:], land.start - 1), sideways
    yield from ((land, fewer) for fewer in range(1, min(sideways, 3)))


def terrain(land):
    heights = f" {land.heights.tolist()}" if land.heights.size < 12 else ""
    kind = "one-way landscape" if isinstance(land, OneWay) else "landscape"
    which = f"the {kind}{heights}" if heights else f"this {kind}"
    return f"{'Maximising' if land.maximize else 'Minimising'} on {which}"


SLOPE = sl.Landscape([1, 3, 6, 4, 9], 0)
VALLEYS = [sl.Landscape([5, 4, 2, 7, 8], 2), sl.Landscape([8, 7, 2, 4, 5], 2)]
FLAT_TOP = sl.Landscape([1, 4, 4, 2], 0)
SHOULDER = OneWay([1, 4, 4, 4, 9, 2], 0)
TERRACES = OneWay([1, 1, 4, 4, 7, 7, 9, 2], 0)
LANDS = [SLOPE, *VALLEYS, sl.Landscape([9, 2], 0), FLAT_TOP, sl.Landscape.ridge()]
LANDS += [sl.Landscape([-9, -4, -2, -5], 0), sl.Landscape([3, 3, 3, 3], 1)]
LANDS += [like(SLOPE, SLOPE.heights / 512, 0), like(SLOPE, SLOPE.heights - 10**12, 0)]
LANDS += [sl.Landscape(list(range(120)), 0)]

climb = sl.Exercise(
    "climb",
    [
        *((land, 0) for land in [*LANDS, *map(upside_down, LANDS)]),
        *product([FLAT_TOP, SHOULDER, TERRACES, upside_down(TERRACES)], [1, 2, 3]),
        *product([sl.Landscape.plateau(), sl.Landscape([3, 3, 3, 3], 1)], [30]),
    ],
    lambda rng: (random_land(rng), rng.choice([0, 0, 1, 2, 5])),
    smaller=shorter,
    steps=40_000,
    limit=4000,
    describe=lambda case: f"{terrain(case[0])}, from {case[0].start} with sideways={case[1]},",
    draw=lambda attempt: attempt.trace.beside(sl.hill_climbing, sideways=attempt.case[1], seed=0),
)


def climb_fault(attempt):
    return attempt.trace.fault("hill_climbing", sideways=attempt.case[1])


def not_a_result(attempt):
    """What is amiss if the answer did not set out from the start, or gave back no state."""
    land, opening = attempt.problem, attempt.trace.record.opening
    try:
        land.value(attempt.value)
    except ValueError:
        return f"you returned {brief(attempt.value)}, which is not a state."
    if not opening or opening[0].state != land.start:
        return f"your search did not begin by asking for a neighbor of the start, {land.start}."


def climbs_well(attempt):
    if not (complaint := not_a_result(attempt)) and (fault := climb_fault(attempt)):
        return f"your climb goes wrong. {fault.why}"
    return complaint


climb.rule(
    1.5,
    "takes the best neighbor until none is better",
    when=lambda case: case[0].maximize and not case[1],
)(climbs_well)
climb.rule(1, "minimises too", when=lambda case: not (case[0].maximize or case[1]))(climbs_well)
climb.rule(1.5, "goes sideways, as far as allowed", when=lambda case: case[1] > 0)(climbs_well)


def ends_at(attempt, land, sideways=0):
    tried = attempt.retry((land, sideways))
    return "no end" if tried.error else tried.value


@climb.mistake("a loop on a plateau")
def _(attempt):
    if attempt.error and attempt.error.stopped and ends_at(attempt, SLOPE) == 2:
        if (fault := climb_fault(attempt)) and fault.kind == "sideways":
            return "It goes to and fro between states of one value. What should end that?"


@climb.mistake("a value in place of a state")
def _(attempt):
    if [ends_at(attempt, land) for land in [SLOPE, *VALLEYS]] == [6, 8, 8]:
        return "You return how high the top is. Where is it?"


@climb.mistake("the direction is ignored")
def _(attempt):
    downhill = sl.Landscape(SLOPE.heights, 1, maximize=False)
    if not attempt.problem.maximize and ends_at(attempt, downhill) == ends_at(attempt, SLOPE) == 2:
        return "You climb up even when lower is better. Where do you look at `problem.maximize`?"


@climb.mistake("first choice for steepest")
def _(attempt):
    if climb_fault(attempt).kind == "not_best" and ends_at(attempt, SLOPE) == 2:
        if [ends_at(attempt, land) for land in VALLEYS] in ([0, 0], [4, 4]):
            return "You take a neighbor for its place in the list. Have you compared them all?"


@climb.mistake("one step past the top")
def _(attempt):
    if ends_at(attempt, SLOPE) == 3 and climb_fault(attempt).kind in ("worse", "lost"):
        return "Do you test a neighbor before you move to it, or after?"


@climb.mistake("the best so far starts at 0")
def _(attempt):
    below = like(SLOPE, SLOPE.heights - 20, 0)
    if ends_at(attempt, SLOPE) == 2 != ends_at(attempt, below):
        if (attempt.problem.heights * (1 if attempt.problem.maximize else -1)).min() <= 0:
            return "It works only above 0. What does your search for the best neighbor begin with?"


def crossings(attempt):
    """For limits of 0 to 3, whether it crosses a shoulder that takes two sideways moves."""
    if climb_fault(attempt).kind in ("sideways", "unused"):
        return [ends_at(attempt, SHOULDER, sideways) == 4 for sideways in range(4)]


@climb.mistake("no sideways moves")
def _(attempt):
    if crossings(attempt) == [False] * 4:
        return "What do you do when the best neighbor is exactly as good?"


@climb.mistake("the limit is off by one")
def _(attempt):
    if crossings(attempt) in ([False, True, True, True], [False, False, False, True]):
        return "With `sideways=1`, how many level moves in a row does your code make?"


@climb.mistake("the count is never reset")
def _(attempt):
    if crossings(attempt) == [False, False, True, True]:
        if [ends_at(attempt, TERRACES, sideways) for sideways in (1, 2, 3)] == [2, 4, 6]:
            return "The limit is on sideways moves in a row. What should a step up do to the count?"


# Modelling


def clashes_in(state, pairs):
    return sum(state[a] == state[b] for a, b in pairs)


def survey(answer, exams, slots, pairs):
    """The student's model, asked about some timetables, and for many random ones."""
    problem, rng, asked = answer(exams, slots, pairs), Random(0), {}
    states = [(0,) * exams, *(tuple(rng.choices(range(slots), k=exams)) for _ in range(8))]
    for state in states:
        asked[state] = problem.value(state), list(problem.neighbors(state))
    drawn = [problem.random_state(rng) for _ in range(300)]
    for state in [*drawn, *(other for _, around in asked.values() for other in around)]:
        check_state(state)
    return problem.maximize, asked, drawn


def exam_case(rng):
    exams = rng.randint(2, 5)
    pairs = [pair[:: rng.choice([1, -1])] for pair in combinations(range(exams), 2)]
    return exams, rng.randint(2, 4), rng.sample(pairs, rng.randint(1, len(pairs)))


timetable = sl.Exercise(
    "Timetable",
    [(2, 2, [(0, 1)]), (3, 3, [(0, 1), (2, 1)]), (4, 2, [(0, 1), (0, 2), (0, 3), (1, 2)])],
    exam_case,
    samples=8,
    call=survey,
    smaller=luck.unshrunk,
    describe=lambda case: f"With {case[0]} exams, {case[1]} slots and the pairs {case[2]},",
)


@timetable.rule(1, "the value counts the clashes, and lower is better")
def _(attempt):
    maximize, asked, _ = attempt.value
    for state, (value, _) in asked.items():
        if value != (right := clashes_in(state, attempt.case[2])):
            return f"{state} has {count(right, 'clash', 'clashes')}, but its value is {value!r}."
    if maximize:
        return f"`maximize` is {maximize!r}. Are more clashes better?"


def neighbor_errors(attempt):
    """Each state, with the neighbors that it should not have and those that it lacks."""
    every = list(product(range(attempt.case[1]), repeat=attempt.case[0]))
    for state, (_, given) in attempt.value[1].items():
        right = Counter(other for other in every if sum(map(int.__ne__, state, other)) == 1)
        if Counter(given) != right:
            yield state, list(Counter(given) - right), list(right - Counter(given))


@timetable.rule(1.5, "a neighbor moves one exam to another slot")
def _(attempt):
    for state, extra, missing in neighbor_errors(attempt):
        if missing:
            return f"{missing[0]} is one move from {state}, but is not among your neighbors."
        if extra[0] != state and attempt.value[1][state][1].count(extra[0]) > 1:
            return f"your neighbors of {state} list {brief(extra[0])} more than once."
        return f"your neighbors of {state} include {brief(extra[0])}, which is not one move away."


@timetable.rule(0.5, "a random state puts each exam in any slot", extra=True)
def _(attempt):
    (exams, slots, _), drawn = attempt.case, attempt.value[2]
    for state in drawn:
        if not (isinstance(state, tuple) and len(state) == exams and {*state} <= {*range(slots)}):
            return f"`random_state` gave {brief(state)}. The slots are 0 to {slots - 1}."
    events = {
        f"exam {exam} in slot {slot}": sum(state[exam] == slot for state in drawn)
        for exam, slot in product({0, exams - 1}, range(slots))
    }
    for a, b in combinations(range(exams), 2):
        events[f"exams {a} and {b} in one slot"] = sum(state[a] == state[b] for state in drawn)
    for event, hits in events.items():
        if luck.unlikely(hits, len(drawn), 1 / slots):
            return (
                f"{hits} of {len(drawn)} random states have {event}, where about "
                f"{len(drawn) // slots} should."
            )


@timetable.mistake("a list as a state")
def _(attempt):
    if "hashable" in str(attempt.error):
        return "Which kind of sequence can go into a set?"


@timetable.mistake("the state is changed in place")
def _(attempt):
    if "does not support item assignment" in str(attempt.error):
        return "A search still needs the old state. How can you make a new one from it?"


@timetable.mistake("each clash counted twice")
def _(attempt):
    asked, pairs = attempt.value[1], attempt.case[2]
    if all(value == 2 * clashes_in(state, pairs) for state, (value, _) in asked.items()):
        return "If exam 0 clashes with exam 1, then 1 clashes with 0. Is that two clashes?"


@timetable.mistake("a state is its own neighbor")
def _(attempt):
    errors = list(neighbor_errors(attempt))
    if errors and all(extra == [state] and not missing for state, extra, missing in errors):
        return "A climber would waste its sideways moves on that. Which slot should you skip?"


# Simulated annealing

TRIALS = 3000

accepts = sl.Exercise(
    "accepts",
    [
        *[(120, 150, 100), (150, 120, 100), (120, 150, 10), (5, 5, 2), (0.5, 0.6, 0.2)],
        *[(-8, -5, 3), (120, 150, 0), (150, 120, 0), (7, 8, 0.0), (9000, 10, 0.01), (10, 9000, 1)],
        *[(0.01, 0.02, 0.01), (0, 1e-12, 0), (10, 1_000_010, 1), (10**6, 3 * 10**6, 10**6)],
        (0, 1e-7, 1e-7),
    ],
    lambda rng: (old := rng.randint(-50, 50), old + rng.randint(-9, 40), rng.randint(5, 60)),
    samples=6,
    call=luck.repeated(TRIALS),
    smaller=luck.unshrunk,
    describe=lambda case: "From a cost of {} to a cost of {} at T = {},".format(*case),
)


def share_taken(attempt):
    return sum(attempt.value) / TRIALS


def fits(attempt, chance):
    return not attempt.error and not luck.unlikely(sum(attempt.value), TRIALS, chance)


def takes_its_chance(attempt):
    for verdict in attempt.value:
        if verdict not in (True, False):
            return f"you returned {brief(verdict)}, not True or False."
    if not fits(attempt, chance := sl.acceptance_probability(*attempt.case, maximize=False)):
        return (
            f"you took the move in {share_taken(attempt):.1%} of {TRIALS:,} tries. "
            f"Its chance is {chance:.1%}."
        )


def is_extreme(case):
    return abs(case[0] - case[1]) > 700 * case[2] > 0


def is_cold(case):
    return case[2] < 1e-6


def is_plain(case):
    return not (is_cold(case) or is_extreme(case))


accepts.rule(2, "takes each move with the right chance", when=is_plain)(takes_its_chance)
accepts.rule(0.5, "works at T = 0, and just above", when=is_cold, extra=True)(takes_its_chance)
accepts.rule(0.5, "copes with a huge change", when=is_extreme, extra=True)(takes_its_chance)


def divides_by_zero(attempt):
    if attempt.error and isinstance(attempt.error.error, ZeroDivisionError):
        return (
            "As T falls to 0, what becomes of the chance of a worse move? Decide that case first."
        )


accepts.mistake("division by T = 0")(divides_by_zero)


def behaves_by(attempt, chance):
    """Does `chance(old, new, T)` describe the answer, on a bad move and a good one?"""
    cases = [(120, 150, 100), (120, 150, 15), (150, 120, 40)]
    return all(fits(attempt.retry(case), chance(*case)) for case in cases)


@accepts.mistake("the sign in the exponent")
def _(attempt):
    if behaves_by(attempt, sl.acceptance_probability) or behaves_by(attempt, lambda *case: 1):
        return "These are costs, so a rise is the bad move. Is your exponent negative for it?"


@accepts.mistake("the chance in place of a decision")
def _(attempt):
    if all(isinstance(verdict, float) for verdict in attempt.retry((120, 150, 100)).value):
        return "You have a chance. How do you turn it into a yes or a no with `rng.random()`?"


@accepts.mistake("the comparison is reversed")
def _(attempt):
    cases = [(120, 150, 100), (120, 150, 15)]
    chances = [1 - sl.acceptance_probability(*case, maximize=False) for case in cases]
    if all(map(fits, map(attempt.retry, cases), chances)):
        return (
            "You refuse as often as you should accept. Must the draw be under the chance, or over?"
        )


@accepts.mistake("no luck in it")
def _(attempt):
    if fits(attempt.retry((120, 150, 100)), 1) and fits(attempt.retry((120, 150, 15)), 0):
        return "The same move always gets the same verdict. Where do you use `rng`?"


@accepts.mistake("a small temperature in place of 0")
def _(attempt):
    if attempt.case[2] == 0 and attempt.retry((0, 1e-30, 0)).value.count(True) > TRIALS / 4:
        if fits(attempt.retry((120, 150, 0)), 0):
            return (
                "At T = 0 you refuse a great loss, but take a tiny one. Is any loss allowed then?"
            )


@accepts.mistake("exp overflows")
def _(attempt):
    if isinstance(attempt.error.error, OverflowError):
        return "This move is a great improvement. Do you need to work out its chance at all?"


class Schedule:
    """Each temperature is held for `length` steps."""

    def __init__(self, length, *temperatures):
        self.length, self.temperatures = length, temperatures

    def __call__(self, step):
        return self.temperatures[min(step // self.length, len(self.temperatures) - 1)]

    def __str__(self):
        heats = ", then ".join(f"T = {heat:,}" for heat in self.temperatures)
        return f"{count(self.length, 'step')} {'each ' * bool(self.temperatures[1:])}at {heats}"


def run_of(land, length, *temperatures, seed=1):
    return land, length * len(temperatures), Schedule(length, *temperatures), seed


def stairs(drop, maximize=True):
    """Every proposal is worse by `drop`, so at one temperature the verdicts are independent."""
    land = OneWay([-drop * step for step in range(1001)], 0)
    return land if maximize else upside_down(land)


STAIRS = [run_of(stairs(3), 500, 12, 2), run_of(stairs(20, maximize=False), 500, 10, 50)]
STAIRS += [run_of(stairs(1 / 512), 200, 0.002)]
BUMPS = OneWay([1, 5, 3, 8, 9, 2, 1, 0], 0)
WARM = 1_000_000
FLICKER = run_of(OneWay([9, 8, 7, 6, 5, 4, 3], 0), 1, WARM, 0.001, WARM, 0.001, WARM)
# Besides its statistics, a run fails if it makes a move whose chance is under 1e-15. In the 2,200
# steps on the stairs and 1,500 elsewhere, that adds less than 1e-11 to the bound in luck.py.


def random_run(rng):
    return run_of(random_land(rng), 12, 20, 3, rng.choice([1, 0]), seed=rng.randrange(1000))


anneal = sl.Exercise(
    "anneal",
    [
        *(run_of(land, 7, WARM) for land in (BUMPS, upside_down(BUMPS))),
        *(run_of(land, 6, 0.001) for land in (BUMPS, upside_down(BUMPS))),
        run_of(OneWay([1, 2, 3, 4, 5, 6, 7], 0), 4, 1),
        run_of(OneWay([9, 2, 3, 4, 5, 6, 7], 0), 4, WARM),
        *(run_of(land, 3, WARM, 0) for land in (BUMPS, upside_down(BUMPS))),
        FLICKER,
        *STAIRS,
    ],
    random_run,
    samples=20,
    smaller=luck.unshrunk,
    limit=lambda case: 20 * case[1],
    describe=lambda case: f"{terrain(case[0])}, from {case[0].start}, with {case[2]},",
    draw=lambda attempt: attempt.trace.beside(
        sl.simulated_annealing, steps=attempt.case[1], schedule=attempt.case[2], seed=0
    ),
)


def anneal_fault(attempt):
    return attempt.trace.fault("simulated_annealing", schedule=attempt.case[2])


def steps_well(attempt):
    if complaint := not_a_result(attempt):
        return complaint
    if fault := anneal_fault(attempt):
        return f"your search goes wrong. {fault.why}"
    if (made := len(attempt.trace.record.opening)) != attempt.case[1]:
        return f"you asked for {count(made, 'proposal')}, not {attempt.case[1]}."


def freezes(case):
    return 0 in case[2].temperatures


anneal.rule(1.5, "takes every good move, and no hopeless one", when=lambda case: not freezes(case))(
    steps_well
)


def taken_by_temperature(attempt):
    """For each temperature on a staircase: how many proposals were taken, and of how many."""
    schedule, frames = attempt.case[2], attempt.trace.record.opening[1:]
    for heat in schedule.temperatures:
        kinds = [frame.kind for frame in frames if schedule(frame.step - 1) == heat]
        yield heat, kinds.count("worse"), len(kinds)


def stair_chance(attempt, heat):
    land = attempt.problem
    return sl.acceptance_probability(land.value(0), land.value(1), heat, maximize=land.maximize)


@anneal.rule(1, "takes a bad move with the right chance", when=lambda case: case in STAIRS)
def _(attempt):
    if complaint := steps_well(attempt):
        return complaint
    for heat, taken, trials in taken_by_temperature(attempt):
        if luck.unlikely(taken, trials, chance := stair_chance(attempt, heat)):
            drop = abs(attempt.problem.value(1) - attempt.problem.value(0))
            return (
                f"every proposal was worse by {number(drop)}. At T = {heat} you took {taken} of "
                f"{trials}, where about {trials * chance:.0f} are expected."
            )


@anneal.rule(1, "returns the best state that it stood on", extra=True)
def _(attempt):
    if complaint := not_a_result(attempt):
        return complaint
    land, record = attempt.problem, attempt.trace.record
    best = max if land.maximize else min
    stood = [frame.state for frame in record.opening]
    # The last proposal, if it was better, was taken, though no later call shows that.
    stood += [offer for name, _, offer in record.calls if name == "random_neighbor"][-1:]
    top, got = best(stood, key=land.value), land.value(attempt.value)
    if best(got, land.value(top)) != got:
        return f"you returned {attempt.value} (value {got}), but {top} has {land.value(top)}."
    if attempt.value not in [*stood, *land.neighbors(record.opening[-1].state)]:
        return f"you returned {attempt.value}, where your search never was."


anneal.rule(0.5, "goes on at T = 0", when=freezes, extra=True)(steps_well)
anneal.mistake("division by T = 0")(divides_by_zero)


def moves_made(attempt, land, heat):
    """The kinds of move that the answer makes in six steps at one temperature."""
    frames = attempt.retry(run_of(land, 6, heat)).trace.record.opening
    return {frame.kind for frame in frames[1:]}


@anneal.mistake("the sign in annealing")
def _(attempt):
    maximize = attempt.problem.maximize
    if moves_made(attempt, stairs(5, maximize), 0.1) == {"worse"}:
        which = "higher" if maximize else "lower"
        return (
            f"You take bad moves however cold it is. Here {which} is better: what sign does your "
            "exponent have for a bad move?"
        )


@anneal.mistake("it never goes down")
def _(attempt):
    if moves_made(attempt, stairs(5, attempt.problem.maximize), WARM) == {"rejected"}:
        if moves_made(attempt, stairs(-5, attempt.problem.maximize), 1) == {"better"}:
            return (
                "However hot it is, your next proposal never comes from a worse state. Do you "
                "ever take a bad move, and then go on from there?"
            )


@anneal.mistake("it never cools")
def _(attempt):
    frames = attempt.retry(run_of(stairs(5), 4, WARM, 0.1)).trace.record.opening
    if [frame.kind for frame in frames[1:]] == ["worse"] * 7:
        if moves_made(attempt, stairs(5), 0.1) == {"rejected"}:
            return "You keep the first temperature. Which step do you give to `schedule`?"


@anneal.mistake("the schedule is a step out")
def _(attempt):
    if attempt.case == FLICKER and attempt.trace.order == [0, 0, 1, 1, 2]:
        return "Each proposal gets the next one's temperature. Which step is the first?"


@anneal.mistake("it stops at T = 0")
def _(attempt):
    frames = attempt.retry(run_of(stairs(-5), 3, 1, 0)).trace.record.opening
    if freezes(attempt.case) and not attempt.error and len(frames) in (3, 4):
        return "Some books stop there. But which moves can still be made at T = 0?"


@anneal.mistake("the current value is stale")
def _(attempt):
    slide = attempt.retry(run_of(OneWay([0, 50, 40, 30, -90, 0, 0], 0), 6, 0.1)).trace.order
    if slide == [0, 1, 2, 3, 3, 3] and (anneal_fault(attempt) or attempt.case in STAIRS):
        return "You judge each proposal against the start. What must change along with the state?"


@anneal.mistake("the last state in place of the best")
def _(attempt):
    if not steps_well(attempt) and attempt.retry(run_of(BUMPS, 7, WARM)).value == 7:
        return "Annealing may walk off a good state and never come back. What should you remember?"


# Scoring a move by its delta


UNIT = 0.25
"""Distances need not be whole. Quarters add up with no rounding."""


class Row(list):
    """A row of distances that counts how many of them are read."""

    reads = 0

    def __getitem__(self, index):
        found = super().__getitem__(index)
        self.reads += len(found) if isinstance(index, slice) else 1
        return found

    def __iter__(self):
        self.reads += len(self)
        return super().__iter__()


def all_swaps(answer, cities, seed):
    """The answer for each pair of places in one tour, and the most distances that a call read."""
    tsp = sl.TSP.random(cities, seed)
    tour, deltas, most = tsp.random_state(Random(seed)), {}, 0
    rows = [Row(row) for row in (tsp.distances * UNIT).tolist()]
    for i, j in combinations(range(cities), 2):
        before = sum(row.reads for row in rows)
        deltas[i, j] = answer(rows, tour, i, j)
        most = max(most, sum(row.reads for row in rows) - before)
    return tsp, tour, deltas, most


swap_delta = sl.Exercise(
    "swap_delta",
    [(6, 1), (4, 2), (40, 4)],
    lambda rng: (rng.randint(4, 9), rng.randrange(1000)),
    samples=10,
    call=all_swaps,
    smaller=luck.unshrunk,
    steps=1_000_000,
    describe=lambda case: f"With {case[0]} cities,",
)


def swaps(attempt):
    """Each pair of places, with the answer's delta, the true one, and how near the places are."""
    tsp, tour, deltas, _ = attempt.value
    for (i, j), delta in deltas.items():
        changed = [{tour[i]: tour[j], tour[j]: tour[i]}.get(city, city) for city in tour]
        kind = "beside" if j - i == 1 else "ends" if j - i == len(tour) - 1 else "apart"
        yield (i, j), delta, (tsp.length(changed) - tsp.length(tour)) * UNIT, kind


def wrong_swaps(attempt):
    return [
        (places, delta, right, kind)
        for places, delta, right, kind in swaps(attempt)
        if not (isinstance(delta, Real) and isclose(delta, right, abs_tol=1e-6))
    ]


def exact_for(*kinds):
    def test(attempt):
        for (i, j), delta, right, kind in wrong_swaps(attempt):
            if kind in kinds:
                return (
                    f"swapping places {i} and {j} of {brief(attempt.value[1])} changes the length "
                    f"by {right}, but you returned {brief(delta)}."
                )
        if (most := attempt.value[3]) > 16:
            return f"one call read {most} distances. How many roads does a swap change?"

    return test


swap_delta.rule(1.5, "is quick, and exact for cities that are apart")(exact_for("apart"))
swap_delta.rule(1.5, "and for cities that are side by side")(exact_for("beside", "ends"))


@swap_delta.mistake("the sign of the delta")
def _(attempt):
    apart = [(delta, right) for _, delta, right, kind in swaps(attempt) if kind == "apart"]
    if any(right for _, right in apart) and all(delta == -right for delta, right in apart):
        return "A delta is the length after the move, minus the length before."


@swap_delta.mistake("the two ends are side by side too")
def _(attempt):
    if [places for places, *_ in wrong_swaps(attempt.retry((9, 1)))] == [(0, 8)]:
        return "Only the swap of the first and the last city is wrong. Which road do they share?"


@swap_delta.mistake("the way home is forgotten")
def _(attempt):
    if attempt.error:
        fits = isinstance(attempt.error.error, IndexError)
    else:
        wrong = [places for places, *_ in wrong_swaps(attempt.retry((20, 4)))]
        fits = wrong and all(i == 0 or j == 19 for i, j in wrong)
    if fits:
        return "A tour is a ring. Which city comes after the last one?"


@swap_delta.mistake("a shared road counted twice")
def _(attempt):
    if {kind for *_, kind in wrong_swaps(attempt.retry((9, 1)))} == {"beside", "ends"}:
        return "Draw two cities that are side by side. What does the swap do to the road between?"


@swap_delta.mistake("the whole tour is measured")
def _(attempt):
    if not wrong_swaps(attempt):
        return "Your deltas are right, but their cost grows with the tour."


# A counterexample


class FromBothEnds(sl.Landscape):
    def __init__(self, heights):
        super().__init__(heights, 0)
        if self.heights.ndim != 1 or len({*heights}) < max(len(heights), 2):
            raise ValueError("give a list of two or more numbers, all different.")

    def random_state(self, rng):
        return len(self.heights) - 1


beam_trap = sl.Exercise(
    "beam_trap",
    draw=lambda attempt: sl.trace(sl.local_beam, FromBothEnds(attempt.value), k=2, sideways=6),
)


def beam_misses(attempt, rounds):
    land = FromBothEnds(attempt.value)
    top = land.value(land.best)
    if (climbed := sl.hill_climbing(land, restarts=1).value) != top:
        return f"the two climbs get no higher than {number(climbed)}, and the top is {number(top)}."
    if sl.local_beam(land, 2, sideways=rounds).value == top:
        return (
            f"the beam finds the top too{', if it goes on' * bool(rounds)}. What would make it "
            "give up the side that leads there, for good?"
        )


@beam_trap.rule(1, "two climbs find the top, and a beam of two does not")
def _(attempt):
    return beam_misses(attempt, 0)


@beam_trap.rule(1, "not even in 50 more rounds", extra=True)
def _(attempt):
    return beam_misses(attempt, 50)
