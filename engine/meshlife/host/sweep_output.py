"""Where a sweep's rows go, so that none is lost, mixed with another sweep's, or taken for the whole.

Rows are appended to a file in the folder `NAME.unfinished`, beside the sweep's parameters and a lock.
They are their own record of progress: a later run keeps those that are whole and goes on from there.
`NAME` itself appears in one step, when the last row is on the disk.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import zip_longest
from pathlib import Path

from filelock import FileLock, Timeout

from meshlife.base.errors import MeshlifeError
from meshlife.host import results
from meshlife.host.files import move_into_place, require_folder, write_text
from meshlife.host.findings import read_findings
from meshlife.searching.sweep import Sweep
from meshlife.universes.universe import Universe

_LOCK_SECONDS = 1  # a killed run's workers may hold the lock a moment longer than it did


def unfinished_folder(path: Path) -> Path:
    return path.with_name(f"{path.name}.unfinished")


def _universes(sweep: Sweep) -> Iterator[Universe]:
    for batch in sweep.batches():
        yield from sweep.universes(batch)


class SweepOutput:
    """`done` rows are on the disk. If `finished`, they are all in `path` already."""

    def __init__(self, sweep: Sweep, path: Path, overwrite: bool) -> None:
        self._sweep, self._path, self._overwrite = sweep, path, overwrite
        self._folder = unfinished_folder(path)
        self._rows = self._folder / "rows"
        self._record = self._folder / "parameters.json"
        self._parameters = results.parameters(sweep)
        self.done = 0
        self.finished = False

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Keep other runs out, and find how much is done."""
        require_folder(self._path)
        self._folder.mkdir(exist_ok=True)
        try:
            lock = FileLock(self._folder / "lock").acquire(_LOCK_SECONDS)
        except Timeout:
            raise MeshlifeError(
                f"Another sweep is writing {self._path} now. Let it end, or stop it."
            ) from None
        with lock:
            try:
                self._take_stock()
                yield
            finally:
                if not self._rows.exists() or self._rows.stat().st_size <= len(results.HEADER):
                    self._clear_away()

    def _clear_away(self) -> None:
        with suppress(OSError):  # the folder stays if someone has put a file of their own in it
            for name in ("rows", "parameters.json", "draft", "lock"):
                (self._folder / name).unlink(missing_ok=True)
            self._folder.rmdir()

    def _take_stock(self) -> None:
        ours = self._is_our_record(self._record)
        self.finished = self._is_taken() and self._holds_this_sweep()
        if self.finished:
            self.done = len(self._sweep)
            self._record_beside()  # the file may have been moved here alone
            if ours:
                self._rows.unlink(missing_ok=True)
            return
        self._require_room()
        if not ours:
            if self._rows.exists() and not self._overwrite:
                raise MeshlifeError(
                    f"{self._folder} holds part of a sweep with other parameters, which are in {self._record}. "
                    "Finish that sweep, choose another --out, or add --overwrite to discard it."
                )
            self._rows.unlink(missing_ok=True)
            write_text(self._record, self._parameters)
        self._keep_whole_rows()

    def _is_taken(self) -> bool:
        return self._path.exists() and self._path.stat().st_size > 0

    def _require_room(self) -> None:
        if self._is_taken() and not self._overwrite:
            raise MeshlifeError(
                f"{self._path} exists, and does not hold the results of a sweep with these parameters. "
                "Choose another --out, or add --overwrite to replace it."
            )

    def _holds_this_sweep(self) -> bool:
        expected = ((universe.link, self._sweep.gens) for universe in _universes(self._sweep))
        found = ((finding.link, finding.gens) for finding in read_findings(self._path))
        try:
            return all(ours == theirs for ours, theirs in zip_longest(expected, found))
        except MeshlifeError:
            return False

    def _keep_whole_rows(self) -> None:
        with self._rows.open("a+b") as file:
            file.seek(0)
            if file.readline() != results.HEADER:
                file.truncate(0)
                file.write(results.HEADER)
                return
            length = file.tell()
            for line, universe in zip(file, _universes(self._sweep), strict=False):
                if not results.is_whole_line(line, universe, self._sweep.gens):
                    break
                length += len(line)
                self.done += 1
            file.truncate(length)

    def complete(self, lines: Iterable[bytes]) -> None:
        """Append all the remaining rows, then give the file its name."""
        try:
            with self._rows.open("ab") as file:
                for piece in lines:
                    file.write(piece)
                    file.flush()
            self._publish()
        except OSError as error:
            raise MeshlifeError(
                f"{self._path} is not finished: {error.strerror or error}. "
                f"The rows so far are kept in {self._folder}, and the same command continues from them."
            ) from None

    def _publish(self) -> None:
        self._require_room()
        if results.is_parquet(self._path):
            draft = self._folder / "draft"
            results.convert_to_parquet(self._rows, draft, self._parameters)
            move_into_place(draft, self._path)
            self._rows.unlink()
        else:
            self._record_beside()
            move_into_place(self._rows, self._path)

    def _record_beside(self) -> None:
        """A CSV has no place for metadata that every reader would skip."""
        record = self._path.with_name(f"{self._path.name}.parameters.json")
        if not results.is_parquet(self._path) and not self._is_our_record(record):
            write_text(record, self._parameters)

    def _is_our_record(self, path: Path) -> bool:
        return path.exists() and path.read_bytes() == self._parameters.encode()
