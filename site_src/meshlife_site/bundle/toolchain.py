"""The pinned programs and packages that a build needs, fetched once and checked by hash."""

import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from meshlife.base.errors import MeshlifeError
from meshlife_site.bundle.cache import cached
from meshlife_site.bundle.folders import Files, fingerprint, read_folder, write_folder

HERE = Path(__file__).parent
PINS = ("package.json", "package-lock.json", "wheels.txt")
BROWSER_PLATFORM = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")


def toolchain() -> Path:
    """A folder with `node_modules/` and `wheels/`."""
    pins = {name: (HERE / name).read_bytes() for name in PINS}

    def fetch(folder: Path) -> None:
        write_folder(folder, pins)
        npm = [_program("npm"), "ci", "--ignore-scripts", "--include=optional", "--no-audit", "--no-fund"]
        _download("npm", npm, folder)
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
        _download("pip", [*pip, *BROWSER_PLATFORM, "--require-hashes", "-rwheels.txt", "-dwheels"], folder)

    return cached("toolchain", fingerprint(pins), fetch)


def layer(
    kind: str, command: Sequence[str], inputs: Files, finish: Callable[[Files], Files]
) -> dict[str, bytes]:
    """The files that a Node script leaves in `out/`, after `finish`, cached on all that decides them.

    The script runs beside a copy of `inputs`, inside the toolchain, where it finds the pinned packages
    and no others. A source that is saved meanwhile cannot be cached under the wrong key.
    """
    everything = {**read_folder(HERE), **inputs, "command.txt": " ".join(command).encode()}

    def make(folder: Path) -> None:
        with TemporaryDirectory(dir=toolchain()) as name:
            scratch = Path(name)
            write_folder(scratch, everything)
            (scratch / "out").mkdir()
            if failure := _failure([_program("node"), *command], scratch):
                raise MeshlifeError(f"The site's {kind} could not be built:\n{failure}")
            write_folder(folder, finish(read_folder(scratch / "out")))

    return read_folder(cached(kind, fingerprint(everything), make))


def run_script(script: str, given: str) -> str:
    """What a Node script prints, when it reads `given` and may import the pinned packages."""
    command = [_program("node"), "--input-type=module", "--eval", script]
    result = subprocess.run(command, cwd=toolchain(), input=given, capture_output=True, encoding="utf-8")
    if result.returncode:
        raise MeshlifeError(f"Node.js stopped with status {result.returncode}.\n{result.stderr[-3000:]}")
    return result.stdout


def _program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise MeshlifeError(
            f"Building the site needs {name}, which is not on PATH. Install Node.js 20 or later, with npm."
        )
    return path


def _download(tool: str, command: Sequence[str], folder: Path) -> None:
    if failure := _failure(command, folder):
        if "EINTEGRITY" in failure or "DO NOT MATCH THE HASHES" in failure:
            cause = "A package does not match its pinned hash, so it was not used"
        else:
            cause = "The first build needs the network; later ones do not"
        raise MeshlifeError(f"{tool} could not fetch the site's toolchain. {cause}.\n{failure}")


def _failure(command: Sequence[str], folder: Path) -> str | None:
    """What a command said as it failed, or None if it succeeded."""
    result = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if result.returncode == 0:
        return None
    return result.stderr.strip()[-3000:] or f"It stopped with status {result.returncode}."
