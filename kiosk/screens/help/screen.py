"""The help screen."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect

from engine.games import CODED, names
from kiosk.model.visit.lessons import Lessons
from kiosk.screens.help.illustration import illustration
from kiosk.screens.help.rules_page import page_on
from kiosk.screens.help.topics import Topic, topics
from kiosk.screens.routes import Route
from kiosk.screens.table.layouts import title_of
from kiosk.settings.player import PlayerSettings
from kiosk.ui import theme
from kiosk.ui.buttons import Button, in_a_row, in_the_bar
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import WHITE, YELLOW
from kiosk.ui.form import ROW_GAP
from kiosk.ui.geometry import (
    below,
    grid_by_columns,
    inset,
    left_of,
    right_of,
    rows_for,
    top_of,
    trimmed,
)
from kiosk.ui.measures import BUTTON_HEIGHT, GAP, MARGIN, MEDIUM, WIDE_GAP
from kiosk.ui.page import PAGE, Page
from kiosk.ui.reading import sentences
from kiosk.ui.toolkit import Toolkit

_PICTURE = right_of(PAGE, 196)
_INDEX_COLUMNS, _INDEX_ROWS = 2, 7  # for the games, and again for all other topics
_LINKS_A_PAGE = _INDEX_COLUMNS * _INDEX_ROWS
_GAMES_INDEX = left_of(PAGE, 204)
_GAME_LABEL = _GAMES_INDEX.width // _INDEX_COLUMNS - MARGIN
_OTHER_INDEX = trimmed(PAGE, left=_GAMES_INDEX.width + MARGIN)


class _Line(NamedTuple):
    """One typeset line of a help page."""

    y: int  # pixels from the top of the page's text
    words: str
    heading: bool


def _paper(topic: Topic) -> Rect:
    """Return the rectangle for a topic's text, which is narrower beside a picture."""
    beside = _PICTURE.width + WIDE_GAP if topic.picture else 0
    return trimmed(PAGE, right=beside, bottom=BUTTON_HEIGHT + GAP)


def _typeset(topic: Topic, scale: float) -> list[list[_Line]]:
    """Break a topic's translated text into pages of lines.

    A paragraph is not parted from its heading, and is split only if it is longer than a page.
    """
    room = inset(_paper(topic), MARGIN, GAP)
    pages: list[list[_Line]] = [[]]
    block: list[tuple[str, bool]] = []
    pitch = text.height(scale) + 1
    y, most = 0, room.height // pitch
    for words, heading in topic.body:
        block += [
            (line, heading)
            for line in (
                text.shorten(each, room.width, scale)
                for each in text.wrap(words, room.width, scale)
            )
        ]
        while block and not heading:
            if y and y + len(block) * pitch > room.height:
                pages.append([])
                y = 0
            lines, block = block[:most], block[most:]
            pages[-1] += [_Line(y + row * pitch, *line) for row, line in enumerate(lines)]
            y += len(lines) * pitch + WIDE_GAP
    return pages


