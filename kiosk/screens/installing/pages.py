"""The pages that the questions are asked on."""

from collections.abc import Callable, Iterator, Mapping
from string import ascii_lowercase, ascii_uppercase, digits, punctuation

from msgspec.structs import replace

from kiosk.model.operator.installation import Installation
from kiosk.ui import theme
from kiosk.ui.buttons import Button, in_the_bar
from kiosk.ui.ega import text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import WHITE
from kiosk.ui.entry import SecretEntry
from kiosk.ui.geometry import centred, grid, inset, rows_for, top_of, trimmed
from kiosk.ui.measures import BUTTON_HEIGHT, GAP, MARGIN, RIM
from kiosk.ui.page import PAGE, Page
from kiosk.ui.pager import Pager
from kiosk.ui.reading import sentences
from kiosk.ui.toolkit import Toolkit

_WORDS = top_of(inset(PAGE, 2 * MARGIN, GAP), 54)
_ROOM = trimmed(PAGE, top=_WORDS.height + MARGIN)
_ROWS, _MOST_COLUMNS, _WIDEST = 5, 4, 280
_SHORTEST_PASSWORD, _LONGEST_PASSWORD = 8, 63


class QuestionPage(Page):
    """A page with a question, a sentence about it, and a button for each answer."""

    name, topic = "question", "service"

    def __init__(
        self,
        ui: Toolkit,
        heading: str,
        words: Callable[[], str],
        answers: Callable[[], list[Button]],
        bar: list[Button],
    ) -> None:
        super().__init__(ui)
        self._heading, self._words, self._answers, self._bar = heading, words, answers, bar
        self._pager = Pager(_ROWS * _MOST_COLUMNS)

    def heading(self) -> str:
        return self._heading

    def narration(self) -> str:
        return sentences([self._heading, self._words()])

    def ground(self) -> Sprite:
        return theme.scenery("dusk")

    def buttons(self) -> list[Button]:
        answers = self._answers()
        shown = self._pager.page(answers)
        columns = max(min(rows_for(len(answers), _ROWS), _MOST_COLUMNS), 1)
        width, rows = min(_ROOM.width // columns, _WIDEST), rows_for(len(shown), columns)
        block = centred((columns * width, rows * (BUTTON_HEIGHT + GAP)), _ROOM)
        first = block.move_to(size=(width - GAP, BUTTON_HEIGHT))
        places = grid(first, len(shown), columns, (GAP, GAP))
        placed = [
            replace(each, label=text.shorten(each.label, first.width - 2 * RIM), rect=place)
            for each, place in zip(shown, places, strict=True)
        ]
        bar = [*self._pager.buttons(answers, self._("Next page")), *self._bar]
        return placed + in_the_bar(bar)

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        yield theme.panel(_WORDS)
        yield from text.paragraph(self._words(), inset(_WORDS, MARGIN, RIM), WHITE)


class SavingPage(QuestionPage):
    """The last page, which saves the answers. If that works, the game starts again."""

    name = "saving"

    def __init__(
        self, ui: Toolkit, installation: Installation, answers: Mapping[str, object]
    ) -> None:
        _ = ui.translator
        super().__init__(ui, _("Saving"), self._progress, self._way_back, [])
        self._installation, self._helper = installation, installation.helper
        self._unsaved: Mapping[str, object] = answers

    def tick(self) -> None:
        if self._unsaved and not self._helper.busy:
            answers, self._unsaved = self._unsaved, {}
            self._installation.save(answers)

    @property
    def _has_failed(self) -> bool:
        ending = self._helper.ending
        return not self._unsaved and ending is not None and not ending.is_good

    def _progress(self) -> str:
        ending = None if self._unsaved else self._helper.ending
        return self._(ending.value) if ending else self._("Working…")

    def _way_back(self) -> list[Button]:
        return [Button("back", self._("Back"), self.back)] if self._has_failed else []

    def back(self) -> None:
        if self._has_failed:
            self.navigator.close()


class PasswordEntry(SecretEntry):
    """A dialog for a Wi-Fi password, with a key for every character that one may have."""

    name = "password"
    size = 600, 126 + 3 * BUTTON_HEIGHT
    _SETS = ascii_lowercase + digits, ascii_uppercase + digits, punctuation + " "
    _LABELS = "ABC", "#+=", "abc"  # of the button that leads on from each set

    def __init__(self, ui: Toolkit, take: Callable[[str], object]) -> None:
        _ = ui.translator
        super().__init__(ui, _("The Wi-Fi password"), "", _LONGEST_PASSWORD, take)
        self._set = -1
        self._next_set()

    def _next_set(self) -> None:
        self._set = (self._set + 1) % len(self._SETS)
        self.keys = tuple(self._SETS[self._set][at : at + 13] for at in (0, 13, 26))

    @property
    def tidied(self) -> str:
        """The text as it was typed, since spaces count in a password."""
        return self.entry

    def allows(self, character: str) -> bool:
        return character.isprintable()

    def complete(self) -> bool:
        return len(self.entry) >= _SHORTEST_PASSWORD

    def choices(self) -> list[Button]:
        return [Button("shift", self._LABELS[self._set], self._next_set), *super().choices()]
