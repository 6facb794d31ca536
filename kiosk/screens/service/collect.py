"""The Collect page, and the pages of past collections."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import zip_longest

from pygame import Rect

from kiosk.model.money.cash_box import CashBox, Collection, UnreadableStoreError
from kiosk.model.money.takings import Takings
from kiosk.screens.routes import Route
from kiosk.screens.service.amounts import AmountEntry
from kiosk.screens.service.page import ServicePage
from kiosk.screens.service.statement_saver import StatementSaver
from kiosk.screens.shared import money_words
from kiosk.screens.shared.money_words import Row, amount_words, moment_words, sums_words
from kiosk.ui.buttons import Button
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import NAVY, SKY, WHITE, YELLOW
from kiosk.ui.geometry import inset, left_of, right_of, stack, top_of
from kiosk.ui.list_page import ListPage
from kiosk.ui.measures import GAP, MARGIN, PLATE_HEIGHT
from kiosk.ui.page import PAGE
from kiosk.ui.pager import Pager
from kiosk.ui.toolkit import Toolkit

_WIDTH = (PAGE.width - GAP) // 2
_PANELS = left_of(PAGE, _WIDTH), right_of(PAGE, _WIDTH)
_ROOM = _WIDTH - 2 * MARGIN
_LINES = (PAGE.height - 2 * GAP) // PLATE_HEIGHT
_BLANK = "", ""


def _fitted(rows: list[Row]) -> Iterator[Row]:
    """Yield the rows, with each figure on lines of its own if it does not fit beside its name."""
    for name, figure in rows:
        if text.width(f"{name}  {figure}") <= _ROOM:
            yield name, figure
        else:
            yield text.shorten(name, _ROOM), ""
            yield from (("", line) for line in text.wrap(figure, _ROOM))


class _FiguresPage(ServicePage):
    """A page with one collection's figures: the cash on the left, and the rest on the right."""

    def __init__(self, ui: Toolkit) -> None:
        super().__init__(ui)
        self._line_pager = Pager(_LINES, "more")

    @property
    def collection(self) -> Collection:
        raise NotImplementedError

    def _lines(self) -> list[tuple[Row, Row]]:
        """Return each line of the page, as its row on the left and its row on the right."""
        _, collection = self._, self.collection
        takings = Takings(collection.takings.items())
        coins = money_words.coin_rows(takings, _)
        left = [*coins, *[_BLANK] * bool(coins), *money_words.cash_rows(takings, _)]
        left += money_words.count_rows(collection, _)
        right = money_words.settlement_rows(takings, collection.share, _)
        return [*zip_longest(_fitted(left), _fitted(right), fillvalue=_BLANK)]

    def bar(self) -> list[Button]:
        return [*self._line_pager.buttons(self._lines(), self._("Next page")), *super().bar()]

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        lines = self._line_pager.page(self._lines())
        for side, panel in enumerate(_PANELS):
            yield panels.sunken(panel, NAVY)
            boxes = stack(top_of(inset(panel, MARGIN, GAP), PLATE_HEIGHT), len(lines))
            for line, box in zip(lines, boxes, strict=True):
                yield from self._row(*line[side], box)

    def _row(self, name: str, figure: str, box: Rect) -> Iterator[Sprite]:
        stands_out = name in (self._("Cash in the box"), self._("Net takings"))
        yield text.label(name, box, YELLOW if stands_out else SKY, "midleft")
        yield text.label(figure, box, YELLOW if stands_out else WHITE, "midright")


class CollectionPage(_FiguresPage):
    """A page that shows a collection which has been made, and saves it as a statement."""

    name = "collection"

    def __init__(self, ui: Toolkit, collection: Collection, saver: StatementSaver) -> None:
        super().__init__(ui)
        self._collection, self._saver = collection, saver

    @property
    def collection(self) -> Collection:
        return self._collection

    def heading(self) -> str:
        title = self._("Collection {}").format(self._collection.number)
        return f"{title} • {moment_words(self._collection.time, self._)}"

    def announcement(self) -> str:
        return self._saver.outcome(self._collection)

    def actions(self) -> list[Button]:
        save = None if self._saver.busy else partial(self._saver.save, self._collection)
        return [Button("save", self._("Save statement"), save, self._saver.destination)]


class CollectionsPage(ListPage):
    """A page that lists every collection, the latest first."""

    name, topic = "collections", "service"
    columns = 2

    def __init__(
        self, ui: Toolkit, collections: list[Collection], show: Callable[[Collection], None]
    ) -> None:
        super().__init__(ui)
        self._buttons = [
            Button(f"collection{each.number}", self._label(each), partial(show, each))
            for each in collections
        ]

    def _label(self, collection: Collection) -> str:
        taken = sums_words(Takings(collection.takings.items()).net, self._)
        return text.shorten(f"{moment_words(collection.time, self._)} • {taken}", _ROOM)

    def heading(self) -> str:
        return self._("Past collections")

    def items(self) -> list[Button]:
        return self._buttons


class CollectPage(_FiguresPage):
    """A page with what has been taken since the last collection, on which the next is booked."""

    name = "collect"

    def __init__(self, ui: Toolkit, box: CashBox, saver: StatementSaver) -> None:
        super().__init__(ui)
        self._box, self._saver = box, saver
        self._counted: int | None = None

    @property
    def collection(self) -> Collection:
        return self._box.due(self._counted)

    def heading(self) -> str:
        return self._("Collect")

    def caption(self) -> str:
        if self._box.is_restored:
            return self._("Restored from a backup. Later takings and collections may be missing.")
        if not self._box.has_collections:
            return self._("There has been no collection yet.")
        return self._("Last collection: {}").format(moment_words(self.collection.since, self._))

    def actions(self) -> list[Button]:
        _, past = self._, self._list_past if self._box.has_collections else None
        words = _("Book this as collected, and start again from zero.")
        return [
            Button(
                "refunds",
                _("Refunds"),
                self.navigator.opener(Route.REFUNDS),
                _("Give back cash or a credit, or clear credits."),
            ),
            Button("past", _("History"), past, _("Past collections")),
            Button(
                "count", _("Counted"), self._ask_for_count, _("Enter what is really in the box.")
            ),
            Button(
                "collect",
                _("Collect"),
                self.confirmed(_("Collect"), words, self._collect),
                words,
                leading=True,
            ),
        ]

    def _ask_for_count(self) -> None:
        def keep(amount: int) -> None:
            self._counted = amount

        words = partial(amount_words, unit=self._box.unit, _=self._)
        self.navigator.open(AmountEntry(self.ui, self._("Counted"), words, keep))

    def _show(self, collection: Collection) -> None:
        self.navigator.open(CollectionPage(self.ui, collection, self._saver))

    def _collect(self) -> None:
        try:
            self._show(self._box.collect(self._counted))
            self._counted = None
        except UnreadableStoreError:
            self.notice.warn(self._("The collections cannot be read just now."))

    def _list_past(self) -> None:
        try:
            self.navigator.open(CollectionsPage(self.ui, self._box.collections(), self._show))
        except UnreadableStoreError:
            self.notice.warn(self._("The collections cannot be read just now."))
