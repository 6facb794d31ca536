"""Selling, resuming and leaving games."""

from datetime import date
from random import Random

from msgspec.structs import replace

from engine.play import Play
from kiosk.model.events import EventBus, GameStarted, LeftWithScore
from kiosk.model.machine.modes import Mode, Modes
from kiosk.model.money.credits import Credits
from kiosk.model.operator.settings import OperatorSettings
from kiosk.model.play.advice.search import DealSearch
from kiosk.model.play.open_games import OpenGames
from kiosk.model.play.outcomes import (
    NeedsConfirmation,
    NeedsCredits,
    NeedsSearch,
    NotOffered,
    Outcome,
    OutOfOrder,
    Started,
)
from kiosk.model.play.selection import GameSelection
from kiosk.model.play.session import Session
from kiosk.model.play.ways import ShuffledGame, WayToPlay
from kiosk.model.visit.setup import PlayerSetup
from kiosk.storage.store import Store


class Dealer:
    """Puts games on the table. It takes the price in the transaction that stores the new game."""

    def __init__(
        self,
        store: Store,
        open_games: OpenGames,
        selection: GameSelection,
        credits: Credits,
        operator: OperatorSettings,
        modes: Modes,
        setup: PlayerSetup,
        chance: Random,
        events: EventBus,
    ) -> None:
        self._store, self._open_games, self._selection = store, open_games, selection
        self._credits, self._operator, self._modes = credits, operator, modes
        self._setup, self._chance, self._events = setup, chance, events

    def start(self, way: WayToPlay, confirmed: bool = False) -> Outcome:
        """Begins a game, or says what is needed first. `confirmed` gives up an unfinished one."""
        if way.dealt and self._operator.out_of_order:
            return OutOfOrder()
        offered = type(way.game) in self._operator.games and way.offered(
            self._operator.config.cabinet
        )
        if way.dealt and not offered:
            return NotOffered()
        play, price = way.deal(self._chance), way.price(self._credits.terms)
        if not play:
            assert isinstance(way, ShuffledGame)
            return NeedsSearch(DealSearch(way.game, way.grade, self._chance))
        if not self._credits.can_afford(price):
            return NeedsCredits(price)
        game = way.game.name if way.one_deal else None
        lost = self._displaced_by(game, keeps_others=way.dealt, dealing=True)
        if not confirmed and (missed := next(filter(self._would_be_missed, lost), None)):
            return NeedsConfirmation(missed.game.name, price)
        return self._sell(way, play, price, lost)

    def _would_be_missed(self, session: Session) -> bool:
        """Whether it is this player's, and was paid for or is begun and not given up."""
        if session.status != "playing" or not self._open_games.claimed:
            return False
        in_play = not session.progress.counted or self._modes.current is Mode.GAME
        return bool(self._credits.price or (in_play and session.begun))

    def _displaced_by(self, game: str | None, keeps_others: bool, dealing: bool) -> list[Session]:
        """The games that are lost if a deal of this one comes to the table, or else a Rush."""
        last = self._open_games.current
        waiting = self._open_games.waiting(game) if game and dealing else None
        is_other = last and last.way.one_deal and last.game.name != game
        can_wait = last and keeps_others and is_other and self._would_be_missed(last)
        return [*filter(None, [None if can_wait else last, waiting])]

    def _clear_table(self, lost: list[Session]) -> None:
        """Gives those games up, and sets the current one aside if it is not among them."""
        if not self._open_games.claimed:
            self._open_games.drop_all()
            return
        for session in lost:
            self._give_up(session)
            self._open_games.drop(session)
        if self._open_games.current:
            self._open_games.set_aside(self._open_games.current)

    def _sell(self, way: WayToPlay, play: Play, price: int, lost: list[Session]) -> Started:
        progress = way.progress(self._credits.terms)
        if way.chosen and self._open_games.has_had_advice_on(play):
            progress.assisted = progress.advised = True
        with self._store.transaction():
            self._credits.spend(price, play.game.name)
            self._clear_table(lost)
            self._open_games.begin(way, play, progress)
            started = self.resume()
            self._events.announce(GameStarted(play.game, way.dealt, way.name))
        if price:
            self._store.flush()
        return started

    def resume(self) -> Started:
        """Puts the current game on the table, with its player's settings. It is free."""
        session = self._open_games.current
        assert session
        with self._store.transaction():
            self._open_games.claim()
            if settings := session.progress.settings:
                session.progress.settings = None
                session.save()
                present = self._setup.settings
                self._setup.adopt(replace(settings, name=present.name, owner=present.owner))
        self._selection.remember(session.game)
        self._modes.enter(Mode.GAME)
        return Started(session)

    def is_waiting(self, game: str) -> bool:
        """Whether a deal of that game has been set aside."""
        return self._open_games.waiting(game) is not None

    def is_under_way(self, game: str, day: date) -> bool:
        """Whether that game's unfinished deal is this player's deal of that day."""
        session = self._open_games.waiting(game) or self._open_games.current
        if not session or not self._open_games.claimed or session.status != "playing":
            return False
        return (session.game.name, session.progress.day) == (game, day)

    def return_to(self, game: str, confirmed: bool = False) -> Started | NeedsConfirmation:
        """Puts that game's unfinished deal on the table, in exchange for any other."""
        if not (waiting := self._open_games.waiting(game)):
            return self.resume()
        lost = self._displaced_by(game, keeps_others=True, dealing=False)
        if not confirmed and any(map(self._would_be_missed, lost)):
            return NeedsConfirmation(lost[0].game.name, 0)
        with self._store.transaction():
            self._clear_table(lost)
            self._open_games.bring_back(waiting)
            return self.resume()

    @property
    def charges(self) -> bool:
        return self._operator.out_of_order or self._credits.price > 0

    @property
    def would_deal(self) -> bool:
        """Whether asking for a new game would begin one, with no coin and no question."""
        playing = self._modes.current is Mode.GAME and self._open_games.current
        if self._operator.out_of_order or (playing and self._would_be_missed(playing)):
            return False
        return self._credits.can_afford(self._credits.price)

    def buy_time(self) -> Started | NeedsCredits | OutOfOrder:
        """Gives the current game as many minutes as one more credit buys."""
        session, coins = self._open_games.current, self._credits.terms
        assert session
        if self._operator.out_of_order:
            return OutOfOrder()
        price = min(coins.per_game, 1)
        if not self._credits.can_afford(price):
            return NeedsCredits(price)
        allowance = session.seconds + coins.minutes * 60
        session.progress.allowance = allowance if price and coins.minutes else None
        with self._store.transaction():
            self._credits.spend(price, session.game.name)
            session.save()
        self._store.flush()
        return Started(session)

    def leave(self) -> None:
        """Counts the current game as played, and goes to the menu. It can still be resumed."""
        if session := self._open_games.current:
            self._give_up(session)
        self._modes.enter(Mode.MENU)

    def _give_up(self, session: Session) -> None:
        score = session.progress.score
        session.give_up()
        if session.progress.score != score:
            self._events.announce(LeftWithScore())
