"""Putting a name to a high score, and keeping that name as a player's."""

from kiosk.model.play.open_games import OpenGames
from kiosk.model.players.names import NameRefusal
from kiosk.model.players.players import Players
from kiosk.model.players.roster import PlayerRoster
from kiosk.model.visit.setup import PlayerSetup
from kiosk.model.visit.visit import Visits


class Signing:
    """The part that puts a name to the latest score of the visit that is under way."""

    def __init__(
        self,
        visits: Visits,
        games: OpenGames,
        roster: PlayerRoster,
        players: Players,
        setup: PlayerSetup,
    ) -> None:
        self._visits, self._games, self._roster = visits, games, roster
        self._players, self._setup = players, setup

    @property
    def _is_own(self) -> bool:
        """Whether there is a score, and it is the visitor's own and not a friend's in a Rush."""
        return bool((scorer := self._games.scorer) and not scorer.is_a_friends)

    @property
    def offered_name(self) -> str:
        """The name that the entry field starts with."""
        rush = self._games.rush
        friends = rush.results[-1].name if rush and rush is self._games.scorer else ""
        return self._setup.name if self._is_own else friends

    @property
    def turn(self) -> int | None:
        """The number of the turn that is being signed, in a Rush for several players."""
        rush = self._games.rush
        is_shared = rush and rush is self._games.scorer and rush.state.turns > 1
        return len(rush.results) if rush and is_shared else None

    @property
    def may_keep(self) -> bool:
        """Whether keeping the name is offered, which makes the guest a player."""
        return self._roster.offered and not self._roster.present and self._is_own

    def refusal(self, name: str, keep: bool) -> NameRefusal | None:
        """Return why the score cannot go under this name, or why the name cannot be kept."""
        if keep and name:
            return self._roster.refusal(name)
        if self._roster.blocks(name):
            return NameRefusal.BLOCKED
        player, scorer = self._player_named(name), self._games.scorer
        if player and scorer and scorer.score and self._roster.is_barred(player, scorer.play):
            return NameRefusal.ADVISED if player != self._roster.present else None
        return None

    def _player_named(self, name: str) -> str | None:
        return self._roster.named(name) if self._roster.offered else None

    def guardian(self, name: str) -> str | None:
        """Return the player whose PIN must be given before a score goes under this name."""
        player = self._player_named(name)
        guarded = player and player != self._roster.present and self._roster.players[player].pin
        return player if guarded else None

    def sign(self, name: str, keep: bool = False) -> None:
        """Put a name to the score, once any PIN has been checked.

        A guest's name is remembered for their next score, and with `keep` it becomes a player's.
        A score under a player's name is that player's, whoever is signed in.
        """
        keep, is_own = keep and self.may_keep and bool(name), self._is_own
        if self.refusal(name, keep):
            return
        with self._games.transaction():
            player = self._players.add(name) if keep else self._player_named(name)
            signature = player or self._visits.current.signature
            self._games.sign(name, signature)
            if keep and player:
                self._players.take_over(player, with_game=True)
            elif is_own and not self._roster.present and not self.guardian(name):
                self._setup.change(name=name)
