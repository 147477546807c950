"""Reading one's own spaces from the files that commands, sweeps and sites name."""

from pathlib import Path

from meshlife.formats.space_files import read_space_file
from meshlife.host.files import read_text, reading
from meshlife.spaces import Space


def read_space_at(path: Path) -> Space:
    with reading(path):
        return read_space_file(read_text(path))
