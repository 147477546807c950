"""A field of cells as SVG, with a path for each colour."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from meshlife.base.arrays import Bytes, Cells, Indices, offsets_of, ranges
from meshlife.base.errors import MeshlifeError
from meshlife.drawing.colouring import GROUND, LINE, Colouring, usual_colouring
from meshlife.drawing.framing import Framing, box_round, in_whole_cells
from meshlife.drawing.lighting import svg_lights
from meshlife.drawing.markup import Markup, tag
from meshlife.running.timeline import Timeline
from meshlife.spaces import Field, Space
from meshlife.spaces.geometry import Geometry, Rectangle
from meshlife.spaces.look import Look
from meshlife.universes.universe import Universe

MAX_SHAPES = 300_000
_OUTLINED_UP_TO = 5_000  # cells; above that, gaps would be finer than a pixel
_UNITS_TO_A_CELL = 40
_UNITS_TO_A_RADIUS = 500  # of a sphere, at least, so that the edges of large cells curve smoothly

Shapes = Iterator[tuple[int, str]]
"""Pieces of SVG path, each paired with the class of the cells that it draws."""


def _require_few(shapes: int) -> None:
    if shapes > MAX_SHAPES:
        raise MeshlifeError(
            f"This field needs {shapes:,} shapes, and an SVG is limited to {MAX_SHAPES:,}. Use PNG."
        )


def _runs(x: Indices, y: Indices, classes: Bytes) -> Shapes:
    """A rectangle for each horizontal run of squares of one class.

    The squares must be sorted by row and then column.
    """
    begins = np.ones(len(x), bool)
    begins[1:] = (np.diff(x) != 1) | (y[1:] != y[:-1]) | (classes[1:] != classes[:-1])
    starts = np.flatnonzero(begins)
    _require_few(len(starts))
    lengths = np.diff(starts, append=len(x))
    for left, top, group, length in np.stack(
        [x[starts], y[starts], classes[starts], lengths], axis=1
    ).tolist():
        yield group, f"M{left} {top}h{length}v1h-{length}z"


def _runs_in(rows: Bytes, drawn: Cells) -> Shapes:
    """The runs in a 2D array of classes, leaving out the classes that are not `drawn`."""
    y, x = np.nonzero(drawn[rows])
    return _runs(x, y, rows[y, x])


def outlines(geometry: Geometry, box: Rectangle, cells: Indices, classes: Bytes, scale: float) -> Shapes:
    """A polygon for each cell, and another wherever it wraps round an edge."""
    _require_few(len(cells))
    which, shifts = geometry.copies_in(box, cells)
    corners, lengths = geometry.outlines(cells[which] % len(geometry.centres), shifts - box[:2])
    points, starts = np.rint(corners * scale).astype(np.int64), offsets_of(lengths)
    moves = points - np.roll(points, 1, axis=0)
    moves[starts] = points[starts]
    numbers = list(map(str, moves.ravel().tolist()))
    if geometry.bridges is not None:
        # The pen is lifted over a bridge, so that each ring is a path of its own.
        moved_to = np.isin(ranges(geometry.starts[cells[which]], lengths) - 1, geometry.bridges)
        moved_to[starts] = False
        for corner in np.flatnonzero(moved_to).tolist():
            numbers[2 * corner] = f"m{numbers[2 * corner]}"
    stretches = pairwise([*(2 * starts).tolist(), len(numbers)])
    for group, (start, end) in zip(classes[which].tolist(), stretches, strict=True):
        steps = " ".join(numbers[start + 2 : end]).replace(" -", "-").replace(" m", "m")
        yield group, f"M{numbers[start]} {numbers[start + 1]}l{steps}z"


def _lines(geometry: Geometry, box: Rectangle, scale: float) -> Markup | None:
    """A graph's edges, if the geometry has any."""
    if geometry.lines is None:
        return None
    ends = np.rint((geometry.centres[geometry.lines] - box[:2]) * scale).astype(np.int64).reshape(-1, 4)
    path = "".join("M{} {} {} {}".format(*each) for each in ends.tolist())
    return tag("path", d=path, stroke=LINE, stroke_width=_UNITS_TO_A_CELL // 16)


def _shapes(framing: Framing, colouring: Colouring, drawn: Cells, outlined: bool) -> tuple[float, Shapes]:
    """The scale, in the SVG's units to one of the geometry's, and the shapes of the cells whose classes are `drawn`."""
    geometry, box = framing.geometry, framing.box
    if framing.is_shrunk:
        return framing.width / box.width, _runs_in(framing.specks(colouring), drawn)
    classes, _, cells = framing.cropped(colouring)
    if geometry.is_square_grid and geometry.extent and framing.is_filled and not outlined:
        left, top, width, height = map(round, box)
        rows = classes.reshape(-1, round(geometry.extent[0])).take(range(top, top + height), 0, mode="wrap")
        return 1, _runs_in(rows.take(range(left, left + width), 1, mode="wrap"), drawn)
    if outlined or not geometry.is_endless or framing.cells_shown < np.count_nonzero(drawn[classes]):
        shown = geometry.cells_in(box)
        classes, cells = Field(classes, cells).at(shown), shown
    chosen = np.flatnonzero(drawn[classes])
    cells, classes = chosen if cells is None else cells[chosen], classes[chosen]
    if geometry.is_square_grid and not outlined:
        x, y = (geometry.centres_of(cells) - box[:2]).astype(np.int64).T
        return 1, _runs(x, y, classes)
    scale = max(_UNITS_TO_A_CELL / geometry.pitch, _UNITS_TO_A_RADIUS if geometry.true_pitch else 0)
    return scale, outlines(geometry, box, cells, classes, scale)


def colouring_svg(
    space: Space,
    colouring: Colouring,
    label: str,
    width: int = 480,
    box: Rectangle | None = None,
    look: Look | None = None,
) -> Markup:
    """An SVG that serves as a file, and scales with its container in a page. Without a `box`, it shows every cell."""
    geometry = space.seen(look)
    box = in_whole_cells(geometry, box) if box else box_round(geometry, colouring)
    return framed_svg(Framing(geometry, box, width), colouring, label)


def framed_svg(framing: Framing, colouring: Colouring, label: str) -> Markup:
    geometry, box = framing.geometry, framing.box
    outlined = framing.cells_shown <= _OUTLINED_UP_TO and not framing.is_shrunk
    # Where cells fill the picture and have no gaps, the background stands for the dead ones.
    background = GROUND
    if framing.is_filled and not outlined:
        background = colouring.legend[0].colour
    drawn = np.array([swatch.colour != background for swatch in colouring.legend])
    scale, shapes = _shapes(framing, colouring, drawn, outlined)
    paths: dict[str, list[str]] = {}
    for group, shape in shapes:
        paths.setdefault(colouring.legend[group].colour, []).append(shape)
    across, down = (max(1, round(side * scale)) for side in box[2:])
    return tag(
        "svg",
        tag("rect", width=across, height=down, fill=background),
        _lines(geometry, box, scale),
        tag(
            "g",
            (tag("path", d="".join(path), fill=colour) for colour, path in sorted(paths.items())),
            stroke=GROUND if outlined else None,
            stroke_width=_UNITS_TO_A_CELL // 13 if outlined else None,
            stroke_linejoin="round",
        ),
        svg_lights(framing, scale),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {across} {down}",
        width=framing.width,
        height=framing.height,
        role="img",
        aria_label=label,
        class_="field-picture",
    )


def caption(space: Space, generation: int) -> str:
    return f"{space.description}, at generation {generation:,}"


def field_svg(universe: Universe, generation: int = 0) -> Markup:
    """A universe at some generation, in its usual colours."""
    label = caption(universe.space, generation)
    return colouring_svg(universe.space, usual_colouring(Timeline.at(universe, generation)), label)
