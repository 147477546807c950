"""Every tiling by its name in links: its title, and a universe on it that looks alive."""

from typing import NamedTuple


class Mode(NamedTuple):
    """For one choice of neighbours: the most that a tile then has, and a rule under which soups stay lively."""

    sides: int
    rule: str


class KnownTiling(NamedTuple):
    title: str
    g: str  # the space on which it opens
    touching: Mode
    by_edges: Mode | None = None  # None where tiles that touch always share an edge

    @property
    def link(self) -> str:
        return f"g={self.g}&rule={self.touching.rule}&i=q0&d=300"

    def mode(self, edges_only: bool) -> Mode:
        return self.by_edges if edges_only and self.by_edges else self.touching


_ENTRIES = (
    KnownTiling("Penrose rhombs", "rhombs:2000", Mode(11, "B4/S01234"), Mode(4, "B2/S12")),
    KnownTiling("Penrose kites and darts", "kites:2000", Mode(10, "B4/S1234/C4"), Mode(4, "B14/S124")),
    KnownTiling("Ammann–Beenker", "ammann:2000", Mode(12, "B45/S012345"), Mode(4, "B2/S12")),
    KnownTiling("The hat", "hat:2000", Mode(7, "B3/S123"), Mode(6, "B2/S23")),
    KnownTiling("The spectre", "spectre:2000", Mode(7, "B3/S0123"), Mode(7, "B23/S123")),
    KnownTiling("Triangles", "triangles:36x42", Mode(12, "B5/S012345"), Mode(3, "B13/S12")),
    KnownTiling("Trihexagonal", "3.6.3.6:26x31", Mode(12, "B3/S3456"), Mode(6, "B23/S12345")),
    KnownTiling("Truncated square", "4.8.8:35x34", Mode(8, "B2/S23478")),
    KnownTiling("Rhombitrihexagonal", "3.4.6.4:19x21", Mode(12, "B3/S345"), Mode(6, "B156/S0236")),
    KnownTiling("Truncated hexagonal", "3.12.12:26x31", Mode(12, "B3/S123")),
    KnownTiling("Truncated trihexagonal", "4.6.12:19x21", Mode(12, "B29/S1279/C4")),
    KnownTiling("Snub square", "3.3.4.3.4:20x20", Mode(12, "B4/S1234"), Mode(4, "B13/S12")),
    KnownTiling("Elongated triangular", "3.3.3.4.4:39x21", Mode(12, "B4567/S0123/C4"), Mode(4, "B13/S12")),
    KnownTiling("Snub hexagonal", "3.3.3.3.6:15x18", Mode(18, "B45/S0123"), Mode(6, "B1/S02")),
    KnownTiling("Rhombille", "dual-3.6.3.6:26x31", Mode(10, "B567/S012345"), Mode(4, "B1/S01")),
    KnownTiling("Tetrakis square", "dual-4.8.8:24x25", Mode(14, "B5/S23456"), Mode(3, "B13/S12")),
    KnownTiling("Deltoidal trihexagonal", "dual-3.4.6.4:19x21", Mode(9, "B3/S123/C4"), Mode(4, "B14/S124")),
    KnownTiling("Triakis triangular", "dual-3.12.12:19x21", Mode(21, "B6/S56789"), Mode(3, "B1/S1")),
    KnownTiling("Kisrhombille", "dual-4.6.12:13x15", Mode(16, "B3/S6789"), Mode(3, "B13/S12")),
    KnownTiling("Cairo pentagons", "cairo:24x25", Mode(7, "B3/S012"), Mode(5, "B2/S23")),
    KnownTiling("Prismatic pentagons", "dual-3.3.3.4.4:47x26", Mode(7, "B3/S123"), Mode(5, "B2/S23")),
    KnownTiling("Floret pentagons", "dual-3.3.3.3.6:19x21", Mode(8, "B38/S2356"), Mode(5, "B2/S012")),
)

TILINGS = {entry.g.partition(":")[0]: entry for entry in _ENTRIES}

COMPOSITIONS = {
    "rhombs:edges": ("B24/S014,B12/S013,B4/S3", (1, 7)),
    "kites:edges": ("B134/S023,B23/S,B/S01234", (2, 7)),
    "ammann": ("B2/S012345,B4/S2-5.12,B34/S01", (1, 7)),
    "ammann:edges": ("B3/S124,B2/S024,B3/S03", (1, 8)),
    "3.6.3.6": ("B235/S024,B26/S06,B6/S0345", (1, 7)),
    "3.6.3.6:edges": ("B56/S125,B2356/S2346,B25/S01256", (1, 5)),
    "4.8.8": ("B2/S12345,B234/S234,B4/S34", (1, 8)),
    "3.4.6.4": ("B456/S234,B3/S1-4.10,B3/S14", (1, 11)),
    "3.4.6.4:edges": ("B125/S12,B24/S02,B36/S023", (1, 7)),
    "3.12.12": ("B239/S01,B2/S34,B45/S345", (2, 17)),
    "4.6.12": ("B/S4,B245/S0235,B3/S01346", (1, 6)),
    "3.3.4.3.4": ("B4/S01234,B3.12/S01234,B345/S36", (5, 15)),
    "3.3.4.3.4:edges": ("B123/S012,B4/S,B/S124", (2, 8)),
    "3.3.3.4.4": ("B456/S234,B3/S1-4.10,B3/S14", (1, 11)),
    "3.3.3.4.4:edges": ("B134/S023,B23/S,B/S01234", (2, 7)),
    "3.3.3.3.6:edges": ("B1356/S1245,B2456/S01235,B13/S034", (1, 9)),
    "dual-3.4.6.4:edges": ("B134/S0,B24/S1234,B1/S14", (1, 8)),
    "dual-3.3.3.3.6": ("B3/S2345,B23/S0123,B45/S123458", (1, 6)),
}
"""Layered laws for tilings that freeze under the usual one for their sides: rules, and thresholds at radii 1 and 2."""
