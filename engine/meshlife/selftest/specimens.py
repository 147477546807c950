"""Checks every claim on every specimen's card, by measuring it again from its link."""

from collections.abc import Iterator, Sequence

from meshlife.base.jobs import Job
from meshlife.formats.collection import Specimen
from meshlife.selftest.trial import Trial, TrialResult, verdict


def _verifying(specimen: Specimen) -> Job[TrialResult]:
    comparisons = yield from specimen.verifying()
    faults = [each.discrepancy for each in comparisons if not each.holds]
    claims = ", ".join(each.claim.replace("_", " ") for each in comparisons)
    return verdict(faults, f"as claimed: {claims}" if claims else "it claims nothing")


def specimen_trials(specimens: Sequence[Specimen]) -> Iterator[Trial]:
    for specimen in specimens:
        yield specimen.name, _verifying(specimen)
