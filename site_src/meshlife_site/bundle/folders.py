"""A folder held in memory: bytes by relative path."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

Files = Mapping[str, bytes]
TOOL_FOLDERS = ("__pycache__", "node_modules")


def read_folder(folder: Path) -> dict[str, bytes]:
    """Every file below `folder`, in order, except hidden ones and those of tools."""
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {
        name: paths[name].read_bytes()
        for name in sorted(paths)
        if not any(part.startswith(".") or part in TOOL_FOLDERS for part in name.split("/"))
    }


def write_folder(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def within(folder: str, files: Files) -> dict[str, bytes]:
    """The same files, one folder down."""
    return {f"{folder}/{name}": content for name, content in files.items()}


def fingerprint(files: Files) -> str:
    """A short text that changes with any name or byte."""
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(f"{name}\0{len(content)}\0".encode())
        digest.update(content)
    return digest.hexdigest()[:16]
