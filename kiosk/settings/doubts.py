"""Judges which of the settings that guard a cabinet a mistake may have hidden."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache

from msgspec import Struct

from hw.declaration import settings_of
from hw.settings import DeviceRule, GpioSettings, PanelSettings
from kiosk.settings.mistakes import Doubt
from kiosk.settings.operator import Config

_GUARDS = {
    **dict.fromkeys(["public", "kiosk", "locked"], Doubt.PUBLIC),
    **dict.fromkeys(["pergame", "perplay", "price", "cost", "credits", "coins"], Doubt.PRICE),
    **dict.fromkeys(["fee", "charge", "freeplay", "tiers", "values", "trains"], Doubt.PRICE),
    **dict.fromkeys(["pin", "pincode", "servicepin", "password", "code"], Doubt.PIN),
}
_LIKENESS = 0.65  # by difflib's measure; "pn" has 0.8 of "pin", and "pim" 0.67
_DISTINCT = 5  # a word of so many letters counts wherever it stands in a key


def _squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())[:40]


def _keys(table: type[Struct]) -> Iterator[str]:
    for setting in settings_of(table).values():
        yield _squeezed(setting.key)
        if isinstance(setting.default, Struct):
            yield from _keys(setting.type)


@cache
def _known() -> set[str]:
    return {
        key for table in (Config, DeviceRule, PanelSettings, GpioSettings) for key in _keys(table)
    }


def is_known(name: str) -> bool:
    """Whether some table has this key. Of a dotted one, the last part is meant."""
    return _squeezed(name.rpartition(".")[2]) in _known()


def resembled_by(name: str) -> Doubt:
    """What a key that stands nowhere, or in the wrong place, may have been meant for."""
    doubt = Doubt.NONE
    for word in {_squeezed(name), _squeezed(name.rpartition(".")[2])}:
        for nearest in get_close_matches(word, _GUARDS.keys() | _known(), 1, _LIKENESS):
            doubt |= _GUARDS.get(nearest, Doubt.NONE)
        for guard in (each for each in _GUARDS if len(each) >= _DISTINCT and each != "coins"):
            doubt |= _GUARDS[guard] if guard in word else Doubt.NONE
    return doubt


def hidden_in(name: str, value: object) -> Doubt:
    """What may be lost with a key that is left out, and with all that is under it."""
    doubt = Doubt.NONE
    if isinstance(value, dict):
        for key, inner in value.items():
            doubt |= hidden_in(f"{name}.{key}", inner)
    elif isinstance(value, list) and value:
        for inner in value:
            doubt |= hidden_in(name, inner)
    else:
        doubt = resembled_by(name)
    return doubt
