"""The game that Play deals next, and the ways to play that are offered for it."""

from engine.game import Game
from engine.games import game_named
from engine.play import Play
from kiosk.model.events import EventBus, GameStarted, PlayerChanged, SettingsChanged
from kiosk.model.machine.calendar import Calendar
from kiosk.model.operator.settings import OperatorSettings
from kiosk.model.play import deal_lists
from kiosk.model.play.open_games import OpenGames
from kiosk.model.play.rush import RUSH_GAMES
from kiosk.model.play.session import Session
from kiosk.model.play.ways import DealOfTheDay, ShuffledGame, WayToPlay
from kiosk.model.visit.grades import Ladder
from kiosk.model.visit.setup import PlayerSetup


class GameSelection:
    """Remembers the game last played, and makes ways to play under the rules in Setup."""

    def __init__(
        self,
        operator: OperatorSettings,
        setup: PlayerSetup,
        calendar: Calendar,
        open_games: OpenGames,
        ladder: Ladder,
        events: EventBus,
    ) -> None:
        self._operator, self._setup, self._calendar = operator, setup, calendar
        self._open_games, self._ladder = open_games, ladder
        self.forget()
        events.listen(GameStarted, self._on_start)
        events.listen(SettingsChanged, self._on_settings)
        events.listen(PlayerChanged, self._on_player)

    def forget(self) -> None:
        """Goes back to the operator's first game."""
        self._last_played = ""
        self._handed_in: Game | None = None  # its options outlast one deal

    def remember(self, game: Game) -> None:
        self._last_played = game.name

    def _on_start(self, started: GameStarted) -> None:
        if not started.dealt and started.way == "single":
            self._handed_in = started.game

    def _on_player(self, changed: PlayerChanged) -> None:
        self.forget()
        if self._open_games.current and self._open_games.claimed:
            self.remember(self._open_games.current.game)

    def _on_settings(self, changed: SettingsChanged) -> None:
        name = self.next_game.name
        if changed.before.rules.get(name) != changed.after.rules.get(name):
            self._handed_in = None

    @property
    def offered(self) -> list[type[Game]]:
        return self._operator.games

    @property
    def rush_games(self) -> list[str]:
        """Those in which a Rush is offered."""
        offered = [game.name for game in self.offered] if self._operator.config.cabinet.rush else []
        return [name for name in RUSH_GAMES if name in offered]

    def game(self, name: str) -> Game:
        """That game, under the rules in Setup."""
        return self._setup.settings.game(name)

    @property
    def next_game(self) -> Game:
        """The game last played if it is on offer, or else the first."""
        names = [game.name for game in self.offered]
        name = self._last_played if self._last_played in names else names[0]
        handed_in = self._handed_in
        return handed_in if handed_in and handed_in.name == name else self.game(name)

    @property
    def last_played(self) -> Game:
        """The game on the table, with its own options, or else the next."""
        session = self._open_games.current
        return (
            session.game if session and session.game.name == self._last_played else self.next_game
        )

    def shuffled(self, game: Game | None = None) -> WayToPlay:
        game, deals = game or self.next_game, self._setup.settings.deals
        if deals != "auto":
            return ShuffledGame(game, deals)
        last = self._open_games.waiting(game.name) or self._open_games.current
        never_ended = bool(
            last
            and self._open_games.claimed
            and last.game.name == game.name
            and last.way.one_deal
            and last.begun
            and last.progress.audited_seconds is None
        )
        return ShuffledGame(game, self._ladder.grade(game, after_a_loss=never_ended))

    def deal_of_the_day(self, name: str) -> WayToPlay | None:
        """None for a game that has no list of deals."""
        today = self._calendar.today()
        number = deal_lists.of_the_day(name, today)
        return DealOfTheDay(Play(game_named(name), number), today) if number else None

    def replay(self, session: Session) -> WayToPlay:
        return session.way.again(session.play, self._calendar.today())
