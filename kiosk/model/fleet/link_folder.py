"""A cabinet's data folder as `cabinet link` uses it: the store to read, and the inbox to write."""

from pathlib import Path

from msgspec.structs import replace

from kiosk.model.fleet.snapshot import Snapshot
from kiosk.model.machine.clock import Clock
from kiosk.settings.mistakes import OperatorFile
from kiosk.storage.files import stamp
from kiosk.storage.identity import id_here
from kiosk.storage.inbox import FOLDER, Inbox, LinkState, Order, read_inbox, write_inbox
from kiosk.storage.ledger_files import books_in
from kiosk.storage.ledger_schema import Books, LedgerRecord, Page
from kiosk.storage.lock import FolderLock, StoreInUseError, is_held
from kiosk.storage.mirror import Mirror, UnreadableStoreError
from kiosk.storage.schema import CABINET, LEDGER, PLACE, Place

__all__ = ["Inbox", "LinkFolder", "LinkState", "Order", "StoreInUseError", "UnreadableStoreError"]


class LinkFolder:
    """A data folder opened for the link. Only one process at a time can have it open so.

    `snapshot` is the store as it was when it was last read whole.
    """

    def __init__(self, folder: Path, file: OperatorFile, clock: Clock) -> None:
        """Take the link's lock and read the folder.

        Raise StoreInUseError if another link has it, or UnreadableStoreError if the store is
        damaged or cannot be read.
        """
        self._folder, self._file, self._clock = folder, file, clock
        self._lock, self._store = FolderLock(folder / FOLDER), Mirror(folder).paths[0]
        self._lock.hold()
        self._written = self.inbox = read_inbox(folder)
        self._volumes: dict[str, list[Page]] = {}
        self._stamp, self.snapshot = stamp(self._store), self._read()

    def _read(self) -> Snapshot:
        documents = (mirror := Mirror(self._folder)).load()[CABINET]
        if mirror.lost:  # the game repairs it, and says so; until then its meters may be missing
            raise UnreadableStoreError("it is damaged")
        self._volumes = {
            owner: self._volumes.get(owner) or books_in(mirror.fetch(owner)).pages
            for owner in documents.get(LEDGER, LedgerRecord()).volumes
        }
        cabinet = id_here(self._folder, documents.get(PLACE, Place()))
        return Snapshot(cabinet, documents, self._file, self._clock)

    @property
    def books(self) -> Books:
        """Every series of the ledger, and the pages of about the last year."""
        latest = self.snapshot.books
        older = [page for volume in self._volumes.values() for page in volume]
        return replace(latest, pages=older + latest.pages)

    def refresh(self) -> bool:
        """Read the store again if it has changed, and return whether it had."""
        if (now := stamp(self._store)) in (self._stamp, None):
            return False
        self.snapshot, self._stamp = self._read(), now
        return True

    @property
    def game_is_running(self) -> bool:
        return is_held(self._folder)

    def save(self) -> None:
        """Write `inbox` to the disk for the game to read, if it has changed."""
        if self.inbox != self._written:
            self._lock.hold()
            write_inbox(self._folder, self.inbox)
            self._written = self.inbox

    def close(self) -> None:
        self._lock.close()
