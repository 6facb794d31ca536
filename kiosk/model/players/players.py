"""Signing players in and out."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from engine.games import GAMES
from kiosk.model.events import EventBus, PlayerChanged, PlayerRenamed
from kiosk.model.play.open_games import OpenGames
from kiosk.model.players.roster import PlayerRoster
from kiosk.model.visit.setup import PlayerSetup
from kiosk.storage.belongings import EMPTY_PACK, opened, packed, personal_keys, unpack
from kiosk.storage.lockers import Lockers
from kiosk.storage.saved_games import SaveSlot
from kiosk.storage.schema import GUEST, LADDER, SETTINGS, TAUGHT, pack_key
from kiosk.storage.store import Store

_INHERITED = SETTINGS, LADDER, TAUGHT  # a new player goes on with copies of the guest's


class Players:
    """Exchanges one player's documents for another's, in a single transaction."""

    def __init__(
        self,
        store: Store,
        lockers: Lockers,
        roster: PlayerRoster,
        open_games: OpenGames,
        setup: PlayerSetup,
        see_off: Callable[[], None],
        events: EventBus,
    ) -> None:
        """`see_off` closes what the one who leaves could still sign or play on for nothing."""
        self._store, self._lockers, self._roster = store, lockers, roster
        self._open_games, self._setup, self._see_off, self._events = (
            open_games,
            setup,
            see_off,
            events,
        )
        events.listen(PlayerRenamed, self._on_rename)

    def sign_in(self, player: str) -> bool:
        """Any PIN has been checked. False if their things cannot be read; nothing changes then."""
        if player == self._roster.present:
            return True
        try:
            contents = opened(self._lockers.pack_of(player) or "")
        except ValueError:
            return False
        self._exchange(player, contents)
        return True

    def sign_out(self) -> None:
        if self._roster.present:
            self._exchange(None, opened(self._store.get(pack_key(GUEST), EMPTY_PACK)))

    def _exchange(self, player: str | None, contents: dict[str, Any]) -> None:
        owner = self._setup.settings.owner
        with self._store.transaction():
            self._leave()
            self._store.put(pack_key(self._roster.present or GUEST), packed(self._store))
            unpack(self._store, contents)
            self._store.delete(pack_key(player or GUEST))
            self._open_games.reload()
            self._arrive(player, owner)
        self._lockers.tidy()

    def _leave(self) -> None:
        self._open_games.set_in_view(False)
        self._see_off()
        if not self._open_games.claimed:
            self._open_games.abandon()

    def _arrive(self, player: str | None, owner: str) -> None:
        self._roster.make_present(player)
        settings = self._setup.settings
        name = self._roster.present_name or settings.name
        self._setup.adopt(replace(settings, name=name, owner=owner))
        self._events.announce(PlayerChanged())

    def enrol(self, name: str, with_game: bool, with_waiting: bool = False) -> None:
        """Makes the guest a new player, who may take the current game along, and those set aside.

        At home the guest stands for the whole household, whose waiting games should stay.
        """
        assert not self._roster.present
        session = self._open_games.current if with_game else None
        names = ["", *(game.name for game in GAMES if with_waiting)] if session else []
        slots = [SaveSlot(self._store, each) for each in names]
        taken = [str(key) for slot in slots for key in (slot.key, *slot.page_keys())]
        with self._store.transaction():
            if not session:
                self._leave()
            if self._setup.settings.name.casefold() == name.casefold():
                self._setup.change(name="")  # or the guest's scores would go under it
            self._store.put(pack_key(GUEST), packed(self._store, without=taken))
            self._store.delete(*set(personal_keys(self._store)) - {*_INHERITED, *taken})
            self._open_games.reload(keeping=session)
            if session:
                session.count_anew()
            self._arrive(self._roster.add(name), self._setup.settings.owner)

    def delete(self, player: str) -> None:
        """With all their things. Their high scores stay."""
        if player == self._roster.present:
            self.sign_out()
        with self._store.transaction():
            self._roster.remove(player)
            self._store.delete(pack_key(player))
        self._lockers.tidy()

    def _on_rename(self, renamed: PlayerRenamed) -> None:
        if name := self._roster.present_name:
            self._setup.change(name=name)
