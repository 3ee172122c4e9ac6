"""`playrules lsp`."""

import json
import shlex
import sys
from importlib.util import find_spec
from typing import Annotated

import typer


def lsp(stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True) -> None:
    """Run the language server for editors, over standard input and output."""
    # Many clients pass `--stdio` unasked, so it is accepted, though there is no other transport.
    if find_spec("pygls") is None:
        install = shlex.join([sys.executable, "-m", "pip", "install", *_requirement()])
        print(f"playrules: the language server needs pygls. Install it with:\n  {install}", file=sys.stderr)
        raise typer.Exit(2)
    from playrules_runner.lsp.server import serve

    serve()


def _requirement() -> list[str]:
    """The project is not on PyPI, so name the place that this copy was installed from."""
    from importlib.metadata import distributions

    records = (each.read_text("direct_url.json") for each in distributions(name="playrules"))
    origin = json.loads(next(filter(None, records), "{}"))
    if "url" not in origin:
        return ["PATH_TO_THE_CLONE[lsp]"]
    url = origin["url"]
    if control := origin.get("vcs_info"):
        url = f"{control['vcs']}+{url}@{control['commit_id']}"
    if origin.get("dir_info", {}).get("editable"):
        return ["-e", f"{_path(url)}[lsp]"]
    return [f"playrules[lsp] @ {url}"]


def _path(url: str) -> str:
    from urllib.request import url2pathname

    return url2pathname(url.removeprefix("file://"))
