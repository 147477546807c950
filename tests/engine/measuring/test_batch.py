import random

import numpy as np
import pytest

from meshlife import Grid, Law, Voronoi, measure, measure_all
from meshlife.kernels import Lanes
from meshlife.kernels.grid_lanes import GridLanes
from meshlife.kernels.lanes import packed_rows
from meshlife.measuring import batch as search
from samples import random_soup, random_wider_law, small_universes

WORLDS = [
    (Voronoi("a", 64, 0), ()),
    (Voronoi("b", 90, 3), (1, 3)),
    (Grid(6, 7), ()),
    (Grid(7, 5, True), (1, 2)),
]


def one_by_one(universes, gens):
    return [measure(universe, gens) for universe in universes]


# Stages end at generations 16, 34, 70 and 142, unless that is within the last quarter.
@pytest.mark.parametrize("gens", [1, 2, 3, 4, 15, 16, 17, 21, 22, 23, 34, 35, 45, 46, 47, 70, 93, 94, 200])
@pytest.mark.parametrize(("space", "radii"), WORLDS, ids=repr)
def test_measuring_together_is_measuring_one_by_one(space, radii, gens):
    rng = random.Random(gens)
    universes = small_universes(rng, space, rng.choice([12, 64, 65, 150]), radii)
    assert measure_all(universes, gens) == one_by_one(universes, gens)


@pytest.mark.parametrize("kept_bits", [0, 1, 3, 8])
@pytest.mark.parametrize(("space", "radii"), WORLDS, ids=repr)
def test_fingerprints_that_collide_change_no_result(monkeypatch, space, radii, kept_bits):
    whole, weakened = Lanes.fingerprint, []

    def fingerprint(lanes, out):
        whole(lanes, out)
        weakened.append(np.any(out[kept_bits:]))
        out[kept_bits:] = 0

    monkeypatch.setattr(Lanes, "fingerprint", fingerprint)
    universes = small_universes(random.Random(kept_bits), space, 80, radii)
    for gens in (1, 3, 60):
        assert measure_all(universes, gens) == one_by_one(universes, gens)
    assert any(weakened)


def test_results_keep_their_order_across_spaces_radii_and_batches(monkeypatch):
    monkeypatch.setattr(search, "_MOST_LANES", 64)
    rng = random.Random(1)
    worlds = [*WORLDS, (Grid(6, 7), (1, 2))]
    universes = [each for space, radii in worlds for each in small_universes(rng, space, 70, radii)]
    rng.shuffle(universes)
    assert measure_all(universes, 40) == one_by_one(universes, 40)


def test_a_horizon_too_long_for_lanes_is_measured_one_by_one():
    universes = small_universes(random.Random(1), Grid(3, 3), 20)
    assert measure_all(universes, 10**9) == one_by_one(universes, 513)


def test_no_universes_give_no_measurements():
    assert measure_all([], 10) == []


@pytest.mark.parametrize(
    "kind", [{"states": 4}, {"radius": 2}, {"states": 7, "radius": 2, "exact": True}], ids=str
)
@pytest.mark.parametrize("space", [Voronoi("a", 64, 0), Grid(6, 7), Grid(5, 6, edges_only=True)], ids=repr)
def test_wider_laws_are_measured_together_as_one_by_one(monkeypatch, space, kind):
    rng = random.Random(repr((space, kind)))
    universes = [random_soup(rng, space, random_wider_law(rng, space, **kind)) for _ in range(150)]
    expected = one_by_one(universes, 60)
    monkeypatch.setattr(search, "tracing", None)  # so that they cannot go one by one
    assert measure_all(iter(universes), 60) == expected
    assert {each.kind for each in expected} >= {"extinct", "still", "oscillator"}


@pytest.mark.parametrize("width", [16, 32, 48, 64, 100, 128, 160, 256, 512, 1024])
def test_a_blinker_has_two_fingerprints_on_the_usual_grids(width):
    """Where it had only one, nearly every soup of Life would make a false claim and be measured again alone."""
    space, law = Grid(width, 5), Law.parse("B3/S23")
    blinker = np.zeros(space.shape, np.uint8)
    blinker[2, 1:4] = 1
    lanes, prints = GridLanes(space, [law]), np.zeros((2, 64, 1), np.uint64)
    lanes.load(packed_rows(blinker.reshape(1, -1), law))
    for out in prints:
        lanes.fingerprint(out)
        lanes.step()
    assert (prints[0] != prints[1]).any()
