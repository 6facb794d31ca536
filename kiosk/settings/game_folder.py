"""The owner's folder of game files, whose names are listed at a start and which are read later."""

import re
from functools import cache, partial
from pathlib import Path

from engine import games
from engine.errors import GameFileError

MOST_FILES = 200
_ENDING = re.compile(r"\.toml(\.txt)?$", re.IGNORECASE)  # Notepad likes to add the second
_MOST_READ = 16 * 1024 + 1  # enough to show that a file is too large
# A game's name is also the id of its buttons, its page of help and the slot of its saved game.
_RESERVED = re.compile(
    r"kept\d*|accept|aids|back|cancel|clear|controls|games|general|help|hints|next|players|rush|scores"
    r"|play|service|setup|statistics|table|today|toggle|typing"
)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_MOST_READ)
    except OSError as error:
        raise GameFileError("", f"it cannot be read: {error.strerror}") from None


def _wrong_with_name(name: str, taken: list[str]) -> str:
    """Return why a game cannot have this name, or "" if it can."""
    if name.endswith(".toml"):
        return "its name must end in .toml"
    if not re.fullmatch("[a-z0-9]{1,40}", name):
        return "its name must be up to 40 letters and digits, with no space or hyphen"
    if name in games.shipped():
        return "that is the name of a shipped game"
    if _RESERVED.fullmatch(name):
        return "the cabinet needs that name for something else"
    return "another file has that name" if name in taken else ""


class GameFolder:
    """A folder whose games have been added to the catalogue."""

    def __init__(self, folder: Path, expected: bool = False) -> None:
        """List the folder. It is a fault if it is missing only if it is `expected`."""
        self._faults: list[str] = []
        self._files: dict[str, Path] = {}
        try:
            paths = sorted(each for each in folder.iterdir() if _ENDING.search(each.name))
        except OSError as error:
            paths = []
            if expected or not isinstance(error, FileNotFoundError | NotADirectoryError):
                self._faults.append(f"{folder}: {error.strerror}")
        paths = [each for each in paths if not each.name.startswith(".")]  # a Mac leaves such files
        for path in paths[:MOST_FILES]:
            if reason := _wrong_with_name(path.stem.lower(), [*self._files]):
                self._faults.append(f"{path.name}: {reason}")
            else:
                self._files[path.stem.lower()] = path
        if len(paths) > MOST_FILES:
            self._faults.append(
                f"{paths[MOST_FILES].name}: only the first {MOST_FILES} files are read"
            )
        games.use_own({name: cache(partial(_read, path)) for name, path in self._files.items()})

    @property
    def names(self) -> list[str]:
        """The names of its good games. This reads every file."""
        return [name for name in self._files if games.is_playable(name)]

    def faults(self) -> list[str]:
        """Read every file, and return the name, key and reason of each bad one."""
        bad = (name for name in self._files if not games.is_playable(name))
        return [*self._faults, *(f"{self._files[n].name}: {games.refused[n]}" for n in bad)]
