"""The top five of each game and set of options."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from engine.game import Game
from kiosk.ega import panels
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLUE
from kiosk.language import _
from kiosk.screens.base import Button
from kiosk.screens.books import SHEET, Book, variants
from kiosk.screens.form import after
from kiosk.screens.score_table import row_rect, score_table
from kiosk.screens.typing import name_button
from kiosk.storage.documents import Score, scores_key
from kiosk.storage.results import TOP, scores_of

if TYPE_CHECKING:
    from kiosk.app import App


class Scores(Book):
    name = topic = "scores"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.daily = False
        self.struck: set[str] = set()  # the tables that Accept will erase
        self._own = app.dealer.scorer
        if self._own and self._own.score:
            self.game, self.daily = self._own.game, self._own.score.daily

    @property
    def key_shown(self) -> str:
        return scores_key(self.game, self.daily)

    @property
    def rows(self) -> list[Score]:
        day = self.app.operator.now().date() if self.daily else None
        return [] if self.key_shown in self.struck else scores_of(self.app.store, self.game, day)

    def heading(self) -> str:
        return _("Scores")

    def announcement(self) -> str:
        struck = self.key_shown in self.struck
        return _("Accept erases this table. Clear brings it back.") if struck else ""

    def caption(self) -> str:
        if self.rows:
            return _("Choose a row to play that deal, and beat it.")
        return _("Nobody has a score here yet.")

    def turn_to(self, game: Game, daily: bool = False) -> None:
        self.game, self.daily = game, daily

    def _toggle(self) -> None:
        tables = {
            scores_key(*table): table
            for kind in self.app.operator.games
            for table in [*((game, False) for game in variants(kind)), (kind(), True)]
        }
        self.turn_to(*tables[after(self.key_shown, [*tables])])

    def _clear(self) -> None:
        self.struck ^= {self.key_shown}

    def accept(self) -> None:
        self.app.store.put(dict.fromkeys(self.struck))
        self.app.close()

    def extra_buttons(self) -> list[Button]:
        return [
            Button("toggle", _("Toggle"), self._toggle, _("Show the next table.")),
            *self.clear_button(self._clear, self.key_shown in self.struck, _("Empty this table.")),
            *name_button(self.app),
        ]

    def row_button(self, row: Score) -> Button:
        dealer = self.app.dealer
        daily, usual = (
            partial(dealer.deal_of_the_day, row.game),
            partial(dealer.deal, self.game, row.deal),
        )
        words = _("Play deal {}, and beat this score.").format(row.deal)
        return Button("", "", daily if row.daily else usual, words)

    def _row_buttons(self) -> list[Button]:
        return [
            self.row_button(row)._replace(id=f"row{n + 1}", rect=row_rect(SHEET, n), bare=True)
            for n, row in enumerate(self.rows[:TOP])
        ]

    def buttons(self) -> list[Button]:
        return super().buttons() + self._row_buttons()

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        yield from (panels.block(b.rect, BLUE) for b in self._row_buttons() if self.pointed_at(b))
        own = self._own.score if self._own else None
        yield from score_table(SHEET, self.game, self.rows, self.daily, own)
