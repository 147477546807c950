"""The entry point. It imports nothing slow until Ctrl-C can end the program quietly."""

import io
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

_INTERRUPTED = 130  # as a shell reports death by SIGINT


@contextmanager
def _exiting_on_interrupt() -> Iterator[None]:
    """For imports: numpy turns a KeyboardInterrupt into an ImportError, and importlib can swallow one."""
    previous = signal.getsignal(signal.SIGINT)
    if previous is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda *_: os._exit(_INTERRUPTED))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command. Unless it succeeds, exit with its status."""
    try:
        with _exiting_on_interrupt():
            from meshlife.cli.group import invoke
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        status = invoke(list(sys.argv[1:] if arguments is None else arguments))
    except KeyboardInterrupt:
        status = _INTERRUPTED
    if status:
        sys.exit(status)
