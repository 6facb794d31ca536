"""The operator's settings, table by table. The service menu can override some of the keys."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from hw.declaration import Words
from hw.settings import (
    CoinSwitch,
    DeviceRule,
    DisplaySettings,
    GpioSettings,
    InputSettings,
    PanelSettings,
    SoundOutput,
)
from kiosk.settings.hours import HOURS_PATTERN
from kiosk.settings.player import PlayerSettings

VENUE_LENGTH = 28
MOST_TIERS, MOST_MONEY = 8, 1_000_000
SHORTEST_PIN, LONGEST_PIN = 4, 8
PIN_PATTERN = rf"^[0-9]{{{SHORTEST_PIN},{LONGEST_PIN}}}\Z"
CURRENCY_PATTERN = r"^([A-Za-z]{3})?\Z"
COUNTRY_PATTERN = r"^([A-Za-z]{2})?\Z"
PASSPHRASE_PATTERN = r"^(.{8,63})?\Z"  # a Wi-Fi passphrase
BROKER_PATTERN = r"(?i)^mqtts?://([\w.-]{1,253}|\[[0-9a-f:]{2,45}\])(:[0-9]{1,5})?/?\Z"
ADDRESS_PATTERN = r"^https?://[!-~]{1,500}\Z"
LEVEL_PATTERN = r"^[^/+#\x00-\x1f\x7f-\x9f]{1,64}\Z"  # one level of an MQTT topic
ORDERABLE = (  # the only settings that a fleet's operator may change
    *("coins.per_game", "coins.minutes", "coins.tiers", "coins.free_hours"),
    *("cabinet.games", "cabinet.first_game", "cabinet.message"),
)
MENU_TABLES = "cabinet", "coins", "display"  # the tables whose keys the service menu can set
PUBLIC_IDLE = 60  # seconds without input until a public cabinet assumes that its player has left

_SECONDS = Meta(ge=0, le=30 * 86400)
_Money = Annotated[int, Meta(ge=1, le=MOST_MONEY)]  # in minor units
_Count = Annotated[int, Meta(ge=1, le=99)]
_NEVER = {0: "Never"}
_GameName = Annotated[str, Meta(pattern=r"^[a-z0-9]{1,40}\Z")]  # the file must name a known one


# fmt: off
class CabinetSettings(Struct, frozen=True):
    """The table [cabinet]: what players are offered, and what happens when nobody plays."""

    public: Annotated[bool, Words(
        "Public mode", "Players cannot quit or erase anything.", group="regulars",
        note="true: players cannot quit or erase anything, and a window fills the screen",
    )] = False
    games: Annotated[tuple[_GameName, ...], Words(
        "Games offered", "Choose which games the players see.", group="offer",
        note='those on offer, such as ["klondike", "pyramid"]; none is all',
    )] = ()
    first_game: Annotated[_GameName | None, Words(
        "First game", "The game that Play deals to a new player.", group="offer", example="pyramid",
        note="the game that Play deals to a new player. Default: the first on offer",
    )] = None
    setup: Annotated[PlayerSettings, Words(
        "Default setup", "The setup that a public cabinet goes back to for each new player.",
        group="offer", note="the Setup that each player starts with",
    )] = PlayerSettings()
    venue: Annotated[str, Meta(max_length=VENUE_LENGTH), Words(
        "Venue name", "Shown on the title screen.", group="offer",
        note="a name for the title screen",
    )] = ""
    logo: Annotated[str, Meta(pattern=r"^[^\x00]{0,4096}\Z"), Words(
        note="a PNG beside this file, for the title screen", example="logo.png",
    )] = ""
    open_hours: Annotated[tuple[Annotated[str, Meta(pattern=HOURS_PATTERN)], ...], Words(
        note="outside them it sells nothing, and goes dark. Default: always open",
        example=["Mon-Fri 09:00-17:00"],
    )] = ()
    names: Annotated[Literal["full", "initials", "none"], Words(
        "Names", "How much of a name the score tables show.", group="regulars",
        note='on score tables; or "initials", "none"',
        names={"full": "In full", "initials": "Initials", "none": "No names"},
    )] = "full"
    message: Annotated[str, Meta(max_length=70), Words(
        note="a line for attract mode", example="Quiz night on Thursday",
    )] = ""
    time_zone: Annotated[str, Words(
        note="in which days are counted. Default: the system's, which on an image is UTC",
        example="Europe/London",
    )] = ""
    undo: Annotated[bool, Words(
        "Undo move", "Whether players may take moves back.", group="offer",
    )] = True
    hints: Annotated[bool, Words(
        "Hints", "Hint, Show me, the lamp and Rewind.", group="offer",
    )] = True
    cheat: Annotated[bool, Words(
        "Cheat", "Whether players may break the rules.", group="offer",
    )] = True
    rush: Annotated[bool, Words(
        "Rush", "Whether the three-minute Rush is offered.", group="regulars",
    )] = True
    players: Annotated[bool, Words(
        "Players", "Whether players may keep their names, and sign in.", group="regulars",
    )] = True
    blocked_words: Annotated[tuple[str, ...], Words(
        note="that no name may contain, whatever its capitals, spaces and dots",
    )] = ()
    attract_after: Annotated[Annotated[float, _SECONDS] | None, Words(
        "Attract after", "The time without input before the demonstrations begin.", group="attract",
        note=f"seconds without input; 0 is never. Default: {PUBLIC_IDLE} if public, else 0",
        example=PUBLIC_IDLE, steps=(30, 60, 120, 300, 600, 0), names=_NEVER, unit="s",
    )] = None
    attract_sound: Annotated[bool, Words(
        "Attract sound", "Whether attract mode is heard.", group="attract",
    )] = False
    keep_game: Annotated[float, _SECONDS, Words(
        "Drop game", "How long into attract mode an unfinished game is kept for its player.",
        note="seconds of attract mode for which an unfinished game is kept; 0 is for ever",
        group="attract", steps=(0, 60, 300, 900, 3600), names=_NEVER, unit="s",
    )] = 0
    dark_after: Annotated[float, _SECONDS, Words(
        "Dark after", "How long attract mode runs before the screen goes dark.", group="attract",
        note="seconds of attract mode until the screen goes dark; 0 is never",
        steps=(0, 300, 900, 1800, 3600, 7200), names=_NEVER, unit="s",
    )] = 1800
    volume: Annotated[int, Meta(ge=0, le=9), Words(
        "Volume", "The loudest that a player can make it.", group="sound", note="0 to 9",
    )] = 9
    sound_output: Annotated[SoundOutput, Words(
        "Sound output", "Automatic is a USB speaker, else the screen, else the jack.",
        group="sound", note='on a console: a USB speaker, else HDMI, else the jack; or "usb", '
        '"hdmi", "jack"',
        names={"auto": "Automatic", "usb": "USB", "hdmi": "HDMI", "jack": "Jack plug"},
    )] = "auto"

    def shown_name(self, name: str) -> str:
        """Return as much of a name as `names` lets a score table show."""
        if self.names == "initials":
            return "".join(f"{word[0].upper()}." for word in re.findall(r"\w+", name)[:3])
        return name if self.names == "full" else ""

    @property
    def attract_delay(self) -> float:
        """The seconds until attract mode: `attract_after`, or its default. 0 means never."""
        return PUBLIC_IDLE * self.public if self.attract_after is None else self.attract_after


class CoinSettings(Struct, frozen=True):
    """The table [coins]: what a game costs."""

    per_game: Annotated[int, Meta(ge=0, le=99), Words(
        "Price", "The credits that a new deal or a replay takes.",
        group="price", note="the credits for a game; 0 is free play",
        steps=range(6), names={0: "Free play"},
    )] = 0
    minutes: Annotated[int, Meta(ge=0, le=999), Words(
        "Minutes", "The playing time that one credit buys.", group="price",
        note="that a credit buys, or in free play that a visit lasts; 0 is no limit",
        steps=(0, 3, 5, 10, 15, 20, 30, 60), names={0: "No limit"},
    )] = 0
    pulses: Annotated[int, Meta(ge=1, le=99), Words(
        "Pulses", "Closures of the coin switch that make one coin.", group="price",
        steps=range(1, 11),
    )] = 1
    pulse_timeout: Annotated[float, Meta(ge=0, le=3600), Words(
        note="seconds after which pulses that make no whole coin are dropped; 0 is never",
    )] = 0
    currency: Annotated[str, Meta(pattern=CURRENCY_PATTERN), Words(
        note="its three letters. Money is written in minor units, such as pence", example="GBP",
    )] = ""
    values: Annotated[dict[CoinSwitch, _Money], Words(
        note="the money for a coin on each switch, up to coin4. Default: each is a credit",
        example={"coin": 50, "coin4": 100},
    )] = {}
    trains: Annotated[dict[_Count, _Money], Meta(max_length=16), Words(
        note="or, on the switch coin, the money for a train of so many pulses",
        example={1: 10, 2: 20, 5: 50, 10: 100},
    )] = {}
    tiers: Annotated[dict[_Money, _Count], Meta(max_length=MOST_TIERS), Words(
        "Tiers", "The credits that so much money buys.", group="terms",
        note="the credits that so much money buys. It makes per_game 1, unless that is given",
        example={50: 1, 100: 3},
    )] = {}
    free_hours: Annotated[tuple[Annotated[str, Meta(pattern=HOURS_PATTERN)], ...], Words(
        "Free hours", "When games cost nothing.", group="terms",
        note="when games are free. Default: never", example=["Mon-Fri 17:00-19:00", "23:00-01:00"],
    )] = ()
    cashless: Annotated[tuple[CoinSwitch, ...], Words(
        note="the switches that a card reader pulses. Default: none", example=["coin4"],
    )] = ()
    venue_share: Annotated[int, Meta(ge=0, le=100), Words(
        "Venue's share", "The part of the takings that the venue keeps.", group="terms",
        note="per cent of the takings", unit="%",
    )] = 0

    @property
    def counts_money(self) -> bool:
        """Whether coins have money values. If they do not, each coin is one credit."""
        return bool(self.values or self.trains or self.tiers)

    def has_value(self, switch: str) -> bool:
        """Return whether a coin on this switch is worth anything."""
        has_trains = switch == "coin" and bool(self.trains)
        return switch in self.values or has_trains or not self.counts_money

    @property
    def lacks(self) -> str:
        """The missing key that is needed to work out what a coin buys, or "" if none is missing."""
        if not self.counts_money:
            return ""
        return "values" if not (self.values or self.trains) else "" if self.tiers else "tiers"


class ServiceSettings(Struct, frozen=True):
    """The table [service]: access to the service menu."""

    pin: Annotated[Annotated[str, Meta(pattern=PIN_PATTERN)] | None, Words(
        note="the first PIN, until one is set in the menu. There is no default", example="2580",
    )] = None


class FleetSettings(Struct, frozen=True):
    """The table [fleet]: the broker that `cabinet link` and `cabinet fleet` use."""

    broker: Annotated[str, Meta(pattern=BROKER_PATTERN), Words(
        note="mqtt:// is without TLS. Default: no fleet", example="mqtts://broker.example:8883",
    )] = ""
    name: Annotated[str, Meta(pattern=LEVEL_PATTERN), Words(
        note="the fleet's, the same on all its cabinets",
    )] = "main"
    control: Annotated[bool, Words(
        note="true: the fleet's operator may set prices, games and the message",
    )] = False
    share_scores: Annotated[bool, Words(
        note="true: players' names and scores go to the other cabinets",
    )] = False
    user: Annotated[str, Meta(pattern=LEVEL_PATTERN), Words(
        note="this cabinet's account on the broker. Default: none", example="bar-3",
    )] = ""
    password: Annotated[str, Meta(max_length=256), Words(note="of that account")] = ""
    ca: Annotated[str, Words(
        note="the certificate that signed the broker's, beside this file. Default: the system's",
        example="broker-ca.pem",
    )] = ""


class NetworkSettings(Struct, frozen=True):
    """The table [network], for a system image.

    An image has a network only if `update`, `wifi` or a fleet is set.
    """

    update: Annotated[str, Meta(pattern=ADDRESS_PATTERN), Words(
        note="where to look for a newer version. Default: nowhere",
        example="https://updates.example/solitaire-cabinet-pi.raucb",
    )] = ""
    wifi: Annotated[str, Meta(max_length=32), Words(
        note="the name of the Wi-Fi network. Default: Ethernet only", example="Crown Office",
    )] = ""
    password: Annotated[str, Meta(pattern=PASSPHRASE_PATTERN), Words(
        note="of that network: 8 to 63 characters",
    )] = ""
    country: Annotated[str, Meta(pattern=COUNTRY_PATTERN), Words(
        note='two letters, such as "GB", for the channels that Wi-Fi may use',
    )] = ""
    time_server: Annotated[str, Meta(max_length=253), Words(
        note="Default: the one that the router names, or else Debian's",
    )] = ""
# fmt: on


class Config(Struct, frozen=True):
    """All the settings that the operator's file can hold."""

    cabinet: CabinetSettings = CabinetSettings()
    coins: CoinSettings = CoinSettings()
    service: ServiceSettings = ServiceSettings()
    display: DisplaySettings = DisplaySettings()
    input: InputSettings = InputSettings()
    fleet: FleetSettings = FleetSettings()
    network: NetworkSettings = NetworkSettings()
    device: tuple[DeviceRule, ...] = ()
    panel: tuple[PanelSettings, ...] = ()
    gpio: tuple[GpioSettings, ...] = ()

    def with_panels(self, ports: list[str]) -> "Config":
        """Return a copy with a default panel added on each of these ports that has none yet."""
        known = {panel.port for panel in self.panel}
        added = (PanelSettings(port) for port in dict.fromkeys(ports) if port not in known)
        return replace(self, panel=(*self.panel, *added))


class Flags(Struct, frozen=True):
    """What the game's command line says about the settings. It comes before any file."""

    fullscreen: bool | None = None
    wait: bool = False
    panels: tuple[str, ...] = ()

    def applied_to(self, config: Config) -> Config:
        """Return the settings with these flags. A public cabinet fills the screen by default."""
        display = replace(config.display, wait=config.display.wait or self.wait)
        if self.fullscreen is None:
            display = replace(display, fullscreen=display.fullscreen or config.cabinet.public)
        elif self.fullscreen:
            display = replace(display, fullscreen=True)
        else:
            display = replace(display, fullscreen=False, backend="window")
        return replace(config, display=display).with_panels([*self.panels])
