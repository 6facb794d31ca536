"""The store: the documents in memory, which a thread copies to the disk."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from pathlib import Path
from typing import Any

from kiosk.storage import database
from kiosk.storage.database import DamagedStoreError, NewerStoreError
from kiosk.storage.documents import Documents

# A move waits for the one before it to be saved, so a power cut loses one at most. A disk that
# hangs for longer than this must not hang the game too.
_PATIENCE = 0.25


class StoreTrouble(Enum):
    NEWER = auto()
    DAMAGED = auto()
    CANNOT_SAVE = auto()


class Store(Documents):
    """The documents of one data folder. Whatever goes wrong with the disk, play goes on."""

    def __init__(self, folder: Path) -> None:
        """Raises StoreInUseError, and nothing else."""
        super().__init__()
        self.folder = folder
        self.troubles: dict[StoreTrouble, str] = {}  # with the detail of each
        self._gathered: dict[str, Any] = {}
        self._depth = 0
        self._path = folder / database.FILE_NAME
        self._lock: sqlite3.Connection | None = None
        self._unsaved: dict[str, Any] = {}
        self._busy = self._closing = False
        self._news = threading.Condition()
        self._writer = threading.Thread(target=self._keep_saving, daemon=True)
        try:
            self._open()
            self._writer.start()
        except NewerStoreError:
            self.troubles[StoreTrouble.NEWER] = ""
        except (OSError, sqlite3.Error) as error:
            self._cannot_save(error)

    def _open(self) -> None:
        try:
            self._lock = database.lock(self.folder)
        except (OSError, sqlite3.Error) as error:  # a read-only disk can still be read
            self._cannot_save(error)
        try:
            self.adopt(database.read(self._path))
        except DamagedStoreError:
            self.adopt(database.salvage(self._path))
            self.troubles[StoreTrouble.DAMAGED] = database.set_aside(self._path, self).name

    def _changed(self, key: str, document: Any) -> None:
        with self.transaction():
            self._gathered[key] = document

    @contextmanager
    def transaction(self, wait: bool = True) -> Iterator[None]:
        """All that is changed within it reaches the disk together, or not at all."""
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
                with self._news:
                    self._unsaved |= changes
                    self._busy = True
                    self._news.notify_all()

    @property
    def settled(self) -> bool:
        """Whether everything is on the disk, or is known not to get there."""
        return not self._busy

    def flush(self) -> None:
        with self._news:
            self._news.wait_for(lambda: self.settled, _PATIENCE)

    def _keep_saving(self) -> None:
        batch: dict[str, Any] = {}  # after a failure it is tried again, along with the next change
        closing = False
        while not closing:
            with self._news:
                self._busy = bool(self._unsaved)
                self._news.notify_all()
                self._news.wait_for(lambda: self._unsaved or self._closing)
                batch |= self._unsaved
                self._unsaved, closing = {}, self._closing
            try:
                if batch:
                    database.write(self._path, batch)
                batch = {}
            except sqlite3.Error as error:
                self._cannot_save(error)

    def _cannot_save(self, error: Exception) -> None:
        cause = error.strerror if isinstance(error, OSError) else error
        self.troubles = {StoreTrouble.CANNOT_SAVE: str(cause)} | self.troubles

    def close(self) -> None:
        if self._writer.is_alive():
            with self._news:
                self._closing = True
                self._news.notify_all()
            self._writer.join()
        if self._lock:
            self._lock.close()
