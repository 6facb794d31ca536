"""Selling, resuming and leaving games."""

from random import Random

from msgspec.structs import replace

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
from kiosk.model.session import Session
from kiosk.model.sessions import Sessions
from kiosk.model.setup import PlayerSetup
from kiosk.model.ways import ChosenDeal, ShuffledGame, WayToPlay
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
        setup: PlayerSetup,
        chance: Random,
        events: EventBus,
    ) -> None:
        self._store, self._sessions, self._selection = store, sessions, selection
        self._credits, self._operator, self._modes = credits, operator, modes
        self._setup, self._chance, self._events = setup, chance, events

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
        if not confirmed and any(map(self._would_be_missed, self._displaced_by(way))):
            return NeedsConfirmation(price)
        return self._sell(way, play, price)

    def _can_wait(self, session: Session, way: WayToPlay) -> bool:
        """Whether a game is set aside for this new one, and so not given up."""
        wanted = session.worth_keeping and (session.begun or self._credits.price > 0)
        return way.dealt and not way.slot and wanted and session.game.name != way.game.name

    def _displaced_by(self, way: WayToPlay) -> list[Session]:
        """The games that a new one would take the place of."""
        last = self._sessions.in_slot(way.slot)
        waiting = None if way.slot else self._sessions.in_slot(way.game.name)
        return [each for each in (last, waiting) if each and not self._can_wait(each, way)]

    def _would_be_missed(self, session: Session) -> bool:
        """Whether it is this player's, and was paid for or is begun and not given up."""
        if session.status != "playing" or session.abandoned or session.unclaimed:
            return False
        in_play = not session.progress.counted or self._modes.current is Mode.GAME
        return bool(self._credits.price or (in_play and session.begun))

    def _sell(self, way: WayToPlay, play: Play, price: int) -> Started:
        with self._store.transaction():
            self._credits.spend(price)
            for session in self._displaced_by(way):
                self._give_up(session)
                if session.way.slot != way.slot:
                    self._sessions.erase(session)
            if (last := self._sessions.in_slot(way.slot)) and self._can_wait(last, way):
                self._sessions.move(last, last.game.name)
            self._sessions.begin(way, play, way.progress(self._operator.config.coins))
            started = self.resume(way.slot)
            self._events.announce(GameStarted(play.game, way.dealt))
        if price:
            self._store.flush()
        return started

    def resume(self, slot: str | None = None) -> Started:
        """Puts the game in that slot on the table, or else the current one. It is free."""
        session = self._sessions.make_current(slot)
        session.abandoned = session.unclaimed = False
        if settings := session.progress.settings:
            with self._store.transaction():
                session.progress.settings = None
                session.save()
                present = self._setup.settings
                self._setup.adopt(replace(settings, name=present.name, owner=present.owner))
        self._selection.remember(session.game)
        self._modes.enter(Mode.GAME)
        return Started(session)

    def is_waiting(self, game: str) -> bool:
        """Whether a deal of that game has been set aside."""
        return self._sessions.in_slot(game) is not None

    def return_to(self, game: str) -> Started:
        """Puts a deal that was set aside back on the table, in exchange for the one there."""
        waiting, last = self._sessions.in_slot(game), self._sessions.in_slot("")
        assert waiting
        with self._store.transaction():
            if last and self._can_wait(last, ChosenDeal(waiting.play)):
                self._sessions.move(last, last.game.name)
            elif last:
                self._give_up(last)
            self._sessions.move(waiting, "")
            return self.resume("")

    @property
    def charges(self) -> bool:
        return self._operator.charges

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
            self._give_up(session)
        self._modes.enter(Mode.MENU)

    def _give_up(self, session: Session) -> None:
        score = session.progress.score
        session.give_up()
        if session.progress.score != score:
            self._events.announce(LeftWithScore())
