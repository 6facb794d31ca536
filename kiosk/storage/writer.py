"""The thread that copies changes to the disk, and repairs the files there."""

import sqlite3
import threading
import time
from pathlib import Path
from typing import NamedTuple

import msgspec

from kiosk.storage import witness
from kiosk.storage.database import Changed
from kiosk.storage.documents import Documents, Entry
from kiosk.storage.lock import FolderLock
from kiosk.storage.mirror import Mirror
from kiosk.storage.schema import CABINET, SERIES

# A move waits for the one before it to be saved, so a power cut loses one at most. A disk that
# hangs for longer than this must not hang the game too.
_PATIENCE = 0.25
_WATCH, _RETRY = 10, 3  # seconds between looks at the files, and between tries to write them
_READ_THROUGH = 3600  # seconds; a bit that flips by itself changes neither size nor date
_LOST_MARK = "store-lost"  # a file that the appliance leaves when it has made the folder anew


class Change(NamedTuple):
    """A document's new state, which is None if it has been deleted."""

    entry: Entry | None
    source: Documents | None = None  # held so that it stays in memory until the change is saved


# Changes are keyed by owner and document key. A key of None deletes all that owner's documents.
EVERY_PLAYER = "*"  # in place of an owner, for a factory reset
Changes = dict[tuple[str, str | None], Change]


class Writer:
    """The thread that saves changes, and tries again for as long as the disk refuses them."""

    def __init__(self, folder: Path) -> None:
        """Take the folder's lock. Raise StoreInUseError if another process has it."""
        self.mirror, self._lock = Mirror(folder), FolderLock(folder)
        self.using_mirror = threading.Lock()  # held by whichever thread reads or writes the files
        self.lost_mark = folder / _LOST_MARK
        self.failure = ""  # why the last try to save failed
        self._unsaved: Changes = {}
        self._busy = self._closing = self._unwitnessed = False
        self._news = threading.Condition()
        self._thread = threading.Thread(target=self._keep_saving, daemon=True)
        try:
            self._lock.hold()
        except (OSError, sqlite3.Error) as error:  # a read-only disk can still be read
            self.failure = _cause(error)

    def start(self) -> None:
        """Save what has been submitted so far in one write with any repair, and then go on."""
        changes, self._unsaved = self._unsaved, {}
        self._save(changes)
        self._thread.start()

    def submit(self, changes: Changes) -> None:
        """Queue changes that must reach the disk together."""
        with self._news:
            self._unsaved |= changes
            self._busy = self._thread.is_alive()
            self._news.notify_all()

    @property
    def settled(self) -> bool:
        """Whether every change is on the disk, or has failed to get there."""
        return not self._busy

    def flush(self) -> None:
        """Wait until the changes so far have settled, but not for long."""
        with self._news:
            self._news.wait_for(lambda: self.settled, _PATIENCE)

    def _keep_saving(self) -> None:
        """Save changes as they come and check the files in between, until the writer is closed."""
        closing, read_at = False, time.monotonic()
        while not closing:
            with self._news:
                self._busy = bool(self._unsaved)
                self._news.notify_all()
                pause = _RETRY if self.failure else _WATCH
                self._news.wait_for(lambda: self._unsaved or self._closing, pause)
                changes, self._unsaved, closing = self._unsaved, {}, self._closing
            overdue = time.monotonic() > read_at + _READ_THROUGH
            if thoroughly := closing or (overdue and not changes):  # so that no move waits for it
                read_at = time.monotonic()
            self._save(changes, thoroughly)
        self._busy = False

    def _save(self, changes: Changes, thoroughly: bool = False) -> None:
        """Look the files over, and write the changes together with any repair."""
        self._unwitnessed |= any((key or "").startswith(f"{SERIES}/") for _, key in changes)
        with self.using_mirror:
            try:
                changed, unwritable = self._prepare(changes, thoroughly)
                self.mirror.write(changed)
                if self._unwitnessed:
                    witness.record(self.mirror.folder, self.mirror.texts[CABINET])
                    self._unwitnessed = False
                self.mirror.reserve.top_up()
                if self.lost_mark.exists():
                    self.lost_mark.unlink()
                self.failure = unwritable
            except Exception as error:  # whatever it is, the thread must live to try again
                self.failure = _cause(error)

    def _prepare(self, changes: Changes, thoroughly: bool) -> tuple[Changed, str]:
        """Inspect the files and make sure of the lock, and encode the changes whatever happens."""
        try:
            self.mirror.inspect(thoroughly)
            self._lock.hold()
        except Exception:
            self._encode(changes)
            self.mirror.distrust()
            raise
        return self._encode(changes)

    def _encode(self, changes: Changes) -> tuple[Changed, str]:
        """Make the changes in the mirror's texts, and return the keys that have changed.

        The second result says why a document could not be encoded, if one could not.
        """
        changed: dict[str, set[str] | None] = {}
        failure = ""
        for (owner, key), (entry, _source) in changes.items():
            if owner == EVERY_PLAYER:
                self.mirror.erase_players()
                continue
            texts = self.mirror.texts.setdefault(owner, {})
            if key is None:
                texts.clear()
                changed[owner] = None
                continue
            if (keys := changed.setdefault(owner, set())) is not None:
                keys.add(key)
            try:
                if entry:
                    texts[key] = msgspec.json.encode(entry.whole)
                else:
                    texts.pop(key, None)
            except (TypeError, ValueError) as error:
                failure = _cause(error)
        return changed, failure

    def close(self) -> None:
        """Save what is left, check the files once more, and give up the folder's lock."""
        if self._thread.is_alive():
            with self._news:
                self._closing = True
                self._news.notify_all()
            self._thread.join()
        self._lock.close()


def _cause(error: Exception) -> str:
    """Return a short description of an error, which is never empty."""
    return getattr(error, "strerror", None) or str(error) or type(error).__name__
