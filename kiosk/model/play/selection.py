"""The game that Play deals next, and the ways to play that are offered for it."""

from engine.game import Game
from engine.games import game_named
from engine.play import Play
from kiosk.model.events import EventBus, GameResumed, GameStarted, SettingsChanged
from kiosk.model.machine.calendar import Calendar
from kiosk.model.operator.settings import OperatorSettings
from kiosk.model.play import deal_lists
from kiosk.model.play.open_games import OpenGames
from kiosk.model.play.rush import RUSH_GAMES
from kiosk.model.play.session import Session
from kiosk.model.play.stages import Stage
from kiosk.model.play.ways import Aids, DealOfTheDay, ShuffledGame, WayToPlay
from kiosk.model.visit.advised_deals import advised_deals
from kiosk.model.visit.grades import Ladder
from kiosk.model.visit.visit import Visits
from kiosk.storage.schema import RECENT_GAMES, STATISTICS

_RECENT = 10  # how many games are remembered as the latest


class _Choice:
    """The game that a visit has played last."""

    name: str | None = None  # None until they have played, and empty for the operator's first game
    handed_in: Game | None = None  # a game from the command line, whose options outlast one deal


class GameSelection:
    """The choice of the next game, and the maker of ways to play under the rules in Setup."""

    def __init__(
        self,
        operator: OperatorSettings,
        visits: Visits,
        calendar: Calendar,
        games: OpenGames,
        events: EventBus,
    ) -> None:
        self._operator, self._visits = operator, visits
        self._calendar, self._games = calendar, games
        events.listen(GameResumed, self._on_resume)
        events.listen(GameStarted, self._on_start)
        events.listen(SettingsChanged, self._on_settings)

    @property
    def _choice(self) -> _Choice:
        return self._visits.current.holding(_Choice)

    @property
    def _last_name(self) -> str:
        """The name of the game that this person played last, in this visit or an earlier one."""
        if self._choice.name is not None:
            return self._choice.name
        current = self._games.current
        return current.game.name if current and current.is_own else ""

    def offer_first_game(self) -> None:
        """Have Play deal the operator's first game, whatever was played last."""
        self._choice.name, self._choice.handed_in = "", None

    def _on_resume(self, resumed: GameResumed) -> None:
        name = self._choice.name = resumed.game.name
        profile = self._visits.current.profile
        profile.put(
            RECENT_GAMES, [*dict.fromkeys([name, *profile.get(RECENT_GAMES, ())])][:_RECENT]
        )

    def _on_start(self, started: GameStarted) -> None:
        """Remember a game from the command line, so that its options apply to later deals."""
        if not started.dealt and started.way == "single":
            self._choice.handed_in = started.game

    def _on_settings(self, changed: SettingsChanged) -> None:
        """Drop the command line's options once Setup has changed the next game's rules."""
        name = self.next_game.name
        if changed.before.rules.get(name) != changed.after.rules.get(name):
            self._choice.handed_in = None

    @property
    def offered(self) -> list[str]:
        """The names of the games on offer, beginning with the operator's first."""
        return self._operator.games

    @property
    def waiting(self) -> list[str]:
        """The games of which this person has an unfinished deal."""
        return [each.game.name for each in self._games.all() if each.unfinished and each.is_own]

    @property
    def recent(self) -> list[str]:
        """The games on offer that this person has played last, or that wait for them."""
        latest = dict.fromkeys([*self._visits.current.profile.get(RECENT_GAMES, ()), *self.waiting])
        offered = self.offered
        return [name for name in latest if name in offered]

    @property
    def played_first(self) -> list[str]:
        """The games on offer, beginning with those that have been played."""
        played = {key.split("/")[1] for key in self._visits.current.documents.keys_in(STATISTICS)}
        played.update(self.recent)
        return sorted(self.offered, key=lambda name: name not in played)

    @property
    def rush_games(self) -> list[str]:
        """The names of the games in which a Rush is offered."""
        offered = self.offered if self._operator.config.cabinet.rush else []
        return [name for name in RUSH_GAMES if name in offered]

    @property
    def open_game(self) -> Session | None:
        """The game that Resume and Replay are about."""
        return self._games.current

    def aids(self, session: Session) -> Aids:
        """Return what the operator and the way to play allow in a game besides its moves."""
        return session.way.aids(self._operator.config.cabinet)

    def game(self, name: str) -> Game:
        """Return that game, under the rules in Setup."""
        return self._visits.current.settings.game(name)

    @property
    def next_game(self) -> Game:
        """The game that Play deals: the last one played if it is on offer, or else the first."""
        names, handed_in = self.offered, self._choice.handed_in
        name = self._last_name if self._last_name in names else names[0]
        return handed_in if handed_in and handed_in.name == name else self.game(name)

    @property
    def last_played(self) -> Game:
        """The game that this person has on the table, with its own options, or else the next."""
        current = self._games.current
        return current.game if current and current.game.name == self._last_name else self.next_game

    def shuffled(self, game: Game | None = None) -> ShuffledGame:
        """Return the way to play a new deal of a game, or of the next game, as Setup grades it."""
        visit, game = self._visits.current, game or self.next_game
        grade = "easy" if visit.settings.simple else visit.settings.deals
        if grade == "auto":
            grade = Ladder(visit).grade(game, after_a_loss=self._would_count_a_loss(game))
        return ShuffledGame(game, grade, avoid=advised_deals(visit, game.name))

    def _would_count_a_loss(self, game: Game) -> bool:
        """Return whether a new deal gives up one of that game that has not been counted yet."""
        last = self._games.waiting(game.name) or self._games.current
        if not (last and last.is_own and last.game.name == game.name and last.way.one_deal):
            return False
        return last.begun and last.progress.stage is Stage.FRESH

    def deal_of_the_day(self, name: str) -> WayToPlay | None:
        """Return the way to play a game's deal of today, or None if it has no list of those."""
        today = self._calendar.today()
        number = deal_lists.of_the_day(name, today)
        return DealOfTheDay(Play(game_named(name), number), today) if number else None

    def replay(self, session: Session) -> WayToPlay:
        """Return the way to play a game's deal once more."""
        return session.way.again(session.play, self._calendar.today())
