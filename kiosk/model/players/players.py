"""Signing players in and out, and making and deleting them."""

from functools import partial

from msgspec.structs import replace

from kiosk.model.events import EventBus, VisitorChanged
from kiosk.model.play.open_games import OpenGames
from kiosk.model.players.departures import Departures
from kiosk.model.players.roster import PlayerRoster
from kiosk.model.visit.setup import PlayerSetup
from kiosk.model.visit.visit import Visits
from kiosk.storage.mirror import UnreadableStoreError
from kiosk.storage.schema import SETTINGS


class Players:
    """The part that changes who is at the cabinet.

    Signing in changes only whose documents are read.
    """

    def __init__(
        self,
        roster: PlayerRoster,
        visits: Visits,
        games: OpenGames,
        departures: Departures,
        setup: PlayerSetup,
        events: EventBus,
    ) -> None:
        self._setup = setup
        self._roster, self._visits, self._games = roster, visits, games
        self._departures, self._events = departures, events

    def sign_in(self, player: str) -> bool:
        """Begin a player's visit, once any PIN has been checked.

        Return False, with nothing changed, if their documents cannot be read from the disk.
        """
        if player != self._roster.present:
            before, was_guest = self._setup.settings, not self._roster.present
            try:
                self._departures.end_visit(player)
            except UnreadableStoreError:
                return False
            self._roster.note_arrival(player)
            if was_guest and (before.speech or before.steady):  # or they could not go on
                self._setup.adopt(self._setup.with_aids(self._setup.settings, before))
        return True

    def sign_out(self) -> None:
        """End a player's visit, and begin a guest's."""
        if self._roster.present:
            self._departures.end_visit()

    def enrol(self, name: str) -> None:
        """Make the guest a new player with this name."""
        with self._games.transaction():
            self.take_over(self.add(name), with_game=False)

    def add(self, name: str) -> str:
        """Put the guest on the roster under this name, and return their id for `take_over`."""
        return self._roster.add(name, self._visits.current.id_for_new_player())

    def take_over(self, player: str, with_game: bool) -> None:
        """Go on with the guest's visit as that of a player who has just been added.

        A stranger takes all their games along. At home the guest stands for the whole household,
        whose games stay, apart from the one on the table if `with_game` is true.
        """
        visit, current = self._visits.current, self._games.current
        assert not visit.player
        if visit.is_stranger:
            taken = [each for each in self._games.all() if each.is_own]
        else:
            taken = [current] if current and with_game else []
        if visit.name.casefold() == self._roster.players[player].name.casefold():
            visit.profile.put(SETTINGS, replace(visit.settings, name=""))  # it is no guest's now
        self._games.hand_over(taken, partial(self._visits.become, player))
        if taken:
            self._roster.note_play()
        self._events.announce(VisitorChanged())

    def delete(self, *players: str) -> None:
        """Delete players and all their saved data. Their high scores stay."""
        if self._roster.present in players:
            self.sign_out()
        self._roster.remove(*players)
