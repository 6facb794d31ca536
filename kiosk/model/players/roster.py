"""The list of players, with their names and PINs."""

from typing import Any

from msgspec.structs import replace

from kiosk.model.events import EventBus, PlayerRenamed
from kiosk.model.machine.clock import MonotonicClock
from kiosk.model.operator.pin import delay_after, hashed, matches
from kiosk.model.operator.settings import OperatorSettings
from kiosk.model.players.names import NameRefusal, is_blocked
from kiosk.storage.schema import MOST_PLAYERS, ROSTER, Player, Roster, new_player_id
from kiosk.storage.store import Store

__all__ = ["MOST_PLAYERS", "Player", "PlayerRoster"]


class PlayerRoster:
    """Who the players are, by their ids, and which is signed in. `Players` does the signing in."""

    def __init__(
        self, store: Store, operator: OperatorSettings, clock: MonotonicClock, events: EventBus
    ) -> None:
        self._store, self._operator, self._clock, self._events = store, operator, clock, events
        self._started_at = clock()
        self._tried_at: dict[str, float] = {}

    @property
    def _record(self) -> Roster:
        return self._store.get(ROSTER, Roster())

    @property
    def offered(self) -> bool:
        return self._operator.config.cabinet.players

    @property
    def players(self) -> dict[str, Player]:
        """The latest to have signed in first."""
        return self._record.players

    @property
    def present(self) -> str | None:
        """None for the guest."""
        return self._record.present if self._record.present in self.players else None

    @property
    def present_name(self) -> str | None:
        return self.players[self.present].name if self.present else None

    def named(self, name: str) -> str | None:
        wanted = name.casefold()
        return next((each for each, p in self.players.items() if p.name.casefold() == wanted), None)

    def blocks(self, name: str) -> bool:
        return is_blocked(name, self._operator.config.cabinet.blocked_words)

    def refusal(self, name: str, renaming: str | None = None) -> NameRefusal | None:
        """Why a new player, or the one who is being renamed, cannot have this name."""
        if self.blocks(name):
            return NameRefusal.BLOCKED
        if self.named(name) not in (None, renaming):
            return NameRefusal.TAKEN
        return NameRefusal.FULL if not renaming and len(self.players) >= MOST_PLAYERS else None

    # Changes

    def _keep(self, players: dict[str, Player]) -> None:
        self._store.put(ROSTER, replace(self._record, players=players))

    def _change(self, player: str, **changes: Any) -> None:
        self._keep(self.players | {player: replace(self.players[player], **changes)})

    def add(self, name: str) -> str:
        self._keep(self.players | {(player := new_player_id()): Player(name)})
        return player

    def remove(self, player: str) -> None:
        self._keep({each: self.players[each] for each in self.players if each != player})

    def make_present(self, player: str | None) -> None:
        first = {player: self.players[player]} if player else {}
        self._store.put(ROSTER, Roster(first | self.players, player))

    def rename(self, player: str, name: str) -> None:
        before = self.players[player].name
        with self._store.transaction():
            self._change(player, name=name)
            self._events.announce(PlayerRenamed(before, name))

    # PINs

    def set_pin(self, player: str, pin: str | None) -> None:
        self._change(player, pin=hashed(pin) if pin else None, wrong_pins=0)

    def wait(self, player: str) -> float:
        """Seconds until the next try of that player's PIN."""
        tried_at = self._tried_at.get(player, self._started_at)
        return max(tried_at + delay_after(self.players[player].wrong_pins) - self._clock(), 0)

    def check(self, player: str, pin: str) -> bool:
        """Whether it is that player's PIN. If not, the next try must wait."""
        known = self.players[player]
        right = not self.wait(player) and (not known.pin or matches(pin, known.pin))
        self._tried_at[player] = self._clock()
        self._change(player, wrong_pins=0 if right else known.wrong_pins + 1)
        return right
