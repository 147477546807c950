"""The code that steps cells. Each kernel says which spaces and laws it supports, and `stepper_for` picks the fastest.

|                       | one universe        | 64 universes to a word |
|-----------------------|---------------------|------------------------|
| rules on a torus grid | `GridStepper`       | `GridLanes`            |
| rules on the plane    | `PlaneStepper`      |                        |
| rules on a graph      | `GraphStepper`      | `GraphLanes`           |
| anything              | `plain.py`'s two    |                        |
"""

from meshlife.base.jobs import Job, portion
from meshlife.kernels.cell_sets import CellSet
from meshlife.kernels.graph_lanes import GraphLanes
from meshlife.kernels.graph_stepper import GraphStepper
from meshlife.kernels.grid_lanes import GridLanes
from meshlife.kernels.grid_stepper import GridStepper
from meshlife.kernels.lanes import Lanes
from meshlife.kernels.plain import PlainPlaneStepper, PlainStepper
from meshlife.kernels.plane_stepper import PlaneStepper
from meshlife.kernels.stepper import Outgrown, SparseStepper, State, Stepper
from meshlife.laws import Law
from meshlife.spaces import Space

__all__ = [
    "LANES",
    "STEPPERS",
    "CellSet",
    "Lanes",
    "Outgrown",
    "SparseStepper",
    "State",
    "Stepper",
    "lanes_for",
    "stepper_for",
]

STEPPERS: tuple[type[Stepper], ...] = (
    GridStepper,
    PlaneStepper,
    GraphStepper,
    PlainStepper,
    PlainPlaneStepper,
)
LANES: tuple[type[Lanes], ...] = (GridLanes, GraphLanes)

_SMALL_TORUS = 1024  # cells; up to here the graph kernel's few calls cost less than the grid kernel's many


def stepper_for(space: Space, law: Law) -> Job[Stepper]:
    space_share = 0.9 if law.reach == 1 else 0.5
    yield from portion(space.prepare(), 0, space_share)
    kernels = [kernel for kernel in STEPPERS if kernel.supports(space, law)]
    is_small = GraphStepper in kernels and space.size <= _SMALL_TORUS and law.states == 2 and law.reach <= 2
    kernel = GraphStepper if is_small else kernels[0]
    yield from portion(kernel.prepare(space, law), space_share, 1)
    return kernel(space, law)


def lanes_for(space: Space, law: Law) -> type[Lanes] | None:
    """The kernel that can run many such laws at once, if there is one."""
    return next((kernel for kernel in LANES if kernel.supports(space, law)), None)
