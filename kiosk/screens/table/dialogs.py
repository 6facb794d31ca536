"""The dialogs that interrupt a game: Pause, Leave, Time is up, and the deal number."""

from collections.abc import Callable, Iterator

from engine.cards import LAST_DEAL
from hw.events import LEFT
from kiosk.ui import theme
from kiosk.ui.buttons import Action, Button
from kiosk.ui.dialog import Dialog
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.entry import NumberEntry
from kiosk.ui.geometry import top_of
from kiosk.ui.measures import LARGE, STAGE
from kiosk.ui.mouse import Press
from kiosk.ui.toolkit import Toolkit


class PauseDialog(Dialog):
    """A dialog that hides the cards, and so stops the clock."""

    name = "pause"
    topic = "table"
    opaque = True
    emblem = "back/6"
    size = 380, 162

    def heading(self) -> str:
        return self._("Pause")

    def words(self) -> list[str]:
        return [self._("The clock is stopped, and the cards wait for you.")]

    def choices(self) -> list[Button]:
        return [Button("resume", self._("Resume"), self.navigator.close, leading=True)]

    def key(self, name: str) -> None:
        super().key("resume" if name == "pause" else name)


class LeaveDialog(Dialog):
    """A dialog that asks whether to leave after a right click.

    A second right click, anywhere, leaves. Esc closes the dialog, as it does in other programs.
    """

    name = "leave"
    topic = "table"

    def __init__(self, ui: Toolkit, leave: Action, counts: bool) -> None:
        super().__init__(ui)
        self._leave, self._counts = leave, counts

    def heading(self) -> str:
        return self._("Leave this game?")

    def words(self) -> list[str]:
        return [
            self._("It counts as played. You can still resume it.")
            if self._counts
            else self._("You can still resume it.")
        ]

    def choices(self) -> list[Button]:
        _ = self._
        return [
            Button(
                "cancel", _("Play on"), self.navigator.close, _("Back to the cards."), leading=True
            ),
            Button("leave", _("Leave"), self._leave, _("The main options.")),
        ]

    def click(self, press: Press) -> None:
        self.push("cancel" if press.button == LEFT or press.keyed else "leave")


class TimeUpDialog(Dialog):
    """A dialog that hides the cards once the paid minutes are over, and sells more time."""

    name = "time-up"
    topic = "table"
    opaque = True
    emblem = "lost"
    size = 380, 152

    def __init__(self, ui: Toolkit, buy_time: Callable[[], bool], to_menu: Action) -> None:
        super().__init__(ui)
        self._buy_time, self._to_menu = buy_time, to_menu

    def heading(self) -> str:
        return self._("Time is up")

    def words(self) -> list[str]:
        return [self._("One more credit lets you play on.")]

    def choices(self) -> list[Button]:
        return [
            Button("resume", self._("Play on"), self._play_on, leading=True),
            Button("menu", self._("Menu"), self.back),
        ]

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        yield theme.gilded(self._("Continue?"), top_of(STAGE, self.rect.top), 2 * LARGE)

    def _play_on(self) -> None:
        if self._buy_time():
            self.navigator.close()

    def back(self) -> None:
        self._to_menu()


class TimeCalledDialog(Dialog):
    """A dialog that ends a visit in free play, once its minutes are over."""

    name = "time-up"
    topic = "table"
    opaque = True
    emblem = "lost"
    size = 420, 152

    def __init__(self, ui: Toolkit, make_way: Action) -> None:
        super().__init__(ui)
        self._make_way = make_way

    def heading(self) -> str:
        return self._("Thank you for playing")

    def words(self) -> list[str]:
        return [
            self._("It is time to let somebody else have a turn. Your game is kept, under Resume.")
        ]

    def choices(self) -> list[Button]:
        return [Button("accept", self._("Close"), self.back, leading=True)]

    def back(self) -> None:
        self._make_way()


class DealEntry(NumberEntry):
    """A dialog that asks for the number of a deal."""

    name = "deal"

    def __init__(self, ui: Toolkit, offered: int | None, deal: Callable[[int], object]) -> None:
        _, digits = ui.translator, len(str(LAST_DEAL))
        super().__init__(ui, _("Deal number"), str(offered or ""), digits, lambda n: deal(int(n)))

    def complete(self) -> bool:
        return 1 <= int(self.entry or 0) <= LAST_DEAL

    def caption(self) -> str:
        words = self._("Any number from 1 to {}. The same number gives the same cards.")
        return words.format(LAST_DEAL)
