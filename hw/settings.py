"""The tables of the operator's file that concern hardware. docs/cabinet.example.toml explains."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

PanelName = Literal[
    "up", "down", "left", "right", "primary", "secondary",
    "start", "coin", "service", "undo", "hint",
]  # fmt: skip
Role = Literal[PanelName, "next", "previous"]
Kind = Literal[
    "mouse", "spinner", "touch", "tablet", "touchpad",
    "pad", "keyboard", "encoder", "buttons", "ignore",
]  # fmt: skip
Scaling = Literal["integer", "fit", "fill"]
Rotation = Literal[0, 90, 180, 270]

_Factor = Annotated[float, Meta(ge=-1000, le=1000)]
Matrix = tuple[_Factor, _Factor, _Factor, _Factor, _Factor, _Factor]
_Pixels = Annotated[int, Meta(ge=1, le=8192)]
_Path = Annotated[str, Meta(pattern=r"^[^\x00]+\Z")]


class Picture(Struct, frozen=True):
    scaling: Scaling = "integer"
    rotation: Rotation = 0  # clockwise
    margin: Annotated[int, Meta(ge=0, le=20)] = 0  # per cent, on each side


class DisplaySettings(Picture, frozen=True):
    backend: Literal["auto", "window", "framebuffer", "kms"] = "auto"
    fullscreen: bool = False
    wait: bool = False
    device: _Path = "/dev/fb0"
    layout: tuple[_Pixels, _Pixels, Literal[16, 24, 32], Annotated[int, Meta(ge=1)]] | None = None


class InputSettings(Struct, frozen=True):
    devices: Literal["auto", "all", "none"] = "auto"
    speed: Annotated[float, Meta(ge=0.05, le=20)] = 1.0
    keymap: Literal["us", "de"] = "us"
    long_press: bool = True
    snap: Annotated[int, Meta(ge=0, le=50)] = 12
    spinner_counts: Annotated[int, Meta(ge=1, le=10000)] = 20
    scanning: Literal["auto", "off", "one", "two"] = "auto"
    scan_seconds: Annotated[float, Meta(ge=0.5, le=30)] = 1.5


class DeviceRule(Struct, frozen=True):
    name: str = ""
    port: str = ""
    kind: Kind | None = None
    buttons: dict[Role, Annotated[int, Meta(ge=1, le=767)]] = {}
    matrix: Matrix | None = None

    def __post_init__(self) -> None:
        if not self.name and not self.port:
            raise ValueError("it needs a name or a port")

    def matches(self, name: str, port: str) -> bool:
        return self.name.casefold() in name.casefold() and self.port in port


class PanelSettings(Struct, frozen=True):
    port: _Path
    protocol: Literal["line", "firmata"] = "line"
    baud: Annotated[int, Meta(ge=300, le=4_000_000)] | None = None
    spinner: bool = False
    pins: dict[Role, Annotated[int, Meta(ge=2, le=127)]] = {}

    def __post_init__(self) -> None:
        if self.protocol == "firmata" and not self.pins:
            raise ValueError("Firmata needs pins")
