"""A trial is a name, and a job that returns a verdict."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from meshlife.base.jobs import Job
from meshlife.spaces.anatomy import Check

_FAULTS_SHOWN = 3


class TrialResult(NamedTuple):
    passed: bool
    detail: str


Trial: TypeAlias = tuple[str, Job[TrialResult]]


def verdict(faults: Sequence[str], otherwise: str) -> TrialResult:
    """A failure that lists the first faults or, if there are none, a pass whose detail is `otherwise`."""
    if not faults:
        return TrialResult(True, otherwise)
    more = [f"and {len(faults) - _FAULTS_SHOWN} more"] if len(faults) > _FAULTS_SHOWN else []
    return TrialResult(False, "; ".join([*faults[:_FAULTS_SHOWN], *more]))


def balance(checks: Sequence[Check]) -> TrialResult:
    """The verdict on a ledger."""
    faults = [
        f"{each.name}: expected {each.expected}, found {each.measured}" for each in checks if not each.holds
    ]
    return verdict(faults, f"all {len(checks)} lines of the ledger hold")
