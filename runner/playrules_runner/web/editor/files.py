"""The files of a game in the editor: read as they change, and written back as they were found."""

import codecs
import hashlib
import os
import re
import shutil
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from playrules._atomic_write import replace_file
from playrules_runner.web.games import BUNDLED

LARGEST_FILE = 1_000_000

_LINE_END = re.compile(r"\r\n?|\n")
# UTF-32's marks come first, since one of them starts with one of UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


class NotSaved(Exception):
    """Its message says why."""


class Copy(NamedTuple):
    """A file as it was read. `revision` is None if it could not be."""

    text: str
    revision: str | None
    mark: bytes = b""
    encoding: str = "utf-8"
    line_end: str = "\n"
    is_whole: bool = True  # whether `text` accounts for every byte


def read(path: Path) -> Copy:
    try:
        if not path.is_file():
            return Copy("", None)
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError:
        return Copy("", None)
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    encoding = _MARKS.get(mark) or _unmarked_encoding(data)
    text = data[len(mark) :].decode(encoding, errors="replace")
    is_whole = len(data) <= LARGEST_FILE and mark + text.encode(encoding, errors="replace") == data
    [(line_end, _)] = Counter(_LINE_END.findall(text) or ["\n"]).most_common(1)
    revision = hashlib.sha256(data).hexdigest()
    return Copy(_LINE_END.sub("\n", text), revision, mark, encoding, line_end, is_whole)


def _unmarked_encoding(data: bytes) -> str:
    if b"\0" in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def write(path: Path, text: str, revision: str | None) -> str:
    """Replaces the file whole or not at all, and only if it is still at `revision`. Returns the new one."""
    if is_bundled(path):
        raise NotSaved("A bundled game is never overwritten. Download it instead.")
    data = _encoded(text, read(path))

    def last_check(new: str) -> None:
        # Asked last, to leave another program the least time to write in between.
        if read(path).revision != revision or (revision is None and path.exists()):
            raise NotSaved("The file has changed on disk since it was read.")
        if revision:
            shutil.copymode(path, new)

    try:
        if path.exists() and not os.access(path, os.W_OK):
            raise NotSaved("The file is read-only.")
        replace_file(path, data, last_check)
    except OSError as error:
        raise NotSaved(f"{error.strerror}.") from None
    return hashlib.sha256(data).hexdigest()


def _encoded(text: str, like: Copy) -> bytes:
    if not like.is_whole:
        raise NotSaved("Part of the file cannot be read as text, and saving would lose it.")
    try:
        data = like.mark + _LINE_END.sub(like.line_end, text).encode(like.encoding)
    except UnicodeEncodeError as error:
        raise NotSaved(
            f"The file is in {like.encoding}, which has no {error.object[error.start]!r}."
        ) from None
    if len(data) > LARGEST_FILE:
        raise NotSaved("A rule file may be no larger than 1 MB.")
    return data


def is_bundled(path: Path) -> bool:
    return path.is_relative_to(BUNDLED)


def by_name(paths: list[Path]) -> dict[str, Path]:
    """The page knows files only by these names, so it cannot speak of any other."""
    home = paths[0].parent
    return {
        f"{path.relative_to(BUNDLED).as_posix()} (bundled)"
        if is_bundled(path) and not is_bundled(home)
        else Path(os.path.relpath(path, home)).as_posix(): path
        for path in paths
    }
