"""A sweep's rows as tasks for workers. However they are cut, they give the same lines."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import replace

from meshlife.base.batches import even_pieces
from meshlife.base.jobs import Job
from meshlife.host.results import Layout, csv_lines
from meshlife.host.workers import Task, results_in_order
from meshlife.searching.sweep import Sweep

_FEWEST_ROWS = 64  # the kernels step 64 universes for the cost of one


def _pieces(sweep: Sweep, first: int, workers: int) -> Iterator[range]:
    """The sweep's batches from row `first`. For several workers the last are cut smaller, so that all end together."""
    for batch in sweep.batches():
        rows = range(max(first, batch.start), batch.stop)
        most = max(_FEWEST_ROWS, -(-(len(sweep) - rows.start) // (2 * workers - 1)))
        yield from even_pieces(rows, -(-len(rows) // most))


def _narrowed(sweep: Sweep, rows: range) -> tuple[Sweep, range]:
    """The same rows, in a sweep of only their space and laws, which is small enough to send."""
    space, start = divmod(rows.start, sweep.rows_per_space)
    rows_per_law = len(sweep.densities) * sweep.soups
    first_law, offset = divmod(start, rows_per_law)
    laws = sweep.laws[first_law : (start + len(rows) - 1) // rows_per_law + 1]
    return replace(sweep, spaces=(sweep.spaces[space],), laws=laws), range(offset, offset + len(rows))


def _measuring(sweep: Sweep, rows: range, layout: Layout) -> Job[bytes]:
    return csv_lines(sweep, rows, (yield from sweep.measuring(rows)), layout)


def measured_lines(
    sweep: Sweep,
    first: int,
    jobs: int | None,
    scheduler: str | None,
    report: Callable[[float], object],
    layout: Layout | None = None,
) -> Generator[bytes, None, None]:
    """CSV lines from row `first` on, a piece at a time. `report` is told how many rows are done."""
    columns = layout or Layout.of(sweep)

    def tasks(workers: int) -> Iterator[Task[bytes]]:
        return (
            Task(len(rows), _measuring, (*_narrowed(sweep, rows), columns))
            for rows in _pieces(sweep, first, workers)
        )

    return results_in_order(tasks, first, jobs, scheduler, report)
