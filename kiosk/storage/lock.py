"""The lock that keeps a second process off a data folder."""

import sqlite3
from contextlib import closing
from pathlib import Path


class StoreInUseError(Exception):
    """Another process has the data folder."""


class FolderLock:
    """A lock on a folder: SQLite's on an empty file, which on any system ends with the process."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "lock"
        self._holder: sqlite3.Connection | None = None

    def hold(self) -> None:
        """Take the lock, or raise StoreInUseError if another process has it.

        Nothing happens if the lock is held already and its file is still there. A missing folder is
        created.
        """
        if self._holder and self._path.exists():
            return
        self.close()
        self._path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._take()
        except sqlite3.Error:  # there is junk in the file
            self._path.write_bytes(b"")
            self._take()

    def _take(self) -> None:
        holder = sqlite3.connect(self._path, timeout=0.5, check_same_thread=False)
        try:
            holder.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            holder.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                words = f"another copy is already running on {self._path.parent}"
                raise StoreInUseError(words) from None
            raise
        self._holder = holder

    def close(self) -> None:
        if self._holder:
            self._holder.close()
            self._holder = None


def is_held(folder: Path) -> bool:
    """Return whether any process holds the folder's lock, without waiting for it."""
    try:
        uri = f"{(folder / 'lock').absolute().as_uri()}?mode=ro"
        with closing(sqlite3.connect(uri, timeout=0, uri=True)) as probe:
            probe.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False
