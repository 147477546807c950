"""A universe at one generation as a small square PNG, framed on where the most happens.

It needs numpy alone, so the builder and the page draw the same picture.
"""

import struct
import zlib
from collections.abc import Sequence
from math import ceil, sqrt
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from meshlife.base.arrays import Bytes, Floats, Indices
from meshlife.base.jobs import Job, quietly
from meshlife.drawing.colouring import GROUND, LINE, OLDEST_AGE, Swatch, usual_colouring
from meshlife.drawing.framing import Framing, unwrapped
from meshlife.drawing.lighting import lit
from meshlife.drawing.pixel_map import NO_CELL, pixel_map
from meshlife.kernels import CellSet
from meshlife.running.stepping import advancing, launch
from meshlife.running.timeline import Timeline
from meshlife.spaces.geometry import Geometry, Rectangle
from meshlife.universes.universe import Universe

SizeName: TypeAlias = Literal["square", "sheet", "card", "large", "whole"]

_PALETTE = 256
_BY_CHANNELS, _BY_PALETTE = 2, 3  # PNG's colour types
_MARGIN = 2  # cells round a pattern
_OUTLINED_FROM = 6  # pixels to a cell
_MOST_POINTS, _MOST_CANDIDATES = 4096, 128  # that are looked at in choosing the frame
_POINTS_AT_ONCE = 1 << 18  # of a graph's lines


class MiniatureSize(NamedTuple):
    """A miniature is about `pixels` wide, and shows between `fewest` and `most` cells across."""

    pixels: int
    fewest: int
    most: int


SIZES: dict[SizeName, MiniatureSize] = {
    "square": MiniatureSize(132, 12, 12),  # for a square of the atlas
    "sheet": MiniatureSize(192, 36, 36),  # for a sheet of pictures that are compared, and so have one scale
    "card": MiniatureSize(320, 12, 160),
    "large": MiniatureSize(560, 64, 64),
    "whole": MiniatureSize(280, 1000, 1000),  # shows the whole of any space in an experiment of the page
}


class Miniature(NamedTuple):
    png: bytes
    box: Rectangle
    legend: Sequence[Swatch]


def _sample(timeline: Timeline, cells: CellSet) -> Indices:
    """Some of these cells, spread evenly through them."""
    numbers, _ = timeline.stepper.tally([[cells]], 1).occupied()
    return numbers[:: ceil(len(numbers) / _MOST_POINTS) or 1]


def _centres(geometry: Geometry, cells: Indices) -> Floats:
    """The centres of those cells that are in sight, which on a globe is not all of them."""
    return geometry.centres_of(cells[geometry.shows(cells)])


def _middle(points: Floats) -> Floats:
    middle: Floats = (points.min(axis=0) + points.max(axis=0)) / 2
    return middle


def _busiest(points: Floats, side: float) -> Floats:
    """The middle of a square of this side that holds many of the points."""
    candidates = points[:: ceil(len(points) / _MOST_CANDIDATES)]
    near = np.abs(candidates[:, None] - points).max(axis=2) < side / 2
    return _middle(points[near[near.sum(axis=1).argmax()]])


def _frame(timeline: Timeline, geometry: Geometry, noticed: Indices, size: MiniatureSize) -> Rectangle:
    """The square to show. It holds all the `noticed` cells if they fit, and otherwise the busiest part of the field."""
    stepper, cell = timeline.stepper, geometry.cell_width
    extent = np.array(geometry.extent or (0, 0))
    if geometry.lines is not None:  # a graph's nodes take more room than they cover
        cell = sqrt(extent.prod() / geometry.cell_count)
    living = _centres(geometry, noticed)
    living = unwrapped(living, geometry) if len(living) else extent[None] / 2
    wanted = ceil(np.ptp(living, axis=0).max() / cell) + 2 * _MARGIN + 1
    side, middle = cell * min(max(wanted, size.fewest), size.most), _middle(living)
    if geometry.extent and side >= extent.max():
        side, middle = extent.max(), extent / 2
    elif wanted > size.most:
        differing = stepper.differing(timeline.previous or timeline.state, timeline.state)
        changing = _centres(geometry, _sample(timeline, differing))
        middle = _busiest(changing if len(changing) else living, side)
    corner = middle - side / 2
    if geometry.extent and not geometry.is_endless:
        room = extent - side
        corner = np.where(room > 0, np.clip(corner, 0, np.abs(room)), room / 2)
    left, top = (np.round(corner) if geometry.is_square_grid else corner).tolist()
    return Rectangle(left, top, float(side), float(side))


