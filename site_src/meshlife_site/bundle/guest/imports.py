"""Which modules a Python source may import."""

import ast
from collections.abc import Iterator
from importlib.util import resolve_name
from pathlib import PurePosixPath
from typing import NamedTuple


class Import(NamedTuple):
    #: A dotted name. That of `from a import b` is `a.b`, whether or not `b` is a module.
    name: str
    #: False inside a function or a `try`: the importing module loads without it.
    required: bool


def imports(tree: ast.AST, path: str) -> Iterator[Import]:
    """The import statements of the module at `path`."""
    return _imports(tree, ".".join(PurePosixPath(path).parent.parts), required=True)


def numpy_attributes(tree: ast.AST) -> Iterator[str]:
    """`numpy.x` for each `np.x`, because numpy imports some of its packages when they are first named."""
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(value=ast.Name(id="np" | "numpy"), attr=attribute):
                yield f"numpy.{attribute}"


def _imports(node: ast.AST, package: str, required: bool) -> Iterator[Import]:
    match node:
        case ast.Import(names=names):
            yield from (Import(alias.name, required) for alias in names)
        case ast.ImportFrom(module=module, names=names, level=level):
            origin = resolve_name("." * level + (module or ""), package)
            yield from (Import(f"{origin}.{alias.name}", required) for alias in names)
        case ast.If(test=test, orelse=otherwise) if _is_never_true(test):
            for statement in otherwise:
                yield from _imports(statement, package, required)
        case _:
            optional = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Try)
            for child in ast.iter_child_nodes(node):
                if not isinstance(child, ast.expr):
                    yield from _imports(child, package, required and not optional)


def _is_never_true(test: ast.expr) -> bool:
    return ast.unparse(test) in ("TYPE_CHECKING", "typing.TYPE_CHECKING", "__name__ == '__main__'", "False")
