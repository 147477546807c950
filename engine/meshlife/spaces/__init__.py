"""Cells and who neighbours whom. Importing a family is what offers it to links and to the page, in this order."""

# isort: off
from meshlife.spaces.voronoi.space import Voronoi
from meshlife.spaces.grid import Grid, Plane
from meshlife.spaces.tilings.periodic.space import PeriodicTiling
from meshlife.spaces.tilings.aperiodic.space import AperiodicTiling

from meshlife.spaces.own.family import OwnSpaces

# isort: on
from meshlife.spaces.family import FAMILIES, Family, family_of, read_space
from meshlife.spaces.field import Field
from meshlife.spaces.lattice import Box, Lattice
from meshlife.spaces.rows import Rows
from meshlife.spaces.space import Space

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
