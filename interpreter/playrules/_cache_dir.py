"""Where the cache lives. What it holds is run as code, so no other user may be able to write there."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def private_cache(*inner: str) -> Path | None:
    """The user's own cache folder, or one inside it, made if need be. None if there is no safe one."""
    top = Path(os.environ.get("PLAYRULES_CACHE") or user_cache_path("playrules")).absolute()
    for depth in range(len(inner) + 1):
        folder = top.joinpath(*inner[:depth])
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            status = folder.stat()
        except OSError:
            return None
        if hasattr(os, "getuid") and (status.st_uid != os.getuid() or status.st_mode & 0o022):
            return None
    return folder
