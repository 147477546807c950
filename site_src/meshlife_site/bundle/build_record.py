"""What a build leaves in its folder, so that the next can tell its files from other people's."""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

from meshlife.base.errors import MeshlifeError

RECORD = ".meshlife-build.json"
_VERSION = 2


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


class BuildRecord(NamedTuple):
    #: Tells one site from another. Version 1 had none, and no digests.
    site: str | None
    #: The digests that each file may have: one, or two while a build is replacing it.
    files: dict[str, list[str]]

    @classmethod
    def read(cls, out: Path) -> "BuildRecord | None":
        path = out / RECORD
        if not path.exists():
            return None
        try:
            record = json.loads(path.read_bytes() if path.is_file() else b"")
            if record["version"] == 1:
                return cls(None, {str(name): [] for name in record["files"]})
            if record["version"] == _VERSION:
                return cls(record["site"], {name: list(digests) for name, digests in record["files"].items()})
            fault = "is from a newer meshlife"
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            fault = "is damaged"
        raise MeshlifeError(
            f"{path} {fault}, so the last build's files cannot be told from others. "
            "Empty the folder, or build into another."
        )

    def encode(self) -> bytes:
        return json.dumps({"version": _VERSION, **self._asdict()}, indent=1, sort_keys=True).encode()
