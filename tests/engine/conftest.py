import shutil
import subprocess

import pytest

import oracles


@pytest.fixture
def golly(tmp_path):
    """Runs a pattern file in bgolly, and gives the living cells, moved to the origin."""
    if not shutil.which("bgolly"):
        pytest.skip("bgolly, of the golly package, is not installed")

    def run(text, generations):
        given, result = tmp_path / "given.txt", tmp_path / "result.rle"
        given.write_text(text)
        result.unlink(missing_ok=True)
        command = ["bgolly", "-q", "-q", "-m", str(generations), "-o", result, given]
        subprocess.run(command, check=True, capture_output=True)
        return oracles.rle_cells(result.read_text())

    return run
