"""One game's statistics, with its sets of options side by side."""

from collections.abc import Iterator

from pygame import Rect

from engine.game import Game
from kiosk.ega import panels, text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLUE, SKY, WHITE, YELLOW
from kiosk.language import _
from kiosk.screens.base import Button
from kiosk.screens.books import SHEET, Book, option_names, variants
from kiosk.storage.documents import Tally
from kiosk.storage.results import tally_of
from kiosk.table.layouts import layout_of
from kiosk.wording import tally_lines

_ABREAST, _NAMES = 4, 130


class Statistics(Book):
    name = topic = "statistics"
    _cleared = False

    def heading(self) -> str:
        return _("Statistics") + ": " + _(layout_of(self.game.name).title)

    def announcement(self) -> str:
        return (
            _("Accept erases the statistics of all games. Clear brings them back.") * self._cleared
        )

    def caption(self) -> str:
        return _("A game counts once: when it is won, or left after at least one move.")

    def extra_buttons(self) -> list[Button]:
        return self.clear_button(
            self._clear, self._cleared, _("Reset the statistics of all games.")
        )

    def _clear(self) -> None:
        self._cleared = not self._cleared

    def accept(self) -> None:
        if self._cleared:
            self.app.erase_statistics()
        self.app.close()

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        games = variants(type(self.game))
        blocks = [games[start : start + _ABREAST] for start in range(0, len(games), _ABREAST)]
        room = SHEET.inflate(-24, -12)
        room.height //= len(blocks)
        for index, block in enumerate(blocks):
            yield from self._block(block, room.move(0, index * room.height))

    def _block(self, games: list[Game], room: Rect) -> Iterator[Sprite]:
        width = (room.width - _NAMES) // len(games)
        for column, game in enumerate(games):
            tally = Tally(game.name, {}) if self._cleared else tally_of(self.app.store, game)
            lines = tally_lines(tally, timed=True)
            pitch = min((room.height - 36) // len(lines), 34)
            cell = Rect(room.x + _NAMES + column * width, room.y, width, text.LINE)
            names = option_names(game) or [_(layout_of(game.name).title)]
            for row, name in enumerate(names, 2 - len(names)):
                yield text.label(name, cell.move(0, row * text.LINE), YELLOW, "midright")
            for row, (name, value) in enumerate(lines):
                line = Rect(room.x, room.y + 32 + row * pitch, room.width, pitch)
                if not column:
                    yield panels.block(line.move_to(height=1).move(0, -1), BLUE)
                    yield text.label(name, line.move_to(width=_NAMES), SKY, "midleft")
                yield text.label(value, cell.move_to(centery=line.centery), WHITE, "midright")
