"""A map of one's own: a cell for each shape, and neighbours by touching."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from meshlife.base.arrays import Indices, positions, run_starts
from meshlife.base.errors import MeshlifeError, quoted, require_many
from meshlife.base.jobs import Job, finish, portion
from meshlife.base.wording import counted
from meshlife.spaces.geometry import Geometry
from meshlife.spaces.globe import Globe
from meshlife.spaces.own.contiguity import ALONG, finding_contacts, strongest_contacts, tolerance_for
from meshlife.spaces.own.features import Features, FrameFeatures, is_frame
from meshlife.spaces.own.maps import placed_rings
from meshlife.spaces.own.overlaps import overlapping_pairs
from meshlife.spaces.own.rings import Rings, drawing_of
from meshlife.spaces.own.space import (
    Adjacency,
    OwnSpace,
    cell_name,
    refuse_frame_options,
    require_points,
    require_scale,
)
from meshlife.spaces.own.world import globe_of_map, is_world

_NO_JOINS = np.zeros((0, 3), np.intp)


def _rings_of_each(shapes: Iterable[Any], names: Sequence[object]) -> Rings:
    """The rings of all the shapes. A shape without an area is refused."""
    listed = require_many("shapes", shapes, object, "[(0, 0), (1, 0), (0, 1)]")
    if not listed:
        raise MeshlifeError("There are no shapes.")
    rings = Rings.of(listed, names)
    if not (owned := np.bincount(rings.owners, minlength=len(listed))).all():
        raise MeshlifeError(f"{cell_name('Shape', int(owned.argmin()), names)} has no area.")
    return rings


class Polygons(OwnSpace):
    """A shape is its corners as (k, 2), or a GeoJSON or Shapely polygon, which may have several parts and holes.

    y runs downwards, once x and y are multiplied by `scale`. A GeoDataFrame is read as a map's file is.

    Shapes that overlap, or that meet across 180°, are neighbours too. Those pairs are found once and stored as the
    source's `joins`, so that a digest always means the same neighbours.
    """

    kind = "polygons"

    def __init__(
        self,
        shapes: Iterable[Any],
        touching: Literal["corners", "edges"] = "corners",
        names: Sequence[object] = (),
        scale: ArrayLike = (1, 1),
    ) -> None:
        if touching not in {"corners", "edges"}:
            raise MeshlifeError(f"touching is {quoted(touching)}, but must be “corners” or “edges”.")
        if is_frame(shapes):
            refuse_frame_options(names, scale)
            self._copy_from(finish(self.of_features(FrameFeatures(shapes))))
        else:
            self._copy_from(finish(self.of_rings(_rings_of_each(shapes, names), names, scale).joining()))
        self.edges_only = touching == "edges"

    @classmethod
    def of_rings(
        cls, rings: Rings, names: Sequence[object], scale: ArrayLike, joins: Indices = _NO_JOINS
    ) -> "Polygons":
        """The space of tidied rings, whose owners must run from 0 without a gap."""
        space, arrays = object.__new__(cls), {**rings._asdict(), "scale": require_scale(scale)}
        space._set_source(arrays | {"joins": joins} if len(joins) else arrays, names)
        return space

    @classmethod
    def of_features(cls, features: Features) -> Job["Polygons"]:
        """The space of a map's features. Those that have no area are left out."""
        if features.are_points:
            raise MeshlifeError("These are points, and not polygons. Use Points.")
        rings = Rings.of([features.shapes.get(number) for number in range(len(features))], features.names)
        owners, cells = np.unique(rings.owners, return_inverse=True)
        if not (numbers := owners.tolist()):
            raise MeshlifeError(f"No feature of this {features.origin} has an area.")
        names = features.names_of(numbers)
        placed = placed_rings(rings._replace(owners=cells), features.placing)
        flat = cls.of_rings(placed.flat, names, placed.scale)
        unwrapped = (
            flat if placed.unwrapped is placed.flat else cls.of_rings(placed.unwrapped, names, placed.scale)
        )
        space = yield from unwrapped.joining(placed.lap)
        if space != flat:
            space.source.as_drawn = flat
            flat.report = (
                "This link keeps the neighbours that it was made with, by the boundaries as they are drawn."
            )
        space.table = features.table(numbers, range(len(numbers)))
        space.report = features.report(space.table)
        if len(space.joins):
            space.report += f" Joined {counted(len(space.joins), 'pair')} by an overlap, or across 180°."
        return space

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]], names: Sequence[str]) -> "Polygons":
        corners = require_points("The corners", arrays["corners"].reshape(-1, 2))
        lengths, owners, holes = (arrays[name].astype(np.intp) for name in ("lengths", "owners", "holes"))
        steps = np.diff(owners, prepend=-1)
        one_each = len(lengths) == len(owners) == len(holes)
        if not (one_each and lengths.min() > 2 and lengths.sum() == len(corners)):
            raise ValueError("the rings do not match the corners")
        if owners[0] or not np.isin(steps, (0, 1)).all():
            raise ValueError("the rings are not in the order of their cells")
        rings = Rings(corners, lengths, owners, holes)
        joins = arrays.get("joins", _NO_JOINS).astype(np.intp).reshape(-1, 3)
        if (
            len(rings.tidied().corners) < len(corners)
            or ((joins < 0) | (joins > [owners[-1], owners[-1], 1])).any()
        ):
            raise ValueError("a ring encloses nothing, or a join names no cell")
        return cls.of_rings(rings, names, arrays["scale"], joins)

    @property
    def size(self) -> int:
        return int(self.source.arrays["owners"][-1]) + 1

    @property
    def description(self) -> str:
        return f"Map of {counted(self.size, 'polygon')}{', neighbours by edges' * self.edges_only}"

    @property
    def globe(self) -> Globe | None:
        corners, scale = self.source.arrays["corners"], self.source.arrays["scale"]
        if not is_world(corners, scale):
            return None
        return globe_of_map(self.geometry, tuple((corners * scale).min(axis=0) / scale), tuple(scale))

    @property
    def joins(self) -> Indices:
        """(joins, 3): two cells that the boundaries alone do not make neighbours, and 1 if they share an edge."""
        joins: Indices = self.source.arrays.get("joins", _NO_JOINS)
        return joins

    @property
    def rings(self) -> Rings:
        corners, *others = (self.source.arrays[name] for name in Rings._fields)
        return Rings(corners, *(each.astype(np.intp) for each in others))

    def _finding_contacts(self, lap: float = 0) -> Job[tuple[Rings, Indices]]:
        """Finds where the boundaries meet. Gives the rings, moved to touch the axes, and their `finding_contacts`.

        With a `lap`, the parts at the left edge are repeated that far to the right, with `size` added to their
        owners.
        """
        rings = self.rings
        tolerance = tolerance_for(rings.corners, float(np.sort(rings.widths)[self.size // 2]))
        rings = rings._replace(corners=rings.corners - rings.corners.min(axis=0))
        if lap:
            reach = rings.corners[:, 0].max() + tolerance - lap
            again = rings.picked(rings.boxes[0][rings.outlines, 0] <= reach)
            again = again._replace(
                corners=again.corners + np.array([lap, 0]), owners=again.owners + self.size
            )
            rings = Rings._make(map(np.concatenate, zip(rings, again, strict=True)))
        ends, ring_of = rings.segments()
        return rings, (yield from finding_contacts(ends, rings.owners[ring_of], tolerance))

    def joining(self, lap: float = 0) -> Job["Polygons"]:
        """This map with `joins` between shapes that overlap, or that meet when x wraps round after `lap`."""
        rings, contacts = yield from portion(self._finding_contacts(lap), 0, 0.8)
        plain = contacts[:, contacts[1] < self.size]
        owners = rings.owners[run_starts(rings.owners)]
        contacts[:2] = positions(owners, contacts[:2])
        gapless = rings._replace(owners=positions(owners, rings.owners))
        overlaps = yield from portion(overlapping_pairs(gapless, contacts), 0.8, 1)
        every = np.concatenate([contacts, np.insert(overlaps, 2, ALONG, axis=0)], axis=1)
        every[:2] = owners[every[:2]] % self.size
        every = strongest_contacts(every)
        known, wanted = (self._contact_keys(each) for each in (plain, every))
        joins = every[:, positions(known, wanted) == len(known)]
        joins[2] = joins[2] == ALONG
        space = self.of_rings(self.rings, self.names, self.source.arrays["scale"], joins.T)
        space._cache_built(plain)
        if len(space.joins):
            space.source.as_drawn = self
        return space

    def _contact_keys(self, contacts: Indices) -> Indices:
        """A number for each contact, which encodes its two cells and whether they share an edge."""
        keys: Indices = 2 * (contacts[0].astype(np.int64) * self.size + contacts[1]) + (contacts[2] == ALONG)
        return keys

    def _cache_built(self, contacts: Indices) -> None:
        """Caches the neighbours by corners and by edges, since one search for contacts gives both."""
        pairs = np.concatenate([contacts[:2], self.joins.T[:2]], axis=1)
        along = np.append(contacts[2] == ALONG, self.joins[:, 2] == 1)
        geometry = drawing_of(self.rings, self.source.arrays["scale"])
        for edges_only, some in ((False, pairs), (True, pairs[:, along])):
            self.source.built[edges_only] = Adjacency.of_pairs(self.size, *some), geometry

    def _building(self) -> Job[tuple[Adjacency, Geometry]]:
        self._cache_built((yield from self._finding_contacts())[1])
        return self.source.built[self.edges_only]
