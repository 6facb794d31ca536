"""Where the packs of absent players are kept: a second store, which a start does not open.

A pack is first put in the main store, in the transaction that signs its player out. It leaves
there only once the second store has it on the disk, so a power cut never finds it in neither.
"""

from pathlib import Path

from kiosk.storage.belongings import EMPTY_PACK
from kiosk.storage.schema import GUEST, PACKS, ROSTER, Key, Roster, pack_key
from kiosk.storage.store import Store, StoreTrouble

FOLDER = "players"
_UNREAD = {StoreTrouble.NEWER, StoreTrouble.UNREADABLE}
_UNSAVED = {*_UNREAD, StoreTrouble.CANNOT_SAVE}


class Lockers:
    """Finds a pack in either store, and moves packs from the main one to the second."""

    def __init__(self, main: Store, folder: Path) -> None:
        self._main, self._folder = main, folder / FOLDER
        self._second: Store | None = None
        if self._new_packs():
            self.tidy()

    def _open(self) -> Store:
        self._second = self._second or Store(self._folder)
        return self._second

    @property
    def troubles(self) -> dict[StoreTrouble, str]:
        return self._second.troubles if self._second else {}

    def _new_packs(self) -> dict[Key[str], str]:
        keys = (Key[str](key) for key in self._main.keys_in(PACKS) if key != pack_key(GUEST))
        return {key: self._main.get(key, EMPTY_PACK) for key in keys}

    def pack_of(self, player: str) -> str | None:
        """None if the disk does not give it up now. One that is lost for good is empty."""
        if pack := self._main.get(pack_key(player), None):
            return pack
        second = self._open()
        return None if _UNREAD & {*second.troubles} else second.get(pack_key(player), EMPTY_PACK)

    def tidy(self) -> None:
        """Moves new packs over, and erases those of deleted players. Not in a transaction."""
        packs = self._new_packs()
        if _UNSAVED & {*self._main.troubles} or not (packs or self._folder.exists()):
            return
        second = self._open()
        wanted = set(map(pack_key, self._main.get(ROSTER, Roster()).players))
        with second.transaction():
            for key, pack in packs.items():
                second.put(key, pack)
            second.delete(*set(second.keys_in(PACKS)) - wanted)
        second.flush()
        if second.settled and not _UNSAVED & {*second.troubles}:
            with self._main.transaction():
                self._main.delete(*packs)

    def close(self) -> None:
        if self._second:
            self._second.close()
