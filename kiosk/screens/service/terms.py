"""The pages that set the tiers and the free hours."""

from functools import partial

from kiosk.i18n.money import money
from kiosk.model.operator.settings import OperatorSettings, objection
from kiosk.screens.service.amounts import AmountEntry
from kiosk.screens.service.page import ServicePage
from kiosk.screens.shared.money_words import amount_words, price_words
from kiosk.screens.shared.wording import credit_count
from kiosk.settings.hours import written
from kiosk.settings.operator import MOST_MONEY, MOST_TIERS
from kiosk.ui.buttons import Action, Button
from kiosk.ui.dialog import ConfirmDialog
from kiosk.ui.ega import text
from kiosk.ui.entry import NumberEntry
from kiosk.ui.form import Field, on_or_off
from kiosk.ui.formats import weekdays
from kiosk.ui.list_page import ListPage
from kiosk.ui.toolkit import Toolkit

_LABEL_ROOM = 290


class _TermsPage(ListPage):
    """A page that lists the items of one setting. Choosing an item deletes it."""

    topic, columns = "service", 2

    def __init__(self, ui: Toolkit, operator: OperatorSettings) -> None:
        super().__init__(ui)
        self.operator = operator

    def item(self, number: int, label: str, delete: Action) -> Button:
        def ask() -> None:
            self.navigator.open(ConfirmDialog(self.ui, self._("Delete"), label, delete))

        return Button(f"row{number}", label, ask, self._("Choose it to delete it."))


class TiersPage(_TermsPage):
    """A page with the credits that each sum buys. A new tier replaces one for the same sum."""

    name = "tiers"

    @property
    def _tiers(self) -> dict[int, int]:
        return self.operator.config.coins.tiers

    def heading(self) -> str:
        return self._("Tiers")

    def caption(self) -> str:
        return price_words(self.operator.config.coins, self._)

    def _change(self, tiers: dict[int, int]) -> None:
        """Put these tiers in force, or say why they make no sense."""
        if not tiers:
            self.notice.warn(self._("At least one tier must stay."))
        elif reason := objection(self.operator.config.coins, "tiers", tiers):
            sentence = self._(reason)
            self.notice.warn(sentence[:1].upper() + sentence[1:] + ".")
        else:
            self.operator.set("coins", tiers=tiers)

    def items(self) -> list[Button]:
        _, currency, buttons = self._, self.operator.config.coins.currency, []
        for number, (cost, credits) in enumerate(sorted(self._tiers.items()), 1):
            words = _.ngettext("{} credit {}", "{} credits {}", credits)
            others = {each: n for each, n in self._tiers.items() if each != cost}
            label = words.format(credits, money(cost, currency, _))
            buttons.append(self.item(number, label, partial(self._change, others)))
        return buttons

    def actions(self) -> list[Button]:
        add = self._ask_for_money if len(self._tiers) < MOST_TIERS else None
        return [
            Button("add", self._("Add"), add, self._("Add a tier, or change the one for that sum."))
        ]

    def _ask_for_money(self) -> None:
        words = partial(amount_words, unit=self.operator.config.coins.currency.upper(), _=self._)
        entry = AmountEntry(
            self.ui, self._("For this sum"), words, self._ask_for_credits, range(1, MOST_MONEY)
        )
        self.navigator.open(entry)

    def _ask_for_credits(self, cost: int) -> None:
        def add(credits: int) -> None:
            self._change(self._tiers | {cost: credits})

        heading = self._("{} buys").format(money(cost, self.operator.config.coins.currency, self._))
        self.navigator.open(
            AmountEntry(self.ui, heading, partial(credit_count, _=self._), add, range(1, 100))
        )


class FreeHoursPage(_TermsPage):
    """A page with the hours in which games are free, as the operator's file writes them."""

    name = "free-hours"

    def heading(self) -> str:
        return self._("Free hours")

    def items(self) -> list[Button]:
        hours, buttons = self.operator.config.coins.free_hours, []
        for number, each in enumerate(hours, 1):
            others = [other for other in hours if other != each]
            delete = partial(self.operator.set, "coins", free_hours=others)
            buttons.append(self.item(number, text.shorten(each, _LABEL_ROOM), delete))
        return buttons

    def actions(self) -> list[Button]:
        return [
            Button(
                "add",
                self._("Add"),
                lambda: self.navigator.open(NewHoursPage(self.ui, self.operator)),
            )
        ]


class _TimeEntry(NumberEntry):
    """A dialog in which four digits fill in a time of day."""

    name = "time"

    def shown_entry(self) -> str:
        digits = self.entry.ljust(4, "_")
        return f"{digits[:2]}:{digits[2:]}"

    def complete(self) -> bool:
        return len(self.entry) == 4 and self.entry <= "2400" and self.entry[2] < "6"


class NewHoursPage(ServicePage):
    """A page on which the days and the times of some new free hours are chosen."""

    name = "new-hours"
    note_width = 0

    def __init__(self, ui: Toolkit, operator: OperatorSettings) -> None:
        super().__init__(ui)
        self._operator, self._days = operator, set(range(5))
        self._times = {"from": "17:00", "until": "19:00"}

    def heading(self) -> str:
        return self._("Free hours")

    def fields(self) -> list[Field]:
        _, days = self._, self._days
        fields = [
            Field(
                f"day{day + 1}",
                name.capitalize(),
                on_or_off(day in days, _),
                partial(days.symmetric_difference_update, {day}),
                "",
            )
            for day, name in enumerate(weekdays(self._))
        ]
        for end, name in ("from", _("From")), ("until", _("Until")):
            fields.append(Field(end, name, self._times[end], partial(self._ask, end, name), ""))
        return fields

    def _ask(self, end: str, heading: str) -> None:
        def keep(digits: str) -> None:
            self._times[end] = f"{digits[:2]}:{digits[2:]}"

        self.navigator.open(_TimeEntry(self.ui, heading, "", 4, keep))

    def _add(self) -> None:
        hours = *self._operator.config.coins.free_hours, written(self._days, *self._times.values())
        self._operator.set("coins", free_hours=[*dict.fromkeys(hours)])
        self.back()

    def bar(self) -> list[Button]:
        is_some_time = self._days and self._times["from"] != self._times["until"]
        return [
            Button("cancel", self._("Cancel"), self.back),
            Button("accept", self._("Accept"), self._add if is_some_time else None),
        ]
