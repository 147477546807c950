"""Birth at 375‰ and survival from 250‰ to 375‰ is Conway's Life, in each kernel that can run a torus."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from meshlife.base.arrays import Cells
from meshlife.base.jobs import Job
from meshlife.kernels import Lanes, Stepper
from meshlife.kernels.graph_lanes import GraphLanes
from meshlife.kernels.graph_stepper import GraphStepper
from meshlife.kernels.grid_lanes import GridLanes
from meshlife.kernels.grid_stepper import GridStepper
from meshlife.kernels.lanes import packed_rows
from meshlife.kernels.plain import PlainStepper
from meshlife.laws.law import Law
from meshlife.laws.rule import Rule
from meshlife.selftest.trial import Trial, TrialResult, verdict
from meshlife.spaces import Field, Grid
from meshlife.universes.start import Start

SOUPS, GENERATIONS = 200, 40

_TORUS = Grid(24, 24)
_FRACTIONS = Law((Rule(birth=((375, 375),), survival=((250, 375),)),))
# A glider takes four generations for each cell of its lap.
_PERIODS = {"glider": 4 * _TORUS.width, "blinker": 2, "toad": 2, "beacon": 2, "pulsar": 3}


def naive_conway(fields: Cells) -> Cells:
    """The next generation of (fields, rows, columns). It shares nothing with the engine."""
    shifts = [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dy or dx]
    neighbours = sum(np.roll(fields, shift, axis=(1, 2)).astype(np.uint8) for shift in shifts)
    following: Cells = (neighbours == 3) | (fields & (neighbours == 2))
    return following


def _naive_film(starts: list[Start], generations: int) -> Job[Cells]:
    """Every generation of some starts under naive Life, as (generations + 1, fields, cells)."""
    fields = [start.field(_TORUS, _FRACTIONS).values.view(bool) for start in starts]
    frames = [np.reshape(fields, (len(starts), *_TORUS.shape))]
    for _ in range(generations):
        frames.append(naive_conway(frames[-1]))
        yield 0
    return np.array(frames).reshape(generations + 1, len(starts), _TORUS.size)


def _stepper_follows(kernel: Callable[[Grid, Law], Stepper], film: Cells) -> Job[bool]:
    stepper = kernel(_TORUS, _FRACTIONS)
    for frames in film.swapaxes(0, 1):
        state = stepper.pack(Field(frames[0].view(np.uint8)))
        for frame in frames[1:]:
            state = stepper.advance(state)
            if stepper.unpack(state).values.tobytes() != frame.tobytes():
                return False
        yield 0
    return True


def _lanes_follow(kernel: Callable[[Grid, list[Law]], Lanes], film: Cells) -> Job[bool]:
    fields = film.shape[1]
    lanes = kernel(_TORUS, [_FRACTIONS] * fields)
    lanes.load(packed_rows(film[0].view(np.uint8), _FRACTIONS))
    for frame in film[1:]:
        lanes.step()
        if (lanes.states() != frame).any():
            return False
        yield 0
    return True


def _disagreements(film: Cells) -> Job[list[str]]:
    """A message for each kernel that does not reproduce a film."""
    kernels = {
        "the plain kernel": partial(_stepper_follows, PlainStepper),
        "the mesh kernel": partial(_stepper_follows, GraphStepper),
        "the grid kernel": partial(_stepper_follows, GridStepper),
        "the search kernel for meshes": partial(_lanes_follow, GraphLanes),
        "the search kernel for grids": partial(_lanes_follow, GridLanes),
    }
    faults = []
    for name, follows in kernels.items():
        if not (yield from follows(film)):
            faults.append(f"{name} differs from naive Life")
    return faults


def _classic(name: str, period: int) -> Job[TrialResult]:
    film = yield from _naive_film([Start(kind=name)], period)
    faults = yield from _disagreements(film)
    returns = [generation for generation in range(1, period + 1) if (film[generation] == film[0]).all()]
    if returns != [period]:
        faults.append(f"its period is not {period}")
    return verdict(faults, f"five kernels agree with naive Life, and it is back after {period} generations")


def _soups() -> Job[TrialResult]:
    starts = [Start(f"conway{number}", 100 + 3 * number) for number in range(SOUPS)]
    faults = yield from _disagreements((yield from _naive_film(starts, GENERATIONS)))
    return verdict(faults, f"five kernels agree with naive Life on every cell for {GENERATIONS} generations")


def conway_trials() -> Iterator[Trial]:
    for name, period in _PERIODS.items():
        yield name, _classic(name, period)
    yield f"{SOUPS} soups", _soups()
