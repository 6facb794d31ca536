"""The rules of a Rush, as a way to play."""

from collections.abc import Sequence
from random import Random

from engine.game import Game
from engine.play import Play
from kiosk.model.play import deal_lists
from kiosk.model.play.ways import Aids, WayToPlay
from kiosk.settings.operator import CabinetSettings, CoinSettings
from kiosk.storage.schema import Progress, RushScore, RushState

RUSH_GAMES = "tripeaks", "astra", "pyramid", "elfer"
SECONDS, SKIP_SECONDS, FUMBLE_SECONDS = 180, 10, 1
MOST_TURNS = 4
PUBLIC_PAUSES = 2
_FIRST_BONUS, _BONUS_FALL = 30, 5  # seconds
_GRADES = "easy", "easy", "medium", "medium", "hard"  # and hard from then on


def bonus(wins: int) -> int:
    """Return the seconds that a win adds to the clock, after so many earlier wins."""
    return max(_FIRST_BONUS - _BONUS_FALL * wins, 0)


def nth_deal(game: Game, seed: int, earlier: int) -> Play:
    """Return the deal that a Rush has after so many `earlier` deals.

    The seed fixes the order, so a power cut cannot draw another deal, and no deal comes twice
    before its list is used up.
    """
    deals = deal_lists.listed(game, _GRADES[min(earlier, len(_GRADES) - 1)])
    return Play(game, Random(seed).sample(deals, len(deals))[earlier % len(deals)])


class Rush(WayToPlay):
    """One player's turn at a Rush. `earlier` has the results of the players before them."""

    name = "rush"
    one_deal = False

    def __init__(self, game: Game, turns: int = 1, earlier: Sequence[RushScore] = ()) -> None:
        super().__init__(type(game)())  # the same rules for all, as there is one table
        self._state, self.goes_on = RushState(0, turns, [*earlier]), bool(earlier)

    def offered(self, cabinet: CabinetSettings) -> bool:
        return cabinet.rush

    def deal(self, chance: Random) -> Play:
        state = self._state
        self._state = RushState(chance.getrandbits(32), state.turns, state.earlier)
        return nth_deal(self.game, self._state.seed, 0)

    def aids(self, offered: CabinetSettings) -> Aids:
        return Aids()

    def progress(self, coins: CoinSettings) -> Progress:
        return Progress(allowance=SECONDS, rush=self._state)


class FreeRush(Rush):
    """A Rush from the command line, perhaps with its first deal named."""

    dealt = False

    def __init__(self, game: Game, first_deal: int | None) -> None:
        super().__init__(game)
        self._first = None if first_deal is None else Play(self.game, first_deal)

    def deal(self, chance: Random) -> Play:
        drawn = super().deal(chance)
        return self._first or drawn

    def price(self, coins: CoinSettings) -> int:
        return 0
