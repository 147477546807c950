"""A site's .law files. Each is a written law, whose comments may name the space and the start to show it on."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from meshlife.base.errors import MeshlifeError
from meshlife.base.keys import MESH_KEYS, SPACE_KEYS, Keys
from meshlife.formats.law_file import law_permalink, read_law_file
from meshlife.host.files import reading
from meshlife.universes.permalink import Permalink
from meshlife_site.source_files import files_below, shown_name, source_text

MAX_GALLERY_LAWS = 60

# A key that an embed gives makes these keys of the file's link meaningless.
_DISPLACED = {"g": MESH_KEYS, **dict.fromkeys(MESH_KEYS, ("g",)), "start": ("i", "d", "flip")}


def is_law_file(name: str) -> bool:
    return name.lower().endswith(".law")


@dataclass(frozen=True)
class LawFile:
    path: Path
    text: str
    keys: Mapping[str, str]

    @classmethod
    def read(cls, path: Path) -> "LawFile":
        with reading(path):
            return cls(path, *read_law_file(source_text(path)))

    def shown(self, changes: Keys) -> Permalink:
        """The law on the space and start that its file names, with the keys in `changes` overriding the file's."""
        displaced = {key for changed in changes for key in _DISPLACED.get(changed, ())}
        if changes.get("g", self.keys.get("g", "")).lower() == "sphere":  # which has an m, n and r of its own
            displaced -= set(SPACE_KEYS)
        keys = {key: value for key, value in self.keys.items() if key not in displaced} | dict(changes)
        return law_permalink(self.text, keys)

    @property
    def _comments(self) -> list[str]:
        """The comment lines that open the file, without their marks."""
        opening = takewhile(lambda line: line.lstrip().startswith("#"), self.text.split("\n"))
        return [words for line in opening if (words := line.lstrip("# "))]

    @property
    def title(self) -> str:
        return next(iter(self._comments), shown_name(self.path.stem).replace("_", " "))

    @property
    def description(self) -> str:
        return " ".join(self._comments[1:])


def read_law_files(folder: Path) -> tuple[LawFile, ...]:
    """Every law in a folder and its subfolders, in order of name."""
    paths = [path for path in files_below(folder) if is_law_file(path.name)]
    if len(paths) > MAX_GALLERY_LAWS:
        raise MeshlifeError(
            f"{folder}: It has {len(paths):,} laws, and a site's gallery shows at most {MAX_GALLERY_LAWS}."
        )
    return tuple(map(LawFile.read, paths))
