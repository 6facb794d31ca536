"""The control socket's requests, by which a test rig watches the cabinet and acts as a mouse."""

import base64
import io
from collections.abc import Callable
from typing import Annotated, Any, Literal

import msgspec
import pygame

from hw.mice import Mice
from kiosk.model.machine.faults import Faults
from kiosk.model.money.credits import Credits
from kiosk.model.players.roster import PlayerRoster
from kiosk.ui.navigator import Navigator
from kiosk.ui.screen import Screen

_Coordinate = Annotated[float, msgspec.Meta(gt=-1e9, lt=1e9)]


class _Request(msgspec.Struct, forbid_unknown_fields=True):
    ask: Literal["state", "screenshot"] | None = None
    pointer: tuple[_Coordinate, _Coordinate] | None = None
    buttons: list[Literal["left", "right"]] = []
    cancel: bool = False


class Facts(msgspec.Struct, frozen=True):
    """What the state reports on, whatever screen is showing."""

    credits: Credits
    faults: Faults
    roster: PlayerRoster
    spoken: Callable[[], str | None]


class Control:
    """The handler of the control socket's requests, which docs/interfaces.md specifies."""

    def __init__(
        self,
        navigator: Navigator[Screen],
        mice: Mice,
        facts: Facts,
        tick: Callable[[], None],
        draw: Callable[[], pygame.Surface],
    ) -> None:
        self._navigator, self._mice, self._facts = navigator, mice, facts
        self._tick, self._draw = tick, draw

    def answer(self, line: bytes) -> dict[str, Any]:
        """Carry out one line's JSON request, and return the state, a screenshot or an error."""
        try:
            request = msgspec.json.decode(line, type=_Request)
        except ValueError as error:
            return {"error": f"bad request: {error}"}
        if (request.ask is None) == (request.pointer is None):
            return {"error": 'bad request: it needs either "ask" or "pointer"'}
        if request.pointer:
            self._mice.move(round(request.pointer[0]), round(request.pointer[1]))
            if request.cancel:
                self._mice.drop(self)
            else:
                self._mice.hold(self, request.buttons, scripted=True)
        self._tick()
        return self._screenshot() if request.ask == "screenshot" else self._state()

    def _screenshot(self) -> dict[str, Any]:
        png = io.BytesIO()
        pygame.image.save(self._draw(), png, "screen.png")
        return {"png": base64.b64encode(png.getvalue()).decode()}

    def _state(self) -> dict[str, Any]:
        navigator = self._navigator
        return {
            "screen": navigator.top.name,
            "busy": any(screen.busy for screen in navigator.visible),
            "pointer": [*self._mice.pointer[:2]],
            "targets": [{"id": each.id, "rect": [*each.rect]} for each in navigator.top.targets()],
            "record": None,
            "credits": self._facts.credits.balance,
            "hint": None,
            "reason": None,
            "movable": [],
            "stuck": False,
            "points": None,
            "rush": None,
            "spoken": self._facts.spoken(),
            "player": self._facts.roster.present_name,
            "faults": [str(fault) for fault in self._facts.faults.holding],
            **navigator.stack[0].report(),
        }
