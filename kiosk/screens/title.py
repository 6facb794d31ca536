"""The title, and the main options that follow it."""

from collections.abc import Iterator

from pygame import Rect

from kiosk import __version__
from kiosk.ega import panels, text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLACK, GREY, MAROON, NAVY, SCREEN, WHITE, YELLOW
from kiosk.ega.sheet import picture
from kiosk.language import _
from kiosk.screens.base import BAR, Button, Press, Screen, Target, in_the_bar
from kiosk.screens.games import Games
from kiosk.table.layouts import layout_of

NAME = "Solitaire Cabinet"
COPYRIGHT = "© 2026 The Solitaire Cabinet authors"
_MOST_FAULTS = 4


def _banner(words: str, bottom: int) -> Iterator[Sprite]:
    box = Rect(0, 0, 2 * text.width(words) + 36, 40).move_to(midbottom=(SCREEN.centerx, bottom))
    yield panels.tray(box.clip(SCREEN), NAVY)
    yield text.label(words, box.clip(SCREEN), YELLOW, shadow=BLACK, scale=2)


class Title(Screen):
    name = "title"
    has_bar = False

    def picture(self) -> Iterator[Sprite]:
        yield picture("title"), (0, 0)
        yield from _banner(_("Press either button"), 320)
        margin = BAR.inflate(-16, 0)
        yield text.label(f"{NAME} {__version__}", margin, GREY, "midleft")
        yield text.label(COPYRIGHT, margin, GREY, "midright")
        yield from self._faults()

    def _faults(self) -> Iterator[Sprite]:
        room = SCREEN.width - 64
        faults = [text.wrap(str(fault), room)[:2] for fault in self.app.faults[:_MOST_FAULTS]]
        lines = [text.shorten(line, room) for fault in faults for line in fault]
        if lines:
            panel = Rect(20, 0, room + 24, len(lines) * 15 + 20).move_to(bottom=276)
            yield panels.tray(panel, MAROON)
            yield from text.paragraph("\n".join(lines), panel.inflate(-24, -20), WHITE)

    def targets(self) -> list[Target]:
        return [Target("start", SCREEN)]

    def release(self, press: Press) -> None:
        self.app.show_menu()

    def key(self, name: str) -> None:
        self.app.show_menu()


class Menu(Screen):
    name = "menu"

    def picture(self) -> Iterator[Sprite]:
        yield picture("title"), (0, 0)
        yield from _banner(_(layout_of(self.app.next_game.name).title), 307)

    def caption(self) -> str:
        return _("Choose Play to begin, or Games for another of the ten.")

    def buttons(self) -> list[Button]:
        app, session = self.app, self.app.session
        row = [Button("play", _("Play"), app.deal, _("Shuffle, and deal a new game."))]
        if session and session.unfinished:
            row.append(Button("resume", _("Resume"), app.resume, _("Go on with your last game.")))
        if session:
            row.append(Button("replay", _("Replay"), app.replay, _("Play the same deal again.")))
        row += [
            Button("games", _("Games"), app.opener(Games), _("Choose one of the ten games.")),
            Button("quit", _("Quit"), app.quit, _("Close the program. Your game is kept.")),
        ]
        return in_the_bar(row, fill=True)

    def back(self) -> None:
        """There is nothing to go back to."""
