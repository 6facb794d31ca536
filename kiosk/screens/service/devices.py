"""The pages about the input devices: Switch test, and Touch and buttons."""

from collections.abc import Iterator

from pygame import Rect

from hw.inputs.coins import STUCK
from hw.inputs.hub import DeviceView, Held
from kiosk.screens.routes import Route
from kiosk.screens.service.page import ServicePage
from kiosk.screens.shared.hardware import HardwareControls
from kiosk.ui.buttons import Button
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, BLUE, GREEN, NAVY, RED, SKY, WHITE, YELLOW
from kiosk.ui.form import Field
from kiosk.ui.geometry import below, inset, left_of, right_of, stack, top_of, trimmed
from kiosk.ui.measures import GAP, LINE, MARGIN, PLATE_HEIGHT, WIDE_GAP
from kiosk.ui.mouse import Press
from kiosk.ui.page import PAGE
from kiosk.ui.pager import Pager
from kiosk.ui.toolkit import Toolkit

_ROWS = stack(top_of(inset(PAGE, WIDE_GAP, 3), 41), 6, gap=1)
_NAME_WIDTH = 330
_SECOND_LINE = PLATE_HEIGHT + 2  # how far down a device's row its second line starts
_TRACK_WIDTH, _TRACK_HEIGHT, _KNOB_WIDTH, _SIGN_WIDTH = 32, 10, 4, 24
_MOST_AXES = 8
_AXES = {0: "X", 1: "Y", 2: "Z", 3: "RX", 4: "RY", 5: "RZ", 16: "HX", 17: "HY", 53: "X", 54: "Y"}
_REFRESH = 0.015  # seconds between redraws; a coin may close its switch for only 20 ms


class SwitchTestPage(ServicePage):
    """A page with a live row for each device, which shows its closed switches and its axes."""

    name = "switches"

    def __init__(self, ui: Toolkit, hardware: HardwareControls) -> None:
        super().__init__(ui)
        self._hardware, self._device_pager = hardware, Pager(len(_ROWS))

    def heading(self) -> str:
        return self._("Switch test")

    def caption(self) -> str:
        return self._("A closed switch shows green. After five seconds it shows red, as stuck.")

    @property
    def due(self) -> float:
        return self.clock.now + _REFRESH

    def takes(self, name: str) -> bool:
        return name != "start"

    def button_for(self, name: str) -> None:
        """Ignore Start, Undo and Hint, so that they can be tested."""

    def click(self, press: Press) -> None:
        """Ignore the right button, which usually goes back, so that it can be tested."""

    def actions(self) -> list[Button]:
        lamps = Button("lamps", self._("Lamp test"), self.navigator.opener(Route.LAMP_TEST))
        return [*self._device_pager.buttons(self._hardware.devices(), self._("Next page")), lamps]

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        yield panels.sunken(PAGE, NAVY)
        devices = self._hardware.devices()
        if not devices:
            yield text.label(self._("No device is connected."), PAGE, WHITE)
        for device, row in zip(self._device_pager.page(devices), _ROWS, strict=False):
            yield from self._device(device, row)

    def _device(self, device: DeviceView, row: Rect) -> Iterator[Sprite]:
        """Draw one device's row: its name and port, above its closed switches and its axes."""
        head = top_of(row, PLATE_HEIGHT)
        name, place = left_of(head, _NAME_WIDTH), trimmed(head, left=_NAME_WIDTH + WIDE_GAP)
        where = f"{device.kind} {device.port}".strip()
        yield text.label(text.shorten(device.name, name.width), name, YELLOW, "midleft")
        yield text.label(text.shorten(where, place.width), place, SKY, "midright")
        yield panels.block(below(row, 1), BLUE)
        # Axes fill the second line from the right, and switches fill it from the left.
        free = head.move(0, _SECOND_LINE)
        for code, value in reversed(sorted(device.axes.items())[:_MOST_AXES]):
            sign = _AXES.get(code, str(code))
            yield from _axis(sign, value, free)
            free = trimmed(free, right=_TRACK_WIDTH + MARGIN + text.width(sign))
        for held in device.held:
            words, colour = self._chip(held)
            chip = left_of(free, text.width(words) + 2 * GAP)
            if chip.width <= free.width:
                yield from (panels.block(chip, colour), text.label(words, chip, WHITE))
            free = trimmed(free, left=chip.width + GAP)

    def _chip(self, held: Held) -> tuple[str, int]:
        """Return the text and the colour of the label for a closed switch."""
        words = " ".join(dict.fromkeys(filter(None, (held.switch, held.role))))
        stuck = self.clock.now - held.since >= STUCK
        return (self._("{}: stuck").format(words), RED) if stuck else (words, GREEN)


def _axis(sign: str, value: float, line: Rect) -> Iterator[Sprite]:
    """Draw an axis as a small slider labelled `sign`, at the right end of `line`."""
    track = inset(right_of(line, _TRACK_WIDTH), 0, (line.height - _TRACK_HEIGHT) // 2)
    travel = round(min(max(value, 0), 1) * (_TRACK_WIDTH - _KNOB_WIDTH))
    label = right_of(trimmed(top_of(line, LINE), right=_TRACK_WIDTH + 2), _SIGN_WIDTH)
    yield panels.block(track, BLACK)
    yield panels.block(left_of(track, _KNOB_WIDTH).move(travel, 0), GREEN)
    yield text.label(sign, label, SKY, "midright")


class ControlsPage(ServicePage):
    """A page that leads to touch calibration and button mapping."""

    name = "controls"
    columns = 1

    def __init__(self, ui: Toolkit, hardware: HardwareControls) -> None:
        super().__init__(ui)
        self._hardware = hardware

    def heading(self) -> str:
        return self._("Touch and buttons")

    def fields(self) -> list[Field]:
        buttons, begin = self._hardware.setup_buttons(self.ui), self._("Begin")
        return [Field(each.id, each.label, begin, each.action, each.help) for each in buttons]

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        if not self.fields():
            yield text.label(self._("No touchscreen or encoder is connected."), PAGE, WHITE)
