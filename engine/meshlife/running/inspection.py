"""Why one cell does what it does, and which counts a layered law can never meet."""

from typing import NamedTuple

import numpy as np

from meshlife.base.arrays import Bytes, Indices
from meshlife.laws.law import Gate, Law, usual_size
from meshlife.spaces import Space


class GateReading(NamedTuple):
    gate: Gate
    neighbourhood: Indices
    alive: int
    passed: bool


class Inspection(NamedTuple):
    alive: bool
    neighbours: Indices
    living_neighbours: int
    gates: list[GateReading]
    level: int  # from 0
    lives: bool


def inspect(space: Space, law: Law, cells: Bytes, cell: int) -> Inspection:
    """Read one cell's next state from the law's table, step by step."""

    def unpadded(rows: Indices) -> Indices:
        return rows[rows < space.size]

    here = np.array([cell])
    readings = []
    for gate in law.gates:
        around = unpadded(space.within(here, gate.radius))
        living = int(cells[around].sum())
        readings.append(GateReading(gate, around, living, living >= gate.needed(len(around), space.sides)))
    level = next((place for place, reading in enumerate(readings) if not reading.passed), len(readings))
    neighbours = unpadded(space.neighbours(here))
    count = int(cells[neighbours].sum())
    lives = bool(law.table(len(neighbours))[level, cells[cell], count])
    return Inspection(bool(cells[cell]), neighbours, count, readings, level, lives)


def reachable_counts(law: Law, sides: int) -> list[range]:
    """For each level, the counts of immediate neighbours that can select it, in neighbourhoods of usual size."""
    if not law.gates:
        return [range(sides + 1)]
    # Beyond the immediate neighbours, the outer cells can add anything from none to all of them.
    (first, second) = (gate.threshold for gate in law.gates)
    past_first, past_second = (
        max(0, gate.threshold + 1 - (usual_size(gate.radius, sides) - sides)) for gate in law.gates
    )
    return [
        range(min(first, sides) + 1),
        range(past_first, min(second, sides) + 1) if first < second else range(0),
        range(max(past_first, past_second), sides + 1),
    ]
