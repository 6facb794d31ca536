"""The objects that all input devices share."""

from msgspec import Struct

from hw.inputs.coins import CoinSwitches
from hw.inputs.host import Host
from hw.inputs.stick import Stick
from hw.mice import Mice
from hw.settings import InputSettings
from hw.timers import Timers


class InputContext(Struct, frozen=True):
    """The shared objects that the hub hands to each device."""

    host: Host
    mice: Mice
    timers: Timers
    settings: InputSettings
    stick: Stick
    coins: CoinSwitches
