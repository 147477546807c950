"""Long work as generators, because a browser cannot interrupt Python.

A job yields the share of its work that is done, every few milliseconds, and returns its result.
"""

from collections.abc import Callable, Generator
from typing import TypeAlias, TypeVar

Result = TypeVar("Result")
Share = TypeVar("Share")
Update = TypeVar("Update")
Job: TypeAlias = Generator[float, None, Result]


def finish(job: Job[Result], on_progress: Callable[[float], object] | None = None) -> Result:
    """Run a job to its end."""
    results: list[Result] = []

    def keeping_result() -> Job[None]:
        results.append((yield from job))

    for share in keeping_result():
        if on_progress:
            on_progress(share)
    return results[0]


def reporting(
    job: Generator[Share, None, Result], report: Callable[[Share], Update]
) -> Generator[Update, None, Result]:
    """The same job, yielding `report(share)` in place of each share."""
    while True:
        try:
            share = next(job)
        except StopIteration as end:
            result: Result = end.value
            return result
        yield report(share)


def portion(job: Job[Result], begin: float, end: float) -> Job[Result]:
    """A job as the part of a larger one that lies between two shares."""
    return reporting(job, lambda share: begin + share * (end - begin))
