"""The cabinet with its screens, but with no main loop: events go in, and sprites come out."""

from collections.abc import Callable
from enum import Enum
from typing import Any

from pygame import Surface

from hw.displays.monitor import Monitor
from hw.events import Event, Named, Pointer
from hw.inputs.hub import Hub
from hw.mice import Mice
from hw.outputs.bank import Outputs
from hw.settings import COIN_SWITCHES
from hw.timers import Timers
from kiosk.app.input import InputRouter
from kiosk.app.lamps import Lamps
from kiosk.app.reactions import FIRST_SCREENS, react_to_events
from kiosk.app.screens import ScreenFactory
from kiosk.app.speech_switch import SpeechSwitch
from kiosk.app.wiring import host_for_devices
from kiosk.i18n.translator import Translator
from kiosk.model.cabinet import Cabinet
from kiosk.model.machine.modes import Mode
from kiosk.screens.routes import Route
from kiosk.screens.shared.hardware import HardwareControls
from kiosk.screens.shared.help_line import HelpLine
from kiosk.screens.shared.narrator import Narrator
from kiosk.screens.table.idle_warning import IdleWarning
from kiosk.ui.cursor import cursor_frame
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.sheet import picture
from kiosk.ui.mouse import Mouse
from kiosk.ui.navigator import Navigator
from kiosk.ui.screen import Screen
from kiosk.ui.sounds import Loudspeaker, Sounds
from kiosk.ui.toolkit import FrameClock, Notice, Toolkit


