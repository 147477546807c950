"""Cutting a sweep into tasks for workers. The lines are the same however it is cut."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from meshlife.base.jobs import Job
from meshlife.host.results import ResultLayout, csv_lines
from meshlife.host.workers import Task, results_in_order
from meshlife.measuring.members import Wanted
from meshlife.searching.sweep import Sweep

_FEWEST_ROWS = 64  # the kernels step 64 universes for the cost of one


def _pieces(sweep: Sweep, first: int, workers: int) -> Iterator[range]:
    """The rows of each task, from row `first`.

    A task is a whole batch, until so few are left that each is split into interleaved stripes, so that all the
    workers end together. Halves would not be even, since laws that are near each other in a list tend to run for as
    long.
    """
    for batch in sweep.batches():
        rows = range(max(first, batch.start), batch.stop)
        most = max(_FEWEST_ROWS, -(-(len(sweep) - rows.start) // workers))
        stripes = -(-len(rows) // most)
        yield from (rows[stripe::stripes] for stripe in range(stripes))


def _narrowed(sweep: Sweep, rows: range) -> tuple[Sweep, range]:
    """The same rows, in a sweep of only their space and laws, which is small enough to send."""
    space, start = divmod(rows.start, sweep.rows_per_space)
    rows_per_law = len(sweep.densities) * sweep.soups
    first_law, offset = divmod(start, rows_per_law)
    span = rows[-1] + 1 - rows.start
    laws = sweep.laws[first_law : (start + span - 1) // rows_per_law + 1]
    return replace(sweep, spaces=(sweep.spaces[space],), laws=laws), range(offset, offset + span, rows.step)


class _Stripe(NamedTuple):
    """The lines of every `step`th row of a batch."""

    lines: bytes
    step: int


def _measuring(sweep: Sweep, rows: range, layout: ResultLayout) -> Job[_Stripe]:
    wanted = Wanted(shares=bool(layout.shares), travel=layout.travel)
    return _Stripe(csv_lines(sweep, rows, (yield from sweep.measuring(rows, wanted)), layout), rows.step)


def _interleaved(stripes: Sequence[_Stripe]) -> bytes:
    rounds = zip_longest(*(stripe.lines.splitlines(keepends=True) for stripe in stripes), fillvalue=b"")
    return b"".join(chain.from_iterable(rounds))


def measured_lines(
    sweep: Sweep,
    first: int,
    jobs: int | None,
    scheduler: str | None,
    report: Callable[[float], object],
    layout: ResultLayout | None = None,
) -> Generator[bytes, None, None]:
    """Measure the rows from `first` on, and give their CSV lines a batch at a time.

    `report` is told how many are done.
    """
    columns = layout or ResultLayout.of(sweep)

    def tasks(workers: int) -> Iterator[Task[_Stripe]]:
        return (
            Task(len(rows), _measuring, (*_narrowed(sweep, rows), columns))
            for rows in _pieces(sweep, first, workers)
        )

    with closing(results_in_order(tasks, first, jobs, scheduler, report)) as stripes:
        for stripe in stripes:
            yield _interleaved([stripe, *islice(stripes, stripe.step - 1)])
