from itertools import pairwise, takewhile

import numpy as np
import pytest

from meshlife import Universe, identify
from meshlife.drawing import colouring
from meshlife.running.timeline import MEMORY, Timeline
from meshlife.spaces import Field
from oracles import living
from samples import neighbour_lists, oracle_film, world_of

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


def labels(result):
    return [result.legend[group].label for group in result.classes.tolist()]


def test_age_is_how_long_a_cell_has_lived_without_a_break(scene):
    timeline, film = scene
    names = ["", "age 1", "2", *["3–4"] * 2, *["5–8"] * 4, *["9–16"] * 8, "older"]
    for cell, label in enumerate(labels(colouring.by_age(timeline))):
        age = len(list(takewhile(bool, [cell in field for field in reversed(film)])))
        assert label == names[min(age, 17)]


def test_level_is_the_one_whose_rule_made_the_cell(scene):
    timeline, film = scene
    world = world_of(timeline.universe.space, timeline.universe.law)
    for cell, label in enumerate(labels(colouring.by_level(timeline))):
        maker = f"level {world.level(film[-2], cell) + 1}" if len(film) > 1 else "initial life"
        assert label == (maker if cell in film[-1] else "")


def test_change_counts_the_remembered_generations(scene):
    timeline, film = scene
    result = colouring.by_change(timeline)
    for cell, group in enumerate(result.classes.tolist()):
        changes = sum(cell in before ^ after for before, after in pairwise(film[-MEMORY - 1 :]))
        assert divmod(group, 2) == (changes, cell in film[-1])
    assert result.classes.max() < len(result.legend)


def test_living_cells_are_labelled_with_their_sides(scene):
    timeline, film = scene
    neighbours = neighbour_lists(timeline.universe.space)
    groups = colouring.side_groups(timeline.universe.space.degrees())
    for cell, label in enumerate(labels(colouring.lit(timeline, groups))):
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
    result = colouring.lit(Timeline.at(universe), colouring.period_groups(identify(universe, 9).cell_periods))
    assert labels(result)[10:15] == ["", "2", "period 1", "2", ""]
