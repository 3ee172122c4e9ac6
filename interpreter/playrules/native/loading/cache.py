"""Keeps built libraries.

An entry is named `KEY-DIGEST.so`, after what it was built from and after its own bytes. One rename
publishes it, so readers need no lock, and a damaged entry no longer matches its name.
"""

import atexit
import hashlib
import os
import shutil
import tempfile
import time
from contextlib import AbstractContextManager, suppress
from functools import cache
from pathlib import Path

from playrules._cache_dir import private_cache

MOST_BYTES = 200_000_000
# Another process may be about to load what it has just looked up.
_IN_USE_SECONDS = 60
_ABANDONED_SECONDS = 24 * 3600
_SCRATCH = "building-"


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def folder() -> Path:
    own = private_cache("native")
    return own if own and os.access(own, os.W_OK) else _temporary_folder()


@cache
def _temporary_folder() -> Path:
    made, maker = tempfile.mkdtemp(prefix="playrules-"), os.getpid()

    @atexit.register
    def remove() -> None:
        if os.getpid() == maker:
            shutil.rmtree(made, ignore_errors=True)

    return Path(made)


def find(key: str) -> Path | None:
    for entry in folder().glob(f"{key}-*.so"):
        with suppress(OSError):
            if entry.name == _name(key, entry):
                os.utime(entry)
                return entry
            entry.unlink()
    return None


def scratch() -> AbstractContextManager[str]:
    """A folder to build in, on the same file system as the entries."""
    return tempfile.TemporaryDirectory(prefix=_SCRATCH, dir=folder(), ignore_cleanup_errors=True)


def keep(key: str, library: Path) -> Path:
    """Moves a library from its scratch folder into the cache."""
    entry = library.replace(folder() / _name(key, library))
    _prune(entry.parent)
    return entry


def _name(key: str, library: Path) -> str:
    return f"{key}-{digest(library.read_bytes())}.so"


def _prune(entries: Path) -> None:
    """Drops the least recently used entries beyond the size limit, and what a killed build left."""
    now = time.time()
    libraries = []
    for path in entries.iterdir():
        with suppress(OSError):
            status = path.stat()
            if path.suffix == ".so":
                libraries.append((now - status.st_mtime, status.st_size, path))
            elif path.name.startswith(_SCRATCH) and now - status.st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(path)
    total = 0
    for age, size, path in sorted(libraries):
        total += size
        if total > MOST_BYTES and age > _IN_USE_SECONDS:
            with suppress(OSError):
                path.unlink()
