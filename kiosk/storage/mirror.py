"""The store's two files. Each holds everything, so damage to one loses nothing."""

import sqlite3
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import msgspec

from kiosk.storage import database
from kiosk.storage.database import FORMAT, Condition, Contents, Texts
from kiosk.storage.documents import Documents

FILE_NAMES = "cabinet.sqlite", "cabinet.copy.sqlite"
_MOST_KEPT = 20  # old files of each, so that a failing disk is not filled with them

Stamp = tuple[int, int, int]


class UnreadableStoreError(Exception):
    """The disk does not give the files up. They may be sound, so they must be left alone."""


class NewerStoreError(UnreadableStoreError):
    """A later release has written the files in a new format."""


def stamp(path: Path) -> Stamp | None:
    """It differs once a file has changed."""
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns
    return None


def _decoded(contents: Contents) -> Documents:
    """A document that is not of its type makes the file a damaged one, and is left out."""
    documents = Documents()
    for key, text in [*contents.texts.items()]:
        try:
            documents.put_json(key, msgspec.json.decode(text))
        except (ValueError, RecursionError):
            del contents.texts[key]
            contents.condition = Condition.DAMAGED
    return documents


def _is_newer(one: Contents, other: Contents) -> bool:
    """A flipped bit in the header must not pass for a new format, beside a sound file."""
    flipped = (one.format ^ FORMAT).bit_count() == 1 and other.condition is Condition.SOUND
    return one.condition is Condition.NEWER or (one.format > FORMAT and not flipped)


class Mirror:
    """Reads the two files, and keeps both equal to `texts`.

    The first is always written first, so it is never behind, and it is believed if it is sound.
    """

    def __init__(self, folder: Path) -> None:
        self.paths = [folder / name for name in FILE_NAMES]
        self.texts: Texts = {}
        self.harmed = False  # a file was found damaged or gone
        self.lost = False  # both were, so documents may be missing
        self.kept: Path | None = None  # the latest file to have been set aside
        self._stamps: dict[Path, Stamp | None] = {}  # of the files that are known to be right

    def load(self) -> Documents:
        """Changes no file. Raises UnreadableStoreError."""
        first, second = found = [*map(database.read, self.paths)]
        if _is_newer(first, second) or _is_newer(second, first):
            raise NewerStoreError
        if first.condition is second.condition is Condition.MISSING:
            self._stamps = dict.fromkeys(self.paths)
            return Documents()
        for contents in found:
            documents = _decoded(contents)
            if contents.condition is Condition.SOUND:
                self._believe(contents.texts, found)
                return documents
        if causes := [each.cause for each in found if each.condition is Condition.UNREADABLE]:
            raise UnreadableStoreError(causes[0])
        self.texts, self.harmed, self.lost = second.texts | first.texts, True, True
        return _decoded(Contents(Condition.DAMAGED, self.texts))

    def _believe(self, texts: Texts, found: list[Contents]) -> None:
        self.texts = texts
        for path, contents in zip(self.paths, found, strict=True):
            if self._is_right(contents):
                self._stamps[path] = stamp(path)
        # The second is missing or behind after an upgrade, or a power cut between the two.
        first, second = (each.condition for each in found)
        self.harmed = first is not Condition.SOUND or second not in (first, Condition.MISSING)

    def _is_right(self, contents: Contents) -> bool:
        sound = contents.condition is Condition.SOUND and contents.format == FORMAT
        return sound and contents.texts == self.texts

    def inspect(self, thoroughly: bool = False) -> None:
        """Looks for files that something else has changed. `thoroughly` reads them through."""
        for path, before in [*self._stamps.items()]:
            if stamp(path) != before or (thoroughly and before):
                if self._is_right(database.read(path)):
                    self._stamps[path] = stamp(path)
                else:
                    del self._stamps[path]
                    self.harmed = True

    def write(self, changed: Collection[str]) -> None:
        """Stores those keys of `texts`, and writes anew any file that is not right."""
        for path in self.paths:
            if path in self._stamps and not changed:
                continue
            if not self._stamps.pop(path, None) or not self._update(path, changed):
                self._rebuild(path)
            self._stamps[path] = stamp(path)

    def distrust(self) -> None:
        """After a write has failed: the next one writes both files anew."""
        self._stamps.clear()

    def _update(self, path: Path, changed: Collection[str]) -> bool:
        with suppress(sqlite3.Error, ValueError, MemoryError):
            database.update(path, self.texts, changed)
            return True
        return False

    def _rebuild(self, path: Path) -> None:
        old = database.read(path)
        _decoded(old)
        self.replace(path, keep=old.condition is Condition.DAMAGED)

    def replace(self, path: Path, keep: bool) -> None:
        """Writes one of the files anew. `keep` sets the old one aside."""
        names = [path.with_name(f"{path.name}.old-{n + 1}") for n in range(_MOST_KEPT)]
        aside = next((name for name in names if not name.exists()), names[-1]) if keep else None
        database.replace(path, self.texts, aside)
        self.kept = aside or self.kept
