"""Writes docs/cabinet.example.toml from the settings' declarations.

python -m tools.generate.example_config
"""

import json
import textwrap
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from hw.declaration import Setting, settings_of
from kiosk.settings.operator import Config

EXAMPLE = Path(__file__).parents[2] / "docs" / "cabinet.example.toml"

_WIDTH, _NOTE_COLUMN = 100, 23
_HEAD = """\
# The operator's file of Solitaire Cabinet: `cabinet --config FILE`.
# A line that starts with # does nothing. Every key is optional, and is shown at its default.
# To set one, take the # from its line AND from the [heading] above it, if that still has one.
# Give each heading and each key only once.
# Save the file as UTF-8. The case of keys and choices does not matter.
# `cabinet doctor --config FILE` checks it, and the title screen names any mistake.
"""
_PARTS = """
# One [[device]] for each part that needs more than its defaults. The first that matches counts.
# `cabinet doctor` prints names and ports; a part of either is enough.

# [[device]]
# name = "I-PAC"
# kind = "encoder"     # MAME's keys. Or "mouse", "spinner", "touch", "tablet", "touchpad", "pad",
#                      # "keyboard", "remote", "buttons", "ignore"

# [[device]]
# name = "DragonRise"
# port = "usb-1.2"     # tells two of one model apart
# buttons = { primary = 289, secondary = 288, coin = 296 }   # evdev's key codes

# [[device]]
# name = "ADS7846"
# matrix = [0, -1, 1, 1, 0, 0]   # a touch calibration, in libinput's form

# One [[panel]] for each serial panel.

# [[panel]]
# port = "/dev/serial/by-id/usb-Arduino_Uno-if00"
# protocol = "line"
# baud = 115200
# spinner = false      # true: its MOVE lines step from target to target
# lamps = false        # true: the cabinet sends it LIT lines

# [[panel]]
# port = "/dev/ttyACM1"
# protocol = "firmata" # 57600 baud
# pins = { up = 2, down = 3, left = 4, right = 5, primary = 6, secondary = 7, coin = 9 }
# lamp_pins = { start = 10, coin = 11, meter = 12 }

# One [[gpio]] for each chip with switches or lamps on it. On a Raspberry Pi the numbers are the
# GPIO numbers, and not the places on the header.

# [[gpio]]
# chip = ""            # its path or label. Default: the board's own
# pins = { up = 17, down = 27, left = 22, right = 23, primary = 24, secondary = 25, coin = 4 }
# lamp_pins = { start = 12, primary = 13, coin = 16, meter = 26 }
# active_low = false   # true: a lamp is lit while its pin is low, as on most relay boards
"""


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + " }"
    return json.dumps(value)


def _with_note(line: str, note: str) -> str:
    start = f"{line} ".ljust(_NOTE_COLUMN) + "# "
    more = "#".ljust(_NOTE_COLUMN) + "# "
    return textwrap.fill(note, _WIDTH, initial_indent=start, subsequent_indent=more) or line


def _entry(setting: Setting) -> str:
    words = setting.words
    value = setting.default if words.example is None else words.example
    line = f"# {setting.key} = {_toml(value)}"
    return _with_note(line, words.note or words.help[:1].lower() + words.help[1:].rstrip("."))


def _tables(table: type[Struct], path: str = "") -> Iterator[str]:
    """Its keys that have words, and then its tables."""
    settings = settings_of(table).values()
    tables = [each for each in settings if isinstance(each.default, Struct)]
    worded = (each for each in settings if each.words.note or each.words.help)
    yield from (_entry(each) for each in worded if each not in tables)
    for each in tables:
        yield "\n" + _with_note(f"# [{path}{each.key}]", each.words.note)
        yield from _tables(each.type, f"{path}{each.key}.")


def example() -> str:
    return _HEAD + "\n".join(_tables(Config)) + "\n" + _PARTS


if __name__ == "__main__":
    EXAMPLE.write_text(example())
