"""The canvas's scripts alone, on geometries of every kind, against the point-in-polygon oracle."""

import numpy as np
import pytest

from geometries import FINITE, PLANES, on_plane, owners, pixel_centres
from meshlife import Grid
from meshlife.drawing.colouring import GROUND

LEGEND = [["", "#000010"], ["", "#000080"], ["alive", "#ff0000"], ["old", "#00ff00"]]
COLOURS = np.array([list(bytes.fromhex(colour[1:])) for _, colour in LEGEND])
MAP = "const raster = new Raster(tiling, view); raster.mapFor();"
COLOUR = MAP + "return [...raster.coloured({ classes: Uint8Array.from(classes), legend, cells }).data]"
FAR = (-20_000_000, 30_000_000)


def view_of(geometry, cell_pixels, left, top, width=90, height=70):
    scale = cell_pixels / geometry.pitch
    view = {"left": left, "top": top, "width": width, "height": height, "scale": scale}
    return view, pixel_centres((left, top, width / scale, height / scale), width, height)


def coloured(script, geometry, view, classes, cells=None):
    pixels = script(geometry, COLOUR, view=view, classes=classes, legend=LEGEND, cells=cells)
    return np.reshape(pixels, (-1, 4))[:, :3]


@pytest.mark.parametrize("name", FINITE)
def test_each_pixel_maps_to_the_cell_that_holds_its_centre_at_every_zoom(script, name):
    geometry = FINITE[name]()
    for cell_pixels in (0.7, 2.3, 6.9, 7.1, 24, 160):
        size = (40, 30) if cell_pixels < 1 else (90, 140)
        view, points = view_of(geometry, cell_pixels, *geometry.centres[0] - 0.373 * geometry.pitch, *size)
        found, shades = np.divmod(script(geometry, MAP + "return [...raster.map]", view=view), 16)
        cells, depths = owners(geometry, points)
        # Small cells are looked up in a finer map, which may be off by a fraction of a pixel.
        clear = depths > (0.05 * geometry.pitch if cell_pixels < 7 else 0.01 / view["scale"])
        assert clear.any()
        assert np.array_equal(found[clear], cells[clear]), cell_pixels
        if cell_pixels < 7:
            assert (shades[clear] == 15).all()
        if geometry.repeats and cell_pixels < 7:
            assert (shades == 15).all()
        elif not geometry.repeats:
            assert np.count_nonzero(shades[cells < 0]) <= 2


@pytest.mark.parametrize("name", FINITE)
def test_gaps_fade_with_the_distance_from_the_boundary_even_round_inward_corners(script, name):
    geometry = FINITE[name]()
    view, points = view_of(geometry, 40, 0.013, 0.027, 200, 150)
    shades = np.array(script(geometry, MAP + "return [...raster.map]", view=view)) % 16
    gap = 0.3 + 40 / 16
    wanted = 15 * np.clip(owners(geometry, points)[1] * view["scale"] - gap / 2 + 0.5, 0, 1)
    assert np.abs(shades - wanted).max() < 0.6


def test_the_largest_grid_maps_to_its_last_cell(script):
    view = {"left": 0.0, "top": 0.0, "width": 100, "height": 100, "scale": 100 / 4096}
    found = np.array(script(Grid(4096, 4096).geometry, MAP + "return [...raster.map]", view=view)) // 16
    lines = ((np.arange(100) + 0.5) * 40.96).astype(int)
    assert (
        np.abs(np.array(np.divmod(found, 4096)) - np.reshape(np.meshgrid(lines, lines)[::-1], (2, -1))).max()
        <= 1
    )


@pytest.mark.parametrize("name", FINITE)
def test_cells_have_their_class_s_colour_and_gaps_the_ground_s(script, name):
    geometry = FINITE[name]()
    classes = np.random.default_rng(1).integers(0, 4, geometry.cell_count)
    view, points = view_of(geometry, 25, 0.01, 0.02)
    pixels, (cells, depths) = coloured(script, geometry, view, classes), owners(geometry, points)
    inner, gaps = depths * view["scale"] > 1.5, depths * view["scale"] < 0.3
    assert np.array_equal(pixels[inner], COLOURS[classes[cells[inner]]])
    assert np.unique(pixels[gaps], axis=0).tolist() == [list(bytes.fromhex(GROUND[1:]))]


@pytest.mark.parametrize("name", PLANES)
@pytest.mark.parametrize("middle", [(0, 0), FAR])
def test_the_plane_shows_its_listed_cells_and_no_others(script, name, middle):
    geometry, rng = PLANES[name](), np.random.default_rng(2)
    cells = np.unique(on_plane(*(rng.integers(-60, 60, (5000, 2)) + middle).tolist()))
    classes = rng.integers(1, 4, len(cells))
    class_of = dict(zip(cells.tolist(), classes.tolist(), strict=True))
    for cell_pixels in (1.7, 5, 20):
        view, points = view_of(geometry, cell_pixels, *geometry.centres_of(on_plane(middle))[0] - 2.13)
        shown, depths = owners(geometry, points)
        clear = depths > (0.02 if cell_pixels < 7 else 0.1)
        wanted = [class_of.get(cell, 0) for cell in shown[clear].tolist()]
        assert np.array_equal(coloured(script, geometry, view, classes, cells)[clear], COLOURS[wanted])


