"""Keyboards on the screen, for names and numbers. A real one works too."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from engine.cards import LAST_DEAL
from kiosk import sounds
from kiosk.ega import panels, text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLUE, NAVY, WHITE, YELLOW
from kiosk.ega.sheet import has_picture
from kiosk.language import _
from kiosk.screens.base import Button
from kiosk.screens.dialog import Dialog
from kiosk.storage.documents import NAME_LENGTH

if TYPE_CHECKING:
    from kiosk.app import App

_KEY_HEIGHT, _FIELD_HEIGHT = 30, 34


class _Entry(Dialog):
    takes_text = True
    topic = "typing"
    keys: tuple[str, ...]

    def __init__(
        self, app: "App", heading: str, offered: str, limit: int, take: Callable[[str], object]
    ) -> None:
        super().__init__(app)
        self._heading, self._limit, self._take = heading, limit, take
        self.entry = offered
        self._selected = bool(offered)  # what was offered gives way to the first key

    def heading(self) -> str:
        return self._heading

    def allows(self, character: str) -> bool:
        raise NotImplementedError

    def complete(self) -> bool:
        return True

    def cased(self, key: str) -> str:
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
            self.app.sound(sounds.WARNING)

    def _accept(self) -> None:
        self.app.close()
        self._take(" ".join(self.entry.split()))

    def choices(self) -> list[Button]:
        return [
            Button("erase", _("Erase"), partial(self.typed, "\b")),
            Button("cancel", _("Cancel"), self.app.close),
            Button("accept", _("Accept"), self._accept if self.complete() else None),
        ]

    def buttons(self) -> list[Button]:
        room, buttons = self.room, []
        width = room.width // len(self.keys[0])
        left, top = room.centerx - width * len(self.keys[0]) // 2, room.y + _FIELD_HEIGHT + 8
        for row, keys in enumerate(self.keys):
            for column, key in enumerate(keys):
                rect = Rect(left + column * width, top + row * _KEY_HEIGHT, width, _KEY_HEIGHT)
                press = partial(self.typed, self.cased(key))
                buttons.append(Button(f"key-{key}", self.cased(key), press, rect=rect))
        return buttons + super().buttons()

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        field = self.room.move_to(height=_FIELD_HEIGHT).move(0, 2)
        words = self.shown_entry()
        scale = 2 if 2 * text.width(words) < field.width else 1
        image, at = text.label(words, field, WHITE if self._selected else YELLOW, scale=scale)
        yield panels.sunken(field, NAVY)
        if self._selected:
            yield panels.block(Rect(at, image.size).inflate(4, 0), BLUE)
        yield image, at


class NameEntry(_Entry):
    name = "name"
    size = 520, 204
    keys = "ABCDEFGHIJKLMN", "OPQRSTUVWXYZÄÖ", "Üß0123456789.-"
    _shifted = False

    def allows(self, character: str) -> bool:
        return has_picture(f"font/{character}")

    def cased(self, key: str) -> str:
        """A word begins with a capital, and Shift turns that round."""
        begins = self._selected or not self.entry[-1:].isalpha()
        return key if begins != self._shifted else key.lower()

    def typed(self, character: str) -> None:
        super().typed(character)
        self._shifted = False

    def _shift(self) -> None:
        self._shifted = not self._shifted

    def choices(self) -> list[Button]:
        return [
            Button("shift", _("Shift key"), self._shift, lit=self._shifted),
            Button("space", _("Space"), partial(self.typed, " ")),
            *super().choices(),
        ]


class NumberEntry(_Entry):
    size = 320, 174
    keys = "12345", "67890"

    def allows(self, character: str) -> bool:
        return character in [*"".join(self.keys)]


class DealEntry(NumberEntry):
    name = "deal"

    def __init__(self, app: "App") -> None:
        offered = str(app.session.play.deal or "") if app.session else ""
        digits = len(str(LAST_DEAL))
        super().__init__(
            app, _("Deal number"), offered, digits, lambda n: app.dealer.deal(number=int(n))
        )

    def complete(self) -> bool:
        return 1 <= int(self.entry or 0) <= LAST_DEAL

    def caption(self) -> str:
        return _("Any number from 1 to {}. The same number gives the same cards.").format(LAST_DEAL)


def name_button(app: "App") -> list[Button]:
    """Offered while the last game has a row among the high scores."""
    if not app.dealer.scorer:
        return []
    entry = NameEntry(app, _("Your name"), app.settings.name, NAME_LENGTH, app.dealer.sign)
    words = _("Put your name to your high score.")
    return [Button("name", _("Name"), partial(app.open, entry), words, lit=not app.settings.name)]
