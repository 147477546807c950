"""The base class for spaces of one's own.

A link cannot hold such a space, so it names it by a digest. The link opens only while a space with that digest is
*at hand*, which means that it exists in this process.
"""

import json
import re
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from meshlife.base.arrays import Floats, Indices, distinct
from meshlife.base.errors import MeshlifeError, NotAtHandError, printable, quoted
from meshlife.base.jobs import Job, finish
from meshlife.spaces.geometry import Geometry
from meshlife.spaces.own.table import Table
from meshlife.spaces.rows import Rows
from meshlife.spaces.space import MAX_NEIGHBOURHOODS, Space
from meshlife.spaces.spread import total_size

MAX_CELLS = 250_000
MAX_COORDINATE = 1e15

SPELLING = re.compile(r"own:([0-9a-f]{16})(:edges)?", re.IGNORECASE)


class Adjacency(NamedTuple):
    """Cell k's neighbours are those from `starts[k]` up to `starts[k + 1]`, sorted."""

    starts: Indices
    neighbours: Indices

    @classmethod
    def of_pairs(cls, size: int, first: Indices, second: Indices) -> "Adjacency":
        """Each pair of different cells is joined once, however often and whichever way round it is given."""
        first, second = (each[first != second].astype(np.int64) for each in (first, second))
        keys = distinct(np.concatenate([first * size + second, second * size + first]))
        starts = np.searchsorted(keys, np.arange(size + 1, dtype=np.int64) * size)
        return cls(starts, (keys % size).astype(np.int32))


class Source:
    """The arrays and names that a space was given. Stored links hold its digest, so how that is made never changes."""

    def __init__(
        self, kind: type["OwnSpace"], arrays: Mapping[str, NDArray[Any]], names: Sequence[str]
    ) -> None:
        from hashlib import sha256  # which the page need not load before it has such a space

        self.kind, self.names = kind, tuple(names)
        self.arrays = {
            name: np.array(each, "<f8" if each.dtype.kind == "f" else "<i8") for name, each in arrays.items()
        }
        lengths = {name: each.size for name, each in self.arrays.items()}
        digest = sha256(json.dumps([kind.kind, lengths, self.names]).encode())
        for array in self.arrays.values():
            array.flags.writeable = False
            digest.update(array.tobytes())
        self.digest = digest.hexdigest()[:16]
        self.built: dict[bool, tuple[Adjacency, Geometry]] = {}  # by `edges_only`
        self.totals: dict[tuple[bool, int], int] = {}  # sizes of neighbourhoods, by `edges_only` and radius
        # The same map before it was joined or unwrapped. Stored links may name it, so this keeps it at hand.
        self.as_drawn: OwnSpace | None = None


# A source is at hand for as long as a space that was made from it is.
_AT_HAND: WeakValueDictionary[str, Source] = WeakValueDictionary()


