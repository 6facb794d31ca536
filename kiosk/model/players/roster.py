"""The list of players, with their names and PINs."""

from typing import Any

from msgspec.structs import replace

from engine.play import Play
from kiosk.model.events import EventBus, GameResumed, PlayerRenamed
from kiosk.model.machine.clock import MonotonicClock
from kiosk.model.operator.pin import delay_after, hashed, matches
from kiosk.model.operator.settings import OperatorSettings
from kiosk.model.players.names import NameRefusal, is_blocked
from kiosk.model.visit.visit import Visits
from kiosk.storage.documents import Documents
from kiosk.storage.mirror import UnreadableStoreError
from kiosk.storage.schema import ACCOUNT, MOST_PLAYERS, ROSTER, Player, Roster, advised_key, new_id
from kiosk.storage.store import Store

__all__ = ["MOST_PLAYERS", "Player", "PlayerRoster"]

# Anybody can type wrong PINs for a name, so a long wait would let them lock its owner out.
_LONGEST_WAIT = 60  # seconds


class PlayerRoster:
    """The list of players, by their ids. `Players` signs them in and out."""

    def __init__(
        self,
        store: Store,
        operator: OperatorSettings,
        visits: Visits,
        clock: MonotonicClock,
        events: EventBus,
    ) -> None:
        self._store, self._operator, self._visits = store, operator, visits
        self._clock, self._events, self._started_at = clock, events, clock()
        self._tried_at: dict[str, float] = {}
        events.listen(GameResumed, lambda resumed: self.note_play())

    @property
    def offered(self) -> bool:
        """Whether the operator lets players keep names and sign in."""
        return self._operator.config.cabinet.players

    @property
    def players(self) -> dict[str, Player]:
        """The players by their ids, beginning with the latest to have signed in."""
        return self._store.get(ROSTER, Roster()).players

    @property
    def present(self) -> str | None:
        """The id of the player who is signed in, or None for a guest."""
        return self._visits.current.player

    @property
    def present_name(self) -> str | None:
        return self._visits.current.name if self.present else None

    def named(self, name: str) -> str | None:
        """Return the id of the player with this name, whatever its capitals."""
        wanted = name.casefold()
        return next((each for each, p in self.players.items() if p.name.casefold() == wanted), None)

    @property
    def unused(self) -> list[str]:
        """The players who have never had a game and are not signed in, longest unseen first."""
        oldest_first = reversed(self.players.items())
        return [each for each, p in oldest_first if not p.has_played and each != self.present]

    def blocks(self, name: str) -> bool:
        """Return whether a name contains a word that the operator has blocked."""
        return is_blocked(name, self._operator.config.cabinet.blocked_words)

    def is_barred(self, player: str, play: Play) -> bool:
        """Return whether a player has had advice on a game's deal, or may have."""
        try:
            return play.deal in self._store.of_owner(player).get(advised_key(play.game.name), ())
        except UnreadableStoreError:
            return True

    def refusal(self, name: str, renaming: str | None = None) -> NameRefusal | None:
        """Return why a new player, or the one who is being renamed, cannot have this name."""
        if self.blocks(name):
            return NameRefusal.BLOCKED
        if self.named(name) not in (None, renaming):
            return NameRefusal.TAKEN
        full = len(self.players) >= MOST_PLAYERS and not self.unused
        return NameRefusal.FULL if full and not renaming else None

    # Changes

    def _keep(self, players: dict[str, Player]) -> None:
        """Store the roster. Its order counts, which a comparison of two dicts would ignore."""
        self._store.put(ROSTER, Roster(players), even_if_equal=[*players] != [*self.players])

    def _change(self, player: str, **changes: Any) -> None:
        self._keep(self.players | {player: replace(self.players[player], **changes)})

    def _copy_account(self, player: str, own: Documents | None = None) -> None:
        """Put a player's name and PIN among their own documents, in case the roster is lost."""
        try:
            own = own or self._store.of_owner(player)
        except UnreadableStoreError:
            return  # the copy is made again when they next sign in
        own.put(ACCOUNT, Player(self.players[player].name, self.players[player].pin))

    def add(self, name: str, player: str | None = None) -> str:
        """Make a new player, and return their id. A full roster gives up its oldest unused name."""
        with self._store.transaction():
            if len(self.players) >= MOST_PLAYERS:
                self.remove(*self.unused[:1])
            self._keep({(player := player or new_id()): Player(name)} | self.players)
            self._copy_account(player, self._store.add_owner(player))
        return player

    def remove(self, *players: str) -> None:
        """Delete players and all their saved data. None of them may be signed in."""
        with self._store.transaction():
            gone = {*players}
            self._keep({each: p for each, p in self.players.items() if each not in gone})
            for player in players:
                self._store.erase_player(player)

    def note_arrival(self, player: str) -> None:
        """Move a player who has signed in to the head of the list."""
        self._keep({player: self.players[player]} | self.players)
        self._copy_account(player)

    def note_play(self) -> None:
        """Note that whoever is signed in has a game, so that their name is never given up."""
        if self.present and not self.players[self.present].has_played:
            self._change(self.present, has_played=True)

    def rename(self, player: str, name: str) -> None:
        """Give a player another name, which their high scores take too."""
        before = self.players[player].name
        with self._store.transaction():
            self._change(player, name=name)
            self._copy_account(player)
            self._events.announce(PlayerRenamed(player, before, name))

    # PINs

    @property
    def shares_names(self) -> bool:
        """Whether the names on high scores go to the fleet's other cabinets."""
        fleet = self._operator.config.fleet
        return bool(fleet.broker) and fleet.share_scores

    @property
    def guards_names(self) -> bool:
        """Whether strangers use the cabinet, who could sign in under any name that has no PIN."""
        return self._operator.config.cabinet.public

    @property
    def may_choose_pin(self) -> bool:
        """Whether a first PIN may be set. In public, only the visit that made the name may."""
        return self._visits.current.made_name or not self.guards_names

    def set_pin(self, player: str, pin: str | None) -> None:
        """Set or remove a player's PIN. The caller has checked the right to do so."""
        with self._store.transaction():
            self._change(player, pin=hashed(pin) if pin else None, wrong_pins=0)
            self._copy_account(player)

    def wait(self, player: str) -> float:
        """Return the seconds until that player's PIN may be tried again."""
        tried_at = self._tried_at.get(player, self._started_at)
        delay = min(delay_after(self.players[player].wrong_pins), _LONGEST_WAIT)
        return max(tried_at + delay - self._clock(), 0)

    def check(self, player: str, pin: str) -> bool:
        """Return whether this is that player's PIN. If it is not, the next try must wait."""
        known = self.players[player]
        right = not self.wait(player) and (not known.pin or matches(pin, known.pin))
        self._tried_at[player] = self._clock()
        self._change(player, wrong_pins=0 if right else known.wrong_pins + 1)
        return right
