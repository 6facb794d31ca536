"""The cabinet without its devices: events go in, and a list of sprites comes out."""

from collections.abc import Callable
from contextlib import suppress
from math import dist
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from pygame import Rect

from hw.events import HEIGHT, LEFT, RIGHT, WIDTH, Event, Named, Pointer, Typed
from hw.speaker import Tune
from kiosk import language, sounds
from kiosk.arcade.idle import Idle
from kiosk.arcade.operator import Operator
from kiosk.arcade.till import Till
from kiosk.config import Config
from kiosk.dealer import Dealer
from kiosk.ega.canvas import Sprite
from kiosk.ega.sheet import picture
from kiosk.faults import Faults
from kiosk.help_line import HelpLine
from kiosk.language import Message, _
from kiosk.screens.base import Action, Button, Press, Screen
from kiosk.screens.title import Title
from kiosk.service.hardware import Parts
from kiosk.session import Clock, Session
from kiosk.storage.documents import DEVICES, SETTINGS, STATISTICS, Settings, shelf
from kiosk.storage.store import Store
from kiosk.table.screen import Table

_NOTICE_FILE = "notice.txt"  # where the appliance leaves word of what it found at boot


class App:
    def __init__(
        self,
        data: Path,
        clock: Clock,
        speaker: Callable[[Tune, float], None],
        config: Config | None = None,
    ) -> None:
        self.clock, self._speaker = clock, speaker
        self.now = self.started = self.pin_tried_at = clock()
        self.running = True
        self.pointer = Pointer(WIDTH // 2, HEIGHT // 2)
        self.press: Press | None = None
        self.device_screens: list[Button] = []  # offered in Setup, and opened by their names
        self.parts = Parts()
        self.faults = Faults()
        self.help_line = HelpLine(self)
        self.store = Store(data, self.faults.report)
        self.operator = Operator(self.store, config or Config())
        self._begin()
        with suppress(OSError), (data / _NOTICE_FILE).open(errors="replace") as notices:
            for line in filter(str.strip, notices.read(4096).splitlines()):
                self.faults.report(Message("{}", _(line.strip())))
            (data / _NOTICE_FILE).unlink()

    def _begin(self) -> None:
        self.store.defaults = self.config.cabinet.setup
        self.till, self.dealer, self.idle = Till(self), Dealer(self), Idle(self)
        self.screens: list[Screen] = [Title(self)]
        self.idle.next_player()

    @property
    def config(self) -> Config:
        """The operator's file, with what the service menu has set."""
        return self.operator.config

    @property
    def session(self) -> Session | None:
        return self.dealer.session

    # Settings, sounds and notices

    @property
    def settings(self) -> Settings:
        return self.store.settings

    def change_settings(self, **changes: Any) -> None:
        self.adopt(replace(self.settings, **changes))

    def adopt(self, settings: Settings) -> None:
        name = self.dealer.next_game.name
        if settings.rules.get(name) != self.settings.rules.get(name):
            self.dealer.given = None
        if settings != self.settings:
            self.store.put({SETTINGS: settings})
        language.choose(settings.language)

    def erase_statistics(self) -> None:
        with self.store.together():
            self.store.put(dict.fromkeys(shelf(self.store.documents, STATISTICS)))
            if self.session:
                self.session.progress.before = None
                self.session.save()

    def factory_reset(self) -> None:
        """The calibration stays, or the screen might not be usable afterwards."""
        self.show_menu()
        self.store.put(dict.fromkeys(self.store.documents.keys() - {DEVICES}))
        self.operator.reload()
        self.parts.adjust(self.config.display)
        self._begin()

    def offered_device_screens(self) -> list[Button]:
        screens = self.device_screens if self.trusted else []
        return [each._replace(label=_(each.label)) for each in screens]

    def sound(self, tune: Tune, settings: Settings | None = None) -> None:
        settings = settings or self.settings
        if settings.warning_beep if tune is sounds.WARNING else settings.sound:
            self._speaker(tune, (settings.volume / 9) ** 2 * self.config.cabinet.volume / 9)

    def notify(self, words: str, detail: str = "") -> None:
        """It stays in the help line until the next press."""
        self.help_line.notice = Message(words, detail)

    def refuse(self, reason: str) -> None:
        self.sound(sounds.WARNING)
        if self.settings.help_bar:
            self.notify(reason)

    # From screen to screen. Those that a start does not need are imported when first shown.

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def in_service(self) -> bool:
        return self.screens[0].name == "service"

    @property
    def trusted(self) -> bool:
        """Whether whoever is at the controls may quit, or erase anything."""
        return self.in_service or not self.config.cabinet.public

    def show(self, *screens: Screen) -> None:
        self.cancel_press()
        self.screen.covered()
        self.screens = [*screens]
        self._mind_the_clock()

    def open(self, screen: Screen) -> None:
        self.show(*self.screens, screen)

    def opener(self, screen: Callable[["App"], Screen]) -> Action:
        return lambda: self.open(screen(self))

    def close(self) -> None:
        self.show(*self.screens[:-1])
        self.screen.shown()

    def show_menu(self) -> None:
        from kiosk.screens.menu import Menu

        self.show(Menu(self))
        language.choose(self.settings.language)

    def show_help(self) -> None:
        from kiosk.help.screen import Help

        self.open(Help(self, self.screen.topic))

    def open_service(self) -> None:
        from kiosk.service.menu import ServiceMenu

        self.show(ServiceMenu(self))

    def quit(self) -> None:
        self.running = False

    def shut_down(self) -> None:
        self.screen.covered()
        if self.session:
            self.session.run_clock(False)
        self.store.close()

    # Events

    def handle(self, event: Event) -> None:
        self.tick()
        self.idle.note_activity()
        match event:
            case Pointer():
                self._point(event)
            case Named(name):
                self._named(name)
            case Typed(character):
                self.screen.typed(character)
        self.tick()

    def stir(self) -> None:
        """A button that has no job still ends attract mode."""
        self.tick()
        self.idle.note_activity()
        if self.screen.name == "attract":
            self.show_menu()

    def _named(self, name: str) -> None:
        asleep = self.screen.name == "attract"
        if name == "coin":
            self.till.pulse()
            if asleep:
                self.show_menu()
            return
        self.cancel_press()
        self.help_line.pressed()
        showing = {screen.name for screen in self.screens}
        opens = {button.id: button.action for button in self.offered_device_screens()}
        if name == "service" and not self.in_service:
            self.open_service()
        elif name == "exit" and self.trusted:
            self.quit()
        elif (
            name not in showing
            and not asleep
            and (action := (opens | {"help": self.show_help}).get(name))
        ):
            action()
        else:
            self.screen.key(name)

    def _point(self, pointer: Pointer) -> None:
        before, self.pointer = self.pointer, pointer
        at = pointer.x, pointer.y
        if pointer.cancel:
            self.cancel_press()
        elif press := self.press:
            press.at = at
            press.reach = max(press.reach, dist(at, press.origin))
            if press.moved:
                self.screen.drag(press)
            if press.button not in pointer.buttons:
                self.press = None
                self.screen.release(press)
        elif pointer.buttons and not before.buttons:
            self.help_line.pressed()
            target = self.screen.target_at(at)
            button = LEFT if LEFT in pointer.buttons else RIGHT
            self.press = Press(button, at, at, target.id if target else None)
            self.screen.press(self.press)

    def cancel_press(self) -> None:
        """Whatever is held down does nothing more until it has been let go."""
        if self.press:
            self.press = None
            self.screen.cancel()

    def tick(self) -> None:
        self.now = self.clock()
        if self.faults.unlogged:
            self.faults.log(self.store, self.operator.now())
        self.till.tick()
        self.idle.tick()
        for screen in self._visible():
            screen.tick()
        self._mind_the_clock()

    def _mind_the_clock(self) -> None:
        if self.session:
            self.session.run_clock(isinstance(self._visible()[0], Table))

    @property
    def due(self) -> float:
        """When something next happens by itself."""
        return min(self.till.due, self.idle.due, *(screen.due for screen in self._visible()))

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
            *(self.help_line.draw() if lowest.has_bar else ()),
            *lowest.overlay(),
        ]
        for dialog in dialogs[-1:]:
            sprites += *dialog.draw(), *dialog.overlay()
        if self.screen.shows_pointer and not self.pointer.hidden:
            sprites.append((picture("pointer"), (self.pointer.x, self.pointer.y)))
        return sprites
