"""Dialogs with a keyboard on the screen, for names and numbers. A real keyboard works too."""

from collections.abc import Callable, Iterator
from functools import partial
from string import ascii_uppercase

from pygame import Rect

from kiosk.ui import sounds
from kiosk.ui.buttons import Button
from kiosk.ui.dialog import Dialog
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLUE, NAVY, WHITE, YELLOW
from kiosk.ui.ega.sheet import has_picture
from kiosk.ui.geometry import grid, inset, top_of
from kiosk.ui.measures import BUTTON_HEIGHT, LARGE, WIDE_GAP
from kiosk.ui.toolkit import Toolkit

_FIELD_HEIGHT = 34
_ROW = 14  # keys
_SPACE = 2  # above the field, and around the selected text


class TextEntry(Dialog):
    """A field, rows of keys under it, and Accept, which hands the text over."""

    takes_text = True
    topic = "typing"
    keys: tuple[str, ...]  # row by row

    def __init__(
        self, ui: Toolkit, heading: str, offered: str, limit: int, take: Callable[[str], object]
    ) -> None:
        super().__init__(ui)
        self._heading, self._limit, self._take = heading, limit, take
        self.entry = offered
        self._selected = bool(offered)  # what was offered gives way to the first key

    def heading(self) -> str:
        return self._heading

    @property
    def tidied(self) -> str:
        """The entry, with no spare spaces."""
        return " ".join(self.entry.split())

    def allows(self, character: str) -> bool:
        raise NotImplementedError

    def complete(self) -> bool:
        """Whether it may be accepted as it is."""
        return True

    def cased(self, key: str) -> str:
        """What a key types now."""
        return key

    def shown_entry(self) -> str:
        return self.entry + ("" if self._selected else "_")

    def typed(self, character: str) -> None:
        kept = "" if self._selected else self.entry
        if character == "\n":
            self.push("accept")
        elif character == "\b":
            self.entry, self._selected = self.entry[:-1], False
        elif self.allows(character) and len(kept) < self._limit:
            self.entry, self._selected = kept + character, False
        else:
            self.sounds.play(sounds.WARNING)

    def _accept(self) -> None:
        self.navigator.close()
        self._take(self.tidied)

    def choices(self) -> list[Button]:
        return [
            Button("erase", self._("Erase"), partial(self.typed, "\b")),
            Button("cancel", self._("Cancel"), self.navigator.close),
            Button("accept", self._("Accept"), self._accept if self.complete() else None),
        ]

    @property
    def _field(self) -> Rect:
        return top_of(self.room, _FIELD_HEIGHT).move(0, _SPACE)

    def buttons(self) -> list[Button]:
        field, keys, columns = self._field, "".join(self.keys), len(self.keys[0])
        width = field.width // columns
        first = Rect(
            field.centerx - width * columns // 2, field.bottom + WIDE_GAP, width, BUTTON_HEIGHT
        )
        return [
            Button(f"key-{key}", self.cased(key), partial(self.typed, self.cased(key)), rect=rect)
            for key, rect in zip(keys, grid(first, len(keys), columns), strict=True)
        ] + super().buttons()

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        field, words = self._field, self.shown_entry()
        scale = LARGE if LARGE * text.width(words) < field.width else 1
        image, at = text.label(words, field, WHITE if self._selected else YELLOW, scale=scale)
        yield panels.sunken(field, NAVY)
        if self._selected:
            yield panels.block(inset(Rect(at, image.size), -_SPACE, 0), BLUE)
        yield image, at


class NameEntry(TextEntry):
    """For any text that the font can show."""

    name = "name"
    _shifted = False

    def __init__(
        self, ui: Toolkit, heading: str, offered: str, limit: int, take: Callable[[str], object]
    ) -> None:
        super().__init__(ui, heading, offered, limit, take)
        own = self._.pgettext("the capitals that names need besides A to Z; 18 at most", "ÄÖÜß")
        keys = f"{ascii_uppercase}{own}0123456789.-"
        self.keys = tuple(keys[at : at + _ROW] for at in range(0, len(keys), _ROW))
        self.size = 520, 126 + BUTTON_HEIGHT * len(self.keys)

    def allows(self, character: str) -> bool:
        return has_picture(f"font/{character}")

    def cased(self, key: str) -> str:
        """A word begins with a capital, and Shift turns that round."""
        begins = self._selected or not self.entry.removesuffix("·")[-1:].isalpha()
        return key if begins != self._shifted else key.lower()

    def typed(self, character: str) -> None:
        super().typed(character)
        self._shifted = False

    def _shift(self) -> None:
        self._shifted = not self._shifted

    def choices(self) -> list[Button]:
        return [
            Button("shift", self._("Shift key"), self._shift, lit=self._shifted),
            Button("space", self._("Space"), partial(self.typed, " ")),
            *super().choices(),
        ]


class NumberEntry(TextEntry):
    """For digits."""

    size = 320, 198
    keys = "12345", "67890"

    def allows(self, character: str) -> bool:
        return character in [*"".join(self.keys)]
