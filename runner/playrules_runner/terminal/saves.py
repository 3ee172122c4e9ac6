"""Where a game is saved if no file is named."""

import re
import time
from pathlib import Path

from platformdirs import user_data_path

import playrules
from playrules._commands import command_line


def saves_folder() -> Path:
    return user_data_path("playrules") / "saved"


def fresh_path(game: playrules.Game) -> Path:
    """An empty file of its own, so that two games left in the same second keep both."""
    stem = re.sub(r"\W+", "_", game.name.lower())[:40].strip("_") + time.strftime("-%Y%m%d-%H%M%S")
    try:
        saves_folder().mkdir(parents=True, exist_ok=True)
        return _unused(saves_folder(), stem)
    except OSError:
        try:
            return _unused(Path(), stem)
        except OSError as error:
            raise playrules.SaveError(f"There is nowhere to keep the game: {error.strerror}.") from None


def _unused(folder: Path, stem: str, number: int = 1) -> Path:
    path = folder / f"{stem}{f'-{number}' * (number > 1)}.json"
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        return _unused(folder, stem, number + 1)
    return path


def newest_save() -> Path:
    if newest := max(saves_folder().glob("*.json"), key=lambda path: path.stat().st_mtime, default=None):
        return newest
    raise playrules.SaveError(f"There is no saved game in {saves_folder()}. Name a file.")


def resume_command(path: Path) -> str:
    return command_line(["playrules", "resume", str(path)])
