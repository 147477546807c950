"""A universe as the page's controls show it."""

from dataclasses import replace
from math import isqrt
from typing import Any

import numpy as np

from meshlife.drawing import law_tables
from meshlife.laws.law import usual_size
from meshlife.page.settings import space_kind
from meshlife.running.inspection import reachable_counts
from meshlife.spaces import Grid
from meshlife.universes.universe import Universe

LONGEST_SHARED_LINK = 6000
"""Static hosts refuse an address of more than about 8,000 characters."""


def _hunt_advice(universe: Universe) -> dict[str, Any] | None:
    """The score was tuned on meshes. Soups on a grid thin out, and how long that takes tells more."""
    if not isinstance(universe.space, Grid):
        return None
    bar = max(100, round(20 * isqrt(universe.space.size), -2))
    return {"on": "transient", "bar": bar, "gens": bar + bar // 2}


def _address(universe: Universe, link: str) -> str:
    """The link, or where it is too long, one that says so when opened, and so names no other universe."""
    if len(link) <= LONGEST_SHARED_LINK or not universe.start.flips:
        return link
    return f"{replace(universe, start=replace(universe.start, flips=b'')).link}&flip=too-large-for-a-link"


def describe(universe: Universe) -> dict[str, Any]:
    space, law, start = universe.space, universe.law, universe.start
    sides, link = space.sides, universe.link
    degrees = [sides] if isinstance(space, Grid) else np.flatnonzero(np.bincount(space.degrees())).tolist()
    warnings = law_tables.level_warnings(law, sides, regular=len(degrees) == 1)
    levels = [
        {
            "notation": rule.notation(sides),
            "rows": rule.counts(sides),
            "reachable": list(reachable),
            "warning": warning,
            "meaning": law_tables.rule_meaning(rule, degrees),
        }
        for rule, reachable, warning in zip(law.rules, reachable_counts(law, sides), warnings, strict=True)
    ]
    gates = [
        {**gate._asdict(), "size": usual_size(gate.radius, sides), "sentence": sentence}
        for gate, sentence in zip(
            law.gates, law_tables.gate_sentences(law, sides) if law.gates else (), strict=True
        )
    ]
    return {
        "link": link,
        "address": _address(universe, link),
        "space": {
            "key": repr(space),
            "kind": space_kind(space),
            "description": space.description,
            "size": space.size,
            "sides": sides,
            "shape": space.shape,
            "fields": space.link_fields(),
        },
        "law": {
            "levels": levels,
            "gates": gates,
            "composition": law_tables.composition(law, sides) if law.gates else "",
        },
        "start": {
            "kind": start.kind,
            "seed": start.seed,
            "density": start.density,
            "painted": bool(start.flips),
        },
        "advice": _hunt_advice(universe),
    }
