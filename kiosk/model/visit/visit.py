"""A visit: one person's stay at the cabinet, from walking up to leaving."""

from typing import Any, TypeVar

from kiosk.model.operator.settings import OperatorSettings
from kiosk.settings.player import PlayerSettings
from kiosk.storage.documents import Documents
from kiosk.storage.mirror import UnreadableStoreError
from kiosk.storage.schema import (
    ADVISED,
    CURRENT_VISIT,
    DAYS_WON,
    LADDER,
    MEDALS,
    RECENT_GAMES,
    ROSTER,
    SETTINGS,
    TAUGHT,
    Progress,
    Roster,
    VisitRecord,
    new_id,
)
from kiosk.storage.store import Store

_MOST_INTERRUPTED = 20  # restarts in a row after which a guest is still taken to be waiting
_T = TypeVar("_T")


class Visit:
    """One person's stay at the cabinet, which says who they are and which documents are theirs.

    A player has documents of their own. So has the guest at home, who stands for the household. A
    guest in public is a stranger, who shares only statistics and unfinished games with the other
    strangers: all else of theirs is held in the visit, and goes with it.
    """

    def __init__(self, record: VisitRecord, store: Store, operator: OperatorSettings) -> None:
        """Take up a visit. Raise UnreadableStoreError if its player's documents cannot be read."""
        self.id, self.interrupted, self.player = record.id, record.interrupted, record.player
        self._store, self._operator = store, operator
        self.documents = store.of_owner(self.player) if self.player else store.guest
        self.made_name = False  # the player's name was made during this visit
        self._held: dict[type, Any] = {}

    @property
    def is_stranger(self) -> bool:
        """Whether this is a guest at a public cabinet."""
        return not self.player and self._operator.config.cabinet.public

    @property
    def profile(self) -> Documents:
        """The documents that have this person's Setup, grades, lessons and calendar."""
        return self._store.visit if self.is_stranger else self.documents

    @property
    def advice(self) -> Documents:
        """The documents that list the deals on which this person has had advice."""
        return self.documents if self.player else self._store.visit

    @property
    def settings(self) -> PlayerSettings:
        """This person's Setup, which is the operator's default until they change it."""
        return self.profile.get(SETTINGS, self._operator.config.cabinet.setup)

    @property
    def name(self) -> str:
        """The name that a new score goes under: a player's own, or the last that a guest gave."""
        player = self._store.get(ROSTER, Roster()).players.get(self.player or "")
        return player.name if player else self.settings.name

    @property
    def signature(self) -> str:
        """What marks a high score as this person's, whatever name they put to it."""
        return self.player or self.id

    def id_for_new_player(self) -> str:
        """Return the id for a name that this guest makes.

        A stranger's is that of the visit, so that the rows they have earned in it stay theirs.
        """
        return self.id if self.is_stranger else new_id()

    def owns(self, game: Progress) -> bool:
        """Return whether a game among `documents` is this person's, and no earlier stranger's."""
        return game.visit == self.id or not self.is_stranger

    def may_own(self, game: Progress) -> bool:
        """Return whether a game is this person's, or was in play when the cabinet restarted."""
        return self.owns(game) or game.visit in self.interrupted

    def holding(self, kind: type[_T]) -> _T:
        """Return this visit's one object of a class, which is made when it is first asked for.

        A part keeps here whatever it remembers in memory about the person, so that it is dropped
        with the visit and the part need not be told to forget.
        """
        if kind not in self._held:
            self._held[kind] = kind()
        held: _T = self._held[kind]
        return held


class Visits:
    """The holder of the visit that is under way. There is always one, even if nobody has come."""

    def __init__(self, store: Store, operator: OperatorSettings) -> None:
        self._store, self._operator = store, operator
        self.current = self._stored()

    def _stored(self) -> Visit:
        """Take up the visit that the store has, or begin a guest's if that cannot be done."""
        record = self._store.get(CURRENT_VISIT, None)
        players = self._store.get(ROSTER, Roster()).players
        if record and (not record.player or record.player in players):
            try:
                return Visit(record, self._store, self._operator)
            except UnreadableStoreError:
                pass
        return self._begun(Visit(VisitRecord(new_id()), self._store, self._operator))

    def reload(self) -> None:
        """Drop all that the visit holds in memory, and go by the store again."""
        self.current = self._stored()

    def prepare(self, player: str | None = None, after_restart: bool = False) -> Visit:
        """Return the next visit, without beginning it.

        Raise UnreadableStoreError if the player's documents cannot be read. A restart does not show
        that anybody has left, so the visit after one remembers those that restarts have cut short.
        """
        earlier = [*self.current.interrupted, self.current.id] if after_restart else []
        record = VisitRecord(new_id(), player, earlier[-_MOST_INTERRUPTED:])
        return Visit(record, self._store, self._operator)

    def begin(self, visit: Visit) -> None:
        """Make a prepared visit the current one, and drop all that the earlier visit held."""
        self.current = self._begun(visit)

    def _begun(self, visit: Visit) -> Visit:
        """Store a visit as the current one, clear the last visit's documents, and return it."""
        held = self._store.visit
        kept = held.keys_in(ADVISED) if visit.interrupted else []  # or a restart would lift a bar
        with self._store.transaction():
            held.delete(*held.entries.keys() - kept)
            self._store.put(CURRENT_VISIT, VisitRecord(visit.id, visit.player, visit.interrupted))
            if visit.is_stranger:
                held.put(SETTINGS, visit.settings)
        return visit

    def become(self, player: str) -> None:
        """Turn the guest's visit into a new player's, who gets copies of the guest's profile.

        The household's calendar, medals and advice are not the player's, so they are not copied.
        """
        visit, own = self.current, self._store.of_owner(player)
        families: list[str] = [SETTINGS, LADDER, TAUGHT, RECENT_GAMES]
        families += [DAYS_WON, MEDALS, ADVISED] if visit.is_stranger else []
        with self._store.transaction():
            for key in visit.profile.keys_in(*families):
                own.put_json(key, visit.profile.json(key))
            self._store.visit.delete(*self._store.visit.entries)
            self._store.put(CURRENT_VISIT, VisitRecord(visit.id, player))
            visit.player, visit.documents, visit.made_name = player, own, True
