"""A link's keys as a space, a law and a start, and back. Families and kinds of law read and write their own."""

import re
from functools import lru_cache
from typing import Any

from meshlife.base.errors import MeshlifeError, quoted
from meshlife.base.keys import Keys, refusal, refuse_together, whole_number
from meshlife.base.link_bytes import as_link_text, from_link_text
from meshlife.laws import KINDS, Law
from meshlife.laws.law import NO_SPACE
from meshlife.spaces import Space
from meshlife.universes.flips import most_bytes
from meshlife.universes.query import write_query
from meshlife.universes.start import Start


def read_law(keys: Keys, space: Space) -> Law:
    return next(law for kind in reversed(KINDS.values()) if (law := kind.read(keys, space.counting)))


def written_law_in(keys: Keys) -> Law | None:
    """The written law that a link holds, or None. It means the same on every space, so it is read without one."""
    return KINDS["written"].read(keys, NO_SPACE)


def _read_flips(text: str, space: Space) -> bytes:
    flips = from_link_text(text, most_bytes(space) + 1)
    if flips is None:
        raise MeshlifeError(
            f"flip is {quoted(text)}, which is not a whole drawing for this space. "
            "The link may be cut short; copy it again."
        )
    return flips


def _read_additions(keys: Keys, additions: list[str], law: Law) -> dict[str, Any]:
    """Reads what follows the kind in `start`, as in soup/mix:1-1/spark:2, into keyword arguments for `Start`."""
    read: dict[str, Any] = {}
    for name, _, value in (addition.partition(":") for addition in additions):
        value = str(law.state_named(value)) if name == "spark" and value.isidentifier() else value
        shape = {"mix": "#(-#)*", "spark": "#", "sym": ".+"}.get(name, "(?!)").replace("#", "[0-9]{1,9}")
        field = "symmetry" if name == "sym" else name
        if field in read or not re.fullmatch(shape, value):
            example = "soup/sym:C2/mix:1-1/spark:2"
            raise refusal(
                keys, "start", f"a kind, perhaps with a symmetry, a mix and a spark, such as {example}"
            )
        read[field] = (
            tuple(map(int, value.split("-"))) if name == "mix" else int(value) if name == "spark" else value
        )
    return read


def read_start(keys: Keys, space: Space, law: Law) -> Start:
    kind, *additions = keys.get("start", Start.kind).split("/")
    if space.unbounded and "start" in keys and kind == "soup":
        raise refusal(keys, "start", "a patch, such as patch:16, since no soup can fill the plane")
    start = Start(
        keys.get("i", Start.seed),
        whole_number(keys, "d", Start.density, 0, 1000),
        kind,
        _read_flips(keys["flip"].replace(" ", ""), space) if "flip" in keys else b"",
        **(added := _read_additions(keys, additions, law)),
    )
    if "mix" in added and not start.uses_seed:
        raise refusal(keys, "start", "a soup or a patch, if it has a mix")
    if "symmetry" in added and not start.uses_density:
        raise refusal(keys, "start", "a soup or a patch, if it has a symmetry")
    if not (start.uses_seed or law.chances):
        refuse_together(keys, "start", ("i",), "that start has no seed")
    if not start.uses_density:
        refuse_together(keys, "start", ("d",), "that start has no density")
    return start


def law_fields(law: Law, space: Space) -> dict[str, str]:
    return law.link_fields(space.counting)


def start_fields(start: Start) -> dict[str, str]:
    mix = f"/mix:{'-'.join(map(str, start.mix))}" if start.mix else ""
    symmetry = f"/sym:{start.symmetry}" if start.symmetry else ""
    spelling = start.kind + symmetry + mix + (f"/spark:{start.spark}" if start.spark else "")
    fields = {} if spelling == Start.kind else {"start": spelling}
    # A start whose cells do not use the seed has an unusual one only if its law has chance.
    if start.uses_seed or start.seed != Start.seed:
        fields["i"] = start.seed
    if start.uses_density:
        fields["d"] = str(start.density)
    if start.flips:
        fields["flip"] = as_link_text(start.flips)
    return fields


# A sweep writes the same few parts thousands of times.
@lru_cache(maxsize=256)
def _space_and_law_query(space: Space, law: Law) -> str:
    return write_query(space.link_fields() | law_fields(law, space))


def write_link(space: Space, law: Law, start: Start) -> str:
    return f"{_space_and_law_query(space, law)}&{write_query(start_fields(start))}"
