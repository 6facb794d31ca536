"""The end of a visit, and what becomes of the games that it leaves behind."""

from math import inf

from msgspec.structs import replace

from kiosk.model.events import EventBus, RushEnded, VisitorChanged
from kiosk.model.machine.clock import MonotonicClock
from kiosk.model.machine.modes import Mode, ModeEntered, Modes
from kiosk.model.operator.settings import OperatorSettings
from kiosk.model.play.open_games import OpenGames
from kiosk.model.visit.visit import Visit, Visits
from kiosk.settings.operator import CoinSettings
from kiosk.storage.schema import LEFT_SETUP

_WARNING, _PAID_WARNING = 20, 120  # seconds for which a game under way waits for an idle player


class Departures:
    """The part that ends a visit when its person signs in or out, or leaves a public cabinet."""

    def __init__(
        self,
        visits: Visits,
        games: OpenGames,
        modes: Modes,
        operator: OperatorSettings,
        clock: MonotonicClock,
        events: EventBus,
    ) -> None:
        self._visits, self._games, self._modes = visits, games, modes
        self._operator, self._clock, self._events = operator, clock, events
        events.listen(RushEnded, self._on_rush_ended)
        events.listen(ModeEntered, self._on_mode)

    def _on_mode(self, entered: ModeEntered) -> None:
        """End the visit on closing."""
        if entered.mode is Mode.CLOSED and self._operator.config.cabinet.public:
            self.end_visit()

    def time_called_at(self, terms: CoinSettings) -> float:
        """Return when a game in free play is interrupted, or infinity for never."""
        game = self._games.current
        return inf if game and game.progress.paid else self._modes.turn_ends_at(terms)

    def make_way(self) -> None:
        """Go back to the title for the next player. The game is kept."""
        if self._operator.config.cabinet.public:
            self.end_visit()
        self._modes.end_turn()
        self._modes.enter(Mode.TITLE)

    def _on_rush_ended(self, ended: RushEnded) -> None:
        """Give an idle player the usual time in which to see their result, and to sign it."""
        if self._modes.current is Mode.GAME:
            self._modes.note_activity()

    def end_visit(self, player: str | None = None, by_restart: bool = False) -> None:
        """End the visit that is under way, and begin this player's, or else a guest's.

        This raises UnreadableStoreError, with nothing changed, if the player cannot be read.
        """
        following = self._visits.prepare(player, by_restart)
        with self._games.transaction():
            self._close(self._visits.current, by_restart)
            self._visits.begin(following)
            if following.is_stranger:
                self._offer_left_games()
        self._modes.end_turn()
        self._events.announce(VisitorChanged())

    def _close(self, visit: Visit, by_restart: bool) -> None:
        """Record what the visit has earned, while that can still be done under its name."""
        games = self._games
        games.set_in_view(False)
        games.rank_unfinished()
        if not (current := games.current):
            return
        if visit.is_stranger and current.is_own:
            visit.documents.put(LEFT_SETUP, replace(visit.settings, name=""))
        if games.rush:
            if visit.is_stranger and not by_restart:
                games.drop(current)
        elif current.is_decided and (current.progress.paid or self._operator.charges):
            games.drop(current)  # or Undo would make a free game of it

    def _offer_left_games(self) -> None:
        """Leave one unfinished game on the table, by which a guest who comes back can claim all."""
        games = self._games
        if (rush := games.rush) and not rush.may_be_own:
            games.drop(rush)
        current = games.current
        if current and (current.status == "playing" or (games.rush and current.unfinished)):
            return
        if waiting := [each for each in games.all() if each is not current]:
            if current:
                games.drop(current)
            games.bring_back(waiting[0])

    def after_start(self) -> None:
        """Make a public cabinet ready for anybody. At home, the last visit goes on."""
        if self._operator.config.cabinet.public:
            self.end_visit(by_restart=True)

    @property
    def _drops_games_at(self) -> float:
        """The time at which `keep_game` runs out for the guest's unfinished games."""
        keep = self._operator.config.cabinet.keep_game
        waiting = (
            keep
            and self._modes.current in (Mode.ATTRACT, Mode.CLOSED)
            and not self._visits.current.player
        )
        return self._modes.entered_at + keep if waiting and self._games.current else inf

    @property
    def warning(self) -> tuple[float, float]:
        """The times between which an idle player is asked whether they are still there.

        The cabinet falls idle at the second. With no game under way, the two are the same.
        """
        begins, game = self._modes.idle_at, self._games.current
        if (
            begins == inf
            or self._modes.current is not Mode.GAME
            or not game
            or game.status != "playing"
        ):
            return begins, begins
        return begins, begins + (_PAID_WARNING if game.progress.paid else _WARNING)

    @property
    def due(self) -> float:
        """The time at which the cabinet next falls idle, or drops the games that were left."""
        return min(self.warning[1], self._drops_games_at)

    def tick(self) -> None:
        """Fall idle and drop games if that is due, and sign out if players are switched off."""
        cabinet, now = self._operator.config.cabinet, self._clock()
        if self._visits.current.player and not cabinet.players:
            self.end_visit()
            if self._modes.current is Mode.GAME:
                self._modes.enter(Mode.MENU)
        self._modes.keep_hours()
        if now >= self.warning[1]:
            if cabinet.public:
                self.end_visit()
            self._modes.fall_idle()
        if now >= self._drops_games_at:
            with self._games.transaction():
                for session in self._games.all():
                    self._games.drop(session)
