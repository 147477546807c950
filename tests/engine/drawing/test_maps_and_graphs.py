"""What only one's own spaces have: cells of several parts or with holes, and a graph's edges."""

import re
from io import BytesIO

import numpy as np
import pytest
import shapely
from PIL import Image

from meshlife import Graph, Polygons
from meshlife.drawing.colouring import GROUND, LINE, Colouring, Swatch
from meshlife.drawing.svg import colouring_svg
from meshlife.host.images import usual_png

SHAPES = [
    shapely.MultiPolygon([shapely.box(0, 0, 5, 5) - shapely.box(1, 2, 3, 4), shapely.box(8, 6, 10, 10)]),
    shapely.box(5, 0, 9, 4) - shapely.box(6, 1, 7, 2),
    shapely.box(0, 7, 2, 9),
]
WHITE = "#ffffff"


def all_white(space):
    return Colouring(np.zeros(space.size, np.uint8), [Swatch("", WHITE)])


def colour_at(picture, space, x, y):
    scale = picture.width / space.extent[0]
    return "#" + bytes(picture.getpixel((int(x * scale), int(y * scale)))).hex()


def test_an_svg_outlines_every_ring_and_no_bridge():
    space = Polygons(SHAPES)
    svg = colouring_svg(space, all_white(space), "")
    scale, pen, length = int(re.search(r'viewBox="0 0 (\d+)', svg)[1]) / 10, np.zeros(2), 0
    for command, text in re.findall(r"([Mmlz])([^Mmlz]*)", re.search(r' d="([^"]*)', svg)[1]):
        steps = np.array(re.findall(r"-?\d+", text), float).reshape(-1, 2)
        if command in "Mm":
            pen = first = steps[0] + pen * (command == "m")
        drawn = np.array([first - pen]) if command == "z" else steps[command != "l" :]
        pen, length = pen + drawn.sum(axis=0), length + np.hypot(*drawn.T).sum()
    assert length / scale == pytest.approx(sum(shape.length for shape in SHAPES), abs=1.5)


def test_a_png_shows_no_bridge():
    space = Polygons(SHAPES)
    picture = Image.open(BytesIO(usual_png(space.geometry, all_white(space)))).convert("RGB")
    x, y = (np.mgrid[: picture.height, : picture.width][::-1] + 0.5) * 10 / picture.width
    land, pixels = shapely.union_all([shape.buffer(-0.1) for shape in SHAPES]), np.asarray(picture)
    assert (pixels[shapely.contains_xy(land, x, y)] == 255).all()
    assert (pixels[~shapely.contains_xy(land.buffer(0.3), x, y)] < 30).all()


def test_a_graphs_edges_are_lines_unless_there_are_too_many():
    space = Graph([(0, 1), (0, 2)], positions=[(0, 0), (4, 0), (0, 4)])
    picture = Image.open(BytesIO(usual_png(space.geometry, all_white(space)))).convert("RGB")
    a, b, c = space.centres()
    assert [colour_at(picture, space, *point) for point in (a, (b + c) / 2)] == [WHITE, GROUND]
    assert colour_at(picture, space, *(a + b) / 2) not in {WHITE, GROUND}
    assert (
        re.search(rf'd="([^"]*)" stroke="{LINE}"', colouring_svg(space, all_white(space), ""))[1].count("M")
        == 2
    )
    assert Graph([(a, b) for a in range(150) for b in range(a)]).geometry.lines is None
