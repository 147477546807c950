import numpy as np

from meshlife import Universe
from meshlife.drawing.tiling import tiling_of
from meshlife_site.opening import Clips, Opening
from meshlife_site.thumbnails import Album


def test_a_clips_tiling_is_rounded_by_less_than_a_pixel_and_the_stages_is_exact():
    clips, universe = Clips(), Universe.from_link("m=a&n=200")
    key, corners = clips.add(universe, 1), tiling_of(universe.space)["corners"]
    baked = clips.baked()
    assert 0 < np.abs(baked["tilings"][baked["clips"][key]["tiling"]]["corners"] - corners).max() <= 1 / 4096
    assert np.array_equal(Opening(universe, Album()).baked()["opening"]["tiling"]["corners"], corners)
