"""A rule in a table: its bands, and what they mean for cells of each size."""

from collections.abc import Sequence

from meshlife.base.wording import listed
from meshlife.drawing.markup import Markup, join, table, tag
from meshlife.laws.rule import Band, Rule


def _bands(name: str, bands: Sequence[Band]) -> Markup:
    marks = (tag("i", style=f"left:{low / 10}%;width:{(high - low) / 10}%") for low, high in bands)
    text = ", ".join(f"{low}–{high}" for low, high in bands)
    return join(
        tag("dt", name), tag("dd", tag("span", marks, class_="band"), f"{text} ‰" if bands else "never")
    )


def rule_meaning(rule: Rule, degrees: Sequence[int]) -> Markup:
    """The rule's bands, and the counts that they come to on cells of each degree. Exact counts need neither."""
    if rule.exact:
        return join()
    rows = ([f"{degree} sides", *map(listed, rule.counts(degree))] for degree in degrees)
    varies = len(degrees) > 1 and rule.radius == 1
    return join(
        tag("dl", _bands("Birth", rule.birth), _bands("Survival", rule.survival), class_="bands"),
        table(("A cell with", "is born on", "survives on"), rows, class_="compact") if varies else None,
    )
