"""Cells and who neighbours whom, always on a torus."""

from meshlife.spaces.grid import Grid
from meshlife.spaces.space import Space
from meshlife.spaces.voronoi.space import Voronoi

__all__ = ["Grid", "Space", "Voronoi"]
