"""The dialog in which the operator types a sum of money, or a number of things."""

from collections.abc import Callable

from kiosk.settings.operator import MOST_MONEY
from kiosk.ui.entry import NumberEntry
from kiosk.ui.toolkit import Toolkit


class AmountEntry(NumberEntry):
    """A dialog that takes digits as a till does, and shows what they come to: 1, 5, 0 is £1.50."""

    name = "amount"

    def __init__(
        self,
        ui: Toolkit,
        heading: str,
        words: Callable[[int], str],
        take: Callable[[int], object],
        allowed: range = range(MOST_MONEY * 100),
    ) -> None:
        """`words` shows an amount. Accept calls `take`, once an `allowed` one has been typed."""
        super().__init__(ui, heading, "", len(str(allowed[-1])), lambda digits: take(int(digits)))
        self._words, self._allowed = words, allowed

    def shown_entry(self) -> str:
        return self._words(int(self.entry or 0))

    def complete(self) -> bool:
        return bool(self.entry) and int(self.entry) in self._allowed
