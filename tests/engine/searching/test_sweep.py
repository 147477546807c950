from itertools import product

import pytest

from meshlife import Grid, Law, MeshlifeError, Start, Sweep, Universe, Voronoi, measure
from meshlife.searching import sweep as sweeping

SPACES = {Voronoi("雪a", 64, 1): "雪", Grid(8, 6, True): "q"}
LAWS = [Law.parse("B2/S34", 6), Law.parse("B2/S3,B3/S,B0/S5", 6, (1, 2), (2, 8))]


@pytest.mark.parametrize("batch_rows", [1, 17, 4096])
def test_rows_go_by_space_law_density_and_soup_however_they_are_batched(monkeypatch, batch_rows):
    monkeypatch.setattr(sweeping, "_BATCH_ROWS", batch_rows)
    sweep = Sweep(list(SPACES), LAWS, (200, 500), soups=11, gens=30)
    universes = [
        Universe(space, law, Start(f"{SPACES[space]}{soup}", density))
        for space, law, density, soup in product(SPACES, LAWS, (200, 500), range(11))
    ]
    assert len(sweep) == len(universes)
    assert list(sweep) == [(universe, measure(universe, 30)) for universe in universes]


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"laws": []}, "laws is empty"), ({"densities": [0.3]}, "density"), ({"soups": 0}, "soups")],
)
def test_a_faulty_sweep_is_refused_before_it_runs(change, cause):
    with pytest.raises(MeshlifeError, match=cause):
        Sweep(**{"spaces": list(SPACES), "laws": LAWS, **change})
