"""The list of connected devices, which all work one pointer."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hw.inputs import codes, layouts
from hw.inputs.calibration import DeviceCalibration, calibration_in
from hw.inputs.coins import CoinSwitches
from hw.inputs.context import InputContext
from hw.inputs.description import Description
from hw.inputs.device import Device
from hw.inputs.host import Host
from hw.inputs.profile import Profile
from hw.inputs.reading import key
from hw.inputs.stick import WAYS, Stick
from hw.mice import Mice
from hw.settings import COIN_SWITCHES, DeviceRule, InputSettings
from hw.timers import Timers

_PLACED = "touch", "tablet", "touchpad", "encoder"
_MOVING = "mouse", "spinner", "touch", "tablet", "touchpad"
_PLACE = codes.ABS_X, codes.ABS_Y, codes.ABS_MT_X, codes.ABS_MT_Y


class Held(NamedTuple):
    """A switch that is held down, as the switch test shows it."""

    switch: str
    role: str  # empty if it has none
    since: float


class DeviceView(NamedTuple):
    """A snapshot of one connected device, for the switch test."""

    name: str
    kind: str
    port: str
    held: list[Held]
    axes: Mapping[int, float]  # by evdev's code, from 0 to 1


class Hub:
    """The connected devices, and the rules that decide how each is treated."""

    def __init__(
        self,
        host: Host,
        mice: Mice,
        timers: Timers,
        settings: InputSettings,
        rules: Sequence[DeviceRule] = (),
    ) -> None:
        self.host, self.mice, self.timers, self.settings = host, mice, timers, settings
        self.attached: list[Device] = []
        self.stick = Stick(host, mice, timers, settings.scan_seconds, lambda: self.scanning)
        coins = CoinSwitches(host, timers)
        self._context = InputContext(host, mice, timers, settings, self.stick, coins)
        self._rules = rules

    def attach(self, profile: Profile) -> Device:
        """Add a device with this profile, and return the Device that takes its readings."""
        self.attached.append(device := Device(self._context, profile))
        device.await_coin_switches()
        return device

    def detach(self, device: Device) -> None:
        """Remove a device, ending its presses with no click."""
        device.let_go()
        self.attached.remove(device)

    def devices(self) -> list[DeviceView]:
        """Return a snapshot of every connected device, for the switch test."""
        return [
            DeviceView(
                each.profile.name,
                each.kind,
                each.profile.port,
                [Held(name, each.layout.get(name, ""), since) for name, since in each.held.items()],
                dict(each.axes),
            )
            for each in self.attached
        ]

    @property
    def counts_coins(self) -> bool:
        """Whether a coin inserted now would be counted.

        A serial board is not ready until it has sent its first reading.
        """
        ready = (each for each in self.attached if each.profile.identity or each.has_spoken)
        return any(role in COIN_SWITCHES for each in ready for role in each.layout.values())

    def calibration(self, identity: str) -> DeviceCalibration:
        return calibration_in(self.host.calibrations(), identity)

    def rule_for(self, description: Description) -> DeviceRule | None:
        """Return the first of the operator's [[device]] rules that matches a device, if any."""
        name, port = description.name, description.port
        return next((rule for rule in self._rules if rule.matches(name, port)), None)

    def profile(self, description: Description) -> Profile:
        """Decide an evdev device's kind and layout, from its description and any rule for it."""
        rule = self.rule_for(description) or DeviceRule(name="any")
        kind = rule.kind or description.kind
        layout = layouts.usual_for(description, kind)
        mapped: dict[str, str] = {key(code): role for role, code in rule.buttons.items()}
        said_so = rule.kind in ("encoder", "buttons")
        in_hand = kind == "pad" or ("joystick" in description.classes and not said_so)
        guarded = layouts.when_guarded(layout, description, rule.kind) if in_hand else {}
        return Profile(
            description.name,
            kind,
            description.port,
            description.identity,
            layout | mapped,
            rule.matrix or description.matrix,
            moves=description.kind in _MOVING,
            types=description.types and kind not in ("encoder", "buttons"),
            guarded_layout={each: role for each, role in guarded.items() if each not in mapped},
            axes={
                code: scale.fraction(scale.value)
                for code, scale in description.axes.items()
                if kind == "pad" or (code in _PLACE and kind in _PLACED)
            },
        )

    @property
    def scanning(self) -> str:
        """The mode of switch scanning now in force: "off", "one" or "two".

        The setting "auto" scans when there are buttons but nothing that can move the pointer.
        """
        if self.settings.scanning != "auto":
            return self.settings.scanning
        if any(each.profile.moves or each.profile.types for each in self.attached):
            return "off"
        roles = {role for each in self.attached for role in each.layout.values()}
        if "primary" not in roles or roles.intersection(WAYS):
            return "off"
        return "two" if "secondary" in roles else "one"
