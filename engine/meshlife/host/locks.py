"""Unfinished work lies beside the file that it will become, under a lock."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from meshlife.base.errors import MeshlifeError
from meshlife.host.files import real_path

_LOCK_SECONDS = 1  # a killed run's workers may hold the lock a moment longer than it did


def beside(path: Path, suffix: str) -> Path:
    """A name next to the file, and not next to a symbolic link to it, which may be on another disk."""
    file = real_path(path) if path.is_symlink() else path
    return file.with_name(file.name + suffix)


@contextmanager
def exclusive(work: Path, path: Path, noun: str) -> Iterator[None]:
    """Keep others from writing `path`. The lock is outside the `work`, which comes and goes under it."""
    lock_file = work.with_name(f"{work.name}.lock")
    try:
        lock = FileLock(lock_file).acquire(_LOCK_SECONDS)
    except Timeout:
        raise MeshlifeError(f"Another {noun} is writing {path} now. Let it end, or stop it.") from None
    with lock:
        try:
            yield
        finally:
            # Windows cannot delete an open file. There, filelock deletes it on release.
            with suppress(PermissionError):
                lock_file.unlink(missing_ok=True)
