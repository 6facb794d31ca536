"""The backlights of built-in screens, such as the official one for the Raspberry Pi."""

from contextlib import suppress
from pathlib import Path

BACKLIGHTS = Path("/sys/class/backlight")
ON, OFF = 0, 4  # the kernel's FB_BLANK_UNBLANK and FB_BLANK_POWERDOWN


def switch_backlights(on: bool) -> None:
    """Switch every backlight that the game has the right to switch."""
    for power in BACKLIGHTS.glob("*/bl_power"):
        with suppress(OSError):
            power.write_text(str(ON if on else OFF))
