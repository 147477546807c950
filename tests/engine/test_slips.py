"""What a newcomer to the library is likely to get wrong."""

import io

import pytest
from PIL import Image

from meshlife import Grid, Hunt, MeshlifeError, Rule, Run, Specimen, Universe, measure
from meshlife.formats import collection


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda: Universe(Grid(), "B3/S23"), "Law.parse"),
        (lambda: Rule((417, 917), (83, 750)), "list of bands"),
        (lambda: measure("m=quill", 10), "Universe.from_link"),
        (lambda: Run("m=quill"), "Universe.from_link"),
        (lambda: Hunt(Universe.from_link("m=quill"), 0.35, "transient"), "whole number"),
    ],
)
def test_a_slip_is_answered_with_advice(slip, advice):
    with pytest.raises(MeshlifeError, match=advice):
        slip()


def test_a_large_universe_draws_itself_in_a_notebook_as_a_png():
    universe = Universe.from_link("g=2048x1024")
    assert universe._repr_svg_() is None
    width, height = Image.open(io.BytesIO(Run(universe)._repr_png_())).size
    assert width == 2 * height


def test_a_collection_too_large_to_read_is_not_written(monkeypatch):
    monkeypatch.setattr(collection, "MAX_CHARACTERS", 200)
    with pytest.raises(MeshlifeError, match="limited"):
        collection.write_collection([Specimen("long", "i=a", "x" * 200)])
