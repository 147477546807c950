"""The outlines and holes of a map's shapes, concatenated in flat arrays."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from meshlife.base.arrays import (
    Cells,
    Floats,
    Indices,
    next_in_runs,
    owners_of,
    places_in_runs,
    ranks_of,
    run_indices,
    run_starts,
    starts_of,
)
from meshlife.base.errors import MeshlifeError, quoted
from meshlife.spaces.geometry import Geometry, signed_areas
from meshlife.spaces.own.space import cell_name, require_points

MAX_CORNERS = 2_000_000


def _parts_of(shape: Any) -> list[list[Any]]:
    """A shape's parts. Each is a list of rings: its outline, and then its holes."""
    shape = getattr(shape, "__geo_interface__", shape)
    if not isinstance(shape, Mapping):
        return [] if shape is None else [[shape]]
    kind, coordinates = shape.get("type"), shape.get("coordinates") or []
    if kind == "GeometryCollection" and isinstance(shape.get("geometries"), list | tuple):
        return [part for each in shape["geometries"] for part in _parts_of(each)]
    parts = [coordinates] if kind == "Polygon" else coordinates
    if kind not in ("Polygon", "MultiPolygon"):
        raise MeshlifeError(f"It is a {quoted(kind)}, but must be a Polygon or a MultiPolygon.")
    try:
        # A third number is a height.
        return [[[corner[:2] for corner in ring] for ring in part if len(ring)] for part in parts]
    except (TypeError, KeyError):
        raise MeshlifeError("Its coordinates are not lists of rings.") from None


class Rings(NamedTuple):
    """Closed rings of corners. They are sorted by the shape that owns them, and a hole follows its outline."""

    corners: Floats
    lengths: Indices
    owners: Indices
    holes: Indices  # 1 for a hole, 0 for an outline

    @classmethod
    def of(cls, shapes: Sequence[Any], names: Sequence[object]) -> "Rings":
        """The tidied rings of some shapes. A shape that encloses nothing owns none."""
        rings, owners, holes = [np.zeros((0, 2))], [], []
        for cell, shape in enumerate(shapes):
            try:
                found = [(ring, number > 0) for part in _parts_of(shape) for number, ring in enumerate(part)]
                rings += [require_points("Its corners", ring) for ring, _ in found]
            except MeshlifeError as error:
                raise MeshlifeError(f"{cell_name('Shape', cell, names)}: {error}") from None
            owners += [cell] * len(found)
            holes += [hole for _, hole in found]
        columns = (np.array(each, np.intp) for each in (list(map(len, rings[1:])), owners, holes))
        return cls(np.concatenate(rings), *columns).tidied()

    @property
    def starts(self) -> Indices:
        return starts_of(self.lengths).astype(np.intp)

    @property
    def areas(self) -> Floats:
        """Each ring's signed area."""
        return signed_areas(self.corners, self.starts, self.corners[self.starts[:-1]])

    @property
    def boxes(self) -> tuple[Floats, Floats]:
        """Each ring's least x and y, and its greatest."""
        firsts = self.starts[:-1]
        return np.minimum.reduceat(self.corners, firsts), np.maximum.reduceat(self.corners, firsts)

    @property
    def outlines(self) -> Indices:
        """For each ring, the index of the ring that is the outline of its part."""
        is_outline = (self.holes == 0) | run_starts(self.owners)
        found: Indices = np.flatnonzero(is_outline)[ranks_of(is_outline)]
        return found

    @property
    def widths(self) -> Floats:
        """For each owner, the longest side of a box round one of its rings."""
        lowest, highest = self.boxes
        return np.maximum.reduceat((highest - lowest).max(axis=1), np.flatnonzero(run_starts(self.owners)))

    def segments(self) -> tuple[Floats, Indices]:
        """The edges that have a length: the x and y of both ends, as (4, segments), and the ring of each."""
        ends = np.concatenate([self.corners, self.corners[next_in_runs(self.starts)]], axis=1).T
        long = (ends[:2] != ends[2:]).any(axis=0)
        return ends.compress(long, axis=1), run_indices(self.lengths)[long]

    def picked(self, wanted: Cells) -> "Rings":
        return Rings(self.corners[wanted.repeat(self.lengths)], *(each[wanted] for each in self[1:]))

    def tidied(self) -> "Rings":
        """The rings without repeated corners, such as a closed ring's last, and without those that enclose nothing."""
        if len(self.corners) > MAX_CORNERS:
            raise MeshlifeError(
                f"These shapes have {len(self.corners):,} corners. Simplify them to {MAX_CORNERS:,} or fewer."
            )
        if not len(self.corners):
            return self
        moves = (self.corners != self.corners[next_in_runs(self.starts)]).any(axis=1)
        lengths, real = np.add.reduceat(moves.astype(np.intp), self.starts[:-1]), self.areas != 0
        real &= np.isin(self.owners, self.owners[real & (self.holes == 0)])
        return self._replace(corners=self.corners[moves], lengths=lengths).picked(real)


