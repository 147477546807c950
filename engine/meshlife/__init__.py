"""Life beyond the square grid. The names in library.py are the library; the modules behind them may change."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from meshlife.library import *  # noqa: F403
else:
    # The library loads on first use, so that the command line can catch Ctrl-C while numpy is still importing.
    def __getattr__(name: str) -> object:
        library = import_module("meshlife.library")
        if name != "__all__" and name not in library.__all__:
            raise AttributeError(f"module 'meshlife' has no attribute {name!r}")
        return getattr(library, name)

    def __dir__() -> list[str]:
        return __getattr__("__all__")
