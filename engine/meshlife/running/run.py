"""A universe in motion."""

from meshlife.base.arrays import Bytes, Cells
from meshlife.base.errors import require_whole
from meshlife.base.jobs import Job, finish
from meshlife.base.limits import MAX_GENERATIONS
from meshlife.kernels import State, Stepper, prepare, stepper_for
from meshlife.kernels.stepper import population
from meshlife.universes.universe import Universe, require_universe


def launch(universe: Universe) -> Job[tuple[Stepper, State]]:
    """The universe's stepper, and its generation 0."""
    require_universe(universe)
    yield from prepare(universe.space, universe.law)
    stepper = stepper_for(universe.space, universe.law)
    return stepper, stepper.pack(universe.start.cells(universe.space))


class Run:
    """Starts at generation 0 and steps forward. Arrays have the space's shape: (height, width) on a grid."""

    def __init__(self, universe: Universe) -> None:
        self.universe = universe
        self.generation = 0
        self._stepper, self._state = finish(launch(universe))

    def step(self, generations: int = 1) -> "Run":
        """Move on, and return this run."""
        generations = require_whole("The number of generations", generations, 0, MAX_GENERATIONS)
        self._state = self._stepper.advance(self._state, generations)
        self.generation += generations
        return self

    @property
    def cells(self) -> Cells:
        """Which cells are alive, in a new array."""
        return self._stepper.unpack(self._state).view(bool).reshape(self.universe.space.shape)

    @property
    def population(self) -> int:
        return population(self._state)

    @property
    def levels(self) -> Bytes:
        """The level, from 1, whose rule each cell will follow in the next step."""
        return (self._stepper.levels(self._state) + 1).reshape(self.universe.space.shape)
