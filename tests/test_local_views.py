"""Players, figures and controls for local search and the GA, without a browser."""

import math
from functools import cache
from itertools import combinations, pairwise, product
from random import Random
from xml.etree import ElementTree

import pytest
from matplotlib.figure import Figure

import searchlab as sl
from searchlab.draw import svg
from searchlab.draw.local_trace import state_drawing
from searchlab.draw.shapes import Box, Drawing, Line, Text

HILLS, QUEENS, CITIES = sl.Landscape.hills(), sl.Queens(8), sl.TSP.random(9, seed=0)
MARKUP = "<x-y>$'\"&</script>"


def said(player, lane=0):
    return player.lanes[lane].sentences


def drawings(player):
    return [panel for lane in player.lanes for panel in lane.panels if isinstance(panel, Drawing)]


def test_a_climb_is_told_step_by_step():
    assert said(sl.trace(sl.hill_climbing, sl.Landscape([1, 4, 6, 2], 0)).player()) == [
        "The search starts at 0, with value 1. The best neighbor has 4.",
        "Step 1: go to 1. The value goes from 1 to 4: better. The best neighbor has 6.",
        "Step 2: go to 2. The value goes from 4 to 6: better. The best neighbor has 4, which is "
        "no better.",
        "No neighbor is better. The best state that it met has value 6. That took 6 evaluations.",
    ]


def test_annealing_shows_the_chance_and_the_draw_that_decided_each_bad_move():
    run = sl.trace(sl.simulated_annealing, HILLS, steps=100, hot=40, cold=2, seed=2)
    pairs = zip(run.frames[1:-1], said(run.player())[1:-1], strict=True)
    bad = [(frame, sentence) for frame, sentence in pairs if frame.detail.gain < 0]
    assert {frame.kind for frame, _ in bad} == {"worse", "rejected"}
    for frame, sentence in bad:
        chance, draw = math.exp(frame.detail.gain / frame.detail.temperature), frame.detail.draw
        verdict = "accepted" if draw <= chance else "refused"
        assert sentence.endswith(f"= {chance:.3f}, and the draw is {draw:.3f}: {verdict}.")
        assert (frame.kind == "worse") == (verdict == "accepted")


def test_a_curve_is_veiled_beyond_the_step_on_show():
    player = sl.trace(sl.hill_climbing, HILLS).player()
    curves = drawings(player)[1]
    veil = next(shape for shape in curves.shapes if getattr(shape, "fill", "") == "var(--paper)")
    widths = [(points := veil.at(i).points)[1].real - points[0].real for i in range(5)]
    assert widths[0] > 320 and widths[-1] < 3 and widths == sorted(widths, reverse=True)


@pytest.mark.parametrize("land", [HILLS, sl.Landscape.plateau()])
def test_the_climbers_label_hides_no_neighbor(land):
    for state in range(len(land.heights)):
        shapes = state_drawing(land, state, True)[0].shapes
        low, high = shapes[-1].corners()
        for box in (shape for shape in shapes if shape.role == "frontier"):
            assert not (low.real < box.xy.real < high.real and low.imag < box.xy.imag < high.imag)


def test_the_figure_of_a_tour_has_the_road_home():
    figure = sl.draw_state(CITIES, range(9))
    corners = figure.axes[0].patches[0].get_path().vertices
    assert len(corners) == 10 and (corners[0] == corners[-1]).all()


def test_a_board_shows_every_neighbors_value_and_every_attack():
    shapes = state_drawing(QUEENS, "56745676", True)[0].shapes
    assert sum(isinstance(shape, Line) and shape.role == "wrong" for shape in shapes) == 17
    best = [shape.label for shape in shapes if shape.role == "frontier"]
    others = [s.text for s in shapes if isinstance(s, Text) and int(s.text) > 8]
    values = map(QUEENS.value, QUEENS.neighbors("56745676"))
    assert best == ["16"] * 8 and sorted(map(int, best + others)) == sorted(values)


class Words:
    maximize, genes, start = True, ("a", MARKUP), ("a", MARKUP)

    def value(self, state):
        return state.count(MARKUP)

    def random_state(self, rng):
        return tuple(rng.choices(self.genes, k=2))

    def neighbors(self, state):
        return [other for other in product(self.genes, repeat=2) if other != state]


