"""How far a state looks from a win. A rating only orders the search, so it cannot lose a win.

The weights were tuned on deals above 1,000, and the solver is measured on those below.
"""

from typing import NamedTuple

from engine.cards import KING
from engine.rules import Rules
from engine.solve.general.table import DOWN, Memo, State, Table


class Weights(NamedTuple):
    """What each feature of a state costs, and how the search shares its time among states."""

    card: float = 2  # each card in a column
    hidden: float = 3
    loose: float = 1.5  # a card that does not lie on one that it fits
    off_suit: float = 0  # a card that does not lie on the next of its own suit
    blocking: float = 2.5  # a loose card that lies over a lower one
    crossing: float = 1  # a card that lies over a lower one of its own suit
    buried: float = 0.3  # each card over a column's lowest, the more so the lower that is
    tall: float = 0  # the square of a column's length
    column: float = 2.5  # each column that is not empty
    cell: float = 4
    reserve: float = 3
    talon: float = 2  # each card of the waste and the stock
    waste: float = 1  # each card of the waste, where the passes are limited
    # With no cost for a step, states compete only with those that took as many steps, as in a beam.
    # With one, they compete with those that have as much stock left.
    step: float = 0


def weights_for(rules: Rules) -> Weights:
    """Return the weights that suit a game's kind."""
    if rules.home == "hole":
        return Weights(0, 0, 0, 0, 0, 0, 0, tall=1, column=0, cell=7, reserve=4, talon=3)
    if rules.home == "suits":
        step = 1.5 if rules.lift != "any" else 0.5
        return Weights(
            0.3, 5, 1.5, 6, 0.3, 0.3, 0.2, column=3, cell=8, reserve=8, talon=0, step=step
        )
    if rules.lift == "any":
        return Weights(2, 12, 5, 0, 3, 0.2, 0.1, column=1.5, reserve=6, talon=6)
    if rules.lift != "one":
        return Weights(1, 4, 1.5, blocking=5, crossing=0.7, buried=0.7, column=2)
    if rules.has_waste:
        return Weights(1.5, 2, 1.5, blocking=2, column=7, waste=2.2)
    return Weights(3, 3, 3.5, blocking=3, crossing=2, buried=0.2, column=3.5, cell=7, reserve=4)


class Rating:
    """The rater of one game's states."""

    def __init__(self, table: Table, weights: Weights) -> None:
        self._table, self._weights = table, weights
        self._cost = Memo(self._column).__getitem__

    def _column(self, column: bytes) -> float:
        table, weights, size = self._table, self._weights, len(column)
        if not size:
            return 0
        cost = weights.column + weights.card * size + weights.tall * size**2
        lowest, lowest_at, lowest_in_suit, under = KING, 0, [KING] * 4, DOWN
        for at, stored in enumerate(column):
            card, height = stored % DOWN, table.heights[stored]
            cost += weights.hidden * (stored >= DOWN)
            if at or height < KING - 1:  # a king at the bottom is where it belongs
                if card not in table.fits[under]:
                    cost += weights.loose + weights.blocking * (height > lowest)
                cost += weights.off_suit * (card + 4 != under)
            if height > lowest_in_suit[card % 4]:
                cost += weights.crossing
            else:
                lowest_in_suit[card % 4] = height
            if height <= lowest:
                lowest, lowest_at = height, at
            under = stored
        return cost + weights.buried * (size - 1 - lowest_at) * (KING - lowest) / 6

    def rate(self, state: State) -> tuple[int, float]:
        columns, cells, reserve, _, talon, turned, passes = state
        weights = self._weights
        cost = sum(map(self._cost, columns)) + weights.cell * len(cells)
        if reserve:
            cost += weights.reserve * sum(map(len, reserve))
        if talon:
            cost += weights.talon * len(talon)
            if passes >= 0:
                cost += weights.waste * (turned - passes * len(talon))
        return -len(talon) if weights.step else 0, cost
