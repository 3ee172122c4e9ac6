"""Finds rule files: the bundled games, those under a folder, and the one that a name means."""

import os
import re
import unicodedata
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from playrules import _limits as limits
from playrules._decoding import decode
from playrules._errors import (
    did_you_mean,
    listing,
    tell_once,
)
from playrules._facade import public
from playrules._spans import start_of
from playrules.source.recognition import Verdict, judge

SUFFIXES = (".yaml", ".yml")

GamePath = str | os.PathLike[str]  # or a bundled game's name
# Text that an editor holds in place of a file's, by the file's resolved path.
Unsaved = dict[Path, str]


class Confined(Unsaved):
    """Unsaved text with which the loader reads nothing from disk except the bundled games."""


def may_read(path: Path, unsaved: Unsaved) -> bool:
    if not isinstance(unsaved, Confined):
        return True
    return path.resolve() in unsaved or path.resolve().is_relative_to(bundled_folder().resolve())


def bundled_folder() -> Path:
    return Path(str(files("playrules.rules")))


def bundled_games() -> list[str]:
    return sorted(path.stem for path in bundled_folder().glob("*.yaml"))


def bundled_parents() -> list[str]:
    """The games, and then the kits."""
    return bundled_games() + sorted(f"kits/{path.stem}" for path in bundled_folder().glob("kits/*.yaml"))


@public
def rule_files(path: str | os.PathLike[str]) -> list[str]:
    """The rule files under a folder, and any YAML that might be one. Anything else stands for itself."""
    if not os.path.isdir(path):
        return [os.fspath(path)]
    found: list[Path] = []
    others: list[str] = []
    for folder, inner, names in os.walk(path, onerror=lambda error: others.append(error.filename)):
        installed = [name for name in inner if name[0] != "." and _holds_packages(Path(folder, name))]
        others.extend(f"{Path(folder, name)}{os.sep}" for name in installed)
        inner[:] = [name for name in inner if name[0] != "." and name not in installed]
        for file in (Path(folder, name) for name in names if name[0] != "."):
            if file.suffix.lower() not in SUFFIXES:
                continue
            if recognise(file, {}) is Verdict.FOREIGN:
                others.append(str(file))
            else:
                found.append(file)
    if others:
        tell_once(f"Passed over what does not look like rules: {listing(sorted(others), 'and')}")
    return [str(file) for file in sorted(found)]


def _holds_packages(folder: Path) -> bool:
    is_environment = any(os.path.exists(folder / mark) for mark in ("pyvenv.cfg", "conda-meta"))
    return is_environment or folder.name in ("node_modules", "site-packages")


def recognise(path: Path, unsaved: Unsaved, hops: int = 3) -> Verdict:
    """Whether this is a rule file, by its keys and by those of the files that it builds on."""

    def linked(reference: str) -> Verdict:
        if reference.lower().endswith(SUFFIXES) and reference.isprintable():
            target = Path(os.path.normpath(path.parent / reference.replace("\\", "/")))
            return recognise(target, unsaved, hops - 1) if hops else Verdict.UNSURE
        if bundled_name(reference) in bundled_parents():
            return Verdict.OURS
        # A slip for a game's name or path has neither, where `eslint:recommended` and `@scope/x` do.
        return Verdict.FOREIGN if re.search("[:@]", reference) else Verdict.UNSURE

    return judge(text_of(path, unsaved), linked)


def bundled_name(name: str) -> str:
    return unicodedata.normalize("NFKC", name).lower().replace("-", "_").replace(" ", "_")


def find_game(game: str | os.PathLike[str]) -> Path:
    """A path if there is such a file, otherwise the bundled game of that name."""
    name = os.fspath(game)
    if os.path.isfile(name):
        return Path(name)
    if (bundled := bundled_name(name)) in bundled_parents():
        return bundled_folder() / f"{bundled}.yaml"
    if os.path.isdir(name):
        raise start_of(name).error("unreadable-file", "This is a folder. Name a rule file in it.")
    hint = did_you_mean(Path(name).stem + " ", bundled_games())
    raise start_of(name).error("unreadable-file", f"There is no such file or bundled game.{hint}")


def text_of(path: Path, unsaved: Unsaved) -> str:
    """Nothing, for a file that cannot or may not be read."""
    if (real := Path(os.path.realpath(path))) in unsaved:
        return unsaved[real]
    with suppress(OSError):
        if path.is_file() and may_read(path, unsaved):
            with path.open("rb") as file:
                return decode(file.read(limits.FILE_BYTES))[0]
    return ""