NAMED = sl.TSP({MARKUP: (0, 0), "b": (0, 3), "c": (4, 3), "d": (4, 0), "e": (2, 5)})
SEARCHES = [
    (sl.hill_climbing, {"sideways": 2, "restarts": 1}),
    (sl.simulated_annealing, {"steps": 20}),
    (sl.local_beam, {"k": 2}),
    (sl.genetic_algorithm, {"population": 5, "generations": 2}),
]
PROBLEMS = [QUEENS, sl.Queens(1), sl.BitString(70), NAMED, Words()]
PROBLEMS += [sl.TSP(distances=CITIES.distances), HILLS, sl.Landscape.ridge()]


@pytest.mark.parametrize(
    ("search", "options", "problem"),
    [
        (search, options, problem)
        for (search, options), problem in product(SEARCHES, PROBLEMS)
        if not (search is sl.genetic_algorithm and isinstance(problem, sl.Landscape))
    ],
)
def test_every_search_plays_on_every_problem_and_text_stays_text(search, options, problem):
    run = sl.trace(search, problem, seed=1, **options)
    player = run.player()
    assert run.result.reason in said(player)[-1]
    for drawing in drawings(player):
        assert drawing.alt
        ElementTree.fromstring(svg.svg(drawing))
    assert "<x-y" not in run._repr_html_() + run.table()._repr_html_()


@pytest.mark.parametrize(
    ("search", "problem", "options"),
    [
        (sl.simulated_annealing, sl.TSP.random(1000, 0), {"steps": 50_000}),
        (sl.genetic_algorithm, sl.BitString(500), {"generations": 300}),
    ],
)
def test_a_long_run_gives_a_bounded_player_that_says_so(search, problem, options):
    player = sl.trace(search, problem, seed=0, **options).player()
    assert len(player._repr_html_().encode()) < 500_000
    assert player.note.startswith("The player shows ")


def test_a_generation_is_opened_up_into_wheel_parents_cut_and_mutation():
    squares = sl.BitString(4, lambda bits: sl.BitString.number(bits) ** 2)
    options = {"selection": sl.RouletteSelection(), "mutation_rate": 0.1, "elitism": 0, "seed": 135}
    first = ["1001", "0110", "1100", "0011"]
    run = sl.trace(sl.genetic_algorithm, squares, population=first, generations=3, **options)
    player = run.player()
    assert said(player)[1].endswith("in the slices of #1 (81) and #3 (144).")
    assert "cut after gene 2" in said(player)[2]
    boxes = [s for s in drawings(player)[0].visible(2) if isinstance(s, Box) and s.square]
    assert "".join(box.label for box in boxes) == "1001" + "1100" + "1000" + "1101"
    assert not any(a.xy == b.xy for a, b in combinations(boxes, 2))
    assert "parent" not in "".join(run.player(generation=0).legend.values())
    with pytest.raises(ValueError, match=r"Choose from \[1, 2, 3\]"):
        run.player(generation=4)


def test_figures_take_axes_and_save(tmp_path):
    figure = Figure(figsize=(12, 4))
    left, right = figure.subplots(1, 2)
    run = sl.trace(sl.genetic_algorithm, QUEENS, population=6, generations=2, seed=0)
    assert sl.draw_state(QUEENS, run.result, ax=left) is figure
    assert sl.draw_breeding(run, 2, 3, ax=right) is figure
    figure.savefig(tmp_path / "slide.pdf")
    assert (tmp_path / "slide.pdf").read_bytes().startswith(b"%PDF")
    with pytest.raises(ValueError, match="pair=4"):
        sl.draw_breeding(run, 2, 4)
    with pytest.raises(TypeError, match="not the trace"):
        sl.draw_breeding(run.result)
    with pytest.raises(ValueError, match="has no start"):
        sl.draw_state(QUEENS)


# Anyone's own search


def annealer(problem, steps, schedule, seed, sign=1):
    rng = Random(seed)
    state = best = problem.start
    for step in range(steps):
        offer = problem.random_neighbor(state, rng)
        gain = sign * (problem.value(offer) - problem.value(state))
        if gain >= 0 or rng.random() < math.exp(gain / schedule(step)):
            state = offer
        best = max(best, state, key=problem.value)
    return best


def replayed(function, steps=100, schedule=lambda step: 40 * 0.97**step):
    options = {"steps": steps, "schedule": schedule, "seed": 2}
    return sl.replay(function, sl.simulated_annealing, HILLS, **options)


def test_a_sound_annealer_is_replayed_with_its_temperatures_and_its_tally():
    player = replayed(annealer)
    assert player.opens_at == player.last and "✗" not in "".join(said(player))
    assert all("the proposal is" in sentence for sentence in said(player)[1:-1])
    assert said(player)[1].startswith("Step 1, at T = 40:")
    taken = sum("worse by" in line and line.endswith("accepted.") for line in said(player))
    assert f"it took {taken}, where its temperatures call for about" in player.note
    assert "The temperature goes from 40" in drawings(player)[1].alt


