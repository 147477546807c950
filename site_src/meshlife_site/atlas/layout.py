"""Where each law of a sweep goes on the map."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from meshlife import Law, Rule

_MOST_COLUMNS = 32
_LEAST_FILLED = 1 / 3


class Layout(NamedTuple):
    row_title: str
    column_title: str
    rows: list[str]
    columns: list[str]
    law_numbers: list[list[int | None]]  # by row and column


def _halves(rule: Rule, sides: int) -> tuple[str, str]:
    """Birth and survival, in counts if the rule is one of whole counts and otherwise in bands."""
    if rule == rule.in_counts(sides):
        birth, survival = rule.notation(sides).split("/")
    else:
        birth, survival = (
            letter + " ".join(f"{low}–{high}" for low, high in bands)
            for letter, bands in (("b ", rule.birth), ("s ", rule.survival))
        )
    return birth, survival


def _rules_name(law: Law, sides: int) -> str:
    return ", ".join("/".join(_halves(rule, sides)) for rule in law.rules)


def _gates_name(law: Law) -> str:
    return f"rings {law.radii[0]}, {law.radii[1]} · t {law.gates[0].threshold}, {law.gates[1].threshold}"


def law_caption(law: Law, sides: int) -> str:
    return _rules_name(law, sides) + (f" · {_gates_name(law)}" if law.gates else "")


def _splits(laws: Sequence[Law], sides: int) -> Iterator[tuple[str, str, list[tuple[str, str]]]]:
    """Ways to name each law by a row and a column, the most informative first."""
    if not any(law.gates for law in laws):
        yield "Birth", "Survival", [_halves(law.rules[0], sides) for law in laws]
    elif all(law.gates for law in laws):
        thresholds = [(str(law.gates[0].threshold), str(law.gates[1].threshold)) for law in laws]
        if len({(law.rules, law.radii) for law in laws}) == 1:
            yield "First threshold", "Second threshold", thresholds
        if len({law.radii for law in laws}) == 1:
            names = [_rules_name(law, sides) for law in laws]
            yield "Rules", "Thresholds", list(zip(names, map(", ".join, thresholds), strict=True))


def _in_order(count: int) -> Layout:
    """Law 23 is in row 20 and column 3."""
    width = min(count, 10 if count <= 60 else 20)
    firsts = range(0, count, width)
    return Layout(
        "Law number",
        "Plus",
        [str(first) for first in firsts],
        [f"+{step}" for step in range(1, width + 1)],
        [[law if law < count else None for law in range(first, first + width)] for first in firsts],
    )


def lay_out(laws: Sequence[Law], sides: int) -> Layout:
    """By two parts of the laws, where those fill a table well enough; otherwise in the sweep's order."""
    for row_title, column_title, names in _splits(laws, sides):
        rows, columns = (list(dict.fromkeys(axis)) for axis in zip(*names, strict=True))
        if len(columns) <= _MOST_COLUMNS and len(laws) >= _LEAST_FILLED * len(rows) * len(columns):
            numbers = {name: number for number, name in enumerate(names)}
            law_numbers = [[numbers.get((row, column)) for column in columns] for row in rows]
            return Layout(row_title, column_title, rows, columns, law_numbers)
    return _in_order(len(laws))
