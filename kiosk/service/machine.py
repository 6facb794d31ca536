"""Readings from the computer, and its power switch."""

import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

from kiosk.wording import NOTHING

_THERMOMETER = Path("/sys/class/thermal/thermal_zone0/temp")


def temperature() -> str:
    with suppress(OSError, ValueError):
        return f"{int(_THERMOMETER.read_text()) / 1000:.0f} °C"
    return NOTHING


def free_space(folder: Path) -> str:
    with suppress(OSError):
        return f"{shutil.disk_usage(folder).free // 10**6} MB"
    return NOTHING


def power(action: str) -> str | None:
    """`reboot` or `poweroff`. Returns why not, if it is refused."""
    try:
        done = subprocess.run(["systemctl", action], capture_output=True, text=True, timeout=10)
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    return " ".join(done.stderr.split()) or action if done.returncode else None