def inner_points(ends: Floats, owners: Indices, levels: Floats) -> tuple[Indices, Floats]:
    """Finds a point inside each owner of (4, segments), on the horizontal line at its y in `levels`.

    It gives the owners that their line meets, and for each the middle of the longest stretch of that line inside it.
    """
    x, y, next_x, next_y = ends
    crossing = np.flatnonzero((y <= levels[owners]) != (next_y <= levels[owners]))
    share = (levels[owners[crossing]] - y[crossing]) / (next_y - y)[crossing]
    where = x[crossing] + share * (next_x - x)[crossing]
    order = np.lexsort((where, owners[crossing]))
    (left, right), whose = where[order].reshape(-1, 2).T, owners[crossing][order][::2]
    longest = np.lexsort((left - right, whose))
    longest = longest[run_starts(whose[longest])]
    return whose[longest], np.stack([(left[longest] + right[longest]) / 2, levels[whose[longest]]], axis=1)


def drawing_of(rings: Rings, scale: Floats) -> Geometry:
    """A polygon for each owner, whose rings form one walk: from its first corner round each further ring, and back."""
    corners = rings.corners * scale
    corners -= corners.min(axis=0)
    rings = rings._replace(corners=corners)
    areas, starts, lengths, owners = rings.areas, rings.starts, rings.lengths, rings.owners
    # Outlines run one way round and holes the other.
    backwards = (areas < 0) != (rings.holes > 0)
    first_rings = np.flatnonzero(run_starts(owners))
    several = (np.diff(first_rings, append=len(owners)) > 1)[owners]
    further = ~run_starts(owners)
    # In a cell of several rings, each returns to its own first corner, and each further one then to the cell's.
    walked = lengths + several + further
    ring, step = run_indices(walked), places_in_runs(walked)
    signed_step: Indices = np.where(backwards[ring], -step, step)
    walk = starts[ring] + signed_step % lengths[ring]
    walk[np.cumsum(walked)[further] - 1] = starts[first_rings[owners[further]]]
    walk_starts = starts_of(np.add.reduceat(walked, first_rings))
    outlines = corners[walk]
    width, height = corners.max(axis=0).tolist()
    # A cell's centre lies in its largest part.
    largest = np.lexsort((-np.abs(areas), owners))[first_rings]
    tops, bottoms = (extreme[largest, 1] for extreme in rings.boxes)
    ends = np.concatenate([outlines, outlines[next_in_runs(walk_starts)]], axis=1).T
    _, centres = inner_points(ends, owners_of(walk_starts), (tops + bottoms) / 2)
    bridges = np.flatnonzero(step >= lengths[ring])
    return Geometry(
        outlines, walk_starts, centres, (width, height), bridges=bridges if len(bridges) else None
    )
