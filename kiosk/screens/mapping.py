"""Button mapping: it asks for each button in turn, and skips those that are not pressed."""

from collections.abc import Iterator
from math import inf

from pygame import Rect

from hw.inputs import codes
from hw.inputs.device import Device
from hw.inputs.learned import Lesson
from hw.inputs.reading import key
from hw.settings import Role
from kiosk import sounds
from kiosk.ega import panels, text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLACK, DARK, FELT, GREY, MAROON, NAVY, SCREEN, WHITE, YELLOW
from kiosk.language import N_, _
from kiosk.screens.base import Button
from kiosk.screens.calibration import PATIENCE, DeviceScreen, bottom_row
from kiosk.screens.dialog import inside, window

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
SKIP_AFTER = 6
_SETTLE = 0.3  # after a press, in which a bounce or a brushed diagonal is not taken for the next
_PANEL = Rect(40, 32, 560, 286)
_COLUMNS, _CELL = 4, (130, 28)


class Mapping(DeviceScreen):
    name = "mapping"

    def begin(self) -> None:
        self._waiting = [*ROLES]
        self._found: dict[Role, tuple[str, str]] = {}  # a device's identity and switch, by role
        self._last_press = -inf
        self.allow(SKIP_AFTER)

    @property
    def _confirmer(self) -> Role:
        return "primary" if "primary" in self._found else next(iter(self._found))

    def hears_switch(self, device: Device, switch: str) -> bool:
        escape = device.kind == "keyboard" and switch == key(codes.KEY_ESC)
        if device.screen_for_it != self.name or escape:
            return False
        now, pressed = self.app.clock(), (device.profile.identity, switch)
        if now - self._last_press >= _SETTLE:
            self._last_press = now
            self.app.sound(sounds.BUTTON)
            if self._waiting:
                if pressed not in self._found.values():
                    self._found[self._waiting[0]] = pressed
                self._go_on()
            elif pressed == self._found[self._confirmer]:
                self._keep()
        return True

    def _go_on(self) -> None:
        del self._waiting[0]
        self.allow(SKIP_AFTER if self._waiting else PATIENCE)
        if not self._waiting and not self._found:
            self.back()

    def time_up(self) -> None:
        (self._go_on if self._waiting else self.back)()

    def _keep(self) -> None:
        lessons: dict[str, Lesson] = {}
        for role, (identity, switch) in self._found.items():
            lessons.setdefault(identity, Lesson()).buttons[switch] = role
        self.teach(lessons)

    def buttons(self) -> list[Button]:
        if self._waiting:
            row = [Button("skip", _("Skip"), self._go_on)]
        else:
            row = [Button("keep", _("Keep"), self._keep), Button("again", _("Again"), self.begin)]
        return bottom_row([*row, self.reset_button(), self.cancel_button()], _PANEL)

    def _words(self) -> tuple[str, str]:
        if self._waiting:
            ask = _("Press the button for {}").format(_(ROLES[self._waiting[0]]))
            wait = _("If you have none, press one that you have used, or wait {} s.")
        else:
            ask = _("Press {} to keep these").format(_(ROLES[self._confirmer]))
            wait = _("Going back in {} s, with nothing changed.")
        return ask, wait.format(self.seconds_left)

    def picture(self) -> Iterator[Sprite]:
        yield panels.block(SCREEN, NAVY)
        yield from window(_PANEL, _("Button mapping"))
        room, (ask, wait) = inside(_PANEL), self._words()
        banner = Rect(room.x + 4, room.y + 4, room.width - 8, 46)
        yield panels.sunken(banner, BLACK)
        large = 2 * text.width(ask) <= banner.width
        yield text.label(ask, banner, YELLOW, scale=2 if large else 1)
        yield from text.paragraph(wait, banner.move_to(top=banner.bottom + 4, height=34), MAROON)
        for number, (role, label) in enumerate(ROLES.items()):
            row, column = divmod(number, _COLUMNS)
            cell = Rect((banner.x + 2 + column * 134, banner.bottom + 46 + row * 34), _CELL)
            face, ink = GREY, BLACK if role in self._waiting else DARK
            if role in self._found:
                face, ink = FELT, WHITE
            elif [role] == self._waiting[:1]:
                face = YELLOW
            yield panels.sunken(cell, face)
            yield text.label(_(label), cell, ink)
