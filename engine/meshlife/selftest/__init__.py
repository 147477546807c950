"""The checks that the test suite, the command line and the page all run."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from meshlife.base.jobs import reporting
from meshlife.formats.collection import Specimen
from meshlife.selftest.conway import conway_trials
from meshlife.selftest.meshes import mesh_trials
from meshlife.selftest.round_trips import link_trials
from meshlife.selftest.specimens import specimen_trials
from meshlife.selftest.tilings import tiling_trials
from meshlife.selftest.written import written_trials

__all__ = ["GROUPS", "CheckOutcome", "selftest"]

GROUPS = ("Meshes", "Tilings", "Conway's Life", "Written laws", "Links", "Specimens")


class CheckOutcome(NamedTuple):
    group: str
    name: str
    passed: bool
    detail: str


def selftest(specimens: Sequence[Specimen]) -> Iterator[CheckOutcome | None]:
    """Each check's outcome, group by group. None is a pause, every few milliseconds."""
    trials = (
        mesh_trials(),
        tiling_trials(),
        conway_trials(),
        written_trials(),
        link_trials(),
        specimen_trials(specimens),
    )
    for group, members in zip(GROUPS, trials, strict=True):
        for name, job in members:
            try:
                passed, detail = yield from reporting(job, lambda _: None)
            # A broken engine may raise anything, and the other checks should still run.
            except Exception as error:
                passed, detail = False, f"{type(error).__name__}: {error}"
            yield CheckOutcome(group, name, passed, detail)
