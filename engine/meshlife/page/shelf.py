"""A visitor's shelf, which the page stores as the text of a collection."""

from collections.abc import Mapping
from typing import Any

from meshlife.base.errors import blaming, require_whole
from meshlife.formats.collection import MAX_SPECIMENS, Specimen, read_collection, write_collection


def updated_shelf(
    stored: str | None, add: str | None = None, remove: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """The stored collection with another merged in, or with one entry taken out."""
    with blaming("Your shelf cannot be read, and is left as it is; Export saves it"):
        kept = read_collection(stored) if stored else []
    offered = [] if add is None else read_collection(add)
    unwanted = [] if remove is None else [Specimen.from_dict(remove)]
    specimens = [
        each for each in {repr(each): each for each in kept + offered}.values() if each not in unwanted
    ]
    require_whole("The number of universes on the shelf", len(specimens), 0, MAX_SPECIMENS)
    return {
        "text": write_collection(specimens),
        "entries": list(map(_listed, specimens)),
        "added": len(specimens) - len(kept),
        "removed": write_collection(unwanted),
    }


def _listed(specimen: Specimen) -> dict[str, Any]:
    place = specimen.permalink
    return {"entry": specimen.as_dict(), "query": place.query, "space": place.universe.space.description}