@pytest.mark.parametrize("steps", [100, 5000])
def test_an_annealer_with_the_wrong_sign_opens_at_its_first_fault(steps):
    player = replayed(lambda *a, **k: annealer(*a, **k, sign=-1), steps, lambda step: 5)
    shown = said(player)[player.opens_at]
    assert shown.startswith(f"✗ At step {player.opens_at}, with T = 5, it refuses the move from")
    assert player.note.startswith(f"Only steps 0 to 59 of {steps - 1:,} are shown")


@pytest.mark.parametrize(("last", "fault"), [(98, "goes from 99 (value 99) to 98"), (99, "stops")])
def test_a_late_fault_is_in_sight(last, fault):
    slope = sl.Landscape(range(200), 0)
    player = sl.replay(walking(*range(100), last, last), sl.hill_climbing, slope)
    assert said(player)[player.opens_at].startswith(f"✗ It {fault}")
    assert "proposal" not in "".join(said(player))


def to_and_fro(problem, sideways=0):
    state = problem.start
    while True:
        state = max(problem.neighbors(state), key=problem.value)


def test_an_endless_climber_shows_its_first_steps_with_none_left_out():
    run = sl.trace(to_and_fro, sl.Landscape.plateau(), limit=20_000)
    sentences = said(run.player())
    assert [line.split(":")[0] for line in sentences[1:-1]] == [f"Step {n}" for n in range(1, 60)]
    assert "was stopped" in sentences[-1]
    player = run.beside(sl.hill_climbing, sideways=3)
    assert said(player)[player.opens_at].endswith("sideways move 4 in a row, and the limit is 3.")


def walking(*states):
    def climber(problem):
        for state in states[:-1]:
            problem.neighbors(state)
        return states[-1]

    return climber


@pytest.mark.parametrize(
    ("states", "options", "kind"),
    [
        ((1, 2, 3, 3), {}, None),
        ((1, 2, 3), {}, None),
        ((1, 2, 3, 4, 3), {"sideways": 1}, None),
        ((1, 0, 0), {"choose": "first"}, None),
        ((1, 0, 0), {}, "not_best"),
        ((1, 3, 3), {}, "jump"),
        ((2, 1, 1), {}, "worse"),
        ((1, 2, 2), {}, "too_soon"),
        ((1, 2, 3, 3), {"sideways": 1}, "unused"),
        ((1, 2, 3, 4, 4), {}, "sideways"),
        ((1, 2, 3, 2), {}, "lost"),
    ],
)
@pytest.mark.parametrize("sign", [1, -1])
def test_each_kind_of_fault_in_a_climb(states, options, kind, sign):
    land = sl.Landscape([sign * height for height in (2, 1, 5, 7, 7, 0)], maximize=sign > 0)
    fault = sl.trace(walking(*states), land).fault("hill_climbing", **options)
    assert (fault and fault.kind) == kind


@pytest.mark.parametrize(
    ("states", "sideways", "kind"),
    [
        ((2, 3, 1, 0, 0), 3, None),
        ((2, 3, 1, 0, 0), 2, "sideways"),
        ((2, 3, 3), 5, None),
        ((2, 3, 5, 5), 9, "jump"),
        ((2, 3, 0, 0), 9, "jump"),
        ((2, 3, 2, 3, 1, 0, 0), 9, "jump"),
        ((2, 3, 2, 3, 3), 5, "unused"),
    ],
)
def test_unseen_moves_lead_only_over_level_ground_that_is_known(states, sideways, kind):
    land = sl.Landscape([9, 4, 4, 4, 4, 4])
    fault = sl.trace(walking(*states), land).fault("hill_climbing", sideways=sideways)
    assert (fault and fault.kind) == kind


def remembering(problem, sideways, seed):
    around, rng = cache(problem.neighbors), Random(seed)
    state, level = problem.start, 0
    while True:
        best = max(around(state), key=lambda other: (problem.value(other), rng.random()))
        gain = problem.value(best) - problem.value(state)
        level = 0 if gain else level + 1
        if gain < 0 or level > sideways:
            return state
        state = best


@pytest.mark.parametrize("sideways", [2, 3, 8, 30])
def test_a_climber_that_remembers_neighbors_replays_without_a_fault(sideways):
    for seed, land in product(range(8), [sl.Landscape.plateau(), sl.Landscape([[3] * 4] * 4)]):
        player = sl.replay(remembering, sl.hill_climbing, land, sideways=sideways, seed=seed)
        assert not any("✗" in sentence for sentence in said(player))


