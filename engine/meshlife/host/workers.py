"""Measuring a sweep's rows in this process, in local processes or on Dask. Each gives the same lines, in order."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple

from meshlife.base.errors import MeshlifeError, quoted
from meshlife.base.jobs import finish, portion
from meshlife.host.results import Layout, csv_lines
from meshlife.searching.sweep import Sweep

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future
    from multiprocessing.connection import Connection

_FEWEST_ROWS = 64  # the kernels step 64 universes for the cost of one
_PIECES_A_WORKER = 4  # submitted ahead, so that one slow piece leaves no worker idle
_SECONDS_BETWEEN_REPORTS = 0.2
_MOST_WINDOWS_WORKERS = 61  # ProcessPoolExecutor refuses more there

_stopping = threading.Event()
_kernel_lock = threading.Lock()  # a Dask worker may have many threads, and kernels reuse their buffers


class WorkerPool(NamedTuple):
    executor: "Executor"
    size: Callable[[], int]  # a cluster's may change


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _pieces(sweep: Sweep, first: int, workers: int) -> Iterator[range]:
    """The sweep's batches from row `first`, cut smaller if some workers would otherwise have none."""
    most = max(_FEWEST_ROWS, -(-(len(sweep) - first) // workers))
    for batch in sweep.batches():
        rows = range(max(first, batch.start), batch.stop)
        parts = -(-len(rows) // most)
        for part in range(parts):
            yield rows[len(rows) * part // parts : len(rows) * (part + 1) // parts]


def _narrowed(sweep: Sweep, rows: range) -> tuple[Sweep, range]:
    """The same rows, in a sweep of only their space and laws, which is small enough to send."""
    space, start = divmod(rows.start, sweep.rows_per_space)
    rows_per_law = len(sweep.densities) * sweep.soups
    first_law, offset = divmod(start, rows_per_law)
    laws = sweep.laws[first_law : (start + len(rows) - 1) // rows_per_law + 1]
    return replace(sweep, spaces=(sweep.spaces[space],), laws=laws), range(offset, offset + len(rows))


def _give_up_if_stopping(_share: float) -> None:
    if _stopping.is_set():
        raise InterruptedError


def _measure_piece(sweep: Sweep, rows: range, layout: Layout) -> bytes:
    with _kernel_lock:
        return csv_lines(sweep, rows, finish(sweep.measuring(rows), _give_up_if_stopping), layout)


def _start_worker(stop: "Connection") -> None:
    """In a local worker: give up work when told to, and die with the parent, however that dies."""
    from multiprocessing import connection, parent_process

    def watch() -> None:
        parent = parent_process()
        assert parent is not None
        connection.wait([stop, parent.sentinel])
        _stopping.set()
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _ctrl_c_postponed() -> Iterator[None]:
    """A worker that starts meanwhile inherits this, so Ctrl-C cannot break into its imports."""
    if sys.platform == "win32":
        yield
        return
    previous = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous)


@contextmanager
def _local_pool(size: int) -> Iterator[WorkerPool]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import Pipe

    stop, stopper = Pipe(duplex=False)
    executor = ProcessPoolExecutor(size, initializer=_start_worker, initargs=(stop,))
    try:
        yield WorkerPool(executor, lambda: size)
    except BrokenExecutor:
        raise MeshlifeError(
            "A worker process was killed, perhaps for lack of memory. The same command continues the sweep."
        ) from None
    finally:
        stopper.send(None)
        executor.shutdown(cancel_futures=True)


@contextmanager
def _dask_pool(address: str) -> Iterator[WorkerPool]:
    import logging
    from concurrent.futures import CancelledError

    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise MeshlifeError("--scheduler needs Dask. Install meshlife with its extra named dask.") from None
    # Dask logs tracebacks for the failures that are reported below.
    for logger in ("distributed", "distributed.client", "tornado.application", "asyncio"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    try:
        client = Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise MeshlifeError(f"No Dask scheduler answers at {quoted(address)}: {error}") from None
    with client:
        try:
            yield WorkerPool(client.get_executor(pure=False), lambda: max(1, len(client.nthreads())))  # type: ignore[no-untyped-call]
        except (CancelledError, KilledWorker, OSError) as error:
            raise MeshlifeError(
                f"The cluster at {quoted(address)} failed: {str(error) or 'the scheduler has gone'}. "
                "The same command continues the sweep."
            ) from None


def _measured_in_pool(
    sweep: Sweep, first: int, pool: WorkerPool, report: Callable[[float], object], layout: Layout
) -> Iterator[bytes]:
    from concurrent.futures import wait

    pieces = _pieces(sweep, first, pool.size())
    pending: deque[tuple[int, Future[bytes]]] = deque()
    written = first
    while True:
        for piece in islice(pieces, max(0, _PIECES_A_WORKER * pool.size() - len(pending))):
            with _ctrl_c_postponed():
                measuring = pool.executor.submit(_measure_piece, *_narrowed(sweep, piece), layout)
                pending.append((len(piece), measuring))
        if not pending:
            return
        rows, oldest = pending[0]
        while not oldest.done():
            report(written + sum(size for size, future in pending if future.done()))
            wait([oldest], _SECONDS_BETWEEN_REPORTS)
        yield oldest.result()
        pending.popleft()
        written += rows


def measured_lines(
    sweep: Sweep,
    first: int,
    jobs: int,
    scheduler: str | None,
    report: Callable[[float], object],
    layout: Layout | None = None,
) -> Generator[bytes, None, None]:
    """CSV lines from row `first` on, a piece at a time. `report` is told how many rows are done."""
    layout = layout or Layout.of(sweep)
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_WINDOWS_WORKERS)
    pieces = _pieces(sweep, first, jobs)
    first_pieces = list(islice(pieces, jobs))
    if scheduler is None and len(first_pieces) < 2:
        for rows in chain(first_pieces, pieces):
            job = portion(sweep.measuring(rows), rows.start, rows.stop)
            yield csv_lines(sweep, rows, finish(job, report), layout)
    elif first_pieces:
        with _local_pool(len(first_pieces)) if scheduler is None else _dask_pool(scheduler) as pool:
            yield from _measured_in_pool(sweep, first, pool, report, layout)
