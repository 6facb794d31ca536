"""The store: every owner's documents, changed in transactions and saved in the background."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

from kiosk.storage import witness
from kiosk.storage.documents import Documents, Entry
from kiosk.storage.mirror import NewerStoreError, UnreadableStoreError
from kiosk.storage.schema import CABINET, GUEST, OPERATOR, VISIT, OperatorRecord
from kiosk.storage.writer import EVERY_PLAYER, Change, Changes, Writer


class StoreTrouble(Enum):
    """Something that is wrong with the stored data, or has been since the start."""

    NEWER = auto()
    UNREADABLE = auto()
    REPAIRED = auto()
    DAMAGED = auto()
    PLAYER_LOST = auto()
    CANNOT_SAVE = auto()
    NEARLY_FULL = auto()


class StoredDocuments(Documents):
    """One owner's documents in a store. Every change to them is saved."""

    def __init__(self, store: "Store", owner: str, loaded: Documents | None = None) -> None:
        self._store, self.owner = store, owner
        self.entries = loaded.entries if loaded else {}

    def transaction(self, wait: bool = True) -> AbstractContextManager[None]:
        """Open a transaction of the store, which may take in other owners' documents too."""
        return self._store.transaction(wait)

    def _assign(self, key: str, entry: Entry | None) -> None:
        with self.transaction():
            self._store.journal.append(_Step(self, key, self.entries.get(key)))
            super()._assign(key, entry)


class _Step(NamedTuple):
    """One change of an open transaction. Without a key, it erases all the owner's documents."""

    documents: StoredDocuments
    key: str | None = None
    before: Entry | None = None


class Store(StoredDocuments):
    """The cabinet's own documents, and the way to the guest's, the visit's and each player's.

    Whatever goes wrong with the disk, the store goes on working in memory.
    """

    def __init__(self, folder: Path) -> None:
        """Open a data folder. The only error that this raises is StoreInUseError."""
        self._writer = Writer(folder)
        self._mirror = self._writer.mirror
        self._unreadable: dict[StoreTrouble, str] = {}
        self._held = WeakValueDictionary[str, StoredDocuments]()
        self._depth = 0
        self.journal: list[_Step] = []
        self.rollback_listeners: list[Callable[[Exception], None]] = []
        loaded = self._load()
        super().__init__(self, CABINET, loaded.get(CABINET))
        self.guest = StoredDocuments(self, GUEST, loaded.get(GUEST))
        self.visit = StoredDocuments(self, VISIT, loaded.get(VISIT))
        # Whether the ledger is as this card last left it, and so neither restored nor copied.
        self.is_unbroken = witness.confirms(folder, self._mirror.texts[CABINET])
        if self._may_have_lost_settings and not self.get(OPERATOR, None):
            self.put(OPERATOR, OperatorRecord(menu_lost=True))
        if not self._unreadable:
            self._writer.start()

    def _load(self) -> dict[str, Documents]:
        """Return the residents' documents. If they cannot be read, note why and return none."""
        try:
            return self._mirror.load()
        except NewerStoreError:
            self._unreadable = {StoreTrouble.NEWER: ""}
        except UnreadableStoreError as error:
            self._unreadable = {StoreTrouble.UNREADABLE: str(error)}
        return {}

    @property
    def _may_have_lost_settings(self) -> bool:
        """Whether an earlier store, perhaps with a price and a PIN, may be lost or out of reach."""
        no_folder = self._writer.failure and not self.entries
        lost = self._mirror.lost or self._writer.lost_mark.exists()
        return bool(self._unreadable or no_folder or lost)

    @property
    def troubles(self) -> dict[StoreTrouble, str]:
        """What is wrong, or has been since the start, each with its detail."""
        troubles, mirror, failure = {**self._unreadable}, self._mirror, self._writer.failure
        if mirror.lost:
            troubles[StoreTrouble.DAMAGED] = (mirror.kept or mirror.paths[0]).name
        if mirror.player_lost:
            troubles[StoreTrouble.PLAYER_LOST] = ""
        if mirror.harmed and not (troubles or failure):
            troubles[StoreTrouble.REPAIRED] = ""
        if failure and not self._unreadable:
            troubles[StoreTrouble.CANNOT_SAVE] = failure
        elif mirror.reserve.in_use:
            troubles[StoreTrouble.NEARLY_FULL] = ""
        return troubles

    def keep_reserve(self) -> None:
        """Keep room on the disk in reserve from now on, for when something else fills it."""
        self._mirror.reserve.wanted = True

    # The owners whose documents are read only when they are needed

    def of_owner(self, owner: str, expected: bool = True) -> Documents:
        """Return an owner's documents, which are read now unless something still holds them.

        Unless they are `expected`, it is no fault if there are none. This raises
        UnreadableStoreError if they cannot be read from the disk.
        """
        if (documents := self._held.get(owner)) is None:
            with self._writer.using_mirror:
                loaded = self._mirror.fetch(owner, expected)
            documents = self._held[owner] = StoredDocuments(self, owner, loaded)
        return documents

    def add_owner(self, owner: str) -> Documents:
        """Return the empty documents of a new owner, such as a new player."""
        documents = self._held[owner] = StoredDocuments(self, owner)
        return documents

    def erase_player(self, player: str) -> None:
        """Delete all of a player's documents, without reading them."""
        with self.transaction():
            self.journal.append(_Step(StoredDocuments(self, player)))

    def erase_all(self, but: set[str]) -> None:
        """Delete all but these of the cabinet's documents and the ledger's archive.

        Every old copy of the store is deleted too.
        """
        with self.transaction():
            self.delete(*self.entries.keys() - but)
            for documents in self.guest, self.visit:
                documents.delete(*documents.entries)
            self.erase_player(EVERY_PLAYER)

    # Transactions

    @contextmanager
    def transaction(self, wait: bool = True) -> Iterator[None]:
        """Make all the changes within it reach the disk together, or not at all.

        An exception takes those changes back, and is told to the `rollback_listeners` on its way
        out of the outermost transaction. With `wait`, the transaction before this one is given a
        moment to be saved first.
        """
        start = len(self.journal)
        self._depth += 1
        try:
            yield
        except BaseException as error:
            self._depth -= 1
            self._roll_back(start)
            if not self._depth and isinstance(error, Exception):
                for listener in self.rollback_listeners:
                    listener(error)
            raise
        self._depth -= 1
        if self.journal and not self._depth:
            self._commit(wait)

    def _roll_back(self, start: int) -> None:
        """Undo the journal's changes, latest first, until only `start` of them are left."""
        while len(self.journal) > start:
            documents, key, before = self.journal.pop()
            if key is not None:
                Documents._assign(documents, key, before)

    def _commit(self, wait: bool) -> None:
        """Hand the journal's changes to the writer, after a moment for earlier ones if `wait`."""
        changes: Changes = {
            (documents.owner, key): Change(documents.entries.get(key or ""), documents)
            for documents, key, _before in self.journal
        }
        self.journal.clear()
        if wait:
            self.flush()
        self._writer.submit(changes)

    @property
    def settled(self) -> bool:
        """Whether every change is on the disk, or has failed to get there."""
        return self._writer.settled

    def flush(self) -> None:
        """Wait a moment for the changes so far to reach the disk."""
        self._writer.flush()

    def close(self) -> None:
        self._writer.close()
