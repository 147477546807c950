import pytest

import oracles
from meshlife import Run, Universe
from meshlife.base import streams


@pytest.mark.parametrize("name", ["", "soup:q0", "雪", "🐝 beyond one code unit"])
@pytest.mark.parametrize("first", [0, 7, 2**24])
def test_a_draw_depends_only_on_the_name_and_its_number(name, first):
    assert streams.draws(name, 20, first).tolist() == [oracles.draw(name, first + k) for k in range(20)]


@pytest.mark.parametrize("density", [0, 1, 180, 999, 1000])
def test_a_cell_of_a_soup_lives_when_its_draw_is_below_the_density(density):
    cells = Run(Universe.from_link(f"g=300x300&i=long&d={density}")).cells.ravel()
    for cell in range(0, 90_000, 41):
        assert cells[cell] == (oracles.draw("soup:long", cell) * 1000 < density * 2**32)
