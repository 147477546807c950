import numpy as np

from meshlife import Universe
from meshlife.drawing.tiling import tiling_of
from meshlife_site.opening import Clips, Opening


def test_a_clips_tiling_is_rounded_by_less_than_a_pixel_and_the_stages_is_exact():
    clips, first, other = Clips(), Universe.from_link("m=a&n=200"), Universe.from_link("m=b&n=200")
    clips.add(first)
    Opening(first, clips)
    keys = [clips.add(universe, 1) for universe in (first, other)]
    baked = clips.baked()
    exact, rounded = (
        np.abs(
            baked["tilings"][baked["clips"][key]["tiling"]]["corners"] - tiling_of(universe.space)["corners"]
        ).max()
        for key, universe in zip(keys, (first, other), strict=True)
    )
    assert exact == 0 < rounded <= 1 / 4096
