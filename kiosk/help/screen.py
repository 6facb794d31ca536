"""Help: an alphabetical index, and one topic at a time in pages."""

import unicodedata
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from kiosk.ega import panels, text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLACK, MAROON, WHITE
from kiosk.help.about import About
from kiosk.help.illustration import illustration
from kiosk.help.topics import Topic, topics
from kiosk.language import _
from kiosk.screens.base import BUTTON_HEIGHT, Button, in_a_row, in_the_bar
from kiosk.screens.form import PAGE, Page

if TYPE_CHECKING:
    from kiosk.app import App

_PICTURE = PAGE.move_to(width=196).move_to(right=PAGE.right)
_LINE, _GAP = text.LINE + 1, 6
_INDEX_COLUMNS, _INDEX_ROW = 3, 32

Line = tuple[int, str, bool]  # how far down the page, the words, and whether they are a heading


def _paper(topic: Topic) -> Rect:
    width = PAGE.width - (_PICTURE.width + 6 if topic.picture else 0)
    return Rect(PAGE.x, PAGE.y, width, PAGE.height - BUTTON_HEIGHT - 4)


def _pages(topic: Topic) -> list[list[Line]]:
    """A paragraph is never split, nor parted from its heading."""
    room = _paper(topic).inflate(-16, -8)
    pages: list[list[Line]] = [[]]
    block: list[tuple[str, bool]] = []
    y = 0
    for words, heading in topic.body:
        block += [(line, heading) for line in text.wrap(_(words), room.width)]
        if not heading:
            if y + len(block) * _LINE > room.height:
                pages.append([])
                y = 0
            pages[-1] += [(y + row * _LINE, *line) for row, line in enumerate(block)]
            y, block = y + len(block) * _LINE + _GAP, []
    return pages


class Help(Page):
    name = topic = "help"

    def __init__(self, app: "App", topic: str | None) -> None:
        super().__init__(app)
        self._go(topic)

    def _go(self, name: str | None, page: int = 0) -> None:
        """None is the index."""
        self._name, self._page = name, page
        self._topic = topics()[name] if name else None
        self._pages = _pages(self._topic) if self._topic else [[]]

    def key(self, name: str) -> None:
        if name == "help":
            self._go("help")
        else:
            super().key(name)

    def heading(self) -> str:
        title = _(self._topic.title) if self._topic else _("Index")
        page = _("{} of {}").format(self._page + 1, len(self._pages))
        return f"{title} ({page})" if len(self._pages) > 1 else title

    def _link(self, name: str) -> Button:
        title = _(topics()[name].title)
        return Button(f"topic-{name}", title, partial(self._go, name), _("Read: {}").format(title))

    def _index(self) -> Iterator[Button]:
        about = Button("about", _("Product information"), self.app.opener(About))
        names = [name for name in topics() if name != "service" or self.app.in_service]
        links = [*map(self._link, names), about]
        links.sort(key=lambda link: unicodedata.normalize("NFD", link.label.casefold()))
        rows, width = -(-len(links) // _INDEX_COLUMNS), PAGE.width // _INDEX_COLUMNS
        height = min(_INDEX_ROW, PAGE.height // rows)
        for number, link in enumerate(links):
            column, row = divmod(number, rows)
            cell = Rect(PAGE.x + column * width, PAGE.y + 4 + row * height, width, height)
            yield link._replace(rect=cell.inflate(-8, -3))

    def _see_also(self, topic: Topic) -> list[Button]:
        row = _paper(topic).move_to(height=BUTTON_HEIGHT).move_to(bottom=PAGE.bottom)
        return in_a_row([*map(self._link, topic.see.split())], row, gap=4)

    def buttons(self) -> list[Button]:
        def turn(name: str, label: str, page: int) -> Button:
            exists = 0 <= page < len(self._pages)
            return Button(name, label, partial(self._go, self._name, page) if exists else None)

        bar = [
            Button("index", _("Index"), partial(self._go, None), _("All topics, from A to Z.")),
            turn("previous", _("Previous page"), self._page - 1),
            turn("next", _("Next page"), self._page + 1),
            Button("accept", _("Close"), self.app.close, _("Close this page.")),
        ]
        return [*(self._see_also(self._topic) if self._topic else self._index()), *in_the_bar(bar)]

    def caption(self) -> str:
        return "" if self._topic else _("Choose a topic.")

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        if self._name and self._topic:
            paper = _paper(self._topic)
            yield panels.sunken(paper, WHITE)
            first = Rect(paper.x + 8, paper.y + 4, paper.width - 16, text.LINE)
            for y, words, heading in self._pages[self._page]:
                yield text.label(words, first.move(0, y), MAROON if heading else BLACK, "midleft")
            if self._topic.picture:
                yield from illustration(self._name, self._topic, _PICTURE, self.app.settings)
