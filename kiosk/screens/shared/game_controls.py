"""The actions by which screens start and resume games, and the dialogs that these may open."""

from collections.abc import Callable
from functools import partial

from engine.game import Game
from engine.play import Play
from kiosk.model.machine.modes import Modes
from kiosk.model.play.advice.question import POLL
from kiosk.model.play.advice.search import DealSearch
from kiosk.model.play.dealer import Dealer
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
from kiosk.model.play.selection import GameSelection
from kiosk.model.play.session import Session
from kiosk.model.play.ways import ChosenDeal, WayToPlay
from kiosk.screens.routes import Route
from kiosk.screens.shared.coin_slot import CoinSlot
from kiosk.ui import sounds
from kiosk.ui.buttons import Action, Button
from kiosk.ui.dialog import Dialog
from kiosk.ui.toolkit import Toolkit


class GameControls:
    """The actions behind Play, Replay, Resume and similar buttons.

    Each action asks the dealer, and shows any question or refusal that comes back. The caller need
    not open the table, because a game that starts brings up its own.
    """

    def __init__(
        self,
        ui: Toolkit,
        dealer: Dealer,
        selection: GameSelection,
        modes: Modes,
        slot: CoinSlot,
        title_of: Callable[[str], str],
    ) -> None:
        self._coin_slot, self._title_of = slot, title_of
        self._ui, self._, self._dealer, self.selection = ui, ui.translator, dealer, selection
        self.resume, self.leave, self.is_waiting = dealer.resume, dealer.leave, dealer.is_waiting
        self.is_under_way, self.modes = dealer.is_under_way, modes

    @property
    def are_free(self) -> bool:
        return not self._dealer.charges

    def price_words(self) -> str:
        """Return the price list, or "" at home, where no price is shown."""
        return self._coin_slot.price_words() if self._coin_slot.shows_price else ""

    def credit_words(self) -> str:
        """Return the credits on the machine in words, or "" if games are free."""
        return self._coin_slot.credit_words()

    def coin_request(self) -> str:
        """Return the request for a coin if a new game needs one, or else ""."""
        return self._coin_slot.request() if self._coin_slot.needs_coin else ""

    @property
    def offer_rush(self) -> bool:
        """Whether any game on offer has a Rush."""
        return bool(self.selection.rush_games)

    def return_to(self, name: str, confirmed: bool = False) -> None:
        """Go back to that game's unfinished deal, asking first if another game would be lost."""
        if isinstance(asked := self._dealer.return_to(name, confirmed), NeedsConfirmation):
            self._confirm(asked, partial(self.return_to, name, True))

    def _confirm(self, asked: NeedsConfirmation, go_on: Action) -> None:
        """Ask whether to give up an unfinished game, and call `go_on` if the player agrees."""
        at_table = self._ui.navigator.stack[0].shows_game
        resume = None if at_table else partial(self.return_to, asked.game)
        titles = " + ".join(map(self._title_of, filter(None, [asked.game, asked.also])))
        self._ui.navigator.open(GiveUpDialog(self._ui, titles, asked.price, go_on, resume))

    def new_game(self, game: Game | None = None) -> None:
        """Start a shuffled deal of `game`, or by default of the game that is selected."""
        self.start(self.selection.shuffled(game))

    def deal_number(self, number: int, game: Game | None = None) -> None:
        """Start the deal with this number, of `game` or by default of the game that is selected."""
        self._start_again(Play(game or self.selection.next_game, number))

    def deal_of_the_day(self, name: str) -> None:
        if way := self.selection.deal_of_the_day(name):
            self.start(way)
        else:
            self._ui.notice.warn(self._("This game has no deal of the day."))

    def replay(self, session: Session) -> None:
        self.start(self.selection.replay(session))

    def buy_time(self) -> bool:
        """Try to buy more time for the current game, and return whether it was bought."""
        outcome = self._dealer.buy_time()
        self._explain(outcome)
        return isinstance(outcome, Started)

    def _start_again(self, play: Play) -> None:
        """Start one particular deal, which the player or the solver has chosen."""
        self.start(ChosenDeal(play))

    def start(self, way: WayToPlay, confirmed: bool = False) -> None:
        """Ask the dealer to start a game, and show any question, search or refusal that results."""
        outcome: Outcome = self._dealer.start(way, confirmed)
        match outcome:
            case NeedsConfirmation():
                self._confirm(outcome, partial(self.start, way, True))
            case NeedsSearch(search):
                self._ui.navigator.open(SearchDialog(self._ui, search, self._start_again))
            case TurnIsOver():
                self._ui.navigator.open(Route.TIME_CALLED)
            case Started(session) if session.progress.assisted:
                words = self._("You have had hints on this deal, so it can reach no high score.")
                self._ui.notice.show(words)
            case _:
                self._explain(outcome)

    def _explain(self, outcome: Outcome) -> None:
        """Tell the player why, if the outcome is a refusal."""
        match outcome:
            case NeedsCredits(credits):
                words = self._coin_slot.demand(credits)
            case OutOfOrder():
                words = self._("Out of order")
            case Closed():
                words = self._("Closed")
            case NotOffered():
                words = self._("This game is no longer offered.")
            case _:
                return
        self._ui.sounds.play(sounds.WARNING)
        self._ui.notice.warn(words)


