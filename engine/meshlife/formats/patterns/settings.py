"""A law and a torus in a file: as Golly spells them, or in a comment where the format has no place for them."""

import re

from meshlife.base.errors import MeshlifeError, blaming, quoted, require_version
from meshlife.formats.patterns.pattern import Setting, require_grid
from meshlife.laws.law import Law
from meshlife.spaces import Grid
from meshlife.spaces.grid import MAX_SIDE, MIN_SIDE
from meshlife.universes import links
from meshlife.universes.query import write_query
from meshlife.universes.universe import Universe

LAYERED = "DensityLayers"
"""In the header of a layered law's file. Other programs refuse the name, so none runs the cells as Life."""

_COMMENT_VERSION = 1
_COMMENT = re.compile(r"^ *(?:#C|!) *meshlife ([0-9]+) (g=.*)", re.MULTILINE)
_CONWAY = "B3/S23"


def _torus(text: str, hexagonal: bool) -> Grid:
    match = re.fullmatch(r"T([0-9]{1,9})(?:,([0-9]{1,9}))?", text, re.IGNORECASE)
    sides = [int(side) for side in match.groups(match[1])] if match else [0]
    if not MIN_SIDE <= min(sides) <= max(sides) <= MAX_SIDE:
        raise MeshlifeError(
            f"The topology {quoted(':' + text)} is not supported. It must be a plain torus such as :T160,160, "
            f"with sides from {MIN_SIDE} to {MAX_SIDE:,}."
        )
    return Grid(sides[0], sides[1], hexagonal)


def _spelled(text: str) -> Setting:
    rule, colon, topology = "".join(text.split()).partition(":")
    counts = _CONWAY if rule.lower() in {"", "life"} else rule
    hexagonal = counts[-1] in "Hh"
    counts = counts[:-1] if hexagonal else counts
    if not re.fullmatch(r"[BS]?[0-9]*+[/_]?[BS]?[0-9]*+", counts, re.IGNORECASE):
        raise MeshlifeError(
            f"The rule {quoted(rule)} is not supported. It must have two states and count neighbours, "
            "as B3/S23 does, with H after it for the hexagonal grid."
        )
    law = Law.parse(counts, Grid(hexagonal=hexagonal).sides)
    return Setting(law, hexagonal, _torus(topology, hexagonal) if colon else None)


def read_setting(rule: str, text: str) -> Setting:
    """From the rule that a file states, if it states one; else from its comment; else Conway's Life."""
    layered = rule.strip().lower() == LAYERED.lower()
    if rule.strip() and not layered:
        return _spelled(rule)
    comment = _COMMENT.search(text)
    if comment is None:
        if layered:
            raise MeshlifeError(
                f"The rule is {LAYERED}, but the line “#C meshlife …” that spells it out is missing."
            )
        return _spelled("")
    with blaming("The meshlife comment"):
        require_version(int(comment[1][:9]), _COMMENT_VERSION)
    universe = Universe.from_link(comment[2])
    if layered and universe.law.levels == 1:
        raise MeshlifeError(f"The rule is {LAYERED}, but the line “#C meshlife …” does not give three rules.")
    grid = require_grid(universe.space)
    return Setting(universe.law, grid.hexagonal, grid)


def golly_rule(grid: Grid, law: Law) -> str:
    """A plain rule and its torus, as B2/S34H:T160,160."""
    return f"{law}{'H' * grid.hexagonal}:T{grid.width},{grid.height}"


def setting_comment(grid: Grid, law: Law) -> str:
    return f"meshlife {_COMMENT_VERSION} {write_query(grid.link_fields() | links.law_fields(law, grid))}"
