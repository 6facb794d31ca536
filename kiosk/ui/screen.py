"""The base class of all screens."""

from collections.abc import Iterable, Iterator
from math import inf

from pygame import Rect

from hw.events import LEFT
from kiosk.ui import sounds
from kiosk.ui.buttons import Button, Target, button_sprites
from kiosk.ui.ega import panels
from kiosk.ui.ega.canvas import Point, Sprite
from kiosk.ui.ega.palette import BLACK, DARK, GOLD, GREEN, GREY, WHITE, YELLOW
from kiosk.ui.geometry import inset, top_of
from kiosk.ui.measures import BAR
from kiosk.ui.mouse import Press
from kiosk.ui.toolkit import Toolkit

_GOING_ON = "resume", "play", "new", "accept"  # the buttons that Start works, the first it finds


class Screen:
    """One thing that can be on the display: a picture, targets, and what presses on them do.

    It lists its sprites and buttons anew whenever it is asked, and draws nothing itself.
    """

    name: str  # what the control socket calls it
    topic = "general"  # its page in the help
    opaque = True  # otherwise it lies over the screen before it
    has_bar = True  # and a help line above it
    dimmed_by_dialogs = False  # grey on grey would run together
    shows_pointer = True
    shows_game = False  # the current game's cards, so its clock runs while it is on top
    may_be_covered = True  # otherwise no key opens the help or the PIN's dialog over it
    takes_text = False  # so a keyboard's Space and Enter type, and do not click
    goes_back = True  # otherwise the right button does nothing
    lamps: set[str] | None = None  # those that it lights, in place of all the usual ones

    def __init__(self, ui: Toolkit) -> None:
        self.ui = ui
        self.navigator, self.mouse, self.clock = ui.navigator, ui.mouse, ui.clock
        self._, self.sounds, self.notice = ui.translator, ui.sounds, ui.notice

    @property
    def on_top(self) -> bool:
        return self is self.navigator.top

    # What it shows

    def picture(self) -> Iterable[Sprite]:
        """What lies under the buttons."""
        return ()

    def overlay(self) -> Iterable[Sprite]:
        """What lies over the buttons and the help line."""
        return ()

    def buttons(self) -> list[Button]:
        return []

    def caption(self) -> str:
        """For the help line, when nothing is under the pointer."""
        return ""

    def announcement(self) -> str:
        """For the help line, whatever is under the pointer and even if it is switched off."""
        return ""

    def report(self) -> dict[str, object]:
        """What it adds to the control socket's state, while it is the lowest screen."""
        return {}

    def draw(self) -> Iterator[Sprite]:
        yield from self.picture()
        if self.opaque and self.has_bar:
            yield panels.sunken(inset(BAR, -1).move(0, 1), GREY)
            yield panels.block(top_of(BAR, 1), WHITE)
        live = self.on_top
        for button in self.buttons():
            if not button.bare:
                yield from self._draw_button(button, live)

    def _draw_button(self, button: Button, live: bool) -> tuple[Sprite, Sprite]:
        label, place = button.label, tuple(button.rect)
        if not (live and button.action):
            return button_sprites(label, place, GREY, DARK, False, button.scale)
        pointed, press = self.mouse.is_over(button.rect), self.mouse.press
        face = YELLOW if pointed else GOLD if button.lit else GREEN if button.leading else GREY
        down = button.lit or (pointed and press is not None and press.target == button.id)
        return button_sprites(
            label, place, face, WHITE if face == GREEN else BLACK, down, button.scale
        )

    # What can be pointed at

    def targets(self) -> list[Target]:
        """Where two overlap, the later one is hit."""
        return [Target(each.id, each.rect, each.help) for each in self.buttons() if each.action]

    def target_at(self, point: Point) -> Target | None:
        return next((each for each in self.targets()[::-1] if each.rect.collidepoint(point)), None)

    def help_on(self, target: Target) -> str:
        return target.help

    def stops(self) -> list[Target]:
        """The targets that a stick steps among."""
        return self.targets()

    def home(self) -> Rect | None:
        """Where a stick starts. The first stop is always a harmless one."""
        stops = self.stops()
        return stops[0].rect if stops else None

    def button(self, name: str | None) -> Button | None:
        """The one with this id, if it can be pressed."""
        return next((each for each in self.buttons() if each.id == name and each.action), None)

    def pointed_at(self, rect: Rect) -> bool:
        return self.on_top and self.mouse.is_over(rect)

    # Time

    @property
    def busy(self) -> bool:
        """Whether cards are moving."""
        return False

    @property
    def due(self) -> float:
        """When it next changes by itself."""
        return inf

    def tick(self) -> None:
        """Time has passed."""

    def shown(self) -> None:
        """It has come back to the top."""

    def covered(self) -> None:
        """It is no longer on top."""

    # Input

    def press(self, press: Press) -> None:
        """A mouse button has gone down."""

    def drag(self, press: Press) -> None:
        """The pointer has moved, and too far for a click."""

    def cancel(self) -> None:
        """The press is over, with no click or drop."""

    def release(self, press: Press) -> None:
        button = self.button(press.target)
        if button and press.button == LEFT and button.rect.collidepoint(press.at):
            self.push(button.id)
        elif not press.moved:
            self.click(press)

    def click(self, press: Press) -> None:
        """Any click but the left button's on a button. The right one goes back."""
        if press.button != LEFT:
            self.back()

    def back(self) -> None:
        if self.goes_back:
            self.navigator.close()

    def push(self, name: str) -> bool:
        """Does what the button with this id does. False if there is none to press."""
        button = self.button(name)
        if button and button.action:
            self.sounds.play(sounds.BUTTON)
            button.action()
        return button is not None

    def button_for(self, name: str) -> Button | None:
        """A named button or hot key works the button of that name. Start means "go on"."""
        return next(filter(None, map(self.button, _GOING_ON if name == "start" else [name])), None)

    def takes(self, name: str) -> bool:
        """Whether that button of a panel would do something here, and so should be lit."""
        if name == "secondary":
            return self.goes_back
        return name == "primary" or self.button_for(name) is not None

    def key(self, name: str) -> None:
        if button := self.button_for(name):
            self.push(button.id)

    def typed(self, character: str) -> None:
        """For screens that take text."""
