"""Dialogs with a keyboard on the screen, for names and numbers. A real keyboard works too."""

from collections.abc import Callable, Iterator
from functools import partial
from string import ascii_uppercase

from pygame import Rect

from kiosk.ui import sounds
from kiosk.ui.buttons import Button, Target
from kiosk.ui.dialog import Dialog
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, BLUE, WHITE, YELLOW
from kiosk.ui.ega.sheet import has_picture
from kiosk.ui.geometry import grid, inset, rows_for, top_of
from kiosk.ui.measures import BUTTON_HEIGHT, LARGE, WIDE_GAP
from kiosk.ui.reading import sentences
from kiosk.ui.toolkit import Toolkit

_FIELD_HEIGHT = 34
_COLUMNS = 14  # the most keys in a row of the name keyboard
_FIGURES = "1234567890", ".,!?&+/()#"
_SPACE = 2  # pixels above the field, and around the selected text


class TextEntry(Dialog):
    """A dialog with a text field, rows of keys under it, and an Accept button."""

    takes_text = True
    grows = False
    topic = "typing"
    keys: tuple[str, ...]  # one string for each row of keys

    def __init__(
        self, ui: Toolkit, heading: str, offered: str, limit: int, take: Callable[[str], object]
    ) -> None:
        """Start with the text `offered`, and allow up to `limit` characters.

        Accept closes the dialog and calls `take` with the tidied text.
        """
        super().__init__(ui)
        self._heading, self._limit, self._take = heading, limit, take
        self.entry = offered
        self._selected = bool(offered)  # the first key typed replaces the offered text

    def heading(self) -> str:
        return self._heading

    @property
    def tidied(self) -> str:
        """The entered text, without leading, trailing or repeated spaces."""
        return " ".join(self.entry.split())

    def allows(self, character: str) -> bool:
        """Return whether this character may be typed."""
        raise NotImplementedError

    def complete(self) -> bool:
        """Return whether the text may be accepted as it stands."""
        return True

    def cased(self, key: str) -> str:
        """Return the character that an on-screen key would type now."""
        return key

    def shown_entry(self) -> str:
        """Return the text that the field shows, with a cursor unless the text is selected."""
        return self.entry + ("" if self._selected else "_")

    def typed(self, character: str) -> None:
        """Add a character, or beep if it is refused. Enter accepts, and Backspace erases."""
        kept = "" if self._selected else self.entry
        if character == "\n":
            self.push(self._stepped_to() or "accept")
        elif character == "\b":
            self.entry, self._selected = self.entry[:-1], False
        elif self.allows(character) and len(kept) < self._limit:
            self.entry, self._selected = kept + character, False
        else:
            self.sounds.play(sounds.WARNING)

    def _stepped_to(self) -> str | None:
        """Return the id of the button that the arrow keys have reached, for Enter to push.

        A character's key does not count, and neither does an answer that is already chosen.
        """
        target = self.target_at(self.mouse.at) if self.mouse.pointer.stepped else None
        button = self.button(target.id) if target else None
        return button.id if button and not (button.id.startswith("key-") or button.lit) else None

    def _accept(self) -> None:
        self.navigator.close()
        self._take(self.tidied)

    def choices(self) -> list[Button]:
        return [
            Button("erase", self._("Erase"), partial(self.typed, "\b")),
            Button("cancel", self._("Cancel"), self.navigator.close),
            Button(
                "accept", self._("Accept"), self._accept if self.complete() else None, leading=True
            ),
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

    def narration(self) -> str:
        return self.heading()

    def spoken_announcement(self) -> str:
        return sentences([self.entry, self.announcement()])

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        field, words = self._field, self.shown_entry()
        scale = LARGE if LARGE * text.width(words) < field.width else 1
        image, at = text.label(words, field, WHITE if self._selected else YELLOW, scale=scale)
        yield panels.sunken(field, BLACK)
        if self._selected:
            yield panels.block(inset(Rect(at, image.size), -_SPACE, 0), BLUE)
        yield image, at


class NameEntry(TextEntry):
    """A dialog for entering any text that the font can show."""

    name = "name"
    _shifted = False
    extra_height = 0  # for anything that a subclass puts above the bottom row

    def __init__(
        self, ui: Toolkit, heading: str, offered: str, limit: int, take: Callable[[str], object]
    ) -> None:
        super().__init__(ui, heading, offered, limit, take)
        own = self._.pgettext("the capitals that names need besides A to Z; 18 at most", "'")
        letters = f"{ascii_uppercase}{own}-"
        columns = rows_for(len(letters), rows_for(len(letters), _COLUMNS))
        self._letters = tuple(letters[at : at + columns] for at in range(0, len(letters), columns))
        self.keys = self._letters
        self.size = 540, 126 + BUTTON_HEIGHT * len(self.keys) + self.extra_height

    def allows(self, character: str) -> bool:
        return has_picture(f"font/{character}")

    def cased(self, key: str) -> str:
        """Return the key as a capital at the start of a word, and in lower case elsewhere.

        Shift reverses the choice.
        """
        begins = self._selected or not self.entry.removesuffix("·")[-1:].isalpha()
        return key if begins != self._shifted else key.lower()

    def typed(self, character: str) -> None:
        super().typed(character)
        self._shifted = False

    def _shift(self) -> None:
        self._shifted = not self._shifted

    def _switch_keys(self) -> None:
        """Show the digits and signs in place of the letters, or the letters again."""
        self.keys = _FIGURES if self.keys is self._letters else self._letters

    def choices(self) -> list[Button]:
        return [
            Button("figures", "123" if self.keys is self._letters else "ABC", self._switch_keys),
            Button("shift", self._("Shift key"), self._shift, lit=self._shifted),
            Button("space", self._("Space"), partial(self.typed, " ")),
            *super().choices(),
        ]


class NumberEntry(TextEntry):
    """A dialog for entering digits."""

    size = 320, 198
    keys = "12345", "67890"

    def allows(self, character: str) -> bool:
        return character in [*"".join(self.keys)]


class SecretEntry(TextEntry):
    """A dialog for a PIN or a password, whose characters are neither shown nor spoken."""

    _heard = 0  # how many characters there were when it last spoke

    def shown_entry(self) -> str:
        return "•" * len(self.entry) + "_"

    def spoken_announcement(self) -> str:
        return self.announcement()

    def news(self) -> Iterator[str]:
        """Say that a key has been typed or erased, but never which."""
        before, self._heard = self._heard, len(self.entry)
        if before != self._heard:
            yield self._("Typed.") if before < self._heard else self._("Erased.")

    def name_of(self, target: Target) -> str:
        return self._("A key") if target.id.startswith("key-") else super().name_of(target)