class Application:
    """The model joined to the screens, and to a hub and outputs that devices attach to.

    The application never acts unasked: call `tick` at `due`, or sooner.
    """

    def __init__(
        self,
        cabinet: Cabinet,
        speaker: Loudspeaker,
        monitor: Monitor,
        emit: Callable[[Event], None] | None = None,
    ) -> None:
        """Build the screens and show the title.

        The devices' events go to `handle`, unless `emit` is given to look at them first.
        """
        self.cabinet, self.running, self._hidden = cabinet, True, False
        self._is_following = False
        setup, operator, clock = cabinet.setup, cabinet.operator, cabinet.clock.seconds
        mouse, emit = Mouse(), emit or self.handle
        navigator = self.navigator = Navigator[Screen](self._build, mouse, self._note_cards_in_view)
        sounds = Sounds(speaker, lambda: setup.settings, lambda: operator.config.cabinet.volume)
        translator = Translator(setup.settings.language)
        ui = self.ui = Toolkit(
            navigator,
            mouse,
            FrameClock(clock),
            translator,
            sounds,
            Notice(),
            settings=lambda: setup.settings,
            scans=lambda: self.hub.scanning != "off",
            shown_name=lambda name: operator.config.cabinet.shown_name(name),
        )

        self.mice, timers = Mice(emit), Timers(clock)
        host = host_for_devices(cabinet, navigator, monitor, emit, self.note_activity)
        self.hub = Hub(host, self.mice, timers, operator.config.input, operator.config.device)
        self.outputs = Outputs(timers)
        hardware = self.hardware = HardwareControls(self.hub, self.outputs, monitor, speaker)

        self._screens = ScreenFactory(ui, cabinet, hardware, self.quit)
        slot = self.coin_slot = self._screens.coin_slot
        self._idle = IdleWarning(ui, lambda: cabinet.departures.warning)
        self._help_line = HelpLine(ui, cabinet.faults, cabinet.credits, setup, self._idle.words)
        self._input = InputRouter(ui, cabinet, self._help_line, hardware, self.quit)
        self._speech_switch = SpeechSwitch(ui, setup)
        self._narrator = Narrator(ui, lambda: bool(self._idle.seconds))
        react_to_events(cabinet.events, ui, setup, cabinet.credits, slot)
        self.lamps = Lamps(self.outputs, cabinet.events, navigator, slot, cabinet.dealer, clock)
        navigator.show(FIRST_SCREENS[cabinet.modes.current])

    def control(self, draw: Callable[[], Surface]) -> Callable[[bytes], dict[str, Any]]:
        """Return the function that answers the control socket's requests."""
        from kiosk.links.control import Control, Facts  # late, as only a test rig needs it

        model = self.cabinet
        facts = Facts(model.credits, model.faults, model.roster, lambda: self._narrator.spoken)
        return Control(self.navigator, self.mice, facts, self.tick, draw).answer

    def _build(self, route: Enum) -> Screen:
        assert isinstance(route, Route)
        return self._screens.build(route)

    def _note_cards_in_view(self) -> None:
        """Tell the model whether the cards can be seen, since the game's clock runs only then."""
        self.cabinet.open_games.set_in_view(
            self.navigator.top.shows_game and not (self._hidden or self.is_dark)
        )

    def set_hidden(self, hidden: bool) -> None:
        """Say whether the display is out of sight. The game's clock stops while it is."""
        if hidden != self._hidden:
            self._hidden = hidden
            self.tick()

    def quit(self) -> None:
        """Ask the main loop to end."""
        self.running = False

    def close(self) -> None:
        """Tell the top screen that it is no longer shown, and close the model."""
        self.navigator.top.covered()
        self.cabinet.close()

    def handle(self, event: Event) -> None:
        """Act on one input event. A coin goes to the model, and all else to the input router."""
        self.ui.clock.note_arrival()
        self.tick()
        self.ui.clock.note_input()
        was_asleep = self.is_dark and self.cabinet.modes.current not in (Mode.ATTRACT, Mode.CLOSED)
        if isinstance(event, Named) and event.name in COIN_SWITCHES:
            self.cabinet.insert_coin(event.name)
        elif was_asleep and not isinstance(event, Pointer):
            self.cabinet.modes.note_activity()  # a key only lights the screen
        else:
            self._speech_switch.hear(event)
            self._input.handle(event)
        if (was_asleep or self._idle.was_just_answered) and not self.ui.mouse.pointer.scripted:
            self.navigator.cancel_press()
        if self.ui.settings().speech and (not isinstance(event, Pointer) or event.keyed):
            self.mice.pointer = self.mice.pointer._replace(stepped=True)  # there is no arrow to see
        self.tick()

    def note_activity(self) -> None:
        """Note the press of a button that has no job, which still ends attract mode."""
        self.tick()
        self.cabinet.modes.wake()

    def tick(self) -> None:
        """Do whatever is due in the model and in the visible screens."""
        self.ui.clock.tick()
        self.cabinet.lacks_coin_switch = self.coin_slot.lacks_switch
        self.cabinet.tick()
        if self.cabinet.modes.current is Mode.CLOSED and self.is_dark and self.navigator.stack[1:]:
            self.navigator.show(Route.CLOSED)  # a dialog has been left open
        for screen in self.navigator.visible:
            screen.tick()
        self._note_cards_in_view()
        self._idle.tick()
        self.ui.sounds.accompany(None if self._hidden else self.navigator.top.music)
        self._speech_switch.tick()
        if not self._is_following:
            self._narrate()

    def _narrate(self) -> None:
        """Say what has changed, once the pointer has followed, as two utterances would collide."""
        if self.ui.settings().speech:
            self._is_following = True
            self.hub.stick.follow()
            self._is_following = False
        self._narrator.tick()

    @property
    def due(self) -> float:
        """The time at which something next happens by itself."""
        screens = (screen.due for screen in self.navigator.visible)
        return min(
            self.cabinet.due, self.coin_slot.due, self._idle.due, self._speech_switch.due, *screens
        )

    @property
    def busy(self) -> bool:
        return any(screen.busy for screen in self.navigator.visible)

    @property
    def is_dark(self) -> bool:
        """Whether the screen should be switched off."""
        return self.cabinet.modes.dark

    def bands(self, height: int) -> tuple[Surface, ...]:
        """Return the pictures above and below the game, on a monitor that stands on its side."""
        return self._screens.marquee.pictures(height) if height else ()

    def sprites(self) -> list[Sprite]:
        """Return the sprites of one frame, from back to front.

        The order is the lowest visible screen, the help line, the dialog on top, and the pointer.
        """
        if self.is_dark:
            return []
        lowest, top, mouse = self.navigator.visible[0], self.navigator.top, self.ui.mouse
        sprites = [*lowest.draw()]
        if lowest.has_bar:
            sprites += self._help_line.draw(top)
        sprites += lowest.overlay()
        if top is not lowest:
            sprites += *top.draw(), *top.overlay()
        sprites += self._idle.sprites()
        if framed := top.shows_pointer and top.cursor():
            sprites.append(cursor_frame(framed))
        if top.shows_pointer and not (mouse.pointer.hidden or (framed and self.ui.scans())):
            sprites.append((picture("pointer"), mouse.at))
        return sprites
