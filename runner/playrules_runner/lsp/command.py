"""`playrules lsp`."""

from importlib.util import find_spec
from typing import Annotated

import typer

import playrules
from playrules._install_hint import install_command


def lsp(stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True) -> None:
    """Run the language server for editors, over standard input and output."""
    # Many clients pass `--stdio` unasked, so it is accepted, though there is no other transport.
    if find_spec("pygls") is None:
        raise playrules.SetupError(f"lsp needs pygls. Install it with: {install_command('lsp')}")
    from playrules_runner.lsp.server import serve

    serve()
