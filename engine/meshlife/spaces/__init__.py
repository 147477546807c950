"""Cells and who neighbours whom. Importing a family is what offers it to links and to the page.

The tilings and one's own spaces are imported when they are first asked for, so that the page starts without them.
"""

from typing import TYPE_CHECKING

# isort: off
from meshlife.spaces.voronoi.space import Voronoi
from meshlife.spaces.grid import Grid, Plane

# isort: on
from meshlife.spaces.family import Family, family_of, later_modules, offered_families, read_space
from meshlife.spaces.field import Field
from meshlife.spaces.lattice import Box, Lattice
from meshlife.spaces.rows import Rows
from meshlife.spaces.space import Space

if TYPE_CHECKING:
    from meshlife.spaces.family import FAMILIES
    from meshlife.spaces.own.family import OwnSpaces
    from meshlife.spaces.tilings.aperiodic.space import AperiodicTiling
    from meshlife.spaces.tilings.periodic.space import PeriodicTiling
else:

    def __getattr__(name: str) -> object:
        if name == "FAMILIES":
            return offered_families()
        if name in __all__:
            return next(getattr(module, name) for module in later_modules() if hasattr(module, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "FAMILIES",
    "AperiodicTiling",
    "Box",
    "Family",
    "Field",
    "Grid",
    "Lattice",
    "OwnSpaces",
    "PeriodicTiling",
    "Plane",
    "Rows",
    "Space",
    "Voronoi",
    "family_of",
    "read_space",
]
