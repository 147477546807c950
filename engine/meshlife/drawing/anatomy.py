"""The Anatomy tab: what a space is made of, and what the law makes of it."""

import numpy as np

from meshlife.base.jobs import Job
from meshlife.base.wording import listed
from meshlife.drawing import plots
from meshlife.drawing.layer_figures import level_map
from meshlife.drawing.markup import Content, Markup, join, table, tag
from meshlife.laws import DensityLayers, Law
from meshlife.laws.law import MAX_RADIUS
from meshlife.laws.rule import usual_size
from meshlife.spaces import Space, family_of
from meshlife.spaces.anatomy import Histogram, Ledger, Section, Trend
from meshlife.universes.universe import Universe

_SAMPLED_CELLS = 4096


def _section(title: str, explanation: str, *contents: Content) -> Markup:
    return tag("section", tag("h3", title), tag("p", explanation, class_="hint"), contents)


def _laid_out(section: Section) -> Markup:
    title, explanation, content = section
    match content:
        case Histogram(label, counts):
            return _section(title, explanation, plots.histogram(counts, label))
        case Trend(label, values, floor, axis):
            return _section(title, explanation, plots.curve(values, label, floor, x_axis=axis))
        case Ledger(checks):
            rows = (
                (name, expected, tag("span", measured, class_="holds" if holds else "fails"))
                for name, expected, measured, holds in checks
            )
            failures = sum(not check.holds for check in checks)
            verdict = (
                f"{failures} of {len(checks)} checks fail." if failures else f"All {len(checks)} checks hold."
            )
            ledger = table(("Check", "Must be", "Is"), rows, class_="compact ledger")
            return _section(title, f"{explanation} {verdict}", ledger)


def _neighbourhoods(space: Space, law: Law) -> Job[Markup]:
    """The section with the sizes of neighbourhoods at each radius."""
    is_written = bool(law.as_transitions)
    exact = is_written or space.counting.meaning == "exact" or (isinstance(law, DensityLayers) and law.exact)
    # On a lattice all neighbourhoods are alike, so one cell is enough.
    cells = np.arange(1 if space.lattice else min(space.size, _SAMPLED_CELLS))
    rows = []
    for radius in range(1, MAX_RADIUS + 1):
        usual = () if exact else (usual_size(radius, space.sides),)
        if not space.has_room_for(radius):
            rows.append((radius, *usual, "past the limit", "–"))
            continue
        sizes = space.sizes_within(cells, radius)
        spread = listed(range(sizes.min(), sizes.max() + 1))
        rows.append((radius, *usual, spread, f"{sizes.mean():.1f}"))
        yield radius / MAX_RADIUS
    counted = "every cell" if space.lattice or len(cells) == space.size else f"the first {len(cells):,} cells"
    thresholds = (
        "Counts here are exact, so a threshold is the same for every cell."
        if exact
        else "A threshold is set for the usual size, and scales with each cell’s own."
    )
    if is_written:
        thresholds = "A written law reads these sizes as neighbours(1), neighbours(2) and so on."
    return _section(
        "Neighbourhood sizes",
        f"The other cells within some steps, counted for {counted}. {thresholds}",
        table(("Radius", *["Usual"] * (not exact), "Here", "Mean"), rows, class_="compact"),
    )


def anatomy(universe: Universe) -> Job[Markup]:
    space, law = universe.space, universe.law
    sections = list(map(_laid_out, (yield from family_of(space).anatomy(space))))
    if isinstance(law, DensityLayers):
        key = (tag("li", tag("i", class_=f"level-{level}"), f"level {level}") for level in (1, 2, 3))
        sections.append(
            _section(
                "Which level a pair of counts selects",
                "The large neighbourhood holds the small one, so the blank pairs cannot occur."
                + " This is for neighbourhoods of the usual size, and here they differ."
                * (not space.lattice),
                level_map(law, space.sides),
                tag("ul", key, class_="legend"),
            )
        )
    sections.append((yield from _neighbourhoods(space, law)))
    return join(tag("p", f"{space.description}.", class_="lede"), sections)
