"""The high scores page, and the operator's version of it, which deletes scores."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from engine.game import Game
from kiosk.model.play.selection import GameSelection
from kiosk.model.play.session import Session
from kiosk.model.scores.tables import TOP, HighScores, Ranking, Score, rankings
from kiosk.model.visit.setup import PlayerSetup
from kiosk.screens.scores.names import discreet
from kiosk.screens.scores.per_game_page import SHEET, PerGamePage
from kiosk.screens.scores.score_table import result_of, row_rects, score_table, table_title
from kiosk.screens.shared.buttons import name_buttons
from kiosk.screens.shared.game_controls import GameControls
from kiosk.ui.buttons import Action, Button
from kiosk.ui.ega import panels
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLUE
from kiosk.ui.form import after
from kiosk.ui.pager import Pager
from kiosk.ui.reading import sentences
from kiosk.ui.toolkit import Toolkit


class ScoresPage(PerGamePage):
    """A page that shows one high score table at a time, with a button on each row.

    `scorer` is the session that made a high score, if any. The page opens at that score's table.
    """

    name = topic = "scores"

    def __init__(
        self, ui: Toolkit, selection: GameSelection, scores: HighScores, scorer: Session | None
    ) -> None:
        self.scores, self.scorer, self._pager = scores, scorer, Pager(TOP)
        super().__init__(ui, selection, selection.next_game)
        if scorer and (row := scorer.score):
            self.turn_to(scorer.game, row.daily)

    def turn_to(self, game: Game, daily: bool = False) -> None:
        """Show the first page of a game's table, or of the table of its deal of the day."""
        super().turn_to(game)
        self.ranking = Ranking(game, daily)
        self._pager.show(0)

    @property
    def rows(self) -> list[Score]:
        return self.scores.table(self.ranking)

    def row_button(self, row: Score) -> Button:
        """Return the button for one row. The caller fills in its id and its rectangle."""
        raise NotImplementedError

    def shown_rows(self, rows: Sequence[Score]) -> list[Score]:
        return discreet(self.ui, rows)

    def narration(self) -> str:
        rows = enumerate(self.shown_rows(self.rows[:TOP]), 1)
        places = [f"{place}: {row.name} {result_of(row)}" for place, row in rows]
        title = table_title(self.ranking, self._)
        return sentences([self.heading(), title, *(places or [self._("Be the first!")])])

    def _toggle(self) -> None:
        """Turn to the next table."""
        tables = {ranking.key: ranking for ranking in rankings(self.listed)}
        following = tables[after(self.ranking.key, [*tables])]
        self.turn_to(following.game, following.daily)

    def extra_buttons(self) -> list[Button]:
        toggle = Button(
            "toggle", self._("Next table"), self._toggle, self._("Show the next table.")
        )
        return [*self._pager.buttons(self.rows, self._("Next page")), toggle]

    def _row_buttons(self) -> list[Button]:
        rows = zip(self._pager.page(self.rows), row_rects(SHEET), strict=False)
        return [
            replace(self.row_button(row), id=f"row{place}", rect=rect, bare=True)
            for place, (row, rect) in enumerate(rows, self._pager.offset(self.rows) + 1)
        ]

    def buttons(self) -> list[Button]:
        return super().buttons() + self._row_buttons()

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        rows, rects = self.rows, (button.rect for button in self._row_buttons())
        yield from (panels.block(rect, BLUE) for rect in rects if self.pointed_at(rect))
        own = self.scorer.score if self.scorer else None
        shown, own = self.shown_rows(self._pager.page(rows)), own and self.shown_rows([own])[0]
        first = self._pager.offset(rows) + 1
        yield from score_table(SHEET, self.ranking, shown, self._, own, first)


class ScoresScreen(ScoresPage):
    """The player's high scores page.

    A row deals its game again. Clear marks a table to be emptied, and Accept empties it.
    """

    def __init__(
        self,
        ui: Toolkit,
        games: GameControls,
        scores: HighScores,
        scorer: Session | None,
        setup: PlayerSetup,
        may_erase: bool,
    ) -> None:
        super().__init__(ui, games.selection, scores, scorer)
        self._games, self._setup, self._may_erase = games, setup, may_erase
        self._cleared: dict[str, Ranking] = {}

    @property
    def _is_cleared(self) -> bool:
        """Whether the table on show is marked to be emptied."""
        return self.ranking.key in self._cleared

    @property
    def rows(self) -> list[Score]:
        return [] if self._is_cleared else super().rows

    def heading(self) -> str:
        return self._("Scores")

    def announcement(self) -> str:
        return self._("Accept clears this table. Clear brings it back.") if self._is_cleared else ""

    def caption(self) -> str:
        if self.rows:
            return self._("Choose a row to play that deal, and beat it.")
        return self._("Nobody has a score here yet.")

    def _clear(self) -> None:
        """Mark the table on show to be emptied, or take the mark off."""
        if not self._cleared.pop(self.ranking.key, None):
            self._cleared[self.ranking.key] = self.ranking

    def accept(self) -> None:
        """Empty the marked tables, and close the page."""
        self.scores.delete(tables=self._cleared.values())
        self.navigator.close()

    def extra_buttons(self) -> list[Button]:
        buttons = super().extra_buttons()
        if self._may_erase:
            label, words = self._("Clear"), self._("Clear this table.")
            buttons.append(Button("clear", label, self._clear, words, lit=self._is_cleared))
        if self.scorer:
            buttons += name_buttons(self.ui, self._setup.name)
        return buttons

    def row_button(self, row: Score) -> Button:
        daily = partial(self._games.deal_of_the_day, row.game)
        usual = partial(self._games.deal_number, row.deal, self.game)
        words = self._("Play deal {}, and beat this score.").format(row.deal)
        return Button("", "", daily if row.daily else usual, words)


class DeleteScoresScreen(ScoresPage):
    """The operator's page, where a click strikes a row out and Accept deletes the struck rows."""

    topic = "service"

    def __init__(
        self,
        ui: Toolkit,
        selection: GameSelection,
        scores: HighScores,
        scorer: Session | None,
        erase_all: Action,
    ) -> None:
        super().__init__(ui, selection, scores, scorer)
        self._erase_all = erase_all
        self._struck: list[Score] = []
        self._all_struck = False

    @property
    def rows(self) -> list[Score]:
        rows = [] if self._all_struck else super().rows
        return [row for row in rows if not any(row is each for each in self._struck)]

    def heading(self) -> str:
        return self._("Delete scores")

    def announcement(self) -> str:
        return self._("Choose a row to delete it. Nothing is deleted before Accept.")

    def row_button(self, row: Score) -> Button:
        return Button("", "", partial(self._struck.append, row))

    def shown_rows(self, rows: Sequence[Score]) -> list[Score]:
        """Return the rows with their whole names, which the operator may need to judge."""
        return [*rows]

    def _strike_all(self) -> None:
        self._all_struck = True

    def extra_buttons(self) -> list[Button]:
        _ = self._
        return [
            *super().extra_buttons(),
            Button("all", _("Delete all"), self._strike_all, _("Clear every table of every game.")),
            Button("cancel", _("Cancel"), self.navigator.close, _("Nothing changes.")),
        ]

    def accept(self) -> None:
        if self._all_struck:
            self._erase_all()
        else:
            self.scores.delete(self._struck)
        self.navigator.close()
