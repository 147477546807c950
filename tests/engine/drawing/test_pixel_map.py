import numpy as np
import pytest

from geometries import FINITE, PLANES, owners, pixel_centres
from meshlife.drawing import pixel_map as module
from meshlife.drawing.pixel_map import NO_CELL, pixel_map
from meshlife.spaces.geometry import Geometry, Rectangle, Repeats


def assert_agree(found, geometry, box, width, height):
    cells, depths = owners(geometry, pixel_centres(box, width, height))
    on_an_edge = (cells >= 0) & (depths < 0.002 * max(box.width / width, box.height / height))
    assert np.array_equal(found[(cells >= 0) & ~on_an_edge], cells[(cells >= 0) & ~on_an_edge])
    if geometry.repeats:
        assert (found != NO_CELL).all()
    else:
        assert (found[cells < 0] != NO_CELL).sum() <= 3


@pytest.mark.parametrize("name", FINITE)
@pytest.mark.parametrize("seed", range(4))
def test_each_pixel_shows_the_cell_that_holds_its_centre(name, seed, monkeypatch):
    geometry, rng = FINITE[name](), np.random.default_rng(seed)
    monkeypatch.setattr(module, "_AT_ONCE", 500 if seed % 2 else 1 << 18)
    corner = (rng.random(2) - 0.7) * geometry.extent if seed else (0, 0)
    box = Rectangle(*corner, *np.array(geometry.extent) * (1 + rng.random(2) * seed / 2))
    width, height = rng.integers(5, 150, 2).tolist()
    assert_agree(pixel_map(geometry, box, width, height).ravel(), geometry, box, width, height)


@pytest.mark.parametrize("name", FINITE)
def test_edges_through_the_centres_of_pixels_leave_no_cracks(name):
    geometry, box = FINITE[name](), Rectangle(-0.05, -0.05, 3, 3)
    assert (pixel_map(geometry, box, 30, 30) != NO_CELL).all() == bool(geometry.repeats)


@pytest.mark.parametrize("name", PLANES)
@pytest.mark.parametrize("box", [(-7.2, -3.1, 11, 9), (-9_000_000.3, 25_000_000.4, 3, 40)])
def test_folding_the_plane_keeps_the_cells_in_a_box_apart(name, box):
    geometry, box = PLANES[name](), Rectangle(*box)
    folded = geometry.folded(box)
    cells, depths = owners(geometry, pixel_centres(box, 61, 131))
    found = pixel_map(folded, box, 61, 131).ravel()[depths > 0.001]
    cells = cells[depths > 0.001]
    assert np.array_equal(found, geometry.numbers_in(folded, cells))
    assert len(set(found)) == len(set(cells)) > folded.cell_count / 3


@pytest.mark.parametrize("name", FINITE)
def test_a_cell_is_placed_inside_the_extent_and_its_own_polygon(name):
    geometry = FINITE[name]()
    cells = np.arange(geometry.cell_count)
    centres = geometry.centres_of(cells)
    assert ((centres >= 0) & (centres < geometry.extent)).all()
    assert np.array_equal(owners(geometry, centres)[0], cells)
    alone = Geometry.of_polygons(geometry.polygons_of(cells), centres)
    assert np.array_equal(owners(alone, alone.centres)[0], cells)
    if geometry.repeats:
        assert geometry.pitch**2 * len(cells) == pytest.approx(np.prod(geometry.extent))


def test_repeats_that_do_not_run_along_the_rows_are_refused():
    square = FINITE["squares"]()
    with pytest.raises(ValueError, match="to the right and downwards"):
        Geometry(square.corners, square.starts, square.centres, (1, 1), Repeats((1, 1), (0, 1)))