@pytest.mark.parametrize("name", PLANES)
def test_from_afar_each_living_cell_lights_its_pixel_over_those_that_died(script, name):
    geometry = PLANES[name]()
    cells = on_plane(
        (-3_000_000, -1_000_000), (-2_999_999, -1_000_000), (5, 7), (6, 7), (4_000_000, 2_000_000)
    )
    view, _ = view_of(geometry, 1e-5, -4_510_000, -3_510_000)
    pixels = coloured(script, geometry, view, [2, 1, 1, 3, 1], cells).reshape(70, 90, 3)
    x, y = ((geometry.centres_of(cells) - (view["left"], view["top"])) * view["scale"]).astype(int).T
    wanted = np.zeros((70, 90), int)
    wanted[y, x] = [2, 2, 3, 3, 1]
    assert np.array_equal(pixels, COLOURS[wanted])


def test_a_lone_cell_of_a_large_torus_lights_its_pixel(script):
    classes = np.zeros(300 * 300, int)
    classes[201 * 300 + 31] = 2
    view = {"left": 0, "top": 0, "width": 30, "height": 30, "scale": 0.1}
    pixels = coloured(script, Grid(300, 300).geometry, view, classes)
    assert np.flatnonzero(pixels[:, 0]).tolist() == [20 * 30 + 3]


@pytest.mark.parametrize("name", FINITE | PLANES)
def test_a_point_is_located_in_the_cell_that_holds_it(script, name):
    geometry = (FINITE | PLANES)[name]()
    points = (np.random.default_rng(4).random((600, 2)) * 14 - 3) * geometry.pitch + (
        0 if geometry.extent else FAR
    )
    body = "return points.map(([x, y]) => [tiling.under(x, y)?.cell ?? -1, tiling.locate(x, y)])"
    under, located = zip(*script(geometry, body, points=points), strict=True)
    cells = owners(geometry, points)[0]
    assert list(under) == cells.tolist()
    nearest, centres = (
        np.array([each["cell"] for each in located]),
        [(each["x"], each["y"]) for each in located],
    )
    assert np.array_equal(nearest[cells >= 0], cells[cells >= 0])
    assert np.array_equal(owners(geometry, np.array(centres))[0], nearest)
    assert np.hypot(*(centres - points)[cells >= 0].T).max() < 4 * geometry.pitch


@pytest.mark.parametrize("name", ["squares", "hexagons", *PLANES])
def test_a_lattice_s_columns_and_rows_name_the_cells_drawn_there(script, name):
    geometry, positions = (FINITE | PLANES)[name](), [[0, 0], [3, 1], [-8, 15], [2, -30]]
    body = """return positions.map((at) =>
      [tiling.cellAt(...at), tiling.centre(...at), tiling.indices(tiling.centre(...at))])"""
    for position, (cell, centre, indices) in zip(
        positions, script(geometry, body, positions=positions), strict=True
    ):
        assert owners(geometry, np.array([[centre["x"], centre["y"]]]))[0] == cell
        assert [indices["x"], indices["y"]] == position


@pytest.mark.parametrize(
    ("name", "cells", "length"),
    [
        ("squares", [0, 6, 28, 34], 8),  # a block round the corner of the torus
        ("squares", [1, 2, 3, 8, 10, 15, 16, 17], 16),  # with a hole
        ("hexagons", [5, 6, 11, 10, 0, 9, 4], 18 / 3**0.5),
        ("motif", [0, 1], 8),
        ("motif", [1, 2], 4 + 3 + 5**0.5 - 2),  # the square lies along half of an edge of the triangle
        ("islands", [24, 25], 16),
    ],
)
def test_a_border_goes_round_a_set_of_cells_and_not_between_them(script, name, cells, length):
    body = "return borderOf(tiling, cells.map((cell) => tiling.copyNear(cell, tiling.centreOf(cells[0]))))"
    border = script(FINITE[name](), body, cells=cells)
    assert sum(np.hypot(a["x"] - b["x"], a["y"] - b["y"]) for a, b in border) == pytest.approx(
        length, abs=0.06
    )


def test_one_map_serves_frames_whose_cells_and_legends_differ(script):
    view = {"left": 0, "top": 0, "width": 6, "height": 2, "scale": 2}
    body = """raster.coloured({ classes: Uint8Array.of(1), legend: legend.toReversed(), cells: before });
      return [...raster.coloured({ classes: Uint8Array.of(2), legend, cells: after }).data]"""
    cells = {"before": on_plane((0, 0)), "after": on_plane((2, 0))}
    pixels = script(PLANES["plane"](), MAP + body, view=view, legend=LEGEND, **cells)
    assert np.array_equal(np.reshape(pixels, (-1, 4))[:6, :3], COLOURS[[0, 0, 0, 0, 2, 2]])


@pytest.mark.parametrize("name", ["hexagons", "motif", "mesh"])
def test_the_copy_of_a_cell_near_a_point_is_one_of_its_copies_and_near(script, name):
    geometry, near = FINITE[name](), {"x": 31.4, "y": -27.2}
    cells = np.arange(geometry.cell_count)
    found = script(
        geometry, "return cells.map((cell) => tiling.copyNear(cell, near))", cells=cells, near=near
    )
    centres = np.array([(each["x"], each["y"]) for each in found])
    assert np.array_equal(owners(geometry, centres)[0], cells)
    assert (np.abs(centres - (near["x"], near["y"])) <= np.array(geometry.extent) / 2).all()
