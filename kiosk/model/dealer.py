"""Selling, resuming and leaving games."""

from random import Random

from engine.play import Play
from kiosk.model.advice.search import DealSearch
from kiosk.model.credits import Credits
from kiosk.model.events import EventBus, GameStarted, LeftWithScore
from kiosk.model.mode import Mode
from kiosk.model.modes import Modes
from kiosk.model.operator import OperatorSettings
from kiosk.model.outcomes import (
    NeedsConfirmation,
    NeedsCredits,
    NeedsSearch,
    NotOffered,
    Outcome,
    OutOfOrder,
    Started,
)
from kiosk.model.selection import GameSelection
from kiosk.model.sessions import Sessions
from kiosk.model.ways import ShuffledGame, WayToPlay
from kiosk.storage.store import Store


class Dealer:
    """Puts games on the table. It takes the price in the transaction that stores the new game."""

    def __init__(
        self,
        store: Store,
        sessions: Sessions,
        selection: GameSelection,
        credits: Credits,
        operator: OperatorSettings,
        modes: Modes,
        chance: Random,
        events: EventBus,
    ) -> None:
        self._store, self._sessions, self._selection = store, sessions, selection
        self._credits, self._operator, self._modes = credits, operator, modes
        self._chance, self._events = chance, events

    def start(self, way: WayToPlay, confirmed: bool = False) -> Outcome:
        """Begins a game, or says what is needed first. `confirmed` gives up an unfinished one."""
        if way.dealt and self._operator.out_of_order:
            return OutOfOrder()
        if way.dealt and type(way.game) not in self._operator.games:
            return NotOffered()
        play, price = way.deal(self._chance), way.price(self._operator.config.coins)
        if not play:
            assert isinstance(way, ShuffledGame)
            return NeedsSearch(DealSearch(way.game, way.grade, self._chance))
        if not self._credits.can_afford(price):
            return NeedsCredits(price)
        if not confirmed and self._would_lose_game(way.slot):
            return NeedsConfirmation(price)
        return self._sell(way, play, price)

    def _would_lose_game(self, slot: str) -> bool:
        """Whether the slot has a game that was paid for, or that is begun and not given up."""
        session = self._sessions.in_slot(slot)
        if not session or session.status != "playing" or session.abandoned:
            return False
        in_play = not session.progress.counted or self._modes.current is Mode.GAME
        return bool(self._credits.price or (in_play and session.begun))

    def _sell(self, way: WayToPlay, play: Play, price: int) -> Started:
        with self._store.transaction():
            self._credits.spend(price)
            self._give_up(way.slot)
            self._sessions.begin(way, play, way.progress(self._operator.config.coins))
            started = self.resume(way.slot)
            self._events.announce(GameStarted(play.game, way.dealt))
        if price:
            self._store.flush()
        return started

    def resume(self, slot: str | None = None) -> Started:
        """Puts the game in that slot on the table, or else the current one. It is free."""
        session = self._sessions.make_current(slot)
        session.abandoned = False
        self._selection.remember(session.game)
        self._modes.enter(Mode.GAME)
        return Started(session)

    def buy_time(self) -> Started | NeedsCredits | OutOfOrder:
        """Gives the current game as many minutes as one more credit buys."""
        session, coins = self._sessions.current, self._operator.config.coins
        assert session
        if self._operator.out_of_order:
            return OutOfOrder()
        price = min(coins.per_game, 1)
        if not self._credits.can_afford(price):
            return NeedsCredits(price)
        allowance = session.seconds + coins.minutes * 60
        session.progress.allowance = allowance if price and coins.minutes else None
        with self._store.transaction():
            self._credits.spend(price)
            session.save()
        self._store.flush()
        return Started(session)

    def leave(self) -> None:
        """Counts the current game as played, and goes to the menu. It can still be resumed."""
        if session := self._sessions.current:
            self._give_up(session.way.slot)
        self._modes.enter(Mode.MENU)

    def _give_up(self, slot: str) -> None:
        if session := self._sessions.in_slot(slot):
            score = session.progress.score
            session.give_up()
            if session.progress.score != score:
                self._events.announce(LeftWithScore())
