"""A field as PNG or GIF: one period of the torus, in the colours of the SVG."""

from io import BytesIO
from itertools import product
from math import sqrt
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageDraw

from meshlife.base.arrays import Indices
from meshlife.base.errors import MeshlifeError
from meshlife.base.jobs import Job, portion
from meshlife.base.limits import MAX_GENERATIONS
from meshlife.drawing.colouring import GROUND, Colouring, usual_colouring
from meshlife.drawing.player import Player
from meshlife.running.timeline import Timeline
from meshlife.spaces import Grid, Space
from meshlife.universes.universe import Universe

MAX_PIXELS = 1 << 26
MAX_SIDE = 65_535  # GIF's limit
MAX_FILM_PIXELS = 1 << 29  # Pillow holds every frame until it writes the file

_USUAL_SIDE = 800
_OUTLINED_FROM = 8  # pixels to a cell
_SAMPLES = 3  # across a pixel, where edges are smoothed
_ROWS_AT_ONCE = 64
_PERIOD_HORIZON = 10_000  # generations beyond the one that is shown


def colouring_at(player: Player, generation: int, view: str) -> Job[Colouring]:
    """The colours that the page gives to a link's `view`."""
    if view == "damage":
        raise MeshlifeError(
            "view is “damage”, which needs a visitor to flip a cell. A picture cannot show it."
        )
    horizon = min(generation + _PERIOD_HORIZON, MAX_GENERATIONS)
    colouring, _ = yield from player.coloured(generation, {"name": view, "gens": horizon})
    if player.identified and player.identified[1].cell_periods is None:
        raise MeshlifeError(
            f"view is “period”, but it does not repeat by generation {player.identified[0]:,}."
        )
    return colouring


def picture_size(space: Space, scale: int | None) -> tuple[int, int]:
    """Width and height at `scale` pixels across a cell; by default, about 800 pixels on the longer side."""
    columns = space.extent[0] if isinstance(space, Grid) else sqrt(space.size)
    rows = columns * space.extent[1] / space.extent[0]
    fewest = 1 if _is_square(space) else 2
    scale = scale or max(fewest, round(_USUAL_SIDE / max(columns, rows)))
    width, height = round(columns * scale), round(rows * scale)
    if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
        raise MeshlifeError(
            f"At --scale {scale} the picture has {width:,} × {height:,} pixels. "
            f"The limits are {MAX_SIDE:,} on a side and {MAX_PIXELS:,} in all."
        )
    return width, height


def _is_square(space: Space) -> bool:
    return isinstance(space, Grid) and not space.hexagonal


def _grid_owners(grid: Grid, width: int, height: int) -> Indices:
    """A pixel belongs to the nearest centre in the row above it or the row below it."""
    owners = np.empty((height + 1, width + 1), np.int32)
    x = (np.arange(width + 1) + 0.5) * grid.width / width
    for top in range(0, height + 1, _ROWS_AT_ONCE):
        y = (np.arange(top, min(top + _ROWS_AT_ONCE, height + 1))[:, None] + 0.5) * grid.height / height
        rows = np.floor(y + np.array([-0.5, 0.5])[:, None, None]).astype(np.int32)
        along = x - (rows - grid.height // 2) * grid.twist / grid.height
        columns = np.floor(along).astype(np.int32)
        distances = (along - columns - 0.5) ** 2 + ((y - rows - 0.5) * grid.extent[1] / grid.height) ** 2
        cells = rows % grid.height * grid.width + columns % grid.width
        owners[top : top + _ROWS_AT_ONCE] = np.where(distances[0] <= distances[1], cells[0], cells[1])
    return owners


def _polygon_owners(space: Space, width: int, height: int) -> Indices:
    image = Image.new("I", (width, height))
    draw = ImageDraw.Draw(image)
    for cell, polygon in enumerate(space.polygons()):
        corners = np.floor(polygon / space.extent * (width, height)).astype(int)
        # A cell that crosses an edge is drawn again on the other side.
        laps = np.stack([corners.min(axis=0), corners.max(axis=0)], axis=1) // [[width], [height]]
        for across, down in product(*map(set, laps.tolist())):
            draw.polygon((corners - (across * width, down * height)).ravel().tolist(), cell)
    return np.pad(np.asarray(image), (0, 1), mode="wrap")


class _Canvas:
    """Which cell each pixel shows, worked out once for any number of frames."""

    def __init__(self, space: Space, width: int, height: int, samples: int = 1) -> None:
        # One more row and column, from round the torus, tell where the last ones meet another cell.
        size = width * samples, height * samples
        owners = _grid_owners(space, *size) if isinstance(space, Grid) else _polygon_owners(space, *size)
        self._owners = owners[:-1, :-1]
        if width * height >= _OUTLINED_FROM**2 * space.size:
            gaps = (self._owners != owners[1:, :-1]) | (self._owners != owners[:-1, 1:])
            for _ in range(samples - 1):
                gaps |= np.roll(gaps, -1, axis=0) | np.roll(gaps, -1, axis=1)
            self._owners[gaps] = space.size

    def painted(self, colouring: Colouring) -> Image.Image:
        classes, legend, _ = colouring
        image = Image.fromarray(np.append(classes, np.uint8(len(legend)))[self._owners])
        colours = [*(swatch.colour for swatch in legend), GROUND]
        image.putpalette(bytes.fromhex("".join(colours).replace("#", "")))
        return image


def write_png(file: Path | BinaryIO, space: Space, colouring: Colouring, size: tuple[int, int]) -> None:
    if _is_square(space) or size[0] * size[1] * _SAMPLES**2 > MAX_PIXELS:
        image = _Canvas(space, *size).painted(colouring)
    else:
        image = _Canvas(space, *size, _SAMPLES).painted(colouring).convert("RGB").reduce(_SAMPLES)
    image.save(file, "PNG")


def first_png(universe: Universe) -> bytes:
    """Generation 0 at the default size, for a notebook."""
    file, space = BytesIO(), universe.space
    write_png(file, space, usual_colouring(Timeline.at(universe)), picture_size(space, None))
    return file.getvalue()


def film_generations(last: int, every: int, frames: int | None, size: tuple[int, int]) -> range:
    """The generations that a GIF shows. They end at `last` and, by default, go back as far as fits."""
    most = MAX_FILM_PIXELS // (size[0] * size[1])
    generations = range(last % every, last + 1, every)[-(frames or min(most, 500)) :]
    if len(generations) > most:
        raise MeshlifeError(
            f"At {size[0]:,} × {size[1]:,} pixels a GIF is limited to {most:,} frames. Lower --frames or --scale."
        )
    return generations


def filming(
    path: Path, player: Player, view: str, size: tuple[int, int], generations: range, fps: int
) -> Job[None]:
    canvas = _Canvas(player.universe.space, *size)
    frames = []
    for generation in generations:
        shares = (each / (generations[-1] or 1) for each in (player.timeline.generation, generation))
        colouring = yield from portion(colouring_at(player, generation, view), *shares)
        frames.append(canvas.painted(colouring))
        yield generation / (generations[-1] or 1)
    frames[0].save(
        path,
        "GIF",
        save_all=True,
        append_images=frames[1:],
        duration=round(100 / fps) * 10,
        loop=0,
        optimize=False,
    )
