"""What decides a cell's next state. Importing a kind of law is what offers it to links."""

from meshlife.laws.law import NEIGHBOURS, Count, Counting, Counts, Law
from meshlife.laws.layers import DensityLayers, Gate
from meshlife.laws.plain import PlainLaw
from meshlife.laws.rule import Rule
from meshlife.laws.table import TableLaw

__all__ = [
    "NEIGHBOURS",
    "Count",
    "Counting",
    "Counts",
    "DensityLayers",
    "Gate",
    "Law",
    "PlainLaw",
    "Rule",
    "TableLaw",
]
