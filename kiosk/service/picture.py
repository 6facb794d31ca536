"""Screen and sound. A change to the picture is only on trial until it is kept."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from math import ceil, inf
from typing import TYPE_CHECKING, Any

import pygame
from msgspec.structs import replace
from pygame import Rect

from kiosk import sounds
from kiosk.ega import panels, text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLACK, CLEAR, DARK, RED, SCREEN, WHITE, blank
from kiosk.language import _
from kiosk.screens.base import Button, Press, Screen, Target
from kiosk.screens.form import Field, after
from kiosk.service.page import ServicePage

if TYPE_CHECKING:
    from kiosk.app import App

_TRIAL = 15  # seconds


@cache
def _pattern() -> pygame.Surface:
    """A grid, a circle that shows square pixels, the colours, and stripes for sharpness."""
    image = blank(SCREEN.size, BLACK)
    for x in range(20, SCREEN.width, 25):
        image.fill(DARK, (x, 0, 1, SCREEN.height))
    for y in range(0, SCREEN.height, 25):
        image.fill(DARK, (0, y, SCREEN.width, 1))
    pygame.draw.circle(image, WHITE, SCREEN.center, 165, 2)
    pygame.draw.rect(image, RED, SCREEN, 2)
    for colour in range(CLEAR):
        image.fill(colour, (192 + 16 * colour, 100, 16, 75))
    for stripe in range(0, 64, 2):
        image.fill(WHITE, (250 + stripe, 186, 1, 64))
        image.fill(WHITE, (326, 186 + stripe, 64, 1))
    return image


class Pattern(Screen):
    name = "pattern"
    topic = "service"
    has_bar = False

    def picture(self) -> Iterator[Sprite]:
        yield _pattern(), (0, 0)
        words = _("The red frame should just be seen on all four sides.")
        box = Rect(0, 0, text.width(words) + 16, 22).move_to(center=(SCREEN.centerx, 270))
        yield panels.raised(box)
        yield text.label(words, box, BLACK)

    def targets(self) -> list[Target]:
        return [Target("back", SCREEN)]

    def release(self, press: Press) -> None:
        self.back()


class ScreenAndSound(ServicePage):
    name = "picture"
    columns = 1
    value_width = 160

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._trial: dict[str, Any] = {}
        self._until = inf

    def heading(self) -> str:
        return _("Screen and sound")

    def announcement(self) -> str:
        if not self._trial:
            return ""
        return _("Choose Keep, or the picture goes back in {} s.").format(
            ceil(self._until - self.app.now)
        )

    def _tried(
        self, key: str, name: str, words: str, values: Sequence[object], shown: str
    ) -> Field:
        value = self._trial.get(key, getattr(self.app.config.display, key))
        step = partial(self._try, self._trial | {key: after(value, values)})
        return Field(key, name, shown, step, words, f"display.{key}")

    def fields(self) -> list[Field]:
        now = replace(self.app.config.display, **self._trial)
        scalings = {"integer": _("Whole pixels"), "fit": _("Fit"), "fill": _("Fill")}
        return [
            Field(
                "pattern",
                _("Test pattern"),
                _("Show"),
                self.app.opener(Pattern),
                _("Any press ends it."),
            ),
            self._tried(
                "scaling",
                _("Scaling"),
                _("Whole pixels are the sharpest."),
                [*scalings],
                scalings[now.scaling],
            ),
            self._tried(
                "rotation",
                _("Rotation"),
                _("Clockwise. Touch follows."),
                (0, 90, 180, 270),
                f"{now.rotation}°",
            ),
            self._tried(
                "margin",
                _("Overscan margin"),
                _("For a television that cuts off the edges."),
                range(11),
                f"{now.margin}%",
            ),
            self.setting(
                "cabinet.volume",
                _("Volume"),
                _("The loudest that a player can make it."),
                range(10),
                str,
            ),
        ]

    def change(self, table: str, **values: Any) -> None:
        super().change(table, **values)
        self.app.sound(sounds.READY)

    def _try(self, trial: dict[str, Any]) -> None:
        self._trial, self._until = trial, self.app.now + _TRIAL if trial else inf
        self.app.parts.adjust(replace(self.app.config.display, **trial))

    def _keep(self) -> None:
        self.app.operator.set("display", **self._trial)
        self._try({})

    def use_file(self) -> None:
        super().use_file()
        self._try({})

    def bar(self) -> list[Button]:
        return [
            Button("keep", _("Keep"), self._keep if self._trial else None, lit=bool(self._trial)),
            *super().bar(),
        ]

    @property
    def due(self) -> float:
        return self.app.now + 0.25 if self._trial else inf

    def tick(self) -> None:
        if self.app.now >= self._until:
            self._try({})

    def covered(self) -> None:
        if self._trial:
            self._try({})
