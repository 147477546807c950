"""Reading users' files, and writing files that are either whole or absent."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from meshlife.base.errors import MeshlifeError, blaming

MAX_TEXT_BYTES = 64_000_000


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Whatever goes wrong inside becomes an error that names the file."""
    with blaming(path):
        try:
            yield
        except UnicodeError:
            raise MeshlifeError("This is not UTF-8 text. Save it again as UTF-8.") from None
        except OSError as error:
            raise MeshlifeError(f"{error.strerror or error}.") from None


def read_text(path: Path, errors: str = "strict") -> str:
    """A file's text. Call it inside `reading`."""
    with path.open("rb") as file:
        content = file.read(MAX_TEXT_BYTES + 1)
    if len(content) > MAX_TEXT_BYTES:
        raise MeshlifeError(f"A file is limited to {MAX_TEXT_BYTES // 1_000_000} MB.")
    return content.decode("utf-8-sig", errors)


def require_folder(path: Path) -> None:
    """Refuse, before any long work, a place where no file can be written."""
    if path.is_dir():
        raise MeshlifeError(f"{path} is a folder. Name a file.")
    if not path.parent.is_dir():
        raise MeshlifeError(f"{path} cannot be written, because there is no folder {path.parent}.")


def move_into_place(draft: Path, path: Path) -> None:
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(path)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` only once it is whole and on the disk."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.draft")
    try:
        yield draft
        move_into_place(draft, target)
    except OSError as error:
        raise MeshlifeError(f"{path} was not written: {error.strerror or error}.") from None
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_bytes(text.encode())
