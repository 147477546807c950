"""Compiles `meshlife/` into `out/`, and lists what it imports in `out/imports.txt`."""

import ast
import py_compile
import shutil
from pathlib import Path

from .imports import imports, numpy_attributes
from .pruning import installed_files, lineage, modules_among


def main() -> None:
    names: set[str] = set()
    shutil.copytree("meshlife", "out/meshlife", ignore=shutil.ignore_patterns("*.py"))
    for path in sorted(Path("meshlife").rglob("*.py")):
        tree = ast.parse(path.read_bytes(), path)
        names.update(found.name for found in imports(tree, str(path)))
        names.update(numpy_attributes(tree))
        py_compile.compile(str(path), f"out/{path}c", doraise=True)
    Path("out/imports.txt").write_text("\n".join(sorted(_outside_modules(names))))


def _outside_modules(names: set[str]) -> set[str]:
    """Functions are left out, so that using one more of them does not rebuild the library."""
    modules = modules_among(installed_files())
    return {module for name in names for module in lineage(name) if module in modules}
