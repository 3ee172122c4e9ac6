"""Tells somebody who lacks an extra how to get it."""

import json
import sys

from playrules._commands import command_line


def install_command(extra: str) -> str:
    return command_line([sys.executable, "-m", "pip", "install", *_requirement(extra)])


def _requirement(extra: str) -> list[str]:
    """The project is not on PyPI, so name the place that this copy was installed from."""
    from importlib.metadata import distributions
    from urllib.request import url2pathname

    records = (each.read_text("direct_url.json") for each in distributions(name="playrules"))
    origin = json.loads(next(filter(None, records), "{}"))
    if "url" not in origin:
        return [f"PATH_TO_THE_CLONE[{extra}]"]
    url = origin["url"]
    if control := origin.get("vcs_info"):
        url = f"{control['vcs']}+{url}@{control['commit_id']}"
    if origin.get("dir_info", {}).get("editable"):
        return ["-e", f"{url2pathname(url.removeprefix('file://'))}[{extra}]"]
    return [f"playrules[{extra}] @ {url}"]
