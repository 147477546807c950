"""Finding the files of a site's source."""

import re
import stat
from collections.abc import Iterator
from pathlib import Path
from unicodedata import normalize

from meshlife.base.errors import MeshlifeError, printable
from meshlife.host.files import read_text, reading, real_path
from meshlife_site.bundle.build_record import RECORD
from meshlife_site.bundle.folders import TOOL_FOLDERS

PAGE_SUFFIXES = (".md", ".markdown")

# A folder that holds one of these is a built site or a Python environment.
_SIGNS_OF_TOOLS = (RECORD, "pyvenv.cfg")


def require_ordinary_file(path: Path) -> None:
    """Reading a pipe or a device might never end. Call it inside `reading`."""
    if not stat.S_ISREG(path.stat().st_mode):
        raise MeshlifeError("This is not an ordinary file.")


def source_text(path: Path) -> str:
    """The text of an ordinary file. Call it inside `reading`."""
    require_ordinary_file(path)
    return read_text(path)


def is_page(name: str) -> bool:
    return name.lower().endswith(PAGE_SUFFIXES)


def composed(name: object) -> str:
    """The name with ü as one character, as people type it. In a file's name on macOS it may be two."""
    return normalize("NFC", str(name))


def shown_name(name: str) -> str:
    """A file's or a folder's name, without the number that puts it in order."""
    return re.sub(r"^\d+[-_ ]+(?=.)", "", printable(composed(name)))


def _order(path: Path) -> tuple[list[int | str], str]:
    """A key that sorts names as a file manager does, with week 2 before week 10."""
    pieces = re.split(r"([0-9]+)", composed(path.name).casefold())
    return [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)], path.name


def _is_passed_over(folder: Path) -> bool:
    return (
        folder.name.startswith("_")
        or folder.name in TOOL_FOLDERS
        or any((folder / name).exists() for name in _SIGNS_OF_TOOLS)
    )


def files_below(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """Every file in a folder and its subfolders, in order of name. `above` has the folders already entered."""
    with reading(folder):
        if real_path(folder) in above:
            raise MeshlifeError("This is a link to a folder that holds it.")
        # Editors keep locks and backups under names that begin with a dot.
        paths = sorted((path for path in folder.iterdir() if not path.name.startswith(".")), key=_order)
        subfolders = {path: _is_passed_over(path) for path in paths if path.is_dir()}
    for path in paths:
        if path not in subfolders:
            yield path
        elif not subfolders[path]:
            yield from files_below(path, (*above, real_path(folder)))
