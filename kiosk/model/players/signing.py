"""Putting a name to a high score, and keeping that name as a player's."""

from kiosk.model.operator.settings import OperatorSettings
from kiosk.model.play.open_games import OpenGames
from kiosk.model.players.names import NameRefusal
from kiosk.model.players.players import Players
from kiosk.model.players.roster import PlayerRoster
from kiosk.model.visit.setup import PlayerSetup


class Signing:
    """Signs the latest score that can still be signed."""

    def __init__(
        self,
        open_games: OpenGames,
        roster: PlayerRoster,
        players: Players,
        setup: PlayerSetup,
        operator: OperatorSettings,
    ) -> None:
        self._open_games, self._roster, self._players = open_games, roster, players
        self._setup, self._operator = setup, operator

    @property
    def _is_own(self) -> bool:
        """Otherwise it is a friend's turn at a Rush."""
        return bool((scorer := self._open_games.scorer) and not scorer.is_a_friends)

    @property
    def offered_name(self) -> str:
        return self._setup.settings.name if self._is_own else ""

    @property
    def may_keep(self) -> bool:
        return self._roster.offered and not self._roster.present and self._is_own

    def refusal(self, name: str, keep: bool) -> NameRefusal | None:
        if keep and name:
            return self._roster.refusal(name)
        return NameRefusal.BLOCKED if self._roster.blocks(name) else None

    def guardian(self, name: str) -> str | None:
        """The player whose PIN must be given before a score goes under this name."""
        player = self._roster.named(name) if self._roster.offered else None
        guarded = player and player != self._roster.present and self._roster.players[player].pin
        return player if guarded else None

    def sign(self, name: str, keep: bool = False) -> None:
        """A guest's name is remembered for the next score. With `keep`, it becomes a player's."""
        keep, is_own = keep and self.may_keep and bool(name), self._is_own
        if self.refusal(name, keep):
            return
        self._open_games.sign(name)
        if keep:
            public = self._operator.config.cabinet.public
            self._players.enrol(name, with_game=self._open_games.claimed, with_waiting=public)
        elif is_own and not self._roster.present and not self.guardian(name):
            self._setup.change(name=name)
