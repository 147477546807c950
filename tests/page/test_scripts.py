"""The scripts' own unit tests, and their generated types."""

import subprocess
from collections.abc import Generator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, NotRequired, TypedDict

import numpy as np
import pytest
from numpy.typing import NDArray

from meshlife_site.script_types import PATH, Declarations, script_types


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("scripts/*.test.js")), ids=lambda path: path.name
)
def test_the_explorers_unit_tests_pass(path):
    result = subprocess.run(["node", "--test", path], capture_output=True, encoding="utf-8", timeout=120)
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_generated_types_are_current():
    assert PATH.read_text("utf-8") == script_types(), "Run python -m meshlife_site.script_types"


class Pair(NamedTuple):
    name: str
    size: float


class Sample(TypedDict):
    cells: NDArray[np.uint8]
    pairs: Sequence[Pair | None]
    side: NotRequired[Literal["left", "right"]]


def test_a_call_is_spelled_with_its_arguments_updates_and_result():
    def call(self, link: str, count: int = 1) -> Generator[Pair | None, None, Sample]: ...

    declarations = Declarations()
    assert " ".join(declarations.call(call).split()) == (
        "{ args: { link: string; count?: number }; update: Pair; result: Sample; }"
    )
    assert [" ".join(text.split()) for text in declarations] == [
        "type Pair = [name: string, size: number];",
        'interface Sample { cells: Uint8Array; pairs: (Pair | null)[]; side?: "left" | "right"; }',
    ]


@pytest.mark.parametrize("hint", [bytes, set[int], dict])
def test_a_type_that_the_page_cannot_receive_is_refused(hint):
    with pytest.raises(TypeError, match="no counterpart"):
        Declarations().spell(hint)
