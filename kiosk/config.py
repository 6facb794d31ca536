"""All that the operator's file can set."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from hw.settings import DeviceRule, DisplaySettings, InputSettings, PanelSettings
from kiosk.language import Message
from kiosk.operator_config import Cabinet, Coins, Service


class Config(Struct, frozen=True):
    cabinet: Cabinet = Cabinet()
    coins: Coins = Coins()
    service: Service = Service()
    display: DisplaySettings = DisplaySettings()
    input: InputSettings = InputSettings()
    device: tuple[DeviceRule, ...] = ()
    panel: tuple[PanelSettings, ...] = ()


def load(path: Path | None) -> tuple[Config, list[Message]]:
    """The settings, and what is wrong with the file."""
    if not path:
        return Config(), []
    from kiosk.config_file import read  # late: a desktop's start has no file

    return read(path)


def with_panels(config: Config, ports: list[str]) -> Config:
    """Adds those of `--panel` that the file does not describe already."""
    known = {panel.port for panel in config.panel}
    added = (PanelSettings(port) for port in dict.fromkeys(ports) if port not in known)
    return replace(config, panel=(*config.panel, *added))
