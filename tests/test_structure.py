"""What neither ruff nor import-linter can hold: no package imports another's underscore-named members."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCES = (ROOT / "interpreter", ROOT / "runner")


def is_private(name):
    return name.startswith("_") and not name.startswith("__")


def located(dotted):
    """The file of one of the project's modules or packages, or None."""
    stems = [source.joinpath(*dotted.split(".")) for source in SOURCES]
    files = [file for stem in stems for file in (stem / "__init__.py", stem.with_suffix(".py"))]
    return next((file for file in files if file.is_file()), None)


def imported_names(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def trespasses(file):
    for dotted in imported_names(file):
        parts = dotted.split(".")
        for depth in (depth for depth, part in enumerate(parts) if depth and is_private(part)):
            owner, is_module = located(".".join(parts[:depth])), located(".".join(parts[: depth + 1]))
            # The library's top-level modules are private to users, but serve all its packages.
            if not (depth == 1 and is_module) and (owner is None or owner.parent != file.parent):
                yield f"{file.relative_to(ROOT)} imports {dotted}"


def test_no_private_member_is_imported_from_another_package():
    files = [file for source in SOURCES for file in source.glob("playrules*/**/*.py")]
    assert len(files) > 100
    assert [found for file in files for found in trespasses(file)] == []
