"""A torus of some repeats of a periodic tiling."""

import re
from dataclasses import dataclass, replace
from math import sqrt

import numpy as np

from meshlife.base.arrays import Indices, offsets_of, ranges
from meshlife.base.controls import Control, values_with
from meshlife.base.errors import KeyedError, quoted, require_text, require_whole
from meshlife.base.keys import Keys
from meshlife.spaces.geometry import Geometry, Kinds
from meshlife.spaces.rows import Rows
from meshlife.spaces.space import Space
from meshlife.spaces.tilings.ledger import Theory
from meshlife.spaces.tilings.periodic.repeat import ARCHIMEDEAN, TRIANGLES, Motif, Repeat, repeat_of
from meshlife.spaces.tilings.space import MAX_TILES, Tiling, Tilings

MIN_REPEATS, MAX_REPEATS = 3, 4096

_ALIASES = {"3.3.3.3.3.3": "triangles", "dual-3.3.4.3.4": "cairo"}
_POLYGONS = {3: "triangles", 4: "squares", 5: "pentagons", 6: "hexagons", 8: "octagons", 12: "dodecagons"}


def _name(pattern: Motif) -> str:
    name = "dual-" * pattern.dual + ".".join(map(str, pattern.figure))
    return _ALIASES.get(name, name)


_PATTERNS = {
    _name(pattern): pattern
    for pattern in (TRIANGLES, *ARCHIMEDEAN, *(each._replace(dual=True) for each in ARCHIMEDEAN))
}


def _handedness(triangles: Geometry) -> Indices:
    """0 or 1 for each triangle of three unequal sides, by whether they grow or shrink on the way round."""
    corners = triangles.corners.reshape(-1, 3, 2)
    squares = ((corners - np.roll(corners, 1, axis=1)) ** 2).sum(axis=2)
    rises: Indices = (squares > np.roll(squares, 1, axis=1)).sum(axis=1)
    return rises - 1


@dataclass(frozen=True)
class PeriodicTiling(Tiling):
    """A torus of `width` × `height` repeats of n tiles. Tile k in column x and row y is cell (y·width + x)·n + k."""

    name: str = "triangles"
    width: int = 40
    height: int = 40
    edges_only: bool = False

    def __post_init__(self) -> None:
        self._normalise(_ALIASES.get(require_text("The tiling in g", self.name), self.name), _PATTERNS)
        for side in ("width", "height"):
            length = require_whole(f"The {side} in g", getattr(self, side), MIN_REPEATS, MAX_REPEATS)
            object.__setattr__(self, side, length)
        if self.size > MAX_TILES:
            excess = (
                f"{self.size:,} tiles, {self._pattern.tiles} to a repeat. A tiling may have {MAX_TILES:,}."
            )
            raise KeyedError(
                f"g is {quoted(self.link_fields()['g'])}, which has {excess}", f"That makes {excess}"
            )

    @property
    def _pattern(self) -> Motif:
        return _PATTERNS[self.name]

    @property
    def _repeat(self) -> Repeat:
        return repeat_of(self._pattern, self.edges_only)

    @property
    def size(self) -> int:
        return self.width * self.height * self._pattern.tiles

    def link_fields(self) -> dict[str, str]:
        return self._spelled(f"{self.width}x{self.height}")

    def neighbours(self, cells: Indices) -> Rows:
        repeat, each = self._repeat, self._pattern.tiles
        copies, tiles = np.divmod(cells.astype(np.int32), each)
        rows, columns = np.divmod(copies, self.width)
        counts = repeat.neighbours.lengths
        lengths = counts[tiles]
        entries = ranges(offsets_of(counts)[tiles], lengths)
        rows = (rows.repeat(lengths) + repeat.down[entries]) % self.height
        columns = (columns.repeat(lengths) + repeat.across[entries]) % self.width
        return Rows(lengths, (rows * self.width + columns) * each + repeat.tiles[entries])

    def degrees(self) -> Indices:
        return np.tile(self._repeat.neighbours.lengths, self.width * self.height)

    @property
    def geometry(self) -> Geometry:
        one = self._repeat.geometry
        assert one.extent and one.repeats
        return replace(
            one,
            extent=(self.width * one.extent[0], self.height * one.extent[1]),
            repeats=one.repeats._replace(columns=self.width, rows=self.height),
        )

    @property
    def has_translations(self) -> bool:
        return True

    def kinds(self) -> Kinds:
        pattern, corners = self._pattern, np.diff(self._repeat.geometry.starts)
        names: tuple[str, ...]
        if pattern == TRIANGLES:
            numbers, names = np.arange(2), ("triangles pointing down", "triangles pointing up")
        elif self.name == "dual-4.6.12":
            numbers, names = _handedness(self._repeat.geometry), ("triangles", "mirrored triangles")
        elif pattern.dual:
            numbers, names = 0 * corners, ("quadrilaterals" if corners[0] == 4 else _POLYGONS[corners[0]],)
        else:
            numbers = np.searchsorted(list(pattern.polygons), corners)
            names = tuple(_POLYGONS[sides] for sides in pattern.polygons)
        return Kinds(np.tile(numbers.astype(np.uint8), self.width * self.height), names)

    @property
    def theory(self) -> Theory:
        pattern = self._pattern
        if pattern == TRIANGLES:
            return Theory(1, (1, 1))
        if pattern.dual:
            return Theory(2, (1, 1)) if self.name == "dual-4.6.12" else Theory(1, (1,))
        return Theory(len(pattern.polygons), tuple(pattern.polygons.values()))


