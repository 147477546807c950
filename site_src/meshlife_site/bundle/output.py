"""Puts a site into a folder that may hold an earlier build, and other people's files."""

import os
import shutil
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from meshlife.base.errors import MeshlifeError
from meshlife.host.files import holds, make_folder, real_path
from meshlife_site.bundle.build_record import RECORD, BuildRecord, digest
from meshlife_site.bundle.cache import cache_folder
from meshlife_site.bundle.folders import Files, write_folder

STAGING = ".meshlife-staging"
#: These name the other files, so they change only when the others are in place.
ENTRY_POINTS = ("index.html", "service-worker.js")
_NAMES_SHOWN = 5


def publish(files: Files, out: Path, site: str = "", *, overwrite: bool = False) -> None:
    """Make `out` hold `files` in place of the last build's. If that fails, the last build stays whole.

    Unless `overwrite`, the last build must be of the same `site`, and as it was left.
    A file that no build made is never touched.
    """
    try:
        with FileLock(cache_folder() / "publish.lock"):
            make_folder(out)
            try:
                _publish(files, out, site, overwrite)
            finally:
                shutil.rmtree(out / STAGING, ignore_errors=True)
    except OSError as error:
        raise MeshlifeError(f"The site could not be written to {out}: {error}.") from error


def _publish(files: Files, out: Path, site: str, overwrite: bool) -> None:
    record = BuildRecord.read(out) or BuildRecord(site, {})
    # The last build's files, with the digests that they have now.
    earlier = {name: digest((out / name).read_bytes()) for name in record.files if _is_plain_file(out, name)}
    changed = {name: content for name, content in files.items() if not holds(out / name, content)}
    for name in changed:
        _require_room(out, name, earlier)
    if not overwrite:
        losing = {name: earlier[name] for name in earlier if name in changed or name not in files}
        _require_nothing_lost(out, site, record, losing)
    # A file that someone else put there stays theirs, even if it is just what the build would write.
    made = {name: [digest(content)] for name, content in files.items() if name in changed or name in earlier}

    write_folder(out / STAGING, changed)
    # Both builds are recorded first, so that the next one can clear up if this one is killed.
    both = made | {name: [now, *made.get(name, [])] for name, now in earlier.items()}
    _write_record(out, BuildRecord(site, both))
    for name in sorted(changed, key=lambda name: (name in ENTRY_POINTS, name in earlier, name)):
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        _move_from_staging(out, name)
    for name in earlier.keys() - made.keys():
        _remove(out, name)
    _write_record(out, BuildRecord(site, made))


def _require_nothing_lost(out: Path, site: str, record: BuildRecord, losing: dict[str, str]) -> None:
    """`losing` has the digests of the files that would be replaced or deleted."""
    edited = sorted(name for name, now in losing.items() if now not in record.files[name])
    if losing and record.site is None:
        raise MeshlifeError(
            f"{out} was built by meshlife 0.1.0, which did not record the site or what its files held. "
            "If it holds this site, with no edit that you want to keep, build once with --overwrite."
        )
    if losing and record.site != site:
        raise MeshlifeError(
            f"{out} was built from another folder, so it may hold another site. "
            "Name that site's folder, choose another --out, or build with --overwrite to replace it."
        )
    if edited:
        names = ", ".join(edited[:_NAMES_SHOWN]) + (" and more" if edited[_NAMES_SHOWN:] else "")
        raise MeshlifeError(
            f"Since the last build into {out}, someone has changed {names}. "
            "Move what you want to keep, choose another --out, or build with --overwrite to discard the changes."
        )


def _is_inside(out: Path, name: str) -> bool:
    return "\0" not in name and real_path(out / name).is_relative_to(real_path(out))


def _is_plain_file(out: Path, name: str) -> bool:
    """Builds make no links and no pipes, so one of those is somebody else's."""
    return _is_inside(out, name) and (out / name).is_file() and not (out / name).is_symlink()


def _require_room(out: Path, name: str, earlier: Collection[str]) -> None:
    if not _is_inside(out, name):
        raise MeshlifeError(f"The site's file {name} would lie outside {out}.")
    obstacles = [out / parent for parent in Path(name).parents if not (out / parent).is_dir()]
    if name not in earlier:
        obstacles.append(out / name)
    if obstacle := next(filter(os.path.lexists, obstacles), None):
        raise MeshlifeError(
            f"{obstacle} is in the way of the site's {name}, and is not a file that a build may replace. "
            "Move it, or build into another folder."
        )


def _move_from_staging(out: Path, name: str) -> None:
    with suppress(FileNotFoundError):
        shutil.copymode(out / name, out / STAGING / name)
    (out / STAGING / name).replace(out / name)


def _remove(out: Path, name: str) -> None:
    (out / name).unlink(missing_ok=True)
    with suppress(OSError):  # A folder that is not empty stays.
        for parent in Path(name).parents[:-1]:
            (out / parent).rmdir()


def _write_record(out: Path, record: BuildRecord) -> None:
    write_folder(out / STAGING, {RECORD: record.encode()})
    _move_from_staging(out, RECORD)
