"""Calls that show a mesh or a tiling being made, one stage at a time."""

from typing import Any

from meshlife.base.wording import counted
from meshlife.drawing.colouring import kind_groups, side_groups
from meshlife.drawing.tiling import TilingData, tiling_of_geometry
from meshlife.page.frames import ColouredCells, colouring_data
from meshlife.page.progress import Call, with_progress
from meshlife.spaces import Space
from meshlife.spaces.geometry import Stage
from meshlife.spaces.voronoi.lloyd import Relaxation
from meshlife.spaces.voronoi.space import RelaxedMesh
from meshlife.universes.universe import Universe


class ReplayStage(ColouredCells):
    """One stage in the making of a mesh or a tiling. `last` says that the space is finished."""

    tiling: TilingData
    remark: str
    last: bool


class ReplayingCalls:
    # The latest replays are kept, so that the next stage costs at most one iteration.
    _relaxation: tuple[Space, Relaxation[Any, Any]] | None = None
    _inflation: tuple[Space, list[Stage]] | None = None

    def relaxation(self, link: str, iteration: int) -> Call[ReplayStage]:
        """A Voronoi mesh after some of its Lloyd iterations."""
        space = Universe.from_link(link).space
        assert isinstance(space, RelaxedMesh)
        earlier, self._relaxation = self._relaxation, None
        if earlier and earlier[0] == space and len(earlier[1].energy) <= iteration:
            relaxation = earlier[1]
        else:
            relaxation = yield from with_progress(space.relaxation.begin(space.seed, space.sites))
        while len(relaxation.energy) <= iteration:
            yield from with_progress(relaxation.iterate())
        mesh = relaxation.mesh()
        if iteration < space.relax:
            self._relaxation = space, relaxation
        return ReplayStage(
            **colouring_data(side_groups(mesh.degrees)),
            tiling=tiling_of_geometry(mesh.geometry),
            remark=f"Iteration {iteration} of {space.relax}: n·E = {mesh.scaled_energy[-1]:.4f}, "
            f"and {(mesh.degrees == 6).mean():.0%} of cells have six sides",
            last=iteration >= space.relax,
        )

    def inflation(self, link: str, iteration: int) -> Call[ReplayStage]:
        """An aperiodic tiling after its substitution has been applied `iteration` times to its first tiles."""
        space = Universe.from_link(link).space
        if self._inflation is None or self._inflation[0] != space:
            self._inflation = space, (yield from with_progress(space.inflation()))
        stages = self._inflation[1]
        geometry, kinds = stages[iteration]
        tally = ", ".join(
            f"{name} {(kinds.numbers == kind).sum():,}" for kind, name in enumerate(kinds.names)
        )
        return ReplayStage(
            **colouring_data(kind_groups(kinds)),
            tiling=tiling_of_geometry(geometry),
            remark=f"After {counted(iteration, 'substitution')} of {len(stages) - 1}: {tally}",
            last=iteration == len(stages) - 1,
        )
