from itertools import islice, pairwise, takewhile

import numpy as np
import pytest

from meshlife import Run, Universe, identify
from meshlife.base.jobs import finish
from meshlife.drawing import colouring
from meshlife.drawing.player import Player
from meshlife.running.timeline import MEMORY, Timeline
from meshlife.spaces import Field
from oracles import living
from samples import automaton_of, neighbour_lists, oracle_film

LINKS = [
    "n=100&r=2&d=400",
    "g=9x70&d=400",
    "g=20x21&rule=B38/S23,B23/S3456,B278/S468&rings=1,2&t=3,11&d=450",
    "n=100&r=2&rule=B23/S12,B34/S34,B3/S345&rings=1,2&t=2,9&d=450",
]


@pytest.fixture(params=[(link, generation) for link in LINKS for generation in (0, 1, 5, 45)], ids=str)
def scene(request):
    link, generation = request.param
    universe = Universe.from_link(link)
    return Timeline.at(universe, generation), oracle_film(universe, generation)


def viewed(timeline, name):
    """By the name that links and the page use."""
    return finish(Player(timeline).coloured(timeline.generation, {"name": name}))[0]


def labels(result):
    return [result.legend[group].label for group in result.classes.tolist()]


def test_age_is_how_long_a_cell_has_lived_without_a_break(scene):
    timeline, film = scene
    names = ["", "age 1", "2", *["3–4"] * 2, *["5–8"] * 4, *["9–16"] * 8, "older"]
    for cell, label in enumerate(labels(viewed(timeline, "age"))):
        age = len(list(takewhile(bool, [cell in field for field in reversed(film)])))
        assert label == names[min(age, 17)]


def test_level_is_the_one_whose_rule_made_the_cell(scene):
    timeline, film = scene
    space = timeline.universe.space
    automaton = automaton_of(space, timeline.universe.law, neighbour_lists(space))
    for cell, label in enumerate(labels(viewed(timeline, "level"))):
        maker = (
            f"level {automaton.level(film[-2].__contains__, cell) + 1}" if len(film) > 1 else "initial life"
        )
        assert label == (maker if cell in film[-1] else "")


def test_change_counts_the_remembered_generations(scene):
    timeline, film = scene
    result = viewed(timeline, "change")
    for cell, group in enumerate(result.classes.tolist()):
        changes = sum(cell in before ^ after for before, after in pairwise(film[-MEMORY - 1 :]))
        assert divmod(group, 2) == (changes, cell in film[-1])
    assert result.classes.max() < len(result.legend)


