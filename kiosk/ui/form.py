"""Forms: pages of settings, each with a button that shows its value and changes it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace
from pygame import Rect

from hw.declaration import Setting
from kiosk.i18n.translator import Translator
from kiosk.ui import theme
from kiosk.ui.buttons import Action, Button, in_the_bar
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, SKY, WHITE
from kiosk.ui.formats import duration, percent
from kiosk.ui.geometry import grid_by_columns, inset, right_of, rows_for, trimmed
from kiosk.ui.measures import BUTTON_HEIGHT, GAP, MARGIN, RIM
from kiosk.ui.page import PAGE, Page
from kiosk.ui.pager import Pager
from kiosk.ui.toolkit import Toolkit

ROW_GAP = 1
_COLUMN_GAP, _COLUMN_PADDING = 2 * MARGIN, 12
_SPACE = 2  # pixels above the first row, and on either side of a value's button

_T = TypeVar("_T")


class Field(Struct, frozen=True):
    """One row of a form: a name, and a button that shows the value."""

    id: str
    name: str
    value: str
    action: Action | None
    help: str
    note: str = ""  # a word after the button
    note_colour: int = SKY
    is_on: bool = False


def after(value: _T, values: Sequence[_T]) -> _T:
    """Return the item that follows `value`, wrapping round, or the first if `value` is absent."""
    return values[(values.index(value) + 1) % len(values)] if value in values else values[0]


def on_or_off(value: object, _: Translator) -> str:
    return _("On") if value else _("Off")


def value_words(setting: Setting, value: Any, _: Translator) -> str:
    """Return a setting's value as text, using the names and unit in its declaration."""
    words = setting.words
    if value in words.names:
        return _(words.names[value])
    if isinstance(value, bool):
        return on_or_off(value, _)
    if words.unit == "%":
        return percent(value / 100, _)
    return duration(value) if words.unit == "s" else f"{value}{words.unit}"


def custom_field(setting: Setting, value: str, action: Action | None, _: Translator) -> Field:
    """Return the field for a setting that has its own action instead of stepping through values."""
    return Field(setting.key, _(setting.words.label), value, action, _(setting.words.help))


def stepping_field(
    setting: Setting, value: object, change: Callable[..., object], _: Translator
) -> Field:
    """Return a field whose button steps a setting to its next value.

    A click calls `change` with one keyword argument: the setting's key and its next value.
    """
    step = partial(change, **{setting.key: after(value, setting.steps)})
    field = custom_field(setting, value_words(setting, value, _), step, _)
    return replace(field, is_on=value is True and not setting.words.names)


class Form(Page):
    """A screen of fields in columns, on as many pages as they need, above a bar of buttons."""

    columns = 2
    value_width, widest_column = 112, 440
    note_width = 0
    room = PAGE
    is_framed = True  # the fields stand on one panel, and not each on a strip

    def __init__(self, ui: Toolkit) -> None:
        super().__init__(ui)
        self.pager = Pager(1)

    def fields(self) -> list[Field]:
        """Return the fields of all the form's pages."""
        raise NotImplementedError

    def bar(self) -> list[Button]:
        """Return the buttons for the bottom bar. The form adds Next page if it is needed."""
        raise NotImplementedError

    def _rows(self, fields: list[Field]) -> list[tuple[Field, Rect]]:
        """Return the fields on the current page, each with the rectangle of its row."""
        most_rows = (self.room.height - _SPACE + ROW_GAP) // (BUTTON_HEIGHT + ROW_GAP)
        self.pager.per_page = self.columns * most_rows
        shown = self.pager.page(fields)
        width = min(self.room.width // self.columns - _COLUMN_PADDING, self.widest_column)
        left = self.room.centerx - (self.columns * (width + _COLUMN_GAP) - _COLUMN_GAP) // 2
        first = Rect(left, self.room.y + _SPACE, width, BUTTON_HEIGHT)
        rows = rows_for(len(shown), self.columns)
        return [
            *zip(
                shown, grid_by_columns(first, len(shown), rows, (_COLUMN_GAP, ROW_GAP)), strict=True
            )
        ]

    def buttons(self) -> list[Button]:
        fields, buttons = self.fields(), []
        for field, row in self._rows(fields):
            rect = right_of(trimmed(row, right=self.note_width), self.value_width)
            buttons.append(
                Button(
                    field.id,
                    field.value,
                    field.action,
                    field.help,
                    rect,
                    is_on=field.is_on,
                    spoken=f"{field.name}: {field.value}",
                )
            )
        return buttons + in_the_bar([*self.pager.buttons(fields, self._("Next page")), *self.bar()])

    def narration(self) -> str:
        return self.heading() if self.fields() else super().narration()

    def picture(self) -> Iterator[Sprite]:
        rows, (ground, *heading) = self._rows(self.fields()), super().picture()
        yield ground
        if rows and self.is_framed:
            yield theme.panel(inset(rows[0][1].unionall([row for _, row in rows]), -RIM, -GAP))
        yield from heading
        for field, row in rows:
            name = trimmed(row, left=_SPACE, right=self.value_width + self.note_width + _SPACE)
            if not self.is_framed:
                yield panels.strip(trimmed(inset(row, -GAP, 2), right=self.note_width + MARGIN))
            yield text.label(
                field.name, name, WHITE, "midleft", BLACK, self.print_for(field.name, name.width)
            )
            if field.note:
                note = right_of(row, self.note_width - _SPACE - 1)
                yield text.label(field.note, note, field.note_colour, "midleft")
