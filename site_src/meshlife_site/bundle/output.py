"""Puts a site into a folder that may hold an earlier build, and other people's files."""

import json
import os
import shutil
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from meshlife.base.errors import MeshlifeError
from meshlife_site.bundle.cache import cache_folder
from meshlife_site.bundle.folders import Files, write_folder

#: Lists the files that builds have made in the folder. No others are ever touched.
RECORD = ".meshlife-build.json"
STAGING = ".meshlife-staging"
#: These name the other files, so they change only when the others are in place.
ENTRY_POINTS = ("index.html", "service-worker.js")


def publish(files: Mapping[str, bytes], out: Path) -> None:
    """Make `out` hold `files` in place of the last build's. If that fails, the last build stays whole."""
    try:
        with FileLock(cache_folder() / "publish.lock"):
            out.mkdir(parents=True, exist_ok=True)
            try:
                _publish(files, out)
            finally:
                shutil.rmtree(out / STAGING, ignore_errors=True)
    except OSError as error:
        raise MeshlifeError(f"The site could not be written to {out}: {error}.") from error


def _publish(files: Files, out: Path) -> None:
    earlier = _read_record(out)
    for name in files:
        if not _is_inside(out, name):
            raise MeshlifeError(f"The site's file {name} would lie outside {out}.")
    changed = {name: content for name, content in files.items() if not _holds(out / name, content)}
    for name in changed:
        _require_room(out, name, earlier)
    # A file that someone else put there stays theirs, even if it is just what the build would write.
    made = changed.keys() | (earlier & files.keys())

    write_folder(out / STAGING, changed)
    # Recorded first, so that the next build can clear up after one that is killed.
    _write_record(out, earlier | made)
    for name in sorted(changed, key=lambda name: (name in ENTRY_POINTS, name in earlier, name)):
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / STAGING / name).replace(out / name)
    for name in earlier - made:
        _remove(out, name)
    _write_record(out, made)


def _is_inside(out: Path, name: str) -> bool:
    return (out / name).resolve().is_relative_to(out.resolve())


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def _require_room(out: Path, name: str, earlier: Collection[str]) -> None:
    path = out / name
    obstacles = [out / parent for parent in Path(name).parents if (out / parent).is_file()]
    if path.is_dir() or (os.path.lexists(path) and name not in earlier):
        obstacles.append(path)
    if obstacles:
        raise MeshlifeError(
            f"{obstacles[0]} is in the way of the site's {name}, and is not a file that a build may replace. "
            "Move it, or build into another folder."
        )


def _remove(out: Path, name: str) -> None:
    if (out / name).is_file():
        (out / name).unlink()
        with suppress(OSError):  # A folder that is not empty stays.
            for parent in Path(name).parents[:-1]:
                (out / parent).rmdir()


def _read_record(out: Path) -> set[str]:
    if not (out / RECORD).exists():
        return set()
    try:
        return {name for name in json.loads((out / RECORD).read_bytes())["files"] if _is_inside(out, name)}
    except (ValueError, KeyError, TypeError) as error:
        raise MeshlifeError(
            f"{out / RECORD} is damaged, so the last build's files cannot be told from others. "
            "Empty the folder, or build into another."
        ) from error


def _write_record(out: Path, names: Collection[str]) -> None:
    write_folder(
        out / STAGING, {RECORD: json.dumps({"version": 1, "files": sorted(names)}, indent=1).encode()}
    )
    (out / STAGING / RECORD).replace(out / RECORD)
