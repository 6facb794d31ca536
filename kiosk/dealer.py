"""From game to game: which deal comes next, what it costs, and what becomes of the last."""

from datetime import date
from functools import partial
from random import choice
from typing import TYPE_CHECKING

from engine.game import Game
from engine.games import game_named
from engine.play import Play
from kiosk.advice import deals
from kiosk.advice.dialogs import Searching
from kiosk.language import N_
from kiosk.screens.questions import Confirm
from kiosk.session import Session
from kiosk.storage import saved_game
from kiosk.storage.documents import CURRENT, MOVES, Progress, shelf
from kiosk.table.screen import Table

if TYPE_CHECKING:
    from kiosk.app import App


class Dealer:
    def __init__(self, app: "App") -> None:
        self._app = app
        saved = saved_game.from_documents(app.store.documents)
        self.session = self._session(*saved) if saved else None
        self._last: Session | None = None
        self._name = saved[0].game.name if saved else ""
        self.given: Game | None = None  # by flags or a record: its options outlast one deal

    @property
    def next_game(self) -> Game:
        """The game last played if it is on offer, under the rules in Setup."""
        names = [game.name for game in self._app.operator.games]
        name = self._name if self._name in names else names[0]
        return (
            self.given if self.given and self.given.name == name else self._app.settings.game(name)
        )

    def _session(self, play: Play, progress: Progress) -> Session:
        app = self._app
        return Session(app.store, app.clock, lambda: app.operator.now().date(), play, progress)

    @property
    def scorer(self) -> Session | None:
        """The latest of this player's games to have a row among the high scores."""
        return next((each for each in (self.session, self._last) if each and each.place), None)

    def sign(self, name: str) -> None:
        if (scorer := self.scorer) and self.session:
            with self._app.store.together():
                scorer.sign(name)
                self.session.save()

    def offers(self, game: Game) -> bool:
        return type(game) in self._app.operator.games

    def deal(self, game: Game | None = None, number: int | None = None) -> None:
        game = game or self.next_game
        grade = self._app.settings.deals
        if number or grade == "any":
            self._offer(Play(game, number or deals.playable(game)))
        elif listed := deals.listed(game, grade):
            self._offer(Play(game, choice(listed)))
        else:
            self._app.open(Searching(self._app, game, self._offer))

    def deal_of_the_day(self, name: str) -> None:
        today = self._app.operator.now().date()
        if number := deals.of_the_day(name, today):
            self._offer(Play(game_named(name), number), today)
        else:
            self._app.notify(N_("This game has no deal of the day."))

    def replay(self) -> None:
        assert self.session
        today = self._app.operator.now().date()
        self._offer(
            self.session.play.again(), today if self.session.progress.daily == today else None
        )

    def _offer(self, play: Play, daily: date | None = None) -> None:
        sell = partial(self._sell, play, daily)
        if not self._app.till.affords(self._app.till.price):
            return
        if self._at_stake:
            self._app.open(Confirm(self._app, sell))
        else:
            sell()

    @property
    def _at_stake(self) -> bool:
        """Whether another deal would throw away a game that was paid for, or is not given up."""
        session = self.session
        if not session or session.status != "playing":
            return False
        wanted = not session.progress.counted or isinstance(self._app.screens[0], Table)
        return bool(self._app.till.price or (wanted and session.begun))

    def _sell(self, play: Play, daily: date | None) -> None:
        app, price = self._app, self._app.till.price
        allowance = price * app.config.coins.minutes * 60 or None
        with app.store.together():
            app.till.count(credits_used=price)
            table = self.start(play, Progress(daily=daily, allowance=allowance))
        if price:
            app.store.flush()
        table.deal()

    def buy_time(self) -> None:
        app = self._app
        assert self.session
        price, minutes = min(app.till.price, 1), app.config.coins.minutes
        if app.till.affords(price):
            allowance = self.session.seconds + minutes * 60
            self.session.progress.allowance = allowance if price and minutes else None
            with app.store.together():
                app.till.count(credits_used=price)
                self.session.save()
            app.store.flush()
            app.close()

    def start(self, play: Play, progress: Progress | None = None) -> Table:
        """Puts a game on the table in place of the last, with no questions and no charge."""
        last = self.session
        with self._app.store.together():
            self._give_up()
            self.session = self._session(play, progress or saved_game.progress_for(play))
            self.session.save(first=0)
            self._app.till.count(plays=1, **{f"plays/{play.game.name}": 1})
        self._last = last if last and last.place else self._last
        self.given = self.given if progress else play.game
        return self.resume()

    def _give_up(self) -> None:
        if session := self.session:
            ranked = session.score
            session.give_up()
            if session.score != ranked:
                self._app.notify(N_("That game is a high score. You can sign it under Scores."))

    def resume(self) -> Table:
        assert self.session
        self._name, table = self.session.game.name, Table(self._app, self.session)
        self._app.show(table)
        return table

    def leave(self) -> None:
        self._give_up()
        self._app.show_menu()

    def forget_game(self) -> None:
        store = self._app.store
        with store.together():
            if self.session:
                self.session.give_up()
            store.put(dict.fromkeys([CURRENT, *shelf(store.documents, MOVES)]))
        self.session = self._last = None

    def forget_player(self) -> None:
        """So that the next one cannot sign this one's score, and starts with the first game."""
        self._last, self._name, self.given = None, "", None
        if self.session:
            self.session.progress.score = None
            over = self.session.progress.won or self.session.status == "lost"
            if over and self._app.till.price:
                self.forget_game()  # or Undo would make a free game of it
