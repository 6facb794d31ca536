"""The control socket's requests: a rig watches the cabinet, and may be one more mouse."""

import base64
import io
from collections.abc import Callable
from typing import Annotated, Any, Literal

import msgspec
import pygame

from hw.mice import Mice
from kiosk.app import App
from kiosk.table.screen import Table

_Coordinate = Annotated[float, msgspec.Meta(gt=-1e9, lt=1e9)]


class _Request(msgspec.Struct, forbid_unknown_fields=True):
    ask: Literal["state", "screenshot"] | None = None
    pointer: tuple[_Coordinate, _Coordinate] | None = None
    buttons: list[Literal["left", "right"]] = []
    cancel: bool = False


def state(app: App) -> dict[str, Any]:
    table = app.screens[0]
    hint = table.coach.hinted if isinstance(table, Table) else None
    return {
        "screen": app.screen.name,
        "busy": app.busy,
        "pointer": [app.pointer.x, app.pointer.y],
        "targets": [{"id": each.id, "rect": [*each.rect]} for each in app.screen.targets()],
        "record": table.play.record() if isinstance(table, Table) else None,
        "credits": app.till.credits,
        "hint": str(hint) if hint else None,
    }


class Control:
    def __init__(self, app: App, mice: Mice, draw: Callable[[], pygame.Surface]) -> None:
        self._app, self._mice, self._draw = app, mice, draw

    def answer(self, line: bytes) -> dict[str, Any]:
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
                self._mice.hold(self, request.buttons)
        self._app.tick()
        if request.ask == "screenshot":
            png = io.BytesIO()
            pygame.image.save(self._draw(), png, "screen.png")
            return {"png": base64.b64encode(png.getvalue()).decode()}
        return state(self._app)
