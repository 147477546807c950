"""Life beyond the square grid. These names are the library; the modules behind them may change."""

from meshlife.collection import Comparison, Specimen, read_collection, write_collection
from meshlife.errors import MeshlifeError
from meshlife.hunting import Hunt, HuntResult, Try
from meshlife.identity import Identity, Ship, identify
from meshlife.jobs import finish as _finish
from meshlife.law import Gate, Law
from meshlife.patterns import pattern_universe, write_cells, write_rle
from meshlife.rule import Rule
from meshlife.run import Run
from meshlife.score import Measurement
from meshlife.search import measure_all
from meshlife.spaces import Grid, Space, Voronoi
from meshlife.start import Start
from meshlife.sweeping import Row, Sweep
from meshlife.trajectory import measure
from meshlife.universe import Universe

__all__ = [
    "Comparison",
    "Gate",
    "Grid",
    "Hunt",
    "HuntResult",
    "Identity",
    "Law",
    "Measurement",
    "MeshlifeError",
    "Row",
    "Rule",
    "Run",
    "Ship",
    "Space",
    "Specimen",
    "Start",
    "Sweep",
    "Try",
    "Universe",
    "Voronoi",
    "identify",
    "measure",
    "measure_all",
    "pattern_universe",
    "read_collection",
    "verify",
    "write_cells",
    "write_collection",
    "write_rle",
]


def verify(specimen: Specimen) -> list[Comparison]:
    """Each of a specimen's claims, beside what a fresh measurement from its link gives."""
    return _finish(specimen.verifying())