class HelpScreen(Page):
    """A screen that shows one help topic at a time, in pages, or else an alphabetical index."""

    name = topic = "help"

    def __init__(
        self, ui: Toolkit, topic: str, settings: PlayerSettings, in_service: bool, lessons: Lessons
    ) -> None:
        super().__init__(ui)
        self._lessons = lessons
        self._settings, self._in_service = settings, in_service
        self._scale = MEDIUM if settings.large else 1
        self._go(topic)

    def _go(self, name: str | None, page: int = 0) -> None:
        """Show a page of the topic called `name`, or of the index if `name` is None."""
        self._name, self._page = name, page
        self._topic = page_on(name, self._) if name else None
        self._pages = _typeset(self._topic, self._scale) if self._topic else []
        self._page_count = len(self._pages) or rows_for(
            max(map(len, self._index_parts())), _LINKS_A_PAGE
        )

    def key(self, name: str) -> None:
        """Handle a named key. The help key shows the topic about the help itself."""
        if name == "help":
            self._go("help")
        else:
            super().key(name)

    def heading(self) -> str:
        title = self._topic.title if self._topic else self._("Index")
        page = self._("{} of {}").format(self._page + 1, self._page_count)
        return f"{title} ({page})" if self._page_count > 1 else title

    def caption(self) -> str:
        return "" if self._topic else self._("Choose a topic.")

    def _link(self, name: str) -> Button:
        """Return a button that opens the topic called `name`."""
        is_page = name in topics()
        title = self._(topics()[name].title) if is_page else title_of(name, self._, _GAME_LABEL)
        words = self._("Read: {}").format(title)
        return Button(f"topic-{name}", title, partial(self._go, name), words)

    def _index_parts(self) -> tuple[list[Button], list[Button]]:
        """Return the index's buttons in two lists: the games, and everything else.

        Both are alphabetical, except that the first thirteen games come before the other games.
        The aids come last, as their own page leads to their help.
        """

        def in_order(links: Iterable[Button]) -> list[Button]:
            return sorted(
                links, key=lambda link: unicodedata.normalize("NFD", link.label.casefold())
            )

        about = Button("about", self._("Product information"), self.navigator.opener(Route.ABOUT))
        left_out = *CODED, "aids", *([] if self._in_service else ["service"])
        others = (name for name in topics() if name not in left_out)
        games = in_order(map(self._link, CODED)) + in_order(map(self._link, names()[len(CODED) :]))
        return games, [*in_order([*map(self._link, others), about]), self._link("aids")]

    def _index(self) -> Iterator[Button]:
        """Yield the buttons on the present page of the index, each in its place."""
        for links, box in zip(self._index_parts(), (_GAMES_INDEX, _OTHER_INDEX), strict=True):
            shown = links[self._page * _LINKS_A_PAGE :][:_LINKS_A_PAGE]
            first = box.move_to(size=(box.width // _INDEX_COLUMNS - ROW_GAP, BUTTON_HEIGHT))
            rows = rows_for(len(shown), _INDEX_COLUMNS)
            cells = grid_by_columns(first.move(0, 2), len(shown), rows, (ROW_GAP, ROW_GAP))
            for link, cell in zip(shown, cells, strict=True):
                yield replace(
                    link, rect=cell, quiet=box is _OTHER_INDEX, leading=link.id == "topic-general"
                )

    def _see_also(self, topic: Topic) -> list[Button]:
        """Return the row of buttons that lead to related topics."""
        row = below(_paper(topic), BUTTON_HEIGHT, GAP)
        return in_a_row([*map(self._link, topic.see.split())], row, GAP)

    def _turn_button(self, name: str, label: str, page: int) -> Button:
        """Return a button that turns to `page`, disabled if there is no such page."""
        exists = 0 <= page < self._page_count
        return Button(name, label, partial(self._go, self._name, page) if exists else None)

    def _repeat_lesson(self, game: str) -> None:
        """Start a game's lesson afresh, and close the help."""
        self._lessons.begin(game)
        self.navigator.close()
        self.notice.show(self._("A hand will lead you through the first three moves of a deal."))

    def _lesson_buttons(self) -> list[Button]:
        """Return the Lead me button on a game's topic, and no button on any other."""
        if not (self._name and self._topic and self._topic.picture):
            return []
        _, repeat = self._, partial(self._repeat_lesson, self._name)
        words = _("A hand will lead you through the first three moves of a deal.")
        return [Button("lesson", _("Lead me"), repeat, words, leading=True)]

    def buttons(self) -> list[Button]:
        _ = self._
        bar = [
            *self._lesson_buttons(),
            Button(
                "index",
                _("Index"),
                partial(self._go, None),
                _("Choose a topic."),
            ),
            self._turn_button("previous", _("Previous page"), self._page - 1),
            self._turn_button("next", _("Next page"), self._page + 1),
            Button(
                "accept",
                _("Close"),
                self.navigator.close,
                _("Close this page."),
                leading=bool(self._topic) and not self._lesson_buttons(),
            ),
        ]
        return [*(self._see_also(self._topic) if self._topic else self._index()), *in_the_bar(bar)]

    def narration(self) -> str:
        lines = self._pages[self._page] if self._topic else []
        return sentences(
            [self.heading(), " ".join(line.words + "." * line.heading for line in lines)]
        )

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        if not self._topic:
            yield theme.panel(inset(_OTHER_INDEX, -2, 0))
        if self._name and (topic := self._topic):
            paper = _paper(topic)
            first = top_of(inset(paper, MARGIN, GAP), text.height(self._scale))
            yield panels.sunken(paper)
            for y, words, heading in self._pages[self._page]:
                yield text.label(
                    words,
                    first.move(0, y),
                    YELLOW if heading else WHITE,
                    "midleft",
                    scale=self._scale,
                )
            if topic.picture:
                yield from illustration(
                    self._name, topic.picture, topic.caption, _PICTURE, self._settings
                )
