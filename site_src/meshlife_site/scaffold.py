"""Starts a site of one's own, from the files in starter/."""

from pathlib import Path

from meshlife import Universe, identify
from meshlife.base.errors import MeshlifeError
from meshlife.formats.collection import Specimen, write_collection
from meshlife_site.bundle.folders import read_folder, write_folder

_STARTER = Path(__file__).parent / "starter"
# Stored under plain names, so that neither git nor packaging tools take them for their own.
_RENAMED = {"gitignore": ".gitignore", "workflow.yml": ".github/workflows/pages.yml"}
_GENS = 500
_SPECIMENS = (
    (
        "first find",
        "m=orchid&n=700&r=12&b=417-917&s=417-917&i=o0&d=280",
        "A soup that wanders for a while and then falls into a cycle. Replace it with a find of your own.",
    ),
    ("glider", "g=16x16&rule=B3/S23&start=glider", "Conway’s glider, on its way round a small torus."),
)


def new_site(folder: Path) -> Path:
    """Write a small site that builds as it is. No file is ever overwritten."""
    files = {_RENAMED.get(name, name): content for name, content in read_folder(_STARTER).items()}
    files["specimens.json"] = write_collection(
        Specimen.of_identity(name, link, _GENS, identify(Universe.from_link(link), _GENS), description)
        for name, link, description in _SPECIMENS
    ).encode()
    try:
        if taken := [name for name in files if (folder / name).exists()]:
            raise MeshlifeError(f"{folder} already has {', '.join(taken)}. Start the site in another folder.")
        write_folder(folder, files)
    except OSError as error:
        raise MeshlifeError(f"The site cannot be started in {folder}: {error.strerror}.") from None
    return folder
