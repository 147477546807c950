"""The code that steps cells. Every kernel reads the same table of the law.

|              | one universe      | 64 universes to a word |
|--------------|-------------------|------------------------|
| any space    | `GraphStepper`    | `GraphLanes`           |
| a grid       | `GridStepper`     | `GridLanes`            |
"""

from collections.abc import Sequence

from meshlife.kernels.graph_lanes import GraphLanes
from meshlife.kernels.graph_stepper import GraphStepper
from meshlife.kernels.grid import GridLanes, GridStepper
from meshlife.kernels.lanes import Lanes
from meshlife.kernels.stepper import State, Stepper
from meshlife.law import Law
from meshlife.spaces import Grid, Space

__all__ = ["Lanes", "State", "Stepper", "lanes_for", "stepper_for"]


def stepper_for(space: Space, law: Law) -> Stepper:
    return GridStepper(space, law) if isinstance(space, Grid) else GraphStepper(space, law)


def lanes_for(space: Space, laws: Sequence[Law]) -> Lanes:
    """A lane for each law. The laws have the same radii."""
    return GridLanes(space, laws) if isinstance(space, Grid) else GraphLanes(space, laws)
