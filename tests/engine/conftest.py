import shutil
from functools import partial

import pytest

import oracles
from golly_files import run_in_golly


@pytest.fixture
def golly_file(tmp_path):
    """Runs a pattern file in bgolly, and gives the file that it writes."""
    if not shutil.which("bgolly"):
        pytest.skip("bgolly, of the golly package, is not installed")
    return partial(run_in_golly, tmp_path)


@pytest.fixture
def golly(golly_file):
    """The same, but gives the living cells, moved to the origin."""
    return lambda text, generations: oracles.rle_cells(golly_file(text, generations))
