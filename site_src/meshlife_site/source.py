"""A site's source folder: site.toml, and the files that it names."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from meshlife import Sweep, Universe
from meshlife.collection import Specimen, read_collection, write_collection
from meshlife.errors import MeshlifeError, quoted

SETTINGS = "site.toml"
VERSION = 1
OWN_CONTENT = Path(__file__).parent / "content"

_TEXT_FIELDS = ("title", "tagline", "opening", "pages", "collection", "gallery", "sweep")


@contextmanager
def blaming(*places: object) -> Iterator[None]:
    """Put a file, and a field in it, before the message of any error."""
    try:
        yield
    except MeshlifeError as error:
        raise MeshlifeError(": ".join(map(str, (*places, error)))) from None


def read_text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise MeshlifeError(f"It cannot be read: {error.strerror}.") from None
    except UnicodeError:
        raise MeshlifeError("It is not UTF-8 text. Save it as UTF-8.") from None


@dataclass(frozen=True)
class Collection:
    path: Path | None
    specimens: list[Specimen]

    @classmethod
    def read(cls, path: Path | None) -> "Collection":
        with blaming(path):
            return cls(path, read_collection(read_text(path)) if path else [])

    @property
    def text(self) -> str:
        return write_collection(self.specimens)


@dataclass(frozen=True)
class Source:
    folder: Path
    title: str
    tagline: str
    opening: Universe
    pages: dict[Path, str]
    collection: Collection
    gallery: Collection
    sweep: Sweep | None
    sweep_path: Path | None


def find_source(folder: Path | None) -> Path:
    """The folder given, or else the current one if it is a site, or else meshlife's own site."""
    if folder is not None:
        return folder.parent if folder.name == SETTINGS else folder
    return Path() if Path(SETTINGS).exists() else OWN_CONTENT


def _read_settings(path: Path) -> dict[str, str]:
    try:
        settings = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise MeshlifeError(f"It is not valid TOML: {error}.") from None
    if (version := settings.pop("version", VERSION)) != VERSION:
        raise MeshlifeError(
            f"version is {quoted(version)}, but this release reads version {VERSION}. A newer meshlife may read it."
        )
    for key, value in settings.items():
        if key not in _TEXT_FIELDS:
            raise MeshlifeError(
                f"{quoted(key)} is not a field. The fields are version, {', '.join(_TEXT_FIELDS)}."
            )
        if not isinstance(value, str):
            raise MeshlifeError(f"{key} is {quoted(value)}, but must be text in quotes.")
    if not settings.get("title", "").strip():
        raise MeshlifeError("title is missing or empty.")
    return settings


def _named_path(folder: Path, settings: dict[str, str], key: str) -> Path | None:
    if not settings.get(key):
        return None
    path = folder / settings[key]
    kind, found = ("folder", path.is_dir()) if key == "pages" else ("file", path.is_file())
    if not found:
        raise MeshlifeError(
            f"{key} is {quoted(settings[key])}, but there is no such {kind} beside {SETTINGS}."
        )
    return path


def _read_pages(folder: Path) -> dict[Path, str]:
    pages = {}
    for path in sorted(folder.iterdir()):
        # Editors keep locks and backups under names that begin with a dot.
        if path.suffix.lower() == ".md" and not path.name.startswith("."):
            with blaming(path):
                pages[path] = read_text(path)
    return pages


def read_source(folder: Path) -> Source:
    """Everything that a site is made from. An error names the file and the field."""
    with blaming(folder / SETTINGS):
        settings = _read_settings(folder / SETTINGS)
        pages, collection, gallery, sweep = (
            _named_path(folder, settings, key) for key in ("pages", "collection", "gallery", "sweep")
        )
        with blaming("opening"):
            opening = Universe.from_link(settings.get("opening", ""))
    return Source(
        folder,
        settings["title"],
        settings.get("tagline", ""),
        opening,
        _read_pages(pages) if pages else {},
        Collection.read(collection),
        Collection.read(gallery or OWN_CONTENT / "gallery.json"),
        Sweep.standard() if sweep else None,
        sweep,
    )
