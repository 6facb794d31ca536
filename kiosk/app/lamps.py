"""Which of the cabinet's lamps are lit, and when its coin counter steps."""

from math import inf

from hw.outputs.bank import Outputs
from kiosk.model.events import CoinTaken, EventBus, GameEnded, RushDealt
from kiosk.model.machine.clock import MonotonicClock
from kiosk.model.machine.modes import ModeEntered
from kiosk.model.play.dealer import Dealer
from kiosk.screens.shared.coin_slot import CoinSlot
from kiosk.ui.navigator import Navigator
from kiosk.ui.screen import Screen

_GAME_WON, _DEAL_WON = 6, 2  # seconds for which the win lamp is lit
_DEALING = "play", "new"  # the buttons that begin a game


class Lamps:
    """The driver of the lamps and the coin counter.

    The model's events step the counter and light the win lamp. The other lamps follow the screen.
    """

    def __init__(
        self,
        outputs: Outputs,
        events: EventBus,
        navigator: Navigator[Screen],
        slot: CoinSlot,
        dealer: Dealer,
        clock: MonotonicClock,
    ) -> None:
        self._outputs, self._navigator, self._slot = outputs, navigator, slot
        self._dealer, self._clock = dealer, clock
        self._win_until = -inf
        events.listen(CoinTaken, self._step_counter)
        events.listen(GameEnded, lambda ended: self._celebrate(_GAME_WON * ended.won))
        events.listen(RushDealt, lambda dealt: self._celebrate(_DEAL_WON * dealt.won))
        events.listen(ModeEntered, lambda entered: self._celebrate(0))

    def _step_counter(self, coin: CoinTaken) -> None:
        """Step the coin counter, which counts only what goes into the box."""
        if not coin.cashless:
            self._outputs.count_coin()

    def _celebrate(self, seconds: float) -> None:
        """Light the win lamp for so many seconds from now. Zero puts it out."""
        self._win_until = self._clock() + seconds

    @property
    def due(self) -> float:
        """The time at which the win lamp goes out, if it is lit."""
        return self._win_until if "win" in self._outputs.lamps else inf

    def update(self, seen: bool = True) -> None:
        """Light the lamps that should be lit now.

        All lamps are dark while the picture cannot be `seen`, so that the cabinet invites nobody.
        """
        if self._outputs.configured:
            self._outputs.light(self._lit() if seen else ())

    def _lit(self) -> set[str]:
        """Return the names of the lamps to light. The top screen may choose them itself."""
        screen = self._navigator.top
        if screen.lamps is not None:
            return screen.lamps
        lit = {name for name in ("primary", "secondary", "undo", "hint") if screen.takes(name)}
        states = {
            "start": self._start_plays(screen),
            "coin": self._slot.welcomes_coins,
            "win": self._clock() < self._win_until,
        }
        return lit | {name for name, is_so in states.items() if is_so}

    def _start_plays(self, screen: Screen) -> bool:
        """Return whether pressing Start on this screen would begin or resume a game.

        The title and attract mode count too, although a second press is needed after them.
        """
        button = screen.button_for("start")
        if button and button.id == "resume":
            return self._navigator.stack[0].name == "menu"
        deals = button.id in _DEALING if button else screen.takes("start")
        return deals and self._dealer.would_deal
