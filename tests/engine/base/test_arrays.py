import numpy as np
import pytest

from meshlife.base.arrays import Lookup


@pytest.mark.parametrize("count", [0, 1, 2, 50, 3000])
@pytest.mark.parametrize("spacing", ["close", "far", "all in one slot"])
def test_a_lookup_finds_what_a_dictionary_does(count, spacing):
    step = {"close": 1, "far": 2**40 + 3, "all in one slot": 8 * count + 1}[spacing]
    generator = np.random.default_rng(count)
    rising = np.sort(generator.choice(3 * count, count, replace=False)).astype(np.int64) * step
    wanted = generator.integers(-5, 3 * count + 5, 4000) * step
    places = {value: place for place, value in enumerate(rising.tolist())}
    expected = [(index, places[value]) for index, value in enumerate(wanted.tolist()) if value in places]
    assert list(zip(*Lookup(rising).pairs(wanted), strict=True)) == expected
