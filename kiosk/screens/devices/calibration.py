"""The screen that calibrates a touchscreen.

The screen reads raw touches, so it works however wrong the present calibration is.
"""

from collections import deque
from collections.abc import Iterator

from pygame import Rect

from hw.inputs import matrix
from hw.inputs.calibration import DeviceCalibration
from hw.inputs.profile import Profile
from hw.settings import Matrix
from hw.viewport import Place
from kiosk.screens.devices.device_screen import PATIENCE, DeviceScreen
from kiosk.ui import sounds
from kiosk.ui.buttons import Button
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Point, Sprite
from kiosk.ui.ega.palette import BLUE, GOLD, GREEN, NAVY, RED, WHITE, YELLOW
from kiosk.ui.geometry import below, inset, top_of, trimmed
from kiosk.ui.measures import LINE, SCREEN, WIDE_GAP
from kiosk.ui.window import along_the_bottom, inside, window

_CORNERS = trimmed(inset(SCREEN, 56, 40), right=1, bottom=1)
_CHECK = SCREEN.centerx, 290  # a fifth touch shows whether the four agree
CROSSES = _CORNERS.topleft, _CORNERS.topright, _CORNERS.bottomright, _CORNERS.bottomleft, _CHECK
_RING, _ARM, _DOT = 9, 20, 2  # how far each part of a cross reaches
_PANEL = Rect(0, 84, 420, 160).move_to(centerx=SCREEN.centerx)
_WORDS = top_of(inside(_PANEL), 62)
_SAMPLES = 32  # how many of a touch's latest readings are kept; their median is its position


def _cross(at: Point, colour: int, middle: int) -> Iterator[Sprite]:
    """Draw a cross with a ring around it, and a dot of the colour `middle` at its centre."""
    point = Rect(at, (1, 1))
    yield panels.outline(inset(point, -_RING), colour)
    yield panels.block(inset(point, -_ARM, -1), colour)
    yield panels.block(inset(point, -1, -_ARM), colour)
    yield panels.block(inset(point, -_DOT), middle)


class CalibrationScreen(DeviceScreen):
    """A screen that asks for a touch on each cross, and tries the result until Keep is touched."""

    name = "calibration"

    def begin(self, failed: bool = False) -> None:
        self._failed = failed
        self._identity: str | None = None
        self._touches: list[Place] = []
        self._samples: deque[Place] = deque(maxlen=_SAMPLES)
        self._trial: Matrix | None = None
        self.allow(PATIENCE)

    def hears_touch(self, device: Profile, raw: Place | None, landing: bool) -> bool:
        """Collect a touch's readings, and record their median when the finger lifts.

        Return whether this screen consumed the reading. Only the device that touched first is
        heard, and none is heard during the trial.
        """
        if self._trial or not device.identity or self._identity not in (None, device.identity):
            return False
        if raw and (landing or self._samples):
            self._identity = device.identity
            self._samples.append(raw)
        elif not raw and self._samples:
            xs, ys = zip(*self._samples, strict=True)
            self._samples.clear()
            self._take((sorted(xs)[len(xs) // 2], sorted(ys)[len(ys) // 2]))
        return True

    def _take(self, touch: Place) -> None:
        """Record the touch for one cross. After the last, start the trial or begin again."""
        self.sounds.play(sounds.BUTTON)
        self._touches.append(touch)
        self.allow(PATIENCE)
        if len(self._touches) == len(CROSSES):
            wanted = [*map(self.hardware.monitor.viewport().to_screen, CROSSES)]
            self._trial = matrix.fit(self._touches, wanted)
            if not self._trial:
                self.begin(failed=True)

    def trial_matrix(self, device: Profile) -> Matrix | None:
        """Return the calibration on trial, if `device` is the one being calibrated."""
        return self._trial if device.identity == self._identity else None

    def _keep_trial(self) -> None:
        assert self._identity
        self.keep({self._identity: DeviceCalibration(matrix=self._trial)})

    def buttons(self) -> list[Button]:
        keep = Button("keep", self._("Keep"), self._keep_trial)
        row = [keep, Button("again", self._("Again"), self.begin)] if self._trial else []
        return along_the_bottom(row + self.closing_buttons(), _PANEL)

    def _words(self) -> str:
        """Return the instruction for the present step."""
        if self._trial:
            return self._("The new calibration is on trial. If it is right, touch Keep.")
        if self._failed and not self._touches:
            return self._("Those touches did not agree. Please begin again, at the yellow cross.")
        return self._("Touch the middle of the yellow cross, and let go.")

    def picture(self) -> Iterator[Sprite]:
        yield panels.block(SCREEN, NAVY)
        done = len(self._touches)
        for number, at in enumerate(CROSSES):
            if number == done:
                yield from _cross(at, WHITE if self._samples else YELLOW, RED)
            else:
                yield from _cross(at, *[GREEN if number < done else BLUE] * 2)
        yield from window(_PANEL, self._("Touch calibration"))
        yield from text.paragraph(self._words(), _WORDS, WHITE)
        waiting = self._("Going back in {} s, with nothing changed.").format(self.seconds_left)
        yield text.label(waiting, below(_WORDS, LINE, WIDE_GAP), GOLD)
