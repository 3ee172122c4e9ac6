"""Replaces a file whole or not at all."""

import glob
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


def replace_file(path: Path, content: bytes, last_check: Callable[[str], None] | None = None) -> None:
    """`last_check` gets the new file's path once it is on disk, and may raise to keep the old one."""
    prefix = f".{path.name[:100]}."
    while True:
        handle, temporary = tempfile.mkstemp(dir=path.parent, prefix=prefix, suffix=".tmp")
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if last_check:
                last_check(temporary)
            os.replace(temporary, path)
            break
        except FileNotFoundError:
            if os.path.exists(temporary):
                raise
        finally:
            Path(temporary).unlink(missing_ok=True)
    # These were left by a killed process, or are another save's. That one finds its own gone, and retries.
    for leftover in path.parent.glob(f"{glob.escape(prefix)}{'[a-z0-9_]' * 8}.tmp"):
        with suppress(OSError):
            leftover.unlink()
