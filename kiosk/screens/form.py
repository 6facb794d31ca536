"""Full-screen pages, and rows of settings on them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from pygame import Rect

from kiosk.ega import panels, text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLACK, GREY
from kiosk.language import _
from kiosk.screens.base import BUTTON_HEIGHT, HELP_LINE, STAGE, Action, Button, Screen
from kiosk.screens.dialog import inside, window

PAGE = inside(STAGE)
ROW = BUTTON_HEIGHT + 3
_WIDEST = 440

_T = TypeVar("_T")


def after(value: _T, values: Sequence[_T]) -> _T:
    """The next one, going round."""
    return values[(values.index(value) + 1) % len(values)] if value in values else values[0]


def on_or_off(value: object) -> str:
    return _("On") if value else _("Off")


class Page(Screen):
    """A window that fills the screen."""

    dimmed_by_dialogs = True

    def heading(self) -> str:
        raise NotImplementedError

    def picture(self) -> Iterator[Sprite]:
        yield panels.block(HELP_LINE, GREY)
        yield from window(STAGE, self.heading())

    def help_button(self) -> Button:
        return Button("help", _("Help"), self.app.show_help, _("Help on this screen."))


class Field(NamedTuple):
    """A setting's name, beside a button that shows its value and steps it on."""

    id: str
    name: str
    value: str
    step: Action | None
    help: str
    path: str = ""  # its table and key in the operator's file, such as coins.per_game


class Form(Page):
    """Fields in columns."""

    columns = 2
    value_width = 112
    note_width = 0

    def fields(self) -> list[Field]:
        raise NotImplementedError

    def rows(self) -> Iterator[tuple[Field, Rect]]:
        fields = self.fields()
        height, width = (
            -(-len(fields) // self.columns),
            min(PAGE.width // self.columns - 12, _WIDEST),
        )
        left = PAGE.centerx - (self.columns * (width + 16) - 16) // 2
        for index, field in enumerate(fields):
            column, row = divmod(index, height)
            x = left + column * (width + 16)
            yield field, Rect(x, PAGE.y + 2 + row * ROW, width, BUTTON_HEIGHT)

    def buttons(self) -> list[Button]:
        return [
            Button(
                field.id,
                field.value,
                field.step,
                field.help,
                row.move_to(width=self.value_width).move_to(right=row.right - self.note_width),
            )
            for field, row in self.rows()
        ]

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        for field, row in self.rows():
            room = row.move_to(width=row.width - self.value_width - self.note_width - 2)
            yield text.label(field.name, room, BLACK, "midleft")
