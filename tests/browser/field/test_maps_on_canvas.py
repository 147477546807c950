"""Bridges and a graph's lines on the canvas."""

import numpy as np
import pytest
import shapely

from meshlife import Graph, Polygons

WHITE = """const raster = new Raster(tiling, { left: 0, top: 0, width: 200, height: 200, scale: 200 / tiling.width });
  raster.mapFor();
  const { data: pixels } = raster.coloured({ classes: new Uint8Array(3), legend: [["", "#ffffff"]], cells: null });
  return [...pixels].filter((_, at) => at % 4 === 2);"""
SHAPES = [
    shapely.MultiPolygon([shapely.box(0, 0, 5, 5) - shapely.box(1, 2, 3, 4), shapely.box(8, 6, 10, 10)]),
    shapely.box(5, 0, 9, 4) - shapely.box(6, 1, 7, 2),
    shapely.box(4, 7, 7, 9),
]


def test_no_bridge_is_shaded_or_outlined(script):
    geometry = Polygons(SHAPES).geometry
    blue = np.reshape(script(geometry, WHITE), (200, 200))
    x, y = (np.mgrid[:200, :200][::-1] + 0.5) / 20
    assert (blue[shapely.contains_xy(shapely.union_all([s.buffer(-0.2) for s in SHAPES]), x, y)] == 255).all()
    border = script(geometry, "return borderOf(tiling, [tiling.locate(9, 9)]);")
    assert sum(np.hypot(a["x"] - b["x"], a["y"] - b["y"]) for a, b in border) == pytest.approx(
        SHAPES[0].length
    )


def test_a_line_shows_along_each_edge_of_a_graph_and_nowhere_else(script):
    space = Graph([(0, 1), (0, 2)], positions=[(0, 0), (4, 0), (0, 4)])
    blue = np.reshape(script(space.geometry, WHITE), (200, 200))
    a, b, c = space.centres() * 200 / space.extent[0]
    disc, line, other, gap = (blue[int(y), int(x)] for x, y in (a, (a + b) / 2, (a + c) / 2, (b + c) / 2))
    assert disc == 255 > line == other > gap == blue[0, 0]
