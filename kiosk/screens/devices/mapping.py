"""The screen that learns which physical button has which role."""

from collections.abc import Iterator
from math import inf

from pygame import Rect

from hw.inputs import codes
from hw.inputs.calibration import DeviceCalibration
from hw.inputs.profile import Profile
from hw.inputs.reading import key
from hw.settings import Role
from kiosk.i18n.translator import N_
from kiosk.screens.devices.device_screen import PATIENCE, DeviceScreen
from kiosk.ui import sounds
from kiosk.ui.buttons import Button
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, BLUE, FELT, GOLD, NAVY, WHITE, YELLOW
from kiosk.ui.geometry import below, centred, grid, inset, top_of
from kiosk.ui.measures import GAP, LARGE, MARGIN, SCREEN, WIDE_GAP
from kiosk.ui.window import along_the_bottom, inside, window

ROLES: dict[Role, str] = {
    "up": N_("Up"),
    "down": N_("Down"),
    "left": N_("Left"),
    "right": N_("Right"),
    "primary": N_("Select"),
    "secondary": N_("Back"),
    "start": N_("Start"),
    "undo": N_("Undo move"),
    "hint": N_("Hint"),
    "coin": N_("Coin"),
    "service": N_("Service"),
}
SKIP_AFTER = 6  # seconds
# Seconds after a press in which others are ignored, so that a bounce or a brushed diagonal is not
# taken for the next button.
_SETTLE = 0.3

_PANEL = centred((560, 286), SCREEN)
_REQUEST = top_of(inset(inside(_PANEL), GAP), 46)
_ADVICE = below(_REQUEST, 34, GAP)
_FIRST_CELL = Rect(_ADVICE.x + 2, _ADVICE.bottom + MARGIN, 130, 28)
_CELLS = grid(_FIRST_CELL, len(ROLES), columns=4, gap=(GAP, WIDE_GAP))


class MappingScreen(DeviceScreen):
    """A screen that asks for each role's button in turn, and skips a role if none is pressed."""

    name = "mapping"

    def begin(self) -> None:
        self._waiting = [*ROLES]
        self._found: dict[Role, tuple[str, str]] = {}  # a device's identity and switch, by role
        self._last_press = -inf
        self.allow(SKIP_AFTER)

    @property
    def _confirming_role(self) -> Role:
        """The role whose button confirms the new mapping: Select, or else the first one mapped."""
        return "primary" if "primary" in self._found else next(iter(self._found))

    def hears_switch(self, device: Profile, switch: str) -> bool:
        """Give a pressed switch to the role being asked for, or take it as the confirmation.

        A switch that already has a role skips the present one. Return whether this screen consumed
        the press; it never consumes a keyboard's Escape.
        """
        escape = device.kind == "keyboard" and switch == key(codes.KEY_ESC)
        if device.setup_screen != self.name or escape:
            return False
        self.clock.tick()
        pressed = device.identity, switch
        if self.clock.now - self._last_press >= _SETTLE:
            self._last_press = self.clock.now
            self.sounds.play(sounds.BUTTON)
            if self._waiting:
                if pressed not in self._found.values():
                    self._found[self._waiting[0]] = pressed
                self._go_on()
            elif pressed == self._found[self._confirming_role]:
                self._keep_found()
        return True

    def _go_on(self) -> None:
        """Move on to the next role. After the last, close the screen if nothing was mapped."""
        del self._waiting[0]
        self.allow(SKIP_AFTER if self._waiting else PATIENCE)
        if not self._waiting and not self._found:
            self.back()

    def time_up(self) -> None:
        """Skip the role being asked for or, if none is left, close without saving."""
        (self._go_on if self._waiting else self.back)()

    def _keep_found(self) -> None:
        """Store the new mapping of each device, and close the screen."""
        mappings: dict[str, DeviceCalibration] = {}
        for role, (identity, switch) in self._found.items():
            mappings.setdefault(identity, DeviceCalibration()).buttons[switch] = role
        self.keep(mappings)

    def buttons(self) -> list[Button]:
        _ = self._
        done = [
            Button("keep", _("Keep"), self._keep_found),
            Button("again", _("Again"), self.begin),
        ]
        row = [Button("skip", _("Skip"), self._go_on)] if self._waiting else done
        return along_the_bottom(row + self.closing_buttons(), _PANEL)

    def _words(self) -> tuple[str, str]:
        """Return the request for the present step, and the line of advice under it."""
        _ = self._
        if self._waiting:
            request = _("Press the button for {}").format(_(ROLES[self._waiting[0]]))
            advice = _("If you have none, press one that you have used, or wait {} s.")
        else:
            request = _("Press {} to keep these").format(_(ROLES[self._confirming_role]))
            advice = _("Going back in {} s, with nothing changed.")
        return request, advice.format(self.seconds_left)

    def picture(self) -> Iterator[Sprite]:
        request, advice = self._words()
        scale = LARGE if LARGE * text.width(request) <= _REQUEST.width else 1
        yield panels.block(SCREEN, NAVY)
        yield from window(_PANEL, self._("Button mapping"))
        yield panels.sunken(_REQUEST, BLACK)
        yield text.label(request, _REQUEST, YELLOW, scale=scale)
        yield from text.paragraph(advice, _ADVICE, GOLD)
        for (role, label), cell in zip(ROLES.items(), _CELLS, strict=True):
            face, ink = NAVY, WHITE if role in self._waiting else BLUE
            if role in self._found:
                face, ink = FELT, WHITE
            elif [role] == self._waiting[:1]:
                face, ink = YELLOW, BLACK
            yield panels.sunken(cell, face)
            yield text.label(self._(label), cell, ink)
