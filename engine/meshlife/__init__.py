"""Life beyond the square grid. These names are the library; the modules behind them may change."""

from meshlife.errors import MeshlifeError
from meshlife.hunting import Hunt, HuntResult, Try
from meshlife.identity import Identity, Ship, identify
from meshlife.law import Gate, Law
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
    "Start",
    "Sweep",
    "Try",
    "Universe",
    "Voronoi",
    "identify",
    "measure",
    "measure_all",
]
