"""Slow results, kept between builds for as long as the code that made them is unchanged."""

import hashlib
import pickle
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

import meshlife
from meshlife.errors import MeshlifeError
from meshlife.host.files import replacing
from meshlife_site.bundle import cached
from meshlife_site.bundle.folders import fingerprint

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


@cache
def _code_fingerprint() -> str:
    packages = Path(meshlife.__file__).parent, Path(__file__).parent
    return fingerprint(
        {
            path.relative_to(package.parent).as_posix(): path.read_bytes()
            for package in packages
            for path in package.rglob("*.py")
        }
    )


def remembered(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Cache a function on disk. Its arguments must be told apart by `repr`: pass links, not universes."""

    @wraps(function)
    def recall(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        call = repr((function.__module__, function.__qualname__, args, kwargs))
        folder = cached("results", _code_fingerprint(), lambda folder: None)
        path = folder / hashlib.sha256(call.encode()).hexdigest()
        if not path.exists():
            content = pickle.dumps(function(*args, **kwargs))
            try:
                with replacing(path) as draft:
                    draft.write_bytes(content)
            except OSError as error:
                raise MeshlifeError(f"The cache in {folder} cannot be written: {error}.") from error
        result: Result = pickle.loads(path.read_bytes())
        return result

    return recall
