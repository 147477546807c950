"""A wall of L-shaped bricks: not convex, not repeated, and with fewer neighbours at its rim."""

import re
from dataclasses import dataclass

import numpy as np

from meshlife import Space
from meshlife.spaces import Family, Rows
from meshlife.spaces.geometry import Geometry

# Two bricks make a block of 2 × 3.
_UPPER = np.array([(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)], float)
_LOWER = (2, 3) - _UPPER


@dataclass(frozen=True)
class Bricks(Space):
    blocks: int  # along each side
    sides = 6
    description = "A wall of bricks"

    @property
    def size(self):
        return 2 * self.blocks**2

    def link_fields(self):
        return {"g": f"bricks:{self.blocks}"}

    @property
    def geometry(self):
        corners = np.array([(2 * x, 3 * y) for y in range(self.blocks) for x in range(self.blocks)]).repeat(
            2, axis=0
        )
        polygons = corners[:, None] + np.tile([_UPPER, _LOWER], (self.blocks**2, 1, 1))
        return Geometry.of_polygons(
            list(polygons), corners + np.tile([(0.5, 0.5), (1.5, 2.5)], (self.blocks**2, 1))
        )

    def neighbours(self, cells):
        """Bricks that share a corner."""
        corners = [set(map(tuple, polygon.tolist())) for polygon in self.polygons()]
        touching = [
            [other for other in range(self.size) if other != cell and corners[cell] & corners[other]]
            for cell in cells
        ]
        return Rows.of_lists(touching)


class Walls(Family):
    name, title = "bricks", "Bricks"
    offered = False  # or every site that the tests build would list it

    def read(self, keys):
        match = re.fullmatch("bricks:([0-9]+)", keys.get("g", ""))
        return match and Bricks(int(match[1]))

    def first(self, after=None):
        return Bricks(12)

    def starting_rule(self, space):
        return "B2/S23"
