"""The cabinet without its devices: events go in, and a list of sprites comes out."""

import random
import sys
from collections import deque
from collections.abc import Callable, Iterator
from math import dist
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from pygame import Rect

from engine.cards import LAST_DEAL
from engine.game import Game
from engine.games import GAMES
from engine.play import Play
from hw.events import HEIGHT, LEFT, RIGHT, WIDTH, Event, Named, Pointer, Typed
from hw.speaker import Tune
from kiosk import language, sounds
from kiosk.ega import panels, text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLACK, MAROON, WHITE, YELLOW
from kiosk.ega.sheet import picture
from kiosk.language import Message
from kiosk.screens.base import HELP_LINE, Action, Button, Press, Screen
from kiosk.screens.questions import Confirm
from kiosk.screens.title import Menu, Title
from kiosk.session import Clock, Session
from kiosk.storage import saved_game
from kiosk.storage.documents import SETTINGS, Progress, Settings
from kiosk.storage.store import Store
from kiosk.table.screen import Table

_SLIP = 4  # pixels that the pointer may move in a click


def any_deal() -> int:
    return random.randint(1, LAST_DEAL)


class App:
    def __init__(self, data: Path, clock: Clock, speaker: Callable[[Tune, float], None]) -> None:
        self.clock, self.now, self._speaker = clock, clock(), speaker
        self.running = True
        self.pointer = Pointer(WIDTH // 2, HEIGHT // 2)
        self.press: Press | None = None
        self.device_screens: list[Button] = []  # offered in Setup, and opened by their names
        self.faults: list[Message] = []
        self._notices: deque[Message] = deque(maxlen=8)  # each stays until the next press
        self.store = Store(data, self.report)
        language.choose(self.settings.language)
        saved = saved_game.from_documents(self.store.documents)
        self.session = Session(self.store, clock, *saved) if saved else None
        self.next_game = self.settings.game(saved[0].game.name if saved else GAMES[0].name)
        self.screens: list[Screen] = [Title(self)]

    # Settings, sounds and notices

    @property
    def settings(self) -> Settings:
        return self.store.settings

    def change_settings(self, **changes: Any) -> None:
        self.store.put({SETTINGS: replace(self.settings, **changes)})

    def sound(self, tune: Tune, settings: Settings | None = None) -> None:
        settings = settings or self.settings
        if settings.warning_beep if tune is sounds.WARNING else settings.sound:
            self._speaker(tune, (settings.volume / 9) ** 2)

    def refuse(self, reason: str) -> None:
        self.sound(sounds.WARNING)
        if self.settings.help_bar:
            self._notices.appendleft(Message(reason))

    def report(self, fault: Message) -> None:
        """For what is wrong with the machine. It may be called from any thread."""
        self._notices.append(fault)
        if fault not in self.faults:
            self.faults.append(fault)
            print(f"cabinet: {fault}", file=sys.stderr)

    # From screen to screen

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def _show(self, *screens: Screen) -> None:
        self._cancel_press()
        self.screens = [*screens]

    def open(self, screen: Screen) -> None:
        self._show(*self.screens, screen)

    def opener(self, screen: Callable[["App"], Screen]) -> Action:
        return lambda: self.open(screen(self))

    def close(self) -> None:
        self._show(*self.screens[:-1])
        self.screen.shown()

    def show_menu(self) -> None:
        self._show(Menu(self))

    def quit(self) -> None:
        self.running = False

    def shut_down(self) -> None:
        if self.session:
            self.session.run_clock(False)
        self.store.close()

    # From game to game

    def deal(self, game: Game | None = None, number: int | None = None) -> None:
        self._offer(Play(game or self.next_game, number or any_deal()))

    def replay(self) -> None:
        assert self.session
        self._offer(self.session.play.again())

    def _offer(self, play: Play) -> None:
        if self.session and self.session.at_stake:
            self.open(Confirm(self, lambda: self.start(play).deal()))
        else:
            self.start(play).deal()

    def start(self, play: Play) -> Table:
        """Puts a game on the table in place of the last."""
        progress = Progress(timed=not play.moves)
        session = Session(self.store, self.clock, play, progress)
        session.save(first=0, also=self.session.give_up() if self.session else None)
        if not self.session or play.game is not self.session.game:
            self.next_game = play.game
        self.session = session
        return self.resume()

    def resume(self) -> Table:
        assert self.session
        table = Table(self, self.session)
        self._show(table)
        return table

    def leave(self) -> None:
        assert self.session
        self.session.save(also=self.session.give_up())
        self.show_menu()

    # Events

    def handle(self, event: Event) -> None:
        self.tick()
        match event:
            case Pointer():
                self._point(event)
            case Named("exit"):
                self.quit()
            case Named(name):
                self._cancel_press()
                self._notice_read()
                opens = {button.id: button.action for button in self.device_screens}.get(name)
                if opens and self.screen.name != name:
                    opens()
                else:
                    self.screen.key(name)
            case Typed(character):
                self.screen.typed(character)
        self.tick()

    def _point(self, pointer: Pointer) -> None:
        before, self.pointer = self.pointer, pointer
        at = pointer.x, pointer.y
        if pointer.cancel:
            self._cancel_press()
        elif press := self.press:
            press.at = at
            press.moved = press.moved or dist(at, press.origin) > _SLIP
            if press.moved:
                self.screen.drag(press)
            if press.button not in pointer.buttons:
                self.press = None
                self.screen.release(press)
        elif pointer.buttons and not before.buttons:
            self._notice_read()
            target = self.screen.target_at(at)
            button = LEFT if LEFT in pointer.buttons else RIGHT
            self.press = Press(button, at, at, target.id if target else None)
            self.screen.press(self.press)

    def _cancel_press(self) -> None:
        """Whatever is held down does nothing more until it has been let go."""
        if self.press:
            self.press = None
            self.screen.cancel()

    def _notice_read(self) -> None:
        if self._notices:
            self._notices.popleft()

    def tick(self) -> None:
        self.now = self.clock()
        for screen in self._visible():
            screen.tick()
        if self.session:
            self.session.run_clock(isinstance(self._visible()[0], Table))

    @property
    def due(self) -> float:
        """When the picture next changes by itself."""
        return min(screen.due for screen in self._visible())

    @property
    def busy(self) -> bool:
        return any(screen.busy for screen in self._visible())

    # The picture

    def _visible(self) -> list[Screen]:
        lowest = max(index for index, screen in enumerate(self.screens) if screen.opaque)
        return self.screens[lowest:]

    def hovering(self, rect: Rect) -> bool:
        """A finger that has left the screen points at nothing."""
        present = not self.pointer.hidden or self.press is not None
        return present and rect.collidepoint(self.pointer.x, self.pointer.y)

    def sprites(self) -> list[Sprite]:
        lowest, *dialogs = self._visible()
        sprites = [
            *lowest.draw(),
            *(self._help_line() if lowest.has_bar else ()),
            *lowest.overlay(),
        ]
        for dialog in dialogs:
            sprites += *dialog.draw(), *dialog.overlay()
        if not self.pointer.hidden:
            sprites.append((picture("pointer"), (self.pointer.x, self.pointer.y)))
        return sprites

    def _help_line(self) -> Iterator[Sprite]:
        room = HELP_LINE.inflate(-8, 0).move(0, -1)
        if self._notices:
            yield panels.block(HELP_LINE, MAROON)
            yield text.label(text.shorten(str(self._notices[0]), room.width), room, YELLOW)
        elif self.settings.help_bar:
            target = self.screen.target_at((self.pointer.x, self.pointer.y))
            words = target.help if target and self.hovering(target.rect) else ""
            yield panels.block(HELP_LINE, BLACK)
            yield text.label(words or self.screen.caption(), room, WHITE)
