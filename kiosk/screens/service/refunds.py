"""The Refunds page, on which the operator gives back cash or a credit, or clears credits."""

from functools import partial

from kiosk.model.money.cash_box import CashBox
from kiosk.model.money.credits import Credits
from kiosk.model.money.takings import Takings
from kiosk.screens.service.amounts import AmountEntry
from kiosk.screens.service.page import ServicePage
from kiosk.screens.shared.money_words import amount_words, sums_words
from kiosk.screens.shared.wording import credit_count
from kiosk.settings.operator import MOST_MONEY
from kiosk.ui.form import Field
from kiosk.ui.formats import titled
from kiosk.ui.toolkit import Toolkit


class RefundsPage(ServicePage):
    """A page of three actions, each of which is an entry in the ledger."""

    name = "refunds"
    columns, note_width, value_width = 1, 0, 140

    def __init__(self, ui: Toolkit, box: CashBox, credits: Credits) -> None:
        super().__init__(ui)
        self._box, self._credits = box, credits

    def heading(self) -> str:
        return self._("Refunds")

    def caption(self) -> str:
        return self._("Each of these is listed in the next collection's statement.")

    def fields(self) -> list[Field]:
        _, label = self._, self._("Clear credits")
        words = _("Remove the credits and the change that somebody has left.")
        clear = self.confirmed(label, words, self._box.clear_credits)
        return [
            Field(
                "cash",
                _("Refund in cash"),
                _("Amount"),
                self._ask_for_cash,
                _("Cash that you pay back out of the box."),
            ),
            Field(
                "credits",
                _("Refund in credits"),
                _("Amount"),
                self._ask_for_credits,
                _("Credits that the player can use at once."),
            ),
            Field(
                "clear",
                label,
                credit_count(self._credits.balance, _),
                clear if self._credits.holds_money else None,
                words,
            ),
        ]

    def _ask_for_cash(self) -> None:
        words = partial(amount_words, unit=self._box.unit, _=self._)

        def refund(amount: int) -> None:
            self._box.refund_cash(amount)
            self.notice.show(self._("Refunded: {}").format(words(amount)))

        def ask(amount: int) -> None:
            in_the_box = sums_words(Takings(self._box.due().takings.items()).in_the_box, self._)
            sums = (self._("Amount"), words(amount)), (self._("Cash in the box"), in_the_box)
            question = "\n".join(titled(name, figure, self._) for name, figure in sums)
            self.confirmed(heading, question, partial(refund, amount))()

        heading = self._("Refund in cash")
        self.navigator.open(AmountEntry(self.ui, heading, words, ask, range(1, MOST_MONEY)))

    def _ask_for_credits(self) -> None:
        heading, words = self._("Refund in credits"), partial(credit_count, _=self._)
        self.navigator.open(
            AmountEntry(self.ui, heading, words, self._box.refund_credits, range(1, 100))
        )
