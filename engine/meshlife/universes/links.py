"""What a link's keys mean: a space, a law and a start, read from fields and written back."""

import base64
import zlib
from collections.abc import Mapping
from functools import lru_cache

from meshlife.base.errors import MeshlifeError, quoted
from meshlife.laws.law import MAX_RADIUS, Law
from meshlife.laws.rule import Band, Rule
from meshlife.spaces import Grid, Space, Voronoi
from meshlife.spaces.grid import MAX_SIDE, MIN_SIDE
from meshlife.spaces.voronoi.space import MAX_RELAX, MAX_SITES, MIN_SITES
from meshlife.universes.query import whole_number, whole_numbers, write_query
from meshlife.universes.start import Start

_MESH_BANDS = {"b": "417-917", "s": "83-750"}
_GRID_RULE = "B3/S23"


def _refuse_together(fields: Mapping[str, str], key: str, others: tuple[str, ...], reason: str) -> None:
    for other in others:
        if other in fields:
            raise MeshlifeError(
                f"{key} is {quoted(fields[key])} and {other} is {quoted(fields[other])}, but {reason}. Remove one."
            )


def read_space(fields: Mapping[str, str]) -> Space:
    if "g" not in fields:
        return Voronoi(
            fields.get("m", Voronoi.seed),
            whole_number(fields, "n", Voronoi.sites, MIN_SITES, MAX_SITES),
            whole_number(fields, "r", Voronoi.relax, 0, MAX_RELAX),
        )
    _refuse_together(fields, "g", ("m", "n", "r"), "a space is a grid or a Voronoi mesh")
    allowed = f"a size such as 160x160 or hex:160x160, with sides from {MIN_SIDE} to {MAX_SIDE:,}"
    width, height = whole_numbers(fields, "g", "(?:hex:)?#[x×]#", allowed)
    if min(width, height) < MIN_SIDE or max(width, height) > MAX_SIDE:
        raise MeshlifeError(f"g is {quoted(fields['g'])}, but must be {allowed}.")
    return Grid(width, height, hexagonal=fields["g"].lower().startswith("hex:"))


def _read_band(fields: Mapping[str, str], key: str) -> Band:
    allowed = "a band such as 417-917: two whole numbers from 0 to 1000, the lower first"
    low, high = whole_numbers(fields, key, "#[-–]#", allowed)
    if not low <= high <= 1000:
        raise MeshlifeError(f"{key} is {quoted(fields[key])}, but must be {allowed}.")
    return low, high


def read_law(fields: Mapping[str, str], space: Space) -> Law:
    commas = fields.get("rule", "").count(",")
    if commas not in {0, 2}:
        raise MeshlifeError(f"rule is {quoted(fields['rule'])}, but must be one rule, or three with commas.")
    for key in ("rings", "t"):
        if key in fields and not commas:
            raise MeshlifeError(
                f"{key} is {quoted(fields[key])}, but is allowed only when rule has three rules."
            )
        if key not in fields and commas:
            raise MeshlifeError(
                f"rule is {quoted(fields['rule'])}, and three rules need rings and t; {key} is missing."
            )

    if "rule" in fields:
        _refuse_together(fields, "rule", ("b", "s"), "a law is given in counts or in bands")
        rings, thresholds = [], []
        if commas:
            rings = whole_numbers(fields, "rings", "#,#", f"two radii from 1 to {MAX_RADIUS}, such as 1,2")
            thresholds = whole_numbers(fields, "t", "#,#", "two thresholds, such as 4,13")
        return Law.parse(fields["rule"], space.sides, rings, thresholds)

    if "g" in fields:
        given = [key for key in ("b", "s") if key in fields]
        if not given:
            return Law.parse(_GRID_RULE, space.sides)
        if len(given) == 1:
            raise MeshlifeError(
                f"{given[0]} is {quoted(fields[given[0]])}, but with g, b and s come as a pair."
            )
    bands = {**_MESH_BANDS, **fields}
    return Law((Rule((_read_band(bands, "b"),), (_read_band(bands, "s"),)),))


def _read_flips(text: str, size: int) -> bytes:
    inflater = zlib.decompressobj()
    try:
        packed = base64.b64decode(text + "=" * (-len(text) % 4), altchars=b"-_", validate=True)
        flips = inflater.decompress(packed, size // 8 + 2)
    except (ValueError, zlib.error):
        flips = b""
    if not inflater.eof or inflater.unused_data:
        raise MeshlifeError(
            f"flip is {quoted(text)}, which is not a whole drawing of {size:,} cells. "
            "The link may be cut short; copy it again."
        )
    return flips


def read_start(fields: Mapping[str, str], space: Space) -> Start:
    start = Start(
        fields.get("i", Start.seed),
        whole_number(fields, "d", Start.density, 0, 1000),
        fields.get("start", Start.kind),
        _read_flips(fields["flip"].replace(" ", ""), space.size) if "flip" in fields else b"",
    )
    if not start.uses_seed:
        _refuse_together(fields, "start", ("i",), "that start has no seed")
    if not start.uses_density:
        _refuse_together(fields, "start", ("d",), "that start has no density")
    return start


def law_fields(law: Law, space: Space) -> dict[str, str]:
    if law.is_one_band_each and "m" in space.link_fields():
        rule = law.rules[0]
        return {
            key: f"{low}-{high}" for key, (low, high) in zip("bs", rule.birth + rule.survival, strict=True)
        }
    fields = {"rule": law.notation(space.sides)}
    if law.gates:
        fields["rings"], fields["t"] = (",".join(map(str, row)) for row in zip(*law.gates, strict=True))
    return fields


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
def _world_query(space: Space, law: Law) -> str:
    return write_query(space.link_fields() | law_fields(law, space))


@lru_cache(maxsize=256)
def _soup_query(start: Start) -> str:
    return write_query(start_fields(start))


def write_link(space: Space, law: Law, start: Start) -> str:
    start_query = write_query(start_fields(start)) if start.flips else _soup_query(start)
    return f"{_world_query(space, law)}&{start_query}"
