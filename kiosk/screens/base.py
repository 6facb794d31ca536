"""What all screens share: targets, buttons, and presses of the two-button mouse."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct
from pygame import Rect

from hw.events import LEFT
from kiosk import sounds
from kiosk.ega import panels, text
from kiosk.ega.canvas import Point, Sprite
from kiosk.ega.palette import BLACK, DARK, GOLD, GREY, WHITE, YELLOW

if TYPE_CHECKING:
    from kiosk.app import App

STAGE = Rect(0, 0, 640, 310)
HELP_LINE = Rect(0, 310, 640, 14)
BAR = Rect(0, 324, 640, 26)
BUTTON_HEIGHT = 24
FRAME = 1 / 60
_STILL = 4  # pixels

Action = Callable[[], object]


class Target(NamedTuple):
    id: str
    rect: Rect
    help: str = ""


class Button(NamedTuple):
    id: str
    label: str
    action: Action | None  # None greys it out
    help: str = ""
    rect: Rect = Rect()
    lit: bool = False
    bare: bool = False  # its screen draws it


class Press(Struct):
    """From a mouse button going down until all are up."""

    button: str
    origin: Point
    at: Point
    target: str | None  # what it began on
    reach: float = 0  # the furthest that it has been from its origin

    @property
    def moved(self) -> bool:
        return self.reach > _STILL


def in_a_row(buttons: Sequence[Button], box: Rect, gap: int = 0, fill: bool = True) -> list[Button]:
    """Side by side, as wide as their labels. Spare room widens them all, or else centres them."""
    widths = [max(text.width(button.label) + 10, 32) for button in buttons]
    spare = box.width - sum(widths) - gap * (len(buttons) - 1)
    if not fill:
        taken = min(spare, 28 * len(buttons))
        box, spare = box.inflate(taken - spare, 0), taken
    placed, x = [], box.x
    for index, (button, width) in enumerate(zip(buttons, widths, strict=True)):
        width += (spare + index) // len(buttons)
        rect = Rect(x, box.centery - BUTTON_HEIGHT // 2, width, BUTTON_HEIGHT)
        placed.append(button._replace(rect=rect))
        x += width + gap
    return placed


def in_the_bar(buttons: Sequence[Button], fill: bool = False) -> list[Button]:
    return in_a_row(buttons, BAR.inflate(-2, 0), gap=0 if fill else 4, fill=fill)


@lru_cache(maxsize=256)
def _button_sprites(
    label: str, place: tuple[int, ...], face: int, ink: int, down: bool
) -> tuple[Sprite, Sprite]:
    rect = Rect(place)
    bevel = panels.pressed if down else panels.raised
    return bevel(rect, face), text.label(label, rect.inflate(-6, 0).move(down, down), ink)


class Screen:
    name: str
    topic = "general"  # its page in the help
    opaque = True  # otherwise it lies over the screen before it
    has_bar = True  # and a help line above it
    dimmed_by_dialogs = False  # grey on grey would run together
    shows_pointer = True
    takes_text = False  # so a keyboard's Space and Enter type, and do not click

    def __init__(self, app: "App") -> None:
        self.app = app

    @property
    def busy(self) -> bool:
        """Whether cards are moving."""
        return False

    @property
    def due(self) -> float:
        """When it next changes by itself."""
        return inf

    def picture(self) -> Iterable[Sprite]:
        """What lies under the buttons."""
        return ()

    def overlay(self) -> Iterable[Sprite]:
        """What lies over the buttons."""
        return ()

    def buttons(self) -> list[Button]:
        return []

    def caption(self) -> str:
        """For the help line, when nothing is under the pointer."""
        return ""

    def announcement(self) -> str:
        """For the help line, whatever is under the pointer and even if it is switched off."""
        return ""

    def targets(self) -> list[Target]:
        """All that can be pointed at. Where two overlap, the later one is hit."""
        return [Target(each.id, each.rect, each.help) for each in self.buttons() if each.action]

    def help_on(self, target: Target) -> str:
        return target.help

    def stops(self) -> list[Target]:
        """The targets that a stick steps among."""
        return self.targets()

    def home(self) -> Rect | None:
        """Where a stick starts. The first stop is always a harmless one."""
        stops = self.stops()
        return stops[0].rect if stops else None

    def target_at(self, point: Point) -> Target | None:
        return next((each for each in self.targets()[::-1] if each.rect.collidepoint(point)), None)

    def button(self, name: str | None) -> Button | None:
        return next((each for each in self.buttons() if each.id == name and each.action), None)

    def shown(self) -> None:
        """It has come to the top, for the first time or again."""

    def covered(self) -> None:
        """It is no longer on top."""

    def tick(self) -> None:
        """Time has passed."""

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
        self.app.close()

    def push(self, name: str) -> bool:
        """Does what the button of this name does, if it is offered."""
        button = self.button(name)
        if button and button.action:
            self.app.sound(sounds.BUTTON)
            button.action()
        return button is not None

    def key(self, name: str) -> None:
        """A named button or hot key works the button of that name. Start means "go on"."""
        any(map(self.push, ("resume", "play", "new", "accept") if name == "start" else [name]))

    def typed(self, character: str) -> None:
        """For screens that take text."""

    def draw(self) -> Iterator[Sprite]:
        yield from self.picture()
        if self.opaque and self.has_bar:
            yield panels.sunken(BAR.inflate(2, 2).move(0, 1), GREY)
            yield panels.block(Rect(BAR.topleft, (BAR.width, 1)), WHITE)
        for button in self.buttons():
            if not button.bare:
                yield from self._draw_button(button)

    def pointed_at(self, button: Button) -> bool:
        return self is self.app.screen and self.app.hovering(button.rect)

    def _draw_button(self, button: Button) -> tuple[Sprite, Sprite]:
        if not button.action or self is not self.app.screen:
            return _button_sprites(button.label, tuple(button.rect), GREY, DARK, False)
        pointed, press = self.app.hovering(button.rect), self.app.press
        face = YELLOW if pointed else GOLD if button.lit else GREY
        down = button.lit or (pointed and press is not None and press.target == button.id)
        return _button_sprites(button.label, tuple(button.rect), face, BLACK, down)
