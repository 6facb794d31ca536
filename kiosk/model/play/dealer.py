"""Selling, resuming and leaving games."""

from datetime import date
from random import Random

from msgspec.structs import replace

from engine.play import Play
from kiosk.model.events import EventBus, GameResumed, GameStarted, LeftWithScore
from kiosk.model.machine.modes import Mode, Modes
from kiosk.model.money.credits import Credits
from kiosk.model.operator.settings import OperatorSettings
from kiosk.model.play.advice.search import DealSearch
from kiosk.model.play.open_games import OpenGames
from kiosk.model.play.outcomes import (
    Closed,
    NeedsConfirmation,
    NeedsCredits,
    NeedsSearch,
    NotOffered,
    Outcome,
    OutOfOrder,
    Started,
    TurnIsOver,
)
from kiosk.model.play.session import Session
from kiosk.model.play.stages import Stage
from kiosk.model.play.ways import ShuffledGame, WayToPlay


class Dealer:
    """The seller of games, who takes the price in the transaction that stores the new game."""

    def __init__(
        self,
        games: OpenGames,
        credits: Credits,
        operator: OperatorSettings,
        modes: Modes,
        chance: Random,
        events: EventBus,
    ) -> None:
        self._games, self._credits, self._operator = games, credits, operator
        self._modes, self._chance, self._events = modes, chance, events

    # New games

    def start(self, way: WayToPlay, confirmed: bool = False) -> Outcome:
        """Begin a game, or say what is needed first.

        A game that its player would miss is given up only if that has been `confirmed`.
        """
        operator = self._operator
        if way.dealt and operator.out_of_order:
            return OutOfOrder()
        if way.dealt and self._modes.hours.closed:
            return Closed()
        if way.dealt and not way.goes_on and self._modes.is_turn_over(self._credits.terms):
            return TurnIsOver()
        offered = way.game.name in operator.games and way.offered(operator.config.cabinet)
        if way.dealt and not offered:
            return NotOffered()
        play, price = way.deal(self._chance), way.price(self._credits.terms)
        if not play:
            assert isinstance(way, ShuffledGame)
            return NeedsSearch(DealSearch(way.game, way.grade, self._chance))
        if not self._credits.can_afford(price):
            return NeedsCredits(price)
        lost = self._displaced_by_new(way)
        if not confirmed and (
            missed := [each.game.name for each in lost if self._would_be_missed(each)]
        ):
            return NeedsConfirmation(missed[0], price, *missed[1:])
        return self._sell(way, play, price, lost)

    def _would_be_missed(self, session: Session) -> bool:
        """Return whether a game is this person's, and worth asking about before it is given up.

        That is so if it was paid for, if another would cost a credit, or if it is in full play.
        """
        if session.status != "playing" or not session.is_own:
            return False
        in_play = session.progress.stage in (Stage.FRESH, Stage.RESUMED)
        in_play |= self._modes.current is Mode.GAME
        return session.progress.paid or self._credits.price > 0 or (in_play and session.begun)

    def _displaced_from_table(self, game: str | None) -> list[Session]:
        """Return the current game in a list, unless it can be set aside while `game` is played.

        A `game` of None stands for a Rush.
        """
        current = self._games.current
        if not current:
            return []
        can_wait = current.way.one_deal and current.game.name != game
        return [] if can_wait and self._would_be_missed(current) else [current]

    def _displaced_by_new(self, way: WayToPlay) -> list[Session]:
        """Return the open games that must be given up for a new one.

        A newcomer's first game displaces all the games that strangers have left.
        """
        current = self._games.current
        game = way.game.name if way.one_deal else None
        waiting = self._games.waiting(game) if game else None
        # A game from the command line replaces the current one, unless that was paid for.
        replaces = current and not way.dealt and not current.progress.paid
        on_table = [current] if replaces else self._displaced_from_table(game)
        return [*dict.fromkeys(filter(None, [*on_table, waiting, *self._games.left_by_others()]))]

    def _clear_table(self, lost: list[Session]) -> None:
        """Give these games up, and set the current one aside if it is not among them."""
        for session in lost:
            self._give_up(session)
            self._games.drop(session)
        if current := self._games.current:
            self._games.set_aside(current)

    def _sell(self, way: WayToPlay, play: Play, price: int, lost: list[Session]) -> Started:
        """Take the price, give up the `lost` games and begin the new one, in one transaction."""
        progress = replace(way.progress(self._credits.terms), paid=price > 0)
        with self._credits.sale(price, play.game.name):
            self._clear_table(lost)
            self._games.begin(way, play, progress)
            started = self.resume()
            self._events.announce(GameStarted(play.game, way.dealt, way.name))
        return started

    @property
    def charges(self) -> bool:
        """Whether a new game costs anything just now, or cannot be had at all."""
        return self._operator.out_of_order or self._credits.price > 0

    @property
    def would_deal(self) -> bool:
        """Whether asking for a new game would begin one, with no coin and no question."""
        playing = self._modes.current is Mode.GAME and self._games.current
        if (
            self._operator.out_of_order
            or self._modes.hours.closed
            or (playing and self._would_be_missed(playing))
        ):
            return False
        return self._credits.can_afford(self._credits.price)

    # Games that are open already

    def resume(self) -> Started:
        """Put the current game back on the table, as this visit's. That is free."""
        session = self._games.current
        assert session
        with self._games.transaction():
            self._games.claim(session)
        self._events.announce(GameResumed(session.game))
        self._modes.enter(Mode.GAME)
        return Started(session)

    def _to_return_to(self, game: str) -> Session | None:
        """Return the deal that choosing this game resumes, if it does not deal a new one.

        A stranger's deals are offered only if one of them was paid for, since they may have come
        back, and a new deal would drop them all.
        """
        waiting, current = self._games.waiting(game), self._games.current
        if waiting and waiting.is_own:
            return waiting
        if current and current.is_own and current.way.one_deal and current.game.name == game:
            return current if self._would_be_missed(current) else None
        left = [each for each in self._games.left_by_others() if each.status == "playing"]
        if not any(each.progress.paid for each in left):
            return None
        on_table = (
            current in left and current and current.way.one_deal and current.game.name == game
        )
        return waiting or (current if on_table else None)

    def is_waiting(self, game: str) -> bool:
        """Return whether choosing this game would resume an unfinished deal of it."""
        return self._to_return_to(game) is not None

    def is_under_way(self, game: str, day: date) -> bool:
        """Return whether this person has begun that day's deal of a game, and can go on with it."""
        session = self._games.waiting(game) or self._games.current
        if not session or not session.is_own or session.status != "playing":
            return False
        return (session.game.name, session.progress.day) == (game, day)

    def return_to(self, game: str, confirmed: bool = False) -> Started | NeedsConfirmation:
        """Put that game's unfinished deal on the table, and set any other aside."""
        if not (waiting := self._games.waiting(game)):
            return self.resume()
        rush = self._games.rush  # the one kind of game that cannot wait
        if rush and not rush.is_over and not confirmed:
            return NeedsConfirmation(rush.game.name, 0)
        with self._games.transaction():
            self._games.claim(waiting)
            self._clear_table(self._displaced_from_table(game))
            self._games.bring_back(waiting)
            return self.resume()

    def buy_time(self) -> Started | NeedsCredits | OutOfOrder | Closed:
        """Give the current game as many more minutes as one credit buys."""
        session, coins = self._games.current, self._credits.terms
        assert session
        if self._operator.out_of_order:
            return OutOfOrder()
        if self._modes.hours.closed:
            return Closed()
        price = min(coins.per_game, 1)
        if not self._credits.can_afford(price):
            return NeedsCredits(price)
        with self._credits.sale(price, session.game.name):
            session.extend(price * coins.minutes * 60 or None)
        return Started(session)

    def leave(self) -> None:
        """Count the current game as played, and go to the menu. It can still be resumed."""
        if session := self._games.current:
            self._give_up(session)
        self._modes.enter(Mode.MENU)

    def _give_up(self, session: Session) -> None:
        """Give a game up, and announce it if that has earned it a high score."""
        score = session.score
        session.give_up()
        if session.score != score:
            self._events.announce(LeftWithScore())
