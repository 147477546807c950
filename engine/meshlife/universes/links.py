"""A link's keys as a space, a law and a start, and back. Families and kinds of law read and write their own."""

import base64
import zlib
from functools import lru_cache

from meshlife.base.errors import MeshlifeError, quoted
from meshlife.base.keys import Keys, refusal, refuse_together, whole_number
from meshlife.laws import Law
from meshlife.spaces import Space
from meshlife.universes.flips import most_bytes
from meshlife.universes.query import write_query
from meshlife.universes.start import Start


def read_law(keys: Keys, space: Space) -> Law:
    return next(law for kind in Law.kinds if (law := kind.read(keys, space.counting)))


def _read_flips(text: str, space: Space) -> bytes:
    inflater = zlib.decompressobj()
    try:
        packed = base64.b64decode(text + "=" * (-len(text) % 4), altchars=b"-_", validate=True)
        flips = inflater.decompress(packed, most_bytes(space) + 1)
    except (ValueError, zlib.error):
        flips = b""
    if not inflater.eof or inflater.unused_data:
        raise MeshlifeError(
            f"flip is {quoted(text)}, which is not a whole drawing for this space. "
            "The link may be cut short; copy it again."
        )
    return flips


def read_start(keys: Keys, space: Space) -> Start:
    if space.unbounded and keys.get("start") == "soup":
        raise refusal(keys, "start", "a patch, such as patch:16, since no soup can fill the plane")
    start = Start(
        keys.get("i", Start.seed),
        whole_number(keys, "d", Start.density, 0, 1000),
        keys.get("start", Start.kind),
        _read_flips(keys["flip"].replace(" ", ""), space) if "flip" in keys else b"",
    )
    if not start.uses_seed:
        refuse_together(keys, "start", ("i",), "that start has no seed")
    if not start.uses_density:
        refuse_together(keys, "start", ("d",), "that start has no density")
    return start


def law_fields(law: Law, space: Space) -> dict[str, str]:
    return law.link_fields(space.counting)


def start_fields(start: Start) -> dict[str, str]:
    fields = {} if start.kind == Start.kind else {"start": start.kind}
    if start.uses_seed:
        fields["i"] = start.seed
    if start.uses_density:
        fields["d"] = str(start.density)
    if start.flips:
        fields["flip"] = base64.urlsafe_b64encode(zlib.compress(start.flips)).decode().rstrip("=")
    return fields


# A sweep writes the same few parts thousands of times.
@lru_cache(maxsize=256)
def _space_and_law_query(space: Space, law: Law) -> str:
    return write_query(space.link_fields() | law_fields(law, space))


@lru_cache(maxsize=256)
def _soup_query(start: Start) -> str:
    return write_query(start_fields(start))


def write_link(space: Space, law: Law, start: Start) -> str:
    start_query = write_query(start_fields(start)) if start.flips else _soup_query(start)
    return f"{_space_and_law_query(space, law)}&{start_query}"
