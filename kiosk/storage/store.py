"""The store as the game sees it: documents in memory, which a thread copies to the disk."""

import sqlite3
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kiosk.language import N_, Message
from kiosk.storage import database
from kiosk.storage.database import DamagedStoreError, Documents, NewerStoreError
from kiosk.storage.documents import SETTINGS, Settings

# A move waits for the one before it to be saved, so a power cut loses one at most. A disk that
# hangs for longer than this must not hang the game too.
_PATIENCE = 0.25


class StoreInUseError(Exception):
    pass


def lock(folder: Path) -> sqlite3.Connection:
    """Holds the folder until closed. On every system, SQLite's lock ends with the process."""
    folder.mkdir(parents=True, exist_ok=True)
    holder = sqlite3.connect(folder / "lock", timeout=0.5, isolation_level=None)
    try:
        holder.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            holder.close()
            raise StoreInUseError(f"another copy is already running on {folder}") from None
    return holder


class Store:
    def __init__(self, folder: Path, report: Callable[[Message], None]) -> None:
        """`report` is told of each fault, perhaps on another thread. Play goes on regardless."""
        self.documents: Documents = {}
        self.folder, self.defaults = folder, Settings()
        self._gathered: Documents = {}
        self._depth = 0
        self._path = folder / database.FILE_NAME
        self._report = report
        self._lock: sqlite3.Connection | None = None
        self._unsaved: Documents = {}
        self._busy = self._closing = self._failing = False
        self._changed = threading.Condition()
        self._writer = threading.Thread(target=self._keep_saving, daemon=True)
        try:
            self._open()
            self._writer.start()
        except NewerStoreError:
            report(Message(N_("The saved data is from a newer version, so nothing is saved.")))
        except (OSError, sqlite3.Error) as error:
            self._cannot_save(error)

    def _open(self) -> None:
        try:
            self._lock = lock(self.folder)
        except (OSError, sqlite3.Error) as error:  # a read-only disk can still be read
            self._cannot_save(error)
        try:
            self.documents = database.read(self._path)
        except DamagedStoreError:
            self.documents = database.salvage(self._path)
            kept = database.set_aside(self._path, self.documents)
            text = N_("The saved data was damaged. What could be read is kept; see also {}.")
            self._report(Message(text, kept.name))

    def put(self, changes: Mapping[str, Any]) -> None:
        """Saves these together. None deletes a document."""
        with self.together():
            for key, document in changes.items():
                if document != self.documents.get(key):
                    self._gathered[key] = self.documents[key] = document
                    if document is None:
                        del self.documents[key]

    @contextmanager
    def together(self, wait: bool = True) -> Iterator[None]:
        """All that is put within it reaches the disk in one transaction."""
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
        if self._gathered and not self._depth:
            changes, self._gathered = self._gathered, {}
            if wait:
                self.flush()
            if self._writer.is_alive():
                with self._changed:
                    self._unsaved |= changes
                    self._busy = True
                    self._changed.notify_all()

    @property
    def settled(self) -> bool:
        """Whether everything is on the disk, or is known not to get there."""
        return not self._busy

    def flush(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.settled, _PATIENCE)

    @property
    def settings(self) -> Settings:
        settings: Settings = self.documents.get(SETTINGS, self.defaults)
        return settings

    def _keep_saving(self) -> None:
        batch: Documents = {}  # after a failure it is tried again, along with the next change
        closing = False
        while not closing:
            with self._changed:
                self._busy = bool(self._unsaved)
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._unsaved or self._closing)
                batch |= self._unsaved
                self._unsaved, closing = {}, self._closing
            try:
                if batch:
                    database.write(self._path, batch)
                batch, self._failing = {}, False
            except sqlite3.Error as error:
                self._cannot_save(error)

    def _cannot_save(self, error: Exception) -> None:
        if not self._failing:
            self._failing = True
            cause = error.strerror if isinstance(error, OSError) else error
            self._report(Message(N_("You can play, but nothing can be saved: {}."), str(cause)))

    def close(self) -> None:
        if self._writer.is_alive():
            with self._changed:
                self._closing = True
                self._changed.notify_all()
            self._writer.join()
        if self._lock:
            self._lock.close()