class OwnSpace(Space):
    """A space that was made from someone's data. Its cells keep the order in which they were given."""

    kind: ClassVar[str]
    source: Source
    edges_only: bool
    report = ""
    """If it came from a file, this says how the file was read, and what was left out or merged."""
    table: Table | None = None
    """The properties that it came with. A space from a link or a collection has none, since a digest omits them."""

    def _set_source(
        self, arrays: Mapping[str, NDArray[Any]], names: Sequence[object], edges_only: bool = False
    ) -> None:
        source = Source(type(self), arrays, [printable(str(name)) for name in names])
        self.source, self.edges_only = _AT_HAND.setdefault(source.digest, source), edges_only
        if not 1 <= self.size <= MAX_CELLS:
            raise MeshlifeError(f"This space has {self.size:,} cells, but must have from 1 to {MAX_CELLS:,}.")
        if len(names) not in {0, self.size}:
            raise MeshlifeError(f"There are {len(names):,} names for {self.size:,} cells.")

    def _copy_from(self, other: "OwnSpace") -> None:
        """Takes on the attributes of another space, for a constructor that has had a class method make it."""
        vars(self).update(vars(other))

    @staticmethod
    def at_hand(digest: str, edges_only: bool = False) -> "OwnSpace":
        """The space with this digest. It raises `NotAtHandError` if none exists in this process."""
        source = _AT_HAND.get(digest.lower())
        if source is None:
            raise NotAtHandError(digest.lower())
        space = object.__new__(source.kind)
        space.source, space.edges_only = source, edges_only and source.kind.kind == "polygons"
        return space

    @classmethod
    @abstractmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]], names: Sequence[str]) -> "OwnSpace":
        """Rebuilds a space from its source's flattened arrays. They come from a file, so they are checked again."""

    def __reduce__(self) -> tuple[Any, ...]:
        return (
            _unpickled,
            (type(self), self.source.arrays, self.source.names, self.edges_only),
            {"table": self.table},
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OwnSpace) and self.link_fields() == other.link_fields()

    def __hash__(self) -> int:
        return hash((self.source.digest, self.edges_only))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.link_fields()['g']}, {self.size:,} cells>"

    def link_fields(self) -> dict[str, str]:
        return {"g": f"own:{self.source.digest}{':edges' * self.edges_only}"}

    @property
    def names(self) -> tuple[str, ...]:
        return self.source.names

    @property
    def readings(self) -> tuple["OwnSpace", ...]:
        """This space, and any other that a stored link may mean by its file."""
        return (self, self.source.as_drawn) if self.source.as_drawn else (self,)

    @abstractmethod
    def _building(self) -> Job[tuple[Adjacency, Geometry]]:
        """Builds the neighbours and the drawing together, since much of the work is shared."""

    def prepare(self) -> Job[None]:
        if self.edges_only not in self.source.built:
            self.source.built[self.edges_only] = yield from self._building()

    @property
    def _built(self) -> tuple[Adjacency, Geometry]:
        finish(self.prepare())
        return self.source.built[self.edges_only]

    @property
    def geometry(self) -> Geometry:
        return self._built[1]

    @property
    def sides(self) -> int:
        """The mean number of neighbours, rounded, and at least three."""
        return max(3, (2 * len(self._built[0].neighbours) + self.size) // (2 * self.size))

    def neighbours(self, cells: Indices) -> Rows:
        return Rows.picked(*self._built[0], cells)

    def has_room_for(self, radius: int) -> bool:
        if radius == 1 or self.size**2 <= MAX_NEIGHBOURHOODS:
            return True
        if (key := (self.edges_only, radius)) not in self.source.totals:
            self.source.totals[key] = total_size(self.neighbours, self.size, radius)
        return self.source.totals[key] <= MAX_NEIGHBOURHOODS


def _unpickled(
    kind: type[OwnSpace], arrays: Mapping[str, NDArray[Any]], names: Sequence[str], edges_only: bool
) -> OwnSpace:
    space = object.__new__(kind)
    space._set_source(arrays, names, edges_only)
    return space


def cell_name(noun: str, cell: int, names: Sequence[object]) -> str:
    """How a message names a cell. Cells are counted from 1 there, as the lines of a file are."""
    is_named = cell < len(names) and names[cell] != ""
    return f"{noun} {cell + 1:,} ({quoted(names[cell])})" if is_named else f"{noun} {cell + 1:,}"


def refuse_frame_options(names: Sequence[object], scale: ArrayLike) -> None:
    if len(names) or not np.array_equal(scale, (1, 1)):
        raise MeshlifeError("A GeoDataFrame gives its own names and scale. Leave those out.")


def require_points(what: str, points: object) -> Floats:
    """The points as (k, 2) floats. Anything else is refused, as are coordinates that are huge or not finite."""
    try:
        array: Floats = np.array(points, float)
    except (TypeError, ValueError, OverflowError):
        array = np.zeros(0)
    if array.ndim != 2 or array.shape[1] != 2:
        raise MeshlifeError(f"{what} must be pairs of x and y, as in [(0, 0), (1, 0), (0, 1)].")
    # A map has many small rings, so the usual case takes few calls.
    if np.count_nonzero(usable := np.abs(array) <= MAX_COORDINATE) < array.size:
        unusable = ~usable.all(axis=1)
        x, y = array[unusable.argmax()].tolist()
        raise MeshlifeError(
            f"{what} hold ({x}, {y}), at number {unusable.argmax() + 1:,}, which is no place."
        )
    array += 0.0  # so that −0 and 0 give one digest
    return array


def require_scale(scale: ArrayLike) -> Floats:
    (factors,) = require_points("The scale's factors", [scale])
    if not (np.abs(factors) > 1e-6).all():
        raise MeshlifeError(f"The scale is {quoted(scale)}, but must be two factors that are not 0.")
    checked: Floats = factors
    return checked
