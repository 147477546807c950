import os
import sys
from subprocess import PIPE, Popen

import pytest

if sys.platform != "linux":
    pytest.skip("caps on memory are enforced only on Linux", allow_module_level=True)

import limits


@pytest.fixture(scope="module")
def trials():
    # Each of OpenBLAS's threads reserves address space, which the cap would count.
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    with Popen(
        [sys.executable, limits.__file__], env=environment, stdin=PIPE, stdout=PIPE, text=True
    ) as process:
        yield process


@pytest.mark.parametrize(
    "name",
    [
        *limits.LIMITS,
        *(pytest.param(name, marks=pytest.mark.large) for name in limits.LARGE_LIMITS),
        *(pytest.param(name, marks=pytest.mark.hardening) for name in limits.SLOW_LIMITS),
    ],
)
def test_just_inside_a_limit_works_and_just_outside_is_refused(trials, name):
    print(name, file=trials.stdin, flush=True)
    assert trials.stdout.readline().split() == ["accepted", "refused", "0"]
