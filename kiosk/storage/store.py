"""The store: the documents in memory, which a thread copies to the disk."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from pathlib import Path
from typing import Any

import msgspec

from kiosk.storage.documents import DELETED, Documents
from kiosk.storage.lock import FolderLock
from kiosk.storage.mirror import Mirror, NewerStoreError, UnreadableStoreError
from kiosk.storage.schema import OPERATOR, OperatorRecord

# A move waits for the one before it to be saved, so a power cut loses one at most. A disk that
# hangs for longer than this must not hang the game too.
_PATIENCE = 0.25
_WATCH = 3  # seconds from one look at the files to the next, and between tries to write them
_READ_THROUGH = 3600  # seconds; a bit that flips by itself changes neither size nor date
_LOST_MARK = "store-lost"  # a file that the appliance leaves when it has made the folder anew


class StoreTrouble(Enum):
    NEWER = auto()
    UNREADABLE = auto()
    REPAIRED = auto()
    DAMAGED = auto()
    CANNOT_SAVE = auto()


class Store(Documents):
    """The documents of one data folder. Whatever goes wrong with the disk, it works in memory.

    Its thread tries again until they are saved, and repairs a file that is damaged or deleted.
    """

    def __init__(self, folder: Path) -> None:
        """Raises StoreInUseError, and nothing else."""
        super().__init__()
        self._mirror, self._lock = Mirror(folder), FolderLock(folder)
        self._lost_mark = folder / _LOST_MARK
        self._unreadable: dict[StoreTrouble, str] = {}
        self._failure = ""  # why the last try to save failed
        self._gathered: dict[str, Any] = {}
        self._depth = 0
        self._unsaved: dict[str, Any] = {}
        self._busy = self._closing = False
        self._news = threading.Condition()
        self._writer = threading.Thread(target=self._keep_saving, daemon=True)
        self._open()

    def _open(self) -> None:
        try:
            self._lock.hold()
        except (OSError, sqlite3.Error) as error:  # a read-only disk can still be read
            self._failure = _cause(error)
        try:
            self.adopt(self._mirror.load())
        except NewerStoreError:
            self._unreadable = {StoreTrouble.NEWER: ""}
        except UnreadableStoreError as error:
            self._unreadable = {StoreTrouble.UNREADABLE: str(error)}
        marks: dict[str, Any] = {}
        no_folder = self._failure and not self._mirror.texts
        gone = self._unreadable or no_folder or self._mirror.lost or self._lost_mark.exists()
        if gone and not self.get(OPERATOR, None):
            marks[OPERATOR] = OperatorRecord(menu_lost=True)
            self.put(OPERATOR, marks[OPERATOR])
        if not self._unreadable:
            self._save(marks)  # with any repair, so that no power cut comes between the two
            self._writer.start()

    @property
    def troubles(self) -> dict[StoreTrouble, str]:
        """What is wrong, or has been in this run, each with its detail."""
        troubles, mirror = {**self._unreadable}, self._mirror
        if mirror.lost:
            troubles[StoreTrouble.DAMAGED] = (mirror.kept or mirror.paths[0]).name
        elif mirror.harmed and not self._failure:
            troubles[StoreTrouble.REPAIRED] = ""
        if self._failure and not self._unreadable:
            troubles[StoreTrouble.CANNOT_SAVE] = self._failure
        return troubles

    def _changed(self, key: str, document: Any) -> None:
        with self.transaction():
            self._gathered[key] = document

    @contextmanager
    def transaction(self, wait: bool = True) -> Iterator[None]:
        """All that is changed within it reaches the disk together, or not at all.

        An exception leaves it open for good, as nothing that memory then holds may be saved.
        """
        self._depth += 1
        yield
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
        """Whether everything is on the disk, or has failed to get there."""
        return not self._busy

    def flush(self) -> None:
        with self._news:
            self._news.wait_for(lambda: self.settled, _PATIENCE)

    def _keep_saving(self) -> None:
        closing, read_at = False, time.monotonic()
        while not closing:
            with self._news:
                self._busy = bool(self._unsaved)
                self._news.notify_all()
                self._news.wait_for(lambda: self._unsaved or self._closing, _WATCH)
                changes, self._unsaved, closing = self._unsaved, {}, self._closing
            if thoroughly := closing or time.monotonic() > read_at + _READ_THROUGH:
                read_at = time.monotonic()
            self._save(changes, thoroughly)
        self._busy = False

    def _save(self, changes: dict[str, Any], thoroughly: bool = False) -> None:
        mirror = self._mirror
        try:
            mirror.inspect(thoroughly)
            unwritable = _encode(changes, mirror.texts)
            self._lock.hold()
            mirror.write(changes)
            if self._lost_mark.exists():
                self._lost_mark.unlink()
            self._failure = unwritable
        except Exception as error:  # whatever it is, the thread must live to try again
            mirror.distrust()
            self._failure = _cause(error)

    def close(self) -> None:
        if self._writer.is_alive():
            with self._news:
                self._closing = True
                self._news.notify_all()
            self._writer.join()
        self._lock.close()


def _encode(changes: dict[str, Any], texts: dict[str, bytes]) -> str:
    """Makes the changes in `texts`. Returns why, if one could not be made; the others are."""
    failure = ""
    for key, document in changes.items():
        try:
            if document is DELETED:
                texts.pop(key, None)
            else:
                texts[key] = msgspec.json.encode(document)
        except (TypeError, ValueError) as error:
            failure = _cause(error)
    return failure


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error) or type(error).__name__
