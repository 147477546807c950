"""A universe is a space, a law and a start. A link names it completely."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from meshlife.base.arrays import Bytes
from meshlife.base.errors import MeshlifeError, quoted, require_kind, require_text, require_whole
from meshlife.base.keys import Keys
from meshlife.laws import Law
from meshlife.spaces import Field, Space, read_space
from meshlife.spaces.lattice import MAX_COORDINATE
from meshlife.universes import links
from meshlife.universes.query import read_query
from meshlife.universes.start import Start, usual_background

if TYPE_CHECKING:
    from meshlife.spaces.own.table import Table


@lru_cache(maxsize=1024)
def _adopted(space: Space, law: Law, counted_on: int | None) -> Law:
    """The law as the space adopts it. `counted_on` is in the cache's key, since equal laws may differ in it."""
    return space.adopt(law)


@dataclass(frozen=True)
class Universe:
    """A universe is immutable and cheap: nothing is built until it is run or drawn."""

    space: Space
    law: Law
    start: Start = field(default_factory=Start)

    def __post_init__(self) -> None:
        require_kind("The space", self.space, Space, "Grid(160, 160)")
        require_kind("The law", self.law, Law, "Law.parse('B3/S23')")
        object.__setattr__(self, "law", _adopted(self.space, self.law, self.law.counted_on))
        require_kind("The start", self.start, Start, "Start('q0', 180)")
        object.__setattr__(self, "start", self.start.fitted(self.space, self.law))

    def with_starts(self, starts: Iterable[Start]) -> list["Universe"]:
        """A universe with this space and law for each start."""
        return [Universe(self.space, self.law, start) for start in starts]

    @classmethod
    def from_link(cls, link: str) -> "Universe":
        """The universe that a query or a whole URL names."""
        return cls.from_fields(read_query(link))

    @classmethod
    def from_fields(cls, fields: Keys) -> "Universe":
        """The universe that a link's keys and values name."""
        space = read_space(fields)
        law = links.read_law(fields, space)
        return cls(space, law, links.read_start(fields, space, law))

    @property
    def fields(self) -> dict[str, str]:
        """The keys and values of its link."""
        return (
            self.space.link_fields() | links.law_fields(self.law, self.space) | links.start_fields(self.start)
        )

    @property
    def link(self) -> str:
        """The query that names it, without the question mark."""
        return links.write_link(self.space, self.law, self.start)

    def first_field(self) -> Field:
        """The states of the cells at generation 0."""
        return self.start.field(self.space, self.law)

    def with_field(self, wanted: Field) -> "Universe":
        """The same space and law, with a start that gives exactly this field."""
        return replace(self, start=self.start.painted(self.space, self.law, wanted))

    def with_cells(self, cells: ArrayLike, left: int | None = None, top: int | None = None) -> "Universe":
        """The same space and law, starting from these cells: truth values, or states.

        On the plane they are rows of any size, with their corner at `left`, `top`, or else centred.
        """
        return self.with_field(self.field_of(cells, left, top))

    def emptied(self) -> "Universe":
        """The same space, law and dice, with every cell in the background."""
        return replace(self, start=Start(self.start.seed, kind="empty"))

    def with_states(self, name: str) -> "Universe":
        """The same space and law, starting from the states in a property, column or attribute of the space's data."""
        return self.with_table(getattr(self.space, "table", None), require_text("The property's name", name))

    def with_table(self, table: "Table | None", heading: str, background: int | None = None) -> "Universe":
        """Like `with_states`, for a table that is kept apart from the space."""
        from meshlife.universes.data_starts import field_from  # which the page's first universe does not need

        return self.emptied().with_field(field_from(table, heading, self.space, self.law, background))

    def field_of(self, cells: ArrayLike, left: int | None = None, top: int | None = None) -> Field:
        """Checks the arguments of `with_cells`, and gives them as a field."""
        states, lattice = _states(cells, self.law.states), self.space.lattice
        if not (lattice and lattice.unbounded):
            if (left, top) != (None, None):
                raise MeshlifeError("left and top place cells on the plane. On this space, give every cell.")
            if states.shape not in {self.space.shape, (self.space.size,)}:
                raise MeshlifeError(
                    f"The cells have the shape {states.shape}, but this space has {self.space.shape}."
                )
            return Field(states.ravel())
        if states.ndim != 2:
            raise MeshlifeError(
                f"The cells have the shape {states.shape}, but on the plane they are rows and columns."
            )
        box = lattice.centred(*states.shape[::-1])
        left, top = (
            usual if given is None else require_whole(name, given, -MAX_COORDINATE, MAX_COORDINATE)
            for name, given, usual in (("left", left, box.x), ("top", top, box.y))
        )
        y, x = states.nonzero()
        occupied = self.space.field_of(lattice.cells_at(x + left, y + top), states[y, x])
        return replace(occupied, background=usual_background(self.space, self.law))


def _states(cells: ArrayLike, states: int) -> Bytes:
    try:
        given = np.asarray(cells)
    except ValueError:
        raise MeshlifeError("The cells' rows are not all of one length.") from None
    if given.dtype.kind not in "biuf":
        raise MeshlifeError(
            f"The cells are {quoted(cells)}, but must be an array or a list of truth values or states."
        )
    if given.dtype != bool:
        wrong = ~((given >= 0) & (given < states) & (given == np.floor(given)))
        if wrong.any():
            raise MeshlifeError(
                f"The cells hold {given[wrong][0]}, but a state is a whole number from 0 to {states - 1}. "
                "To take all above some value as alive, compare first, as in cells > 0."
            )
    return given.astype(np.uint8)


def require_universe(value: object) -> None:
    require_kind("The universe", value, Universe, "Universe.from_link('m=quill&i=q0')")
