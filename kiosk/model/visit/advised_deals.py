"""The deals on which the player has had advice. Playing one again earns no score."""

from engine.play import Play
from kiosk.storage.schema import ADVISED
from kiosk.storage.store import Store

_MOST = 1000


def _name(play: Play) -> str:
    """Without the options, as advice under some is of use under others."""
    return f"{play.game.name} {play.deal}"


class AdvisedDeals:
    """The latest thousand. It is stored, so a restart does not clear it."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def __contains__(self, play: Play) -> bool:
        return _name(play) in self._store.get(ADVISED, ())

    def add(self, play: Play) -> None:
        if play not in self:
            self._store.put(ADVISED, [*self._store.get(ADVISED, ()), _name(play)][-_MOST:])

    def forget(self) -> None:
        """For a new player, who has seen none of it."""
        self._store.delete(ADVISED)
