"""The cabinet with its screens, but without devices: events go in, and sprites come out."""

from collections.abc import Callable
from enum import Enum

from pygame import Surface

from hw.events import Event
from hw.sound.tunes import Tune
from kiosk.app.input import InputRouter
from kiosk.app.reactions import react_to_events
from kiosk.app.screens import ScreenFactory
from kiosk.i18n.translator import Translator
from kiosk.model.cabinet import Cabinet
from kiosk.screens.routes import Route
from kiosk.screens.shared.hardware import HardwareControls
from kiosk.screens.shared.help_line import HelpLine
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.sheet import picture
from kiosk.ui.mouse import Mouse
from kiosk.ui.navigator import Navigator
from kiosk.ui.screen import Screen
from kiosk.ui.sounds import Sounds
from kiosk.ui.toolkit import FrameClock, Notice, Toolkit


class Application:
    """Joins a model to the screens. It never acts unasked: call `tick` at `due`, or sooner."""

    def __init__(self, cabinet: Cabinet, speaker: Callable[[Tune, float], None]) -> None:
        self.cabinet, self.hardware, self.running = cabinet, HardwareControls(), True
        self._hidden = False
        setup, operator, mouse = cabinet.setup, cabinet.operator, Mouse()
        self.navigator = Navigator[Screen](self._build, mouse, self._note_cards_in_view)
        self.ui = Toolkit(
            self.navigator,
            mouse,
            FrameClock(cabinet.clock.seconds),
            Translator(setup.settings.language),
            Sounds(speaker, lambda: setup.settings, lambda: operator.config.cabinet.volume),
            Notice(),
        )
        self._screens = ScreenFactory(self.ui, cabinet, self.hardware, self.quit)
        self._help_line = HelpLine(self.ui, cabinet.faults, cabinet.credits, setup)
        self._input = InputRouter(
            self.ui,
            cabinet.modes,
            cabinet.pin,
            self._help_line,
            self.hardware,
            cabinet.insert_coin,
            self.quit,
        )
        self.coin_slot = self._screens.coin_slot
        react_to_events(cabinet.events, self.ui, setup, cabinet.credits, self.coin_slot)
        self.navigator.show(Route.TITLE)

    def _build(self, route: Enum) -> Screen:
        assert isinstance(route, Route)
        return self._screens.build(route)

    def _note_cards_in_view(self) -> None:
        self.cabinet.open_games.set_in_view(self.navigator.top.shows_game and not self._hidden)

    def set_hidden(self, hidden: bool) -> None:
        """Says whether the picture cannot be seen, which stops the game's clock."""
        if hidden != self._hidden:
            self._hidden = hidden
            self._note_cards_in_view()

    def quit(self) -> None:
        self.running = False

    def close(self) -> None:
        self.navigator.top.covered()
        self.cabinet.close()

    def handle(self, event: Event) -> None:
        self.ui.clock.note_input()
        self.tick()
        self._input.handle(event)
        self.tick()

    def note_activity(self) -> None:
        """For a button that has no job, which still ends attract mode."""
        self.tick()
        self.cabinet.modes.wake()

    def tick(self) -> None:
        self.ui.clock.tick()
        self.cabinet.tick()
        for screen in self.navigator.visible:
            screen.tick()

    @property
    def due(self) -> float:
        """When something next happens by itself."""
        return min(self.cabinet.due, *(screen.due for screen in self.navigator.visible))

    @property
    def busy(self) -> bool:
        return any(screen.busy for screen in self.navigator.visible)

    def bands(self, height: int) -> tuple[Surface, ...]:
        """The pictures above and below the game, on a monitor that stands on its side."""
        return self._screens.marquee.pictures(height) if height else ()

    def sprites(self) -> list[Sprite]:
        """The lowest visible screen, the help line, the dialog on top, and the pointer."""
        lowest, top, mouse = self.navigator.visible[0], self.navigator.top, self.ui.mouse
        sprites = [*lowest.draw()]
        if lowest.has_bar:
            sprites += self._help_line.draw(top)
        sprites += lowest.overlay()
        if top is not lowest:
            sprites += *top.draw(), *top.overlay()
        if top.shows_pointer and not mouse.pointer.hidden:
            sprites.append((picture("pointer"), mouse.at))
        return sprites