class GiveUpDialog(Dialog):
    """A dialog that asks before a new game takes the place of an unfinished one."""

    name = "confirm"
    topic = "table"

    def __init__(
        self, ui: Toolkit, title: str, price: int, start: Action, resume: Action | None
    ) -> None:
        super().__init__(ui)
        self._title, self._price, self._start, self._resume = title, price, start, resume

    def heading(self) -> str:
        return self._("Give up this game?")

    def words(self) -> list[str]:
        _, price = self._, self._price
        gone = _("Your unfinished game of {} will be gone.").format(self._title)
        if price:
            return [gone, _("Credits for a new one: {}").format(price)]
        return [gone, _("It will count as played, and not won.")]

    def button_for(self, name: str) -> None:
        """Ignore named buttons and hot keys.

        Start may have opened this question, so a second press of Start must not answer it.
        """

    def choices(self) -> list[Button]:
        _ = self._
        resume = Button(
            "resume", _("Resume"), self._resume, _("Go on with your last game."), leading=True
        )
        return [
            Button(
                "cancel",
                _("Cancel") if self._resume else _("Keep it"),
                self.navigator.close,
                _("Nothing changes."),
                leading=not self._resume,
            ),
            *([resume] if self._resume else []),
            Button("accept", _("Give up"), self._start, _("Clear the table and deal.")),
        ]


class SearchDialog(Dialog):
    """A dialog that stays open while the solver looks for a winnable deal.

    If none is found, it offers any deal, so that no credit is spent on that unasked.
    """

    name = "searching"
    topic = "hints"

    def __init__(self, ui: Toolkit, search: DealSearch, found: Callable[[Play], object]) -> None:
        super().__init__(ui)
        self._search, self._found = search, found
        self._any_deal: Play | None = None

    def heading(self) -> str:
        return self._("Play anyway?") if self._any_deal else self._("One moment")

    def words(self) -> list[str]:
        if self._any_deal:
            return [self._("No deal was found that can surely be won.")]
        return [self._("Looking for a deal that can be won...")]

    def choices(self) -> list[Button]:
        cancel = Button("cancel", self._("Cancel"), self.navigator.close)
        if self._any_deal:
            return [cancel, Button("accept", self._("Play"), partial(self._deal, self._any_deal))]
        return [cancel]

    def _deal(self, play: Play) -> None:
        self.navigator.close()
        self._found(play)

    @property
    def due(self) -> float:
        return super().due if self._any_deal else self.clock.now + POLL

    def tick(self) -> None:
        if self.on_top and not self._any_deal and (play := self._search.poll()):
            if self._search.gave_up:
                self._any_deal = play
                self._search.pause()
            else:
                self._deal(play)

    def covered(self) -> None:
        self._search.pause()