class PeriodicTilings(Tilings[PeriodicTiling]):
    name, title = "periodic", "Periodic"
    spellings = ("triangles:40x40", "cairo:20x20", "3.6.3.6:20x20", "dual-3.6.3.6:20x20")
    names = tuple(_PATTERNS)

    def read(self, keys: Keys) -> PeriodicTiling | None:
        spelling = r"(triangles|cairo|dual-[^:]*|[0-9.]+):([0-9]{1,12})[x×]([0-9]{1,12})(:edges)?"
        match = re.fullmatch(spelling, keys.get("g", "").lower())
        return match and PeriodicTiling(match[1], int(match[2]), int(match[3]), bool(match[4]))

    def first(self, after: Space | None = None) -> PeriodicTiling:
        return PeriodicTiling()

    def _size_controls(self, space: PeriodicTiling) -> list[Control]:
        each = _PATTERNS[space.name].tiles
        hint = f"In repeats of the pattern, which has {each} tiles."
        sides = (("width", space.width, space.height), ("height", space.height, space.width))
        return [
            Control(key, key.title(), "number", str(own), MIN_REPEATS, _longest_side(each, other), hint=hint)
            for key, own, other in sides
        ]

    def adjusted(self, space: PeriodicTiling, key: str, text: str) -> PeriodicTiling:
        """A switch of tiling keeps about the same number of tiles, and about the same shape of drawing."""
        values = values_with(self.controls(space), key, text)
        name, width, height = values["tiling"], int(values["width"]), int(values["height"])
        if name != space.name:
            width, height = _columns_and_rows(name, space.size, space.extent[0] / space.extent[1])
        return PeriodicTiling(name, width, height, values.get("touching") == "edges")

    def resized(self, space: PeriodicTiling, cells: int) -> PeriodicTiling:
        return PeriodicTiling(space.name, *_columns_and_rows(space.name, cells, 1), space.edges_only)


def _columns_and_rows(name: str, tiles: int, shape: float) -> tuple[int, int]:
    """The columns and rows that make about so many tiles, in a drawing `shape` times as wide as it is high."""
    one, each = PeriodicTiling(name, MIN_REPEATS, MIN_REPEATS), _PATTERNS[name].tiles
    stretch = shape * one.extent[1] / one.extent[0]
    width = _clamped(sqrt(tiles / each * stretch), _longest_side(each, MIN_REPEATS))
    return width, _clamped(tiles / each / width, _longest_side(each, width))


def _longest_side(tiles_each: int, other_side: int) -> int:
    return min(MAX_REPEATS, MAX_TILES // tiles_each // other_side)


def _clamped(repeats: float, most: int) -> int:
    return max(MIN_REPEATS, min(round(repeats), most))