@pytest.mark.parametrize("choose", ["steepest", "first"])
def test_no_climb_that_the_library_makes_is_called_a_fault(choose):
    for seed in range(20):
        options = {"choose": choose, "sideways": seed % 4}
        order = sl.trace(sl.hill_climbing, sl.Queens(6), seed=seed, **options).order
        assert all(a != b for a, b in pairwise(order))
        run = sl.trace(walking(*order, order[-1]), sl.Queens(6))
        assert run.fault("hill_climbing", **options) is None


@pytest.mark.parametrize("reference", [search for search, _ in SEARCHES])
@pytest.mark.parametrize("body", [lambda problem: None, lambda problem: 1 / 0])
def test_a_function_that_does_nothing_still_replays(reference, body):
    player = sl.replay(body, reference, sl.Queens(4))
    assert said(player)[0].startswith("It asked about no state.")


# Controls


@pytest.mark.parametrize(
    "make",
    [
        sl.explore_acceptance,
        lambda: sl.explore_climbing(sl.Landscape.plateau()),
        lambda: sl.explore_annealing(sl.TSP.random(6, 0)),
        lambda: sl.explore_genetic(sl.BitString(12), generations=4),
    ],
    ids=["acceptance", "climbing", "annealing", "genetic"],
)
def test_every_option_of_every_control_works_and_matters(make):
    panel = make()
    for name, control in panel.controls.items():
        field = "index" if hasattr(control, "options") else "value"
        span = (0, len(control.options) - 1) if field == "index" else (control.min, control.max)
        views, first = set(), getattr(control, field)
        for setting in range(span[0], span[1] + 1):
            setattr(control, field, setting)
            assert panel.error is None, (name, setting)
            views.add(panel.screen.html)
        assert len(views) > 1, name
        # Seeds make no difference to a climb until it may go sideways, so that control stays up.
        setattr(control, field, {"sideways": 4, "steps": 0}.get(name, first))


def test_the_acceptance_sliders_show_the_chance():
    panel = sl.explore_acceptance()
    for temperature, chance in (100, "0.741"), (10, "0.050"), (0, "0.000"):
        panel.controls["temperature"].value = temperature
        assert f"worse by 30 is accepted with chance {chance}." in panel.screen.html


def test_the_extremes_of_the_controls_go_together():
    for panel in sl.explore_annealing(HILLS), sl.explore_genetic(NAMED, generations=3):
        kinds, *sliders = panel.controls.values()
        for slider in sliders:
            setattr(slider, *(("value", slider.max) if hasattr(slider, "max") else ("index", 0)))
        for index in range(len(kinds.options)):
            kinds.index = index
            assert panel.error is None, kinds.label


def test_climbing_by_hand():
    panel = sl.climb_by_hand(sl.Queens(4, start="2411"))

    def click(key):
        panel.screen._handle_custom_msg(key, [])
        assert panel.error is None

    for column, row in product(range(1, 5), repeat=2):
        assert f"data-key='column {column} row {row}'" in panel.screen.html
    click("column 1 row 2")
    assert "After 0 moves" in panel.screen.html
    click("column 4 row 3")
    assert "After 1 move, 6 of 6 pairs are at peace. Solved!" in panel.screen.html
    for _ in range(2):
        panel.buttons["Undo"].click()
        assert "Queens in rows 2411" in panel.screen.html
    panel.buttons["Random restart"].click()
    assert "After 0 moves" in panel.screen.html and "rows 2411" not in panel.screen.html
    with pytest.raises(ValueError, match="up to 10"):
        sl.climb_by_hand(sl.Queens(11))


def samples(player):
    """What stands beside each meaning in the legend."""
    made = {meaning: make(0) for meaning, make in svg.in_use(player.legend, drawings(player))}
    return {
        meaning: "line" if isinstance(shape, Line) else "square" if shape.square else "circle"
        for meaning, shape in made.items()
    }


def test_a_legend_shows_each_role_as_it_is_drawn():
    board = samples(sl.trace(sl.hill_climbing, QUEENS, seed=1).player())
    assert (board["an attack"], board["just moved"]) == ("line", "circle")
    tour = samples(sl.trace(sl.hill_climbing, CITIES, seed=1).player())
    assert tour == dict.fromkeys(["a new road", "a road given up", "the result"], "line")
    walk = samples(sl.play_walk(sl.bfs(sl.DotMaze("S.o#"))))
    assert walk == {"wall": "square", "the walker": "circle", "its trail": "line"}