def _on_lines(ends: Floats, pixels: int) -> Bytes:
    """A mask of shape (pixels, pixels) that is 1 wherever a line passes. The lines' `ends` are given in pixels."""
    mask = np.zeros((pixels, pixels), np.uint8)
    ends = ends[((ends.max(axis=1) >= 0) & (ends.min(axis=1) < pixels)).all(axis=1)]
    steps = np.linspace(0, 1, ceil(np.abs(ends[:, 1] - ends[:, 0]).max(initial=0)) + 1)[:, None, None]
    at_once = ceil(_POINTS_AT_ONCE / len(steps))
    for first in range(0, len(ends), at_once):
        tails, heads = ends[first : first + at_once].transpose(1, 0, 2)
        points = np.floor(tails + steps * (heads - tails)).astype(np.int64).reshape(-1, 2)
        x, y = points[((points >= 0) & (points < pixels)).all(axis=1)].T
        mask[y, x] = 1
    return mask


def _png(pixels: Bytes, colours: Sequence[str], framing: Framing) -> bytes:
    """A PNG of pixels that index `colours`. A lit globe has more shades than a palette holds, so it is saved as RGB."""
    palette, rows, kind = bytes.fromhex("".join(colours).replace("#", "")), pixels, _BY_PALETTE
    if framing.geometry.lights:
        channels = np.frombuffer(palette, np.uint8).reshape(-1, 3)[pixels]
        rows, kind = lit(channels, framing).reshape(len(pixels), -1), _BY_CHANNELS
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", *pixels.shape[::-1], 8, kind, 0, 0, 0),
        b"PLTE": palette,
        b"IDAT": zlib.compress(np.pad(rows, ((0, 0), (1, 0))).tobytes()),  # each row names its filter: none
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        for name, data in chunks.items()
    )


def _drawn(timeline: Timeline, size: MiniatureSize) -> Miniature:
    space, stepper = timeline.universe.space, timeline.stepper
    noticed = _sample(timeline, stepper.cells_in(timeline.state, stepper.law.noticed))
    geometry, colouring = space.seen(space.facing(noticed)), usual_colouring(timeline)
    box, pixels = _frame(timeline, geometry, noticed, size), size.pixels
    if geometry.is_square_grid:  # so that all its cells are of one size
        pixels = round(box.width) * ceil(pixels / box.width)
    framing = Framing(geometry, box, pixels)
    # A further row and column tell where the last ones meet another cell.
    wider = box.width * (1 + 1 / pixels)
    owners = pixel_map(framing.finite, Rectangle(box.left, box.top, wider, wider), pixels + 1, pixels + 1)
    shown = owners[:-1, :-1]
    if framing.cell_pixels >= _OUTLINED_FROM:
        shown = np.where((shown == owners[1:, :-1]) & (shown == owners[:-1, 1:]), shown, NO_CELL)
    # `NO_CELL` picks the last entry, which is the ground. With a full palette, that looks like a dead cell.
    colours = [*(swatch.colour for swatch in colouring.legend), GROUND, LINE]
    has_room = len(colours) <= _PALETTE
    image = np.append(framing.classes(colouring), np.uint8(len(colouring.legend) * has_room))[shown]
    if geometry.lines is not None and has_room:
        ends = (geometry.centres[geometry.lines] - box[:2]) * (pixels / box.width)
        image += _on_lines(ends, pixels) * (shown == NO_CELL)
    return Miniature(_png(image, colours[:_PALETTE], framing), box, colouring.legend)


def miniature(
    universe: Universe, generation: int, size: SizeName, transient: int | None = None
) -> Job[Miniature]:
    """A universe in its usual colours. Given the `transient`, the run stops as soon as its look has settled."""
    generation = generation if transient is None else min(generation, transient + OLDEST_AGE)
    # A timeline keeps samples and checkpoints, so it is given only the generations that the colours depend on.
    remembered = min(generation, OLDEST_AGE)
    stepper, start = yield from quietly(launch(universe))
    timeline = Timeline(universe, stepper, (yield from advancing(stepper, start, generation - remembered)))
    yield from quietly(timeline.seek(remembered))
    return _drawn(timeline, SIZES[size])