@pytest.mark.parametrize("generation", [0, 5, 70])
def test_a_trail_shows_how_lately_each_cell_was_occupied_however_the_generation_was_reached(generation):
    universe = Universe.from_link("g=60x60&rule=B2/S/C4&start=patch:6&d=400")
    film = [run.states.ravel() for run in islice(Run(universe), generation + 1)][::-1][: MEMORY + 1]
    ages = np.where(np.any(film, axis=0), np.argmax(np.array(film) > 0, axis=0), MEMORY + 1)
    timeline = Timeline.at(universe, 200)
    finish(timeline.seek(generation))
    assert film[0].any()
    assert np.array_equal(viewed(timeline, "trails").classes, 17 - (ages + 1) // 2 + (film[0] == 1))


def test_living_cells_are_labelled_with_their_sides(scene):
    timeline, film = scene
    neighbours = neighbour_lists(timeline.universe.space)
    for cell, label in enumerate(labels(viewed(timeline, "sides"))):
        assert label == (f"{len(neighbours[cell])} sides" if cell in film[-1] else "")


def test_damage_tells_apart_the_three_ways_to_be_alive(scene):
    timeline, film = scene
    twin = np.arange(timeline.universe.space.size) % 3 == 0
    found = np.array(labels(colouring.by_damage(timeline, timeline.stepper.pack(Field(twin.view(np.uint8))))))
    assert living(found == "alive in both") == film[-1] & living(twin)
    assert living(found == "alive only with it") == living(twin) - film[-1]
    assert living(found == "alive only without the flip") == film[-1] - living(twin)


def test_a_blinker_has_a_still_middle_and_ends_of_period_two():
    universe = Universe.from_link("g=5x5&start=blinker")
    result = colouring.dimmed_where_dead(
        Timeline.at(universe), colouring.period_groups(identify(universe, 9).cell_periods)
    )
    assert labels(result)[10:15] == ["", "2", "period 1", "2", ""]


def lightness(colour):
    return np.dot(list(bytes.fromhex(colour[1:])), (0.21, 0.72, 0.07))


def test_the_usual_view_is_by_level_for_layers_and_otherwise_by_age(scene):
    timeline, _ = scene
    assert labels(viewed(timeline, "usual")) == labels(
        viewed(timeline, "level" if timeline.universe.law.levels > 1 else "age")
    )


def test_only_cells_that_have_just_died_leave_a_trace(scene):
    timeline, film = scene
    classes, legend, _ = viewed(timeline, "age")
    traces = [not legend[each].label and legend[each].colour != colouring.DEAD for each in classes]
    assert living(np.array(traces)) == film[max(0, len(film) - 2)] - film[-1]


def test_scales_of_colour_run_the_way_that_their_legends_say():
    timeline = Timeline.at(Universe.from_link(LINKS[2]), 45)
    ages, changes = (
        [lightness(colour) for label, colour in viewed(timeline, name).legend if label]
        for name in ("age", "change")
    )
    assert ages == sorted(ages, reverse=True)
    assert changes[1:] == sorted(changes[1:])
    assert [label for label, _ in viewed(timeline, "change").legend[2::2]][15] == "16 of the last 32"
    levels = dict(viewed(timeline, "level").legend)
    assert tuple(levels[f"level {level}"] for level in (1, 2, 3)) == colouring.LEVEL_COLOURS
    sides = [lightness(colour) for _, colour in viewed(timeline, "sides").legend]
    assert all(dead < alive for dead, alive in zip(sides[::2], sides[1::2], strict=True))


@pytest.mark.parametrize("states", [3, 6, 256])
def test_dying_cells_fade_in_the_order_of_their_states(states):
    universe = Universe.from_link(f"g=16x16&rule=B2/S/C{states}").with_cells(
        (np.arange(256) % states).reshape(16, 16)
    )
    classes, legend, _ = viewed(Timeline.at(universe), "usual")
    fading = [lightness(legend[each].colour) for each in classes[1:states]]
    assert (legend[classes[0]].colour, legend[classes[1]].label) == (colouring.DEAD, "alive")
    assert fading == sorted(fading, reverse=True)
    assert len(set(fading)) == min(states - 1, 49)
    assert legend[classes[states - 1]].label == ("dying" if states == 3 else f"state {states - 1}")


@pytest.mark.parametrize("view", ["age", "level", "change", "trails", "sides", "period", "damage"])
def test_the_plane_is_coloured_like_a_torus_that_the_pattern_does_not_cross(view):
    found = []
    for space in ("plane", "40x40"):
        universe = Universe.from_link(f"g={space}&start=pulsar")
        lattice = universe.space.lattice
        y, x = np.indices((40, 40)).reshape(2, -1) - 20 * (space == "plane")
        cells = lattice.cells_at(x, y)
        options = {"name": view, "cell": int(cells[20 * 40 + 21]), "at": 2}
        classes, legend, listed = finish(Player(Timeline.at(universe)).coloured(5, options, 20))[0]
        found.append([legend[each].label for each in Field(classes, listed).at(cells)])
    assert found[0] == found[1]
    assert any(found[0])


def test_the_longest_periods_share_the_last_colour_and_its_label_says_so():
    assert labels(colouring.period_groups(np.arange(1, 20)))[-5:] == ["15", *["16 or more"] * 4]


def test_classes_that_a_legend_names_differ_in_colour():
    timeline = Timeline.at(Universe.from_link(LINKS[2]), 45)
    views = [viewed(timeline, name) for name in ("age", "level", "change", "trails")]
    views += [colouring.by_damage(timeline, timeline.state), colouring.period_groups(np.arange(1, 20))]
    for view in [*views, colouring.side_groups(np.arange(3, 11))]:
        colours = [colour for label, colour in view.legend if label]
        assert len(set(colours) - {colouring.DEAD}) == len(colours)


def test_dead_tiles_are_tinted_by_their_kind():
    timeline = Timeline.at(Universe.from_link("g=rhombs:300&start=patch:8&d=400"), 3)
    plain, (classes, legend, _) = colouring.by_age(timeline), colouring.usual_colouring(timeline)
    dead, kinds = plain.classes == 0, timeline.universe.space.kinds().numbers
    assert (classes[~dead] == plain.classes[~dead]).all()
    pairs = {
        (kind, legend[each].colour) for kind, each in zip(kinds[dead].tolist(), classes[dead], strict=True)
    }
    assert len(pairs) == len({colour for _, colour in pairs}) == 2


def test_the_hub_and_the_leaves_of_a_network_fall_in_the_outermost_groups():
    groups = colouring.side_groups(np.array([257, 1, 4]))
    assert [groups.legend[each].label for each in groups.classes] == [
        "10+ sides",
        "3 or fewer sides",
        "4 sides",
    ]
