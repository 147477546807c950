"""A field of cells as SVG: one period of the torus, with a path for each colour."""

from collections.abc import Iterator
from math import sqrt

import numpy as np

from meshlife.base.arrays import Bytes
from meshlife.base.errors import MeshlifeError
from meshlife.drawing.colouring import DEAD, GROUND, Colouring, usual_colouring
from meshlife.drawing.markup import Markup, tag
from meshlife.running.timeline import Timeline
from meshlife.spaces import Grid, Space
from meshlife.universes.universe import Universe

MAX_SHAPES = 300_000
_OUTLINED_UP_TO = 5_000  # cells; above that, gaps would be finer than a pixel
_UNITS_TO_A_CELL = 40


def _runs(grid: Grid, classes: Bytes, hidden: list[int]) -> Iterator[tuple[int, str]]:
    """On a square grid, a rectangle for each run of like cells in a row."""
    rows = classes.reshape(grid.shape)
    begins = np.ones(grid.shape, bool)
    begins[:, 1:] = rows[:, 1:] != rows[:, :-1]
    starts = np.flatnonzero(begins)
    lengths = np.diff(starts, append=grid.size)
    shown = ~np.isin(classes[starts], hidden)
    _require_few(int(shown.sum()))
    for start, length in zip(starts[shown].tolist(), lengths[shown].tolist(), strict=True):
        y, x = divmod(start, grid.width)
        yield int(classes[start]), f"M{x} {y}h{length}v1h-{length}z"


def _outlines(space: Space, classes: Bytes, hidden: list[int], scale: float) -> Iterator[tuple[int, str]]:
    """A polygon for each cell, and another wherever it wraps round an edge."""
    _require_few(space.size)
    width, height = (side * scale for side in space.extent)
    images = [
        (round(across * width + down * space.twist % space.extent[0] * scale), round(down * height))
        for down in (-1, 0, 1)
        for across in (-2, -1, 0, 1)
    ]
    for group, polygon in zip(classes.tolist(), space.polygons(), strict=True):
        if group in hidden:
            continue
        xs, ys = np.rint(polygon.T * scale).astype(int).tolist()
        steps = " ".join(f"{xs[k] - xs[k - 1]} {ys[k] - ys[k - 1]}" for k in range(1, len(xs))).replace(
            " -", "-"
        )
        left, right, top, bottom = min(xs), max(xs), min(ys), max(ys)
        for dx, dy in images:
            if -right < dx < width - left and -bottom < dy < height - top:
                yield group, f"M{xs[0] + dx} {ys[0] + dy}l{steps}z"


def _require_few(shapes: int) -> None:
    if shapes > MAX_SHAPES:
        raise MeshlifeError(
            f"This field needs {shapes:,} shapes, and an SVG is limited to {MAX_SHAPES:,}. Use PNG."
        )


def colouring_svg(space: Space, colouring: Colouring, label: str, width: int = 480) -> Markup:
    """It stands alone as a file, and scales with its container in a page."""
    outlined = space.size <= _OUTLINED_UP_TO
    hidden = (
        [] if outlined else [place for place, swatch in enumerate(colouring.legend) if swatch.colour == DEAD]
    )
    if isinstance(space, Grid) and not space.hexagonal and not outlined:
        scale, shapes = 1.0, _runs(space, colouring.classes, hidden)
    else:
        scale = _UNITS_TO_A_CELL * sqrt(space.size / (space.extent[0] * space.extent[1]))
        shapes = _outlines(space, colouring.classes, hidden, scale)
    paths: dict[str, list[str]] = {}
    for group, shape in shapes:
        paths.setdefault(colouring.legend[group].colour, []).append(shape)
    across, down = (round(side * scale) for side in space.extent)
    return tag(
        "svg",
        tag("rect", width=across, height=down, fill=GROUND if outlined else DEAD),
        tag(
            "g",
            (tag("path", d="".join(path), fill=colour) for colour, path in sorted(paths.items())),
            stroke=GROUND if outlined else None,
            stroke_width=_UNITS_TO_A_CELL // 13 if outlined else None,
            stroke_linejoin="round",
        ),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {across} {down}",
        width=width,
        height=max(1, round(width * down / across)),
        role="img",
        aria_label=label,
        class_="field-picture",
    )


def field_svg(universe: Universe, generation: int = 0, width: int = 480) -> Markup:
    """A universe at some generation, in its usual colours."""
    label = f"{universe.space.description}, at generation {generation:,}"
    return colouring_svg(universe.space, usual_colouring(Timeline.at(universe, generation)), label, width)
