import random
from itertools import product

import pytest

from meshlife import Grid, Law, Run, Start, Universe, Voronoi
from meshlife.laws.rule import usual_size
from meshlife.running.inspection import inspect
from samples import random_wider_law

SPACES = [Grid(13, 11), Grid(12, 11, hexagonal=True), Voronoi("raw", 64, 0), Voronoi("calm", 150, 3)]


@pytest.mark.parametrize("space", SPACES, ids=repr)
@pytest.mark.parametrize(
    "kind", [{}, {"radii": (1, 2)}, {"radii": (2, 5)}, {"states": 4, "radius": 2}], ids=str
)
def test_the_prediction_is_the_next_step_for_every_cell(space, kind):
    rng = random.Random(repr((space, kind)))
    for roll in range(3):
        law = random_wider_law(rng, space, **kind)
        run = Run(Universe(space, law, Start(str(roll), 300 + 150 * roll))).step(roll)
        field, levels = run.field, run.levels.ravel()
        found = [inspect(space, law, field, cell) for cell in range(space.size)]
        if law.levels > 1:
            assert [int(dict(each.reasons)["Rule"].split()[1]) for each in found] == levels.tolist()
        assert [each.next_state for each in found] == run.step().states.ravel().tolist()


def test_the_rule_is_told_for_the_cells_own_number_of_sides():
    run = Run(Universe.from_link("m=quill")).step(20)
    found = inspect(run.universe.space, run.universe.law, run.field, 1)
    assert (found.state, found.next_state) == (1, 0)
    assert found.reasons == [
        ("Immediate neighbours", "4 / 5"),
        ("Rule", "B345/S1234 · with 5 neighbours it survives on 1–3"),
    ]


def test_reachable_counts_are_those_that_some_neighbourhood_gives():
    rng = random.Random(1)
    for _ in range(200):
        sides, radii = rng.choice([6, 8]), sorted(rng.sample(range(1, 4), 2))
        small, large = (usual_size(radius, sides) for radius in radii)
        first, second = rng.randint(0, small), rng.randint(0, large)
        reached = [set(), set(), set()]
        for near, middle, far in product(
            range(sides + 1), range(small - sides + 1), range(large - small + 1)
        ):
            reached[0 if near + middle <= first else 1 if near + middle + far <= second else 2].add(near)
        law = Law.parse("B3/S23,B3/S23,B3/S23", sides, radii, (first, second))
        assert list(map(set, law.reachable_counts(sides))) == reached
