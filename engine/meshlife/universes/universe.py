"""A universe is a space, a law and a start. A link names it completely."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from meshlife.base.errors import MeshlifeError, require_kind, require_whole
from meshlife.laws.law import Law, usual_size
from meshlife.spaces import Space
from meshlife.universes import links
from meshlife.universes.query import read_query
from meshlife.universes.start import Start


@lru_cache(maxsize=1024)
def _law_on(space: Space, law: Law) -> Law:
    for radius, threshold in law.gates:
        require_whole(
            f"The threshold in t for radius {radius}", threshold, 0, usual_size(radius, space.sides)
        )
    return space.adopt(law)


@dataclass(frozen=True)
class Universe:
    """Immutable and cheap: nothing is built until it is run or drawn."""

    space: Space
    law: Law
    start: Start = field(default_factory=Start)

    def __post_init__(self) -> None:
        require_kind("The space", self.space, Space, "Grid(160, 160)")
        require_kind("The law", self.law, Law, "Law.parse('B3/S23', 8)")
        require_kind("The start", self.start, Start, "Start('q0', 180)")
        object.__setattr__(self, "law", _law_on(self.space, self.law))
        self.start.require_fit(self.space)

    @classmethod
    def from_link(cls, link: str) -> "Universe":
        """The universe that a query or a whole URL names."""
        return cls.from_fields(read_query(link))

    @classmethod
    def from_fields(cls, fields: Mapping[str, str]) -> "Universe":
        """The universe that a link's keys and values name."""
        space = links.read_space(fields)
        return cls(space, links.read_law(fields, space), links.read_start(fields, space))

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

    def with_cells(self, cells: ArrayLike) -> "Universe":
        """The same space and law, starting from these cells."""
        alive = np.asarray(cells, bool)
        if alive.shape not in {self.space.shape, (self.space.size,)}:
            raise MeshlifeError(
                f"The cells have the shape {alive.shape}, but this space has {self.space.shape}."
            )
        return replace(self, start=self.start.painted(self.space, alive.ravel()))


def require_universe(value: object) -> None:
    require_kind("The universe", value, Universe, "Universe.from_link('m=quill&i=q0')")
