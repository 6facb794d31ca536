"""The tables of the operator's file that concern hardware."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from hw.declaration import Words

PanelName = Literal[
    "up", "down", "left", "right", "primary", "secondary",
    "start", "coin", "service", "undo", "hint", "coin2", "coin3", "coin4",
]  # fmt: skip
CoinSwitch = Literal["coin", "coin2", "coin3", "coin4"]  # each may have a value of its own
COIN_SWITCHES: tuple[CoinSwitch, ...] = get_args(CoinSwitch)
Role = Literal[PanelName, "next", "previous"]
Lamp = Literal["start", "primary", "secondary", "undo", "hint", "coin", "win", "meter"]
SoundOutput = Literal["auto", "usb", "hdmi", "jack"]
Kind = Literal[
    "mouse", "spinner", "touch", "tablet", "touchpad",
    "pad", "keyboard", "encoder", "buttons", "remote", "ignore",
]  # fmt: skip
Scaling = Literal["auto", "integer", "fit", "fill"]
Rotation = Literal[0, 90, 180, 270]

_Factor = Annotated[float, Meta(ge=-1000, le=1000)]
Matrix = tuple[_Factor, _Factor, _Factor, _Factor, _Factor, _Factor]
_Pixels = Annotated[int, Meta(ge=1, le=8192)]
_Path = Annotated[str, Meta(pattern=r"^[^\x00]+\Z")]
_Layout = tuple[_Pixels, _Pixels, Literal[16, 24, 32], Annotated[int, Meta(ge=1)]]


# fmt: off
class Picture(Struct, frozen=True):
    """The scaling, rotation and margin of the picture on the screen."""

    scaling: Annotated[Scaling, Words(
        "Scaling", "Automatic fills the screen, as sharply as it can.", group="picture",
        note='or "integer" (whole pixels), "fit" (not smoothed), "fill" (stretched)',
        names={"auto": "Automatic", "integer": "Whole pixels", "fit": "Fit", "fill": "Fill"},
    )] = "auto"
    rotation: Annotated[Rotation, Words(
        "Rotation", "Clockwise. Touch follows.", group="picture", unit="°",
        note="clockwise: 0, 90, 180 or 270. Touch follows",
    )] = 0
    margin: Annotated[int, Meta(ge=0, le=20), Words(
        "Overscan margin", "For a television that cuts off the edges.", group="picture",
        note="per cent left black on each side, up to 20, for a television's overscan",
        steps=range(11), unit="%",
    )] = 0


class DisplaySettings(Picture, frozen=True):
    """The table [display]."""

    backend: Annotated[Literal["auto", "window", "framebuffer", "kms"], Words(
        note='or "window", "framebuffer", "kms"',
    )] = "auto"
    device: Annotated[_Path, Words(
        note="the framebuffer; an SPI panel beside HDMI is usually /dev/fb1",
    )] = "/dev/fb0"
    wait: Annotated[bool, Words(
        note="true: wait for a display that is not there yet, instead of exiting",
    )] = False
    fullscreen: Annotated[bool, Words(note="for a window")] = False
    # Width, height, bits a pixel and stride, for a test rig whose framebuffer is a plain file.
    layout: _Layout | None = None


class InputSettings(Struct, frozen=True):
    """The table [input]."""

    devices: Annotated[Literal["auto", "all", "none"], Words(
        note='"all" reads every device in /dev/input even beside a desktop; or "none"',
    )] = "auto"
    speed: Annotated[float, Meta(ge=0.05, le=20), Words(
        note="pixels for each count of a mouse or trackball, from 0.05 to 20",
    )] = 1.0
    keymap: Annotated[Literal["us", "de", "fr", "es", "ca", "sv", "nb"], Words(
        note='for typing on the console; or "de", "fr", "es", "ca", "sv", "nb"',
    )] = "us"
    long_press: Annotated[bool, Words(
        note="a finger held for a second, away from all targets, is the right button",
    )] = True
    snap: Annotated[int, Meta(ge=0, le=50), Words(
        note="pixels by which a touch may miss its target; 0 is off",
    )] = 12
    spinner_counts: Annotated[int, Meta(ge=1, le=10000), Words(
        note="counts of a spinner for one step; 1 suits a knob with detents",
    )] = 20
    scanning: Annotated[Literal["auto", "off", "one", "two"], Words(
        note='switch scanning with "one" or "two" buttons, or "off"',
    )] = "auto"
    scan_seconds: Annotated[float, Meta(ge=0.5, le=30), Words(note="between steps")] = 1.5
# fmt: on


class DeviceRule(Struct, frozen=True):
    """One [[device]] table, which says how to treat the devices that match its name and port."""

    name: str = ""
    port: str = ""
    kind: Kind | None = None
    buttons: dict[Role, Annotated[int, Meta(ge=1, le=767)]] = {}
    matrix: Matrix | None = None

    def __post_init__(self) -> None:
        if not self.name and not self.port:
            raise ValueError("it needs a name or a port")

    def matches(self, name: str, port: str) -> bool:
        """Return whether a device's name (in either case) and port contain those of this rule."""
        return self.name.casefold() in name.casefold() and self.port in port


class PanelSettings(Struct, frozen=True):
    """One [[panel]] table: a serial port, and the protocol that is spoken on it."""

    port: _Path
    protocol: Literal["line", "firmata"] = "line"
    baud: Annotated[int, Meta(ge=300, le=4_000_000)] | None = None
    spinner: bool = False
    pins: dict[Role, Annotated[int, Meta(ge=2, le=127)]] = {}
    lamps: bool = False  # for the line protocol
    lamp_pins: dict[Lamp, Annotated[int, Meta(ge=2, le=127)]] = {}  # for Firmata

    def __post_init__(self) -> None:
        if self.protocol == "firmata" and not self.pins and not self.lamp_pins:
            raise ValueError("Firmata needs pins")


class GpioSettings(Struct, frozen=True):
    """One [[gpio]] table: a chip, and what is wired to its pins."""

    # The chip's path or label. If it is empty, the board's own chip is used.
    chip: Annotated[str, Meta(pattern=r"^[^\x00]*\Z")] = ""
    pins: dict[Role, Annotated[int, Meta(ge=0, le=511)]] = {}
    lamp_pins: dict[Lamp, Annotated[int, Meta(ge=0, le=511)]] = {}
    active_low: bool = False  # a lamp is lit while its pin is low, as on most relay boards

    def __post_init__(self) -> None:
        if not self.pins and not self.lamp_pins:
            raise ValueError("it needs pins")
