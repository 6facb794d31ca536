"""Touch calibration. It reads the raw touches, so it works however wrong the screen is."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from pygame import Rect

from hw.displays.viewport import Place
from hw.inputs import matrix
from hw.inputs.device import Device
from hw.inputs.host import Learner
from hw.inputs.hub import Hub
from hw.inputs.learned import Lesson, with_lessons
from hw.settings import Matrix
from kiosk import sounds
from kiosk.ega import panels, text
from kiosk.ega.canvas import Point, Sprite
from kiosk.ega.palette import BLACK, BLUE, GREEN, MAROON, NAVY, RED, SCREEN, WHITE, YELLOW
from kiosk.language import _
from kiosk.screens.base import BUTTON_HEIGHT, Button, Screen, in_a_row
from kiosk.screens.dialog import inside, window
from kiosk.storage.documents import DEVICES

if TYPE_CHECKING:
    from kiosk.app import App

CROSSES = (56, 40), (583, 40), (583, 309), (56, 309), (320, 290)
PATIENCE = 20
_PANEL = Rect(110, 84, 420, 160)


class DeviceScreen(Screen, Learner):
    """It ends by itself, as the device that it is for may be unable to end it."""

    has_bar = False

    def __init__(self, app: "App", hub: Hub) -> None:
        super().__init__(app)
        self.hub = hub
        self._deadline = 0.0
        self.begin()

    def begin(self) -> None:
        raise NotImplementedError

    def time_up(self) -> None:
        self.back()

    def allow(self, seconds: float) -> None:
        self._deadline = self.app.clock() + seconds
        self.app.idle.note_activity()  # what it hears never reaches the application

    @property
    def seconds_left(self) -> int:
        return max(ceil(self._deadline - self.app.now), 1)

    @property
    def due(self) -> float:
        return self._deadline - self.seconds_left + 1

    def tick(self) -> None:
        if self is self.app.screen and self.app.now >= self._deadline:
            self.time_up()

    def teach(self, lessons: dict[str, Lesson]) -> None:
        """Stores these, and closes."""
        self.app.store.put({DEVICES: with_lessons(self.hub.host.learned(), lessons)})
        self.back()

    def reset_button(self) -> Button:
        """Forgets what this screen has taught the devices that are connected."""
        own = (
            each.profile.identity for each in self.hub.attached if each.screen_for_it == self.name
        )
        blank = {identity: Lesson() for identity in own if self.hub.lesson(identity) != Lesson()}
        return Button("reset", _("Reset"), partial(self.teach, blank) if blank else None)

    def cancel_button(self) -> Button:
        return Button("cancel", _("Cancel"), self.back)


def bottom_row(buttons: list[Button], panel: Rect) -> list[Button]:
    room = inside(panel)
    row = Rect(room.x, room.bottom - BUTTON_HEIGHT, room.width, BUTTON_HEIGHT)
    return in_a_row(buttons, row, gap=6, fill=False)


def _cross(at: Point, colour: int, middle: int) -> Iterator[Sprite]:
    point = Rect(at, (1, 1))
    yield panels.outline(point.inflate(18, 18), colour)
    yield panels.block(point.inflate(40, 2), colour)
    yield panels.block(point.inflate(2, 40), colour)
    yield panels.block(point.inflate(4, 4), middle)


class Calibration(DeviceScreen):
    name = "calibration"

    def begin(self, failed: bool = False) -> None:
        self._failed = failed
        self._identity: str | None = None
        self._touches: list[Place] = []
        self._samples: deque[Place] = deque(maxlen=32)
        self._trial: Matrix | None = None
        self.allow(PATIENCE)

    def hears_touch(self, device: Device, raw: Place | None, landing: bool) -> bool:
        identity = device.profile.identity
        if self._trial or not identity or self._identity not in (None, identity):
            return False
        if raw and (landing or self._samples):
            self._identity = identity
            self._samples.append(raw)
        elif not raw and self._samples:
            xs, ys = zip(*self._samples, strict=True)
            self._samples.clear()
            self._take((sorted(xs)[len(xs) // 2], sorted(ys)[len(ys) // 2]))
        return True

    def _take(self, touch: Place) -> None:
        self.app.sound(sounds.BUTTON)
        self._touches.append(touch)
        self.allow(PATIENCE)
        if len(self._touches) == len(CROSSES):
            wanted = [*map(self.hub.host.viewport().to_screen, CROSSES)]
            self._trial = matrix.fit(self._touches, wanted)
            if not self._trial:
                self.begin(failed=True)

    def trial_matrix(self, device: Device) -> Matrix | None:
        return self._trial if device.profile.identity == self._identity else None

    def _keep(self) -> None:
        assert self._identity
        self.teach({self._identity: Lesson(matrix=self._trial)})

    def buttons(self) -> list[Button]:
        row = [self.reset_button(), self.cancel_button()]
        if self._trial:
            row[:0] = Button("keep", _("Keep"), self._keep), Button("again", _("Again"), self.begin)
        return bottom_row(row, _PANEL)

    def _words(self) -> str:
        if self._trial:
            return _("The new calibration is on trial. If it is right, touch Keep.")
        if self._failed and not self._touches:
            return _("Those touches did not agree. Please begin again, at the yellow cross.")
        return _("Touch the middle of the yellow cross, and let go.")

    def picture(self) -> Iterator[Sprite]:
        yield panels.block(SCREEN, NAVY)
        done = len(self._touches)
        for number, at in enumerate(CROSSES):
            if number == done:
                yield from _cross(at, WHITE if self._samples else YELLOW, RED)
            else:
                yield from _cross(at, *[GREEN if number < done else BLUE] * 2)
        yield from window(_PANEL, _("Touch calibration"))
        room = inside(_PANEL)
        yield from text.paragraph(self._words(), room.move_to(height=62), BLACK)
        waiting = _("Going back in {} s, with nothing changed.").format(self.seconds_left)
        yield text.label(waiting, Rect(room.x, room.y + 68, room.width, text.LINE), MAROON)
