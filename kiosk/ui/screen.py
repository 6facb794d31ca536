"""The base class of all screens."""

from collections.abc import Iterable, Iterator
from math import inf

from pygame import Rect

from hw.events import LEFT
from hw.sound.tunes import Tune
from kiosk.ui import sounds, theme
from kiosk.ui.buttons import Button, Target, button_sprites, enlarged
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Point, Sprite
from kiosk.ui.ega.palette import WHITE
from kiosk.ui.geometry import inset
from kiosk.ui.measures import MEDIUM
from kiosk.ui.mouse import Press
from kiosk.ui.reading import read, sentences
from kiosk.ui.theme import Face
from kiosk.ui.toolkit import Toolkit

LETTERS = {"h": "hint", "m": "movable", "t": "read", "u": "undo", "\b": "undo"}
_START_IDS = "resume", "play", "new", "accept"  # Start pushes the first that is enabled


class Screen:
    """One view on the display: a picture, its targets, and what presses on them do.

    A screen lists its sprites and buttons anew whenever it is asked, and draws nothing itself.
    """

    name: str  # the screen's name on the control socket
    topic = "general"  # the screen's page in the help
    opaque = True  # if False, the screen beneath shows around this one
    has_bar = True  # the screen has the bar of buttons, and the help line above that
    shows_pointer = True
    shows_game = False  # if True, the current game's clock runs while this screen is on top
    may_be_covered = True  # if False, no key opens the help or the PIN dialog over this screen
    takes_text = False  # if True, a keyboard's Space and Enter type, and do not click
    goes_back = True  # if False, the right mouse button does not close the screen
    lamps: set[str] | None = None  # if set, the panel lamps to light in place of the usual ones

    def __init__(self, ui: Toolkit) -> None:
        self.ui = ui
        self.navigator, self.mouse, self.clock = ui.navigator, ui.mouse, ui.clock
        self._, self.sounds, self.notice = ui.translator, ui.sounds, ui.notice
        self._announced = ""  # the last announcement that was spoken
        self._pointer_found_at = ui.mouse.at
        self._to_read = ""  # what the player has asked to hear

    @property
    def on_top(self) -> bool:
        return self is self.navigator.top

    @property
    def large(self) -> bool:
        """Whether the player wants large print."""
        return self.ui.settings().large

    def print_for(self, words: str, room: int) -> float:
        """Return the scale for some words: that of large print, if it is wanted and fits."""
        return text.fitting(words, room, MEDIUM) if self.large else 1

    # What the screen shows

    def picture(self) -> Iterable[Sprite]:
        """Return the sprites that lie under the buttons."""
        return ()

    def overlay(self) -> Iterable[Sprite]:
        """Return the sprites that lie over the buttons and the help line."""
        return ()

    def buttons(self) -> list[Button]:
        """Return the screen's buttons, each in its place."""
        return []

    def caption(self) -> str:
        """Return the help line's text for when nothing is under the pointer."""
        return ""

    def announcement(self) -> str:
        """Return text that takes over the help line, whatever is under the pointer.

        The text is shown even if the player has switched the help line off.
        """
        return ""

    @property
    def music(self) -> Tune | None:
        """The music that plays while this screen is on top."""
        return None

    def counter(self) -> str:
        """Return a figure for the right end of the help line, which is shown if it has room."""
        return ""

    def report(self) -> dict[str, object]:
        """Return what this screen adds to the control socket's state while it is the lowest."""
        return {}

    def draw(self) -> Iterator[Sprite]:
        """Yield the sprites of the picture, the bar and the buttons, bottom first."""
        yield from self.picture()
        if self.opaque and self.has_bar:
            yield theme.bar()
        for button in enlarged(self.buttons()) if self.large else self.buttons():
            if not button.bare:
                yield from self._draw_button(button)

    def face_of(self, button: Button) -> Face:
        """Return the colours that a button has now. Under a dialog, every button is disabled."""
        if not (self.on_top and button.action):
            return Face.DISABLED
        if self.mouse.is_over(button.rect) and not button.lit:
            return Face.LEADING_POINTED if button.leading else Face.POINTED
        at_rest = Face.LEADING if button.leading else Face.ON if button.is_on else Face.PLAIN
        return Face.LIT if button.lit else at_rest

    def _draw_button(self, button: Button) -> tuple[Sprite, ...]:
        face, press = self.face_of(button), self.mouse.press
        down = press is not None and press.target == button.id and self.pointed_at(button.rect)
        plain = button.quiet and face is Face.PLAIN
        label, place = button.icon or button.label, tuple(button.rect)
        sprites = button_sprites(label, place, None if plain else face, down, button.scale)
        if face is Face.LIT and self.mouse.is_over(button.rect):
            return *sprites, panels.outline(inset(button.rect, 3), WHITE)
        return sprites

    def cursor(self) -> Rect | None:
        """Return what to put a striped frame round, which is any stop while it is scanned."""
        target = (
            self.target_at(self.mouse.at)
            if self.mouse.pointer.stepped and self.ui.scans()
            else None
        )
        return target.rect if target else None

    # What is spoken

    def narration(self) -> str:
        """Return what is spoken when the screen opens, and again whenever it has changed."""
        return read(self.picture())

    def news(self) -> Iterator[str]:
        """Yield what has happened since the last call. By default, that is a new announcement."""
        if (words := self.spoken_announcement()) != self._announced:
            self._announced = words
            yield words
        words, self._to_read = self._to_read, ""
        yield words

    def reading(self) -> str:
        """Return what is spoken when the player asks to hear the whole screen."""
        target = self.target_at(self.mouse.at)
        here = self.name_of(target) if target else ""
        return sentences([self.narration(), self.spoken_announcement(), here])

    def read_aloud(self) -> None:
        self._to_read = self.reading() if self.ui.settings().speech else ""

    def spoken_announcement(self) -> str:
        return self.announcement()

    def name_of(self, target: Target) -> str:
        """Return what is spoken when the pointer comes to a target."""
        if not (button := self.button(target.id)):
            return ""
        name = button.spoken or button.label or read(self.picture(), target.rect)
        chosen = self._("Chosen") if button.lit and not button.spoken else ""
        purpose = self.help_on(target).removeprefix(name if name.endswith("?") else "")
        return sentences([name, chosen, purpose])

    # What can be pointed at

    def targets(self) -> list[Target]:
        """Return everything that can be pointed at. Where two overlap, the later one is hit."""
        return [Target(each.id, each.rect, each.help) for each in self.buttons() if each.action]

    def target_at(self, point: Point) -> Target | None:
        return next((each for each in self.targets()[::-1] if each.rect.collidepoint(point)), None)

    def help_on(self, target: Target) -> str:
        """Return the help line's text for when the pointer is on this target."""
        return target.help

    def stops(self) -> list[Target]:
        """Return the targets that a joystick steps among."""
        return self.targets()

    def home(self) -> Rect | None:
        """Return the rectangle where a joystick starts, or None if there are no stops.

        The default is the first stop, which is always a harmless one.
        """
        stops = self.stops()
        return stops[0].rect if stops else None

    def button(self, name: str | None) -> Button | None:
        """Return the button with this id, or None if it is missing or greyed out."""
        return next((each for each in self.buttons() if each.id == name and each.action), None)

    def pointed_at(self, rect: Rect) -> bool:
        """Return whether this screen is on top and the pointer is over `rect`."""
        return self.on_top and self.mouse.is_over(rect)

    # Time

    @property
    def busy(self) -> bool:
        """Whether cards are moving."""
        return False

    @property
    def due(self) -> float:
        """The clock time at which the screen next changes by itself, or infinity for never."""
        return inf

    def tick(self) -> None:
        """Update whatever depends on the time."""

    def shown(self) -> None:
        """React to being on top again, after the screen above has closed."""

    def covered(self) -> None:
        """React to no longer being the top screen."""

    # Input

    def press(self, press: Press) -> None:
        """Handle a mouse button going down."""

    def drag(self, press: Press) -> None:
        """Handle the pointer moving during a press, once it has gone too far for a click."""

    def cancel(self) -> None:
        """Handle a press ending without a click or a drop."""

    def release(self, press: Press) -> None:
        """Handle the end of a press, by pushing the button that it was on or calling `click`."""
        button = self.button(press.target)
        if default := self._default_for(press):
            self.push(default)
        elif button and press.button == LEFT and button.rect.collidepoint(press.at):
            self.push(button.id)
        elif not press.moved:
            self.click(press)

    def _default_for(self, press: Press) -> str | None:
        """Return the id of the green button if Enter was pressed, and nobody has aimed elsewhere.

        A mouse that has not moved since this screen opened rests on a button only by chance.
        """
        is_resting = press.at == self._pointer_found_at and not self.mouse.pointer.stepped
        if press.keyed and press.button == LEFT and is_resting and not self.shows_game:
            return next((each.id for each in self.buttons() if each.leading and each.action), None)
        return None

    def click(self, press: Press) -> None:
        """Handle any click other than a left click on a button. A right click goes back."""
        if press.button != LEFT:
            self.back()

    def back(self) -> None:
        """Close this screen, if `goes_back` allows that."""
        if self.goes_back:
            self.navigator.close()

    def push(self, name: str) -> bool:
        """Run the action of the button with this id. Return False if none can be pressed."""
        button = self.button(name)
        if button and button.action:
            self.sounds.play(sounds.BUTTON)
            button.action()
        return button is not None

    def button_for(self, name: str) -> Button | None:
        """Return the on-screen button that a named panel button or hot key pushes, if any.

        Each name pushes the button with the same id, except "start". Start means "go on", and
        pushes the first enabled button of `_START_IDS`.
        """
        return next(filter(None, map(self.button, _START_IDS if name == "start" else [name])), None)

    def takes(self, name: str) -> bool:
        """Return whether this panel button would do something here, and so should be lit."""
        if name == "secondary":
            return self.goes_back
        return name == "primary" or self.button_for(name) is not None

    def key(self, name: str) -> None:
        """Handle a named panel button or hot key."""
        if name == "read":
            self.read_aloud()
        elif button := self.button_for(name):
            self.push(button.id)

    def typed(self, character: str) -> None:
        """Handle a typed character, which by default is a hot key if it is one of `LETTERS`."""
        if name := LETTERS.get(character.lower()):
            self.key(name)
