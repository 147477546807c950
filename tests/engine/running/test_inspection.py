import random
from itertools import product

import numpy as np
import pytest

from meshlife import Grid, Law, Run, Start, Universe, Voronoi
from meshlife.laws.dice import roll_law
from meshlife.laws.law import usual_size
from meshlife.running.inspection import inspect, reachable_counts

SPACES = [Grid(13, 11), Grid(12, 11, hexagonal=True), Voronoi("raw", 64, 0), Voronoi("calm", 150, 3)]


@pytest.mark.parametrize("space", SPACES, ids=repr)
@pytest.mark.parametrize("radii", [(), (1, 2), (2, 3), (1, 5)], ids=repr)
def test_the_prediction_is_the_next_step_for_every_cell(space, radii):
    for roll in range(3):
        run = Run(
            Universe(space, roll_law("inspect", roll, space.sides, radii), Start(str(roll), 300 + 150 * roll))
        )
        cells, levels = run.cells.ravel().view(np.uint8), run.levels.ravel()
        found = [inspect(space, run.universe.law, cells, cell) for cell in range(space.size)]
        assert [each.level + 1 for each in found] == levels.tolist()
        assert [each.lives for each in found] == run.step().cells.ravel().tolist()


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
        assert list(map(set, reachable_counts(law, sides))) == reached
