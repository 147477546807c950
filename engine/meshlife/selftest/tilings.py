"""Checks the ledger on tilings of every construction, and that their numbering is the same on every platform."""

from collections.abc import Iterator
from zlib import crc32

import numpy as np

from meshlife.base.jobs import Job
from meshlife.selftest.trial import Trial, TrialResult, balance
from meshlife.spaces import read_space
from meshlife.spaces.tilings.space import Tiling

# Each checksum covers a tiling's neighbours, its centres and the order of its patches, on which stored links depend.
_TILINGS = {
    "rhombs:500": 0x0459EA4D,
    "kites:500": 0x45A85AEB,
    "ammann:500:edges": 0xC2234433,
    "hat:500": 0x0D555FDC,
    "spectre:500:edges": 0x2505EADA,
    "triangles:6x5": 0xDDA04A99,
    "4.8.8:5x4": 0xD00B32F4,
    "3.3.3.3.6:4x3": 0x18A63B30,
    "cairo:5x4:edges": 0xAC3D72FC,
    "dual-4.6.12:3x4": 0x2E84A1BA,
}


def _checksum(space: Tiling) -> int:
    rows = space.neighbours(np.arange(space.size))
    numbers = np.concatenate([rows.sizes, rows.cells, space.nearest_middle(space.size)])
    return crc32(numbers.astype("<i4").tobytes() + space.centres().astype("<f8").tobytes())


def _balancing(g: str) -> Job[TrialResult]:
    space = read_space({"g": g})
    assert isinstance(space, Tiling)
    outcome = balance((yield from space.ledger()))
    if not outcome.passed:
        return outcome
    if _checksum(space) != _TILINGS[g]:
        return TrialResult(False, "its tiles are not numbered and placed as links expect")
    return TrialResult(True, f"{outcome.detail}, and its numbering is the stored one")


def tiling_trials() -> Iterator[Trial]:
    for g in _TILINGS:
        yield g, _balancing(g)
