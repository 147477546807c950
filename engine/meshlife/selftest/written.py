"""A written law with chance has one history, on grids and on graphs, alone and in a batch."""

from collections.abc import Iterator

import numpy as np

from meshlife.base.arrays import Bytes
from meshlife.base.jobs import Job, quietly
from meshlife.laws import Law
from meshlife.measuring.batch import measuring_all
from meshlife.measuring.trajectory import measuring
from meshlife.running.run import Run
from meshlife.selftest.trial import Trial, TrialResult, verdict
from meshlife.spaces import Grid, Space, Voronoi
from meshlife.universes.start import Start
from meshlife.universes.universe import Universe

_FOREST = """states: ground, tree, fire for 1
ground -> tree if chance(1 / 8)
tree -> fire if chance(fire / 3)"""
_GROUND, _TREE, _FIRE = range(3)
_SOUPS, _GENERATIONS = 16, 30


def _split_mix(word: int) -> int:
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    word = (word ^ word >> 27) * 0x94D049BB133111EB % 2**64
    return word ^ word >> 31


def _naive_throws(seed: str, generation: int, chance: int, cells: int) -> list[int]:
    """Each cell's throw as the manual describes it, worked out in Python's own integers."""
    dice, throws = 0xCBF29CE484222325, []
    for octet in seed.encode():
        dice = (dice ^ octet) * 0x100000001B3 % 2**64
    key = _split_mix(_split_mix((dice + generation * 0x9E3779B97F4A7C15) % 2**64) ^ chance)
    high, low = divmod(key, 2**32)
    for cell in range(cells):
        throw = (cell ^ low) * 0x7FEB352D % 2**32
        throw = ((throw ^ throw >> 16) + high) * 0x846CA68B % 2**32
        throws.append((throw ^ throw >> 15) * 0x9E3779B1 % 2**32)
    return throws


def _naive_forest(space: Space, states: Bytes, seed: str, generation: int) -> Bytes:
    """The forest's next generation, without any of the engine's kernels."""
    one, other = space.edges().T
    fires = np.zeros(space.size, np.int64)
    np.add.at(fires, np.append(one, other), states[np.append(other, one)] == _FIRE)
    growing, catching = (
        np.array(_naive_throws(seed, generation, chance, space.size), np.int64) for chance in range(2)
    )
    following = np.where(states == _FIRE, _GROUND, states).astype(np.uint8)
    following[(states == _GROUND) & (growing < 2**32 // 8)] = _TREE
    following[(states == _TREE) & (catching < 2**32 * fires // 3)] = _FIRE
    return following


def _forest_on(space: Space) -> Job[TrialResult]:
    law, faults = Law.parse(_FOREST), []
    starts = (Start(f"forest{number}", 600, mix=(9, 1), spark=_FIRE) for number in range(_SOUPS))
    universes = Universe(space, law).with_starts(starts)
    first = Universe.from_link(universes[0].link)
    run, states = (yield from quietly(Run.opening(first))), universes[0].first_field().values
    for generation in range(_GENERATIONS):
        states = _naive_forest(space, states, first.start.seed, generation)
        if not np.array_equal(run.step().field.values, states):
            faults.append(f"generation {run.generation} differs from a naive forest fire")
            break
        yield 0
    together = yield from measuring_all(universes, _GENERATIONS)
    for universe, measurement in zip(universes, together, strict=True):
        if measurement != (yield from quietly(measuring(universe, _GENERATIONS))):
            faults.append(f"soup {universe.start.seed} ends otherwise in a batch than alone")
    return verdict(faults, "every throw is as the manual describes it, alone and in a batch")


def written_trials() -> Iterator[Trial]:
    yield "a forest fire on a torus", _forest_on(Grid(24, 20))
    yield "a forest fire on a mesh", _forest_on(Voronoi("forest", 300, 2))
