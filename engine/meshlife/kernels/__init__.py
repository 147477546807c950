"""The code that steps cells. Every kernel reads the same table of the law.

|              | one universe      | 64 universes to a word |
|--------------|-------------------|------------------------|
| any space    | `GraphStepper`    | `GraphLanes`           |
| a grid       | `GridStepper`     | `GridLanes`            |
"""

from collections.abc import Sequence

from meshlife.base.jobs import Job, portion
from meshlife.kernels.graph_lanes import GraphLanes
from meshlife.kernels.graph_stepper import GraphStepper, prepare_graph
from meshlife.kernels.grid_lanes import GridLanes
from meshlife.kernels.grid_stepper import GridStepper
from meshlife.kernels.lanes import Lanes
from meshlife.kernels.stepper import State, Stepper
from meshlife.laws.law import Law
from meshlife.spaces import Grid, Space

__all__ = ["Lanes", "State", "Stepper", "lanes_for", "prepare", "stepper_for"]


def prepare(space: Space, law: Law) -> Job[None]:
    """Do, with progress, what would make `stepper_for` slow."""
    space_share = 0.5 if law.gates else 0.9
    yield from portion(space.prepare(), 0, space_share)
    if not isinstance(space, Grid):
        yield from portion(prepare_graph(space, law), space_share, 1)


def stepper_for(space: Space, law: Law) -> Stepper:
    return GridStepper(space, law) if isinstance(space, Grid) else GraphStepper(space, law)


def lanes_for(space: Space, laws: Sequence[Law]) -> Lanes:
    """A lane for each law. The laws have the same radii."""
    return GridLanes(space, laws) if isinstance(space, Grid) else GraphLanes(space, laws)
