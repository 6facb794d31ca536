"""Guesses at which guard a mistake in the operator's file may have hidden.

The guards are the settings that protect a cabinet: `public`, the price and the PIN.
"""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache

from msgspec import Struct

from hw.declaration import settings_of
from hw.settings import DeviceRule, GpioSettings, PanelSettings
from kiosk.settings.mistakes import Doubt
from kiosk.settings.operator import Config

# Words that an operator might write for each guard.
_GUARDS = {
    **dict.fromkeys(["public", "kiosk", "locked"], Doubt.PUBLIC),
    **dict.fromkeys(["pergame", "perplay", "price", "cost", "credits", "coins"], Doubt.PRICE),
    **dict.fromkeys(["fee", "charge", "freeplay", "tiers", "values", "trains"], Doubt.PRICE),
    **dict.fromkeys(["pin", "pincode", "servicepin", "password", "code"], Doubt.PIN),
}
_LIKENESS = 0.65  # the least difflib ratio that matches; against "pin", "pn" is 0.8, "pim" 0.67
_DISTINCT = 5  # a guard's word with at least this many letters also matches inside a longer key
_ASSIGNMENT = re.compile(r"\s*(\w[^=#]{0,80})(?:=\s*(false\b|0\s*(?:#|$))?)?", re.IGNORECASE)
_GUARDS_TABLES = re.compile("=|cabinet|coins|service", re.IGNORECASE)


def _normalised(name: str) -> str:
    """Return a name in lower case, with only its letters and digits, and 40 of them at most."""
    return re.sub(r"[\W_]", "", name.lower())[:40]


def _keys(table: type[Struct]) -> Iterator[str]:
    """Yield the normalised keys of a table and of the tables nested in it."""
    for setting in settings_of(table).values():
        yield _normalised(setting.key)
        if isinstance(setting.default, Struct):
            yield from _keys(setting.type)


@cache
def _known() -> set[str]:
    """Return the normalised keys of all the tables."""
    return {
        key for table in (Config, DeviceRule, PanelSettings, GpioSettings) for key in _keys(table)
    }


def is_known(name: str) -> bool:
    """Return whether some table has this key. Only the last part of a dotted key counts."""
    return _normalised(name.rpartition(".")[2]) in _known()


def resembled_by(name: str) -> Doubt:
    """Return the guards that an unknown or misplaced key may have been meant to set."""
    doubt = Doubt.NONE
    for word in {_normalised(name), _normalised(name.rpartition(".")[2])}:
        for nearest in get_close_matches(word, _GUARDS.keys() | _known(), 1, _LIKENESS):
            doubt |= _GUARDS.get(nearest, Doubt.NONE)
        for guard in (each for each in _GUARDS if len(each) >= _DISTINCT and each != "coins"):
            doubt |= _GUARDS[guard] if guard in word else Doubt.NONE
    return doubt


def hidden_in(name: str, value: object) -> Doubt:
    """Return the guards that may be lost by leaving out this key and everything under it."""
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


def _stray_lines(lines: list[str]) -> Iterator[str]:
    """Yield each line that is no comment, heading, assignment or item of a list."""
    open_lists = 0
    for line in (each.partition("#")[0].strip() for each in lines):
        if line and open_lists <= 0 and not line.startswith("[") and "=" not in line:
            yield line
        open_lists += line.count("[") - line.count("]")


def _is_understood(line: str) -> bool:
    """Return whether a broken line is plainly a known key, a harmless heading or a list's item."""
    if (key := re.match(r"\s*([\w.]+)\s*=", line)) and is_known(key[1]):
        return True
    heading = re.match(r"\s*\[+\s*([\w.]+)", line)
    is_item = line.lstrip()[:1] in ("]", "'", '"')
    return bool(is_item or (heading and is_known(heading[1]))) and not _GUARDS_TABLES.search(line)


def in_broken_text(text: str, bad_line: int) -> Doubt:
    """Return the guards that a file may have been meant to set, although it is not TOML.

    A guard is in doubt if any line looks as if it switched it on. All are in doubt if `bad_line`,
    which counts from 1, or a stray line could have meant anything.
    """
    lines = text.split("\n")
    bad, doubt = lines[bad_line - 1], Doubt.NONE
    if not _is_understood(bad) or any(_stray_lines(lines)):
        return Doubt.ALL
    assignments = filter(None, map(_ASSIGNMENT.match, lines))
    names = {each[1] for each in assignments if not each[2]}
    for name in names | {*re.findall(r"(\w{1,40})\s{0,9}=", bad)}:  # lines may have run together
        doubt |= resembled_by(name)
    return doubt
