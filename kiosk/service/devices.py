"""The pages about the input devices: the switch test, and touch and buttons."""

from collections.abc import Iterator

from pygame import Rect

from hw.inputs.coins import STUCK
from hw.inputs.hub import DeviceView, Held
from kiosk.ega import panels, text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLACK, BLUE, GREEN, NAVY, RED, SKY, WHITE, YELLOW
from kiosk.language import _
from kiosk.screens.base import Button, Press
from kiosk.screens.form import PAGE, Field
from kiosk.service.page import ServicePage

_ROW, _ROWS = 38, 7
_MOST_AXES = 8
_AXES = {0: "X", 1: "Y", 2: "Z", 3: "RX", 4: "RY", 5: "RZ", 16: "HX", 17: "HY", 53: "X", 54: "Y"}


class SwitchTest(ServicePage):
    name = "switches"
    _first = 0

    def heading(self) -> str:
        return _("Switch test")

    def caption(self) -> str:
        return _("A closed switch shows green. After five seconds it shows red, as stuck.")

    @property
    def due(self) -> float:
        return self.app.now + 0.015  # a coin may close its switch for only 20 ms

    def key(self, name: str) -> None:
        """Start, undo and hint are here to be tested."""

    def click(self, press: Press) -> None:
        """So is the right button."""

    def _more(self) -> None:
        self._first += _ROWS

    def bar(self) -> list[Button]:
        many = len(self.app.parts.devices()) > _ROWS
        return [Button("next", _("Next page"), self._more)] if many else []

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        yield panels.sunken(PAGE, NAVY)
        devices = self.app.parts.devices()
        self._first *= self._first < len(devices)
        if not devices:
            yield text.label(_("No device is connected."), PAGE, WHITE)
        for index, device in enumerate(devices[self._first :][:_ROWS]):
            row = Rect(PAGE.x + 6, PAGE.y + 3 + index * _ROW, PAGE.width - 12, _ROW - 1)
            yield from self._device(device, row)

    def _device(self, device: DeviceView, row: Rect) -> Iterator[Sprite]:
        name = row.move_to(width=330, height=16)
        place = Rect(name.right + 6, row.y, row.right - name.right - 6, 16)
        yield text.label(text.shorten(device.name, name.width), name, YELLOW, "midleft")
        where = f"{device.kind} {device.port}".strip()
        yield text.label(text.shorten(where, place.width), place, SKY, "midright")
        yield panels.block(row.move_to(top=row.bottom, height=1), BLUE)
        right = row.right
        for code, value in reversed(sorted(device.axes.items())[:_MOST_AXES]):
            track = Rect(right - 32, row.y + 21, 32, 10)
            knob = track.move(round(min(max(value, 0), 1) * 28), 0).move_to(width=4)
            yield from (panels.block(track, BLACK), panels.block(knob, GREEN))
            sign = _AXES.get(code, str(code))
            yield text.label(sign, Rect(track.x - 26, track.y - 3, 24, 14), SKY, "midright")
            right -= 40 + text.width(sign)
        x = row.x
        for held in device.held:
            words, colour = self._chip(held)
            chip = Rect(x, row.y + 18, text.width(words) + 8, 16)
            if chip.right <= right:
                yield from (panels.block(chip, colour), text.label(words, chip, WHITE))
            x = chip.right + 4

    def _chip(self, held: Held) -> tuple[str, int]:
        words = " ".join(dict.fromkeys(filter(None, (held.switch, held.role))))
        stuck = self.app.now - held.since >= STUCK
        return (_("{}: stuck").format(words), RED) if stuck else (words, GREEN)


class TouchAndButtons(ServicePage):
    name = "controls"
    columns = 1

    def heading(self) -> str:
        return _("Touch and buttons")

    def fields(self) -> list[Field]:
        screens = self.app.offered_device_screens()
        return [Field(each.id, each.label, _("Begin"), each.action, each.help) for each in screens]

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        if not self.fields():
            yield text.label(_("No touchscreen or encoder is connected."), PAGE, BLACK)
