"""Readings from the computer, and its power switch."""

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

_THERMOMETER = Path("/sys/class/thermal/thermal_zone0/temp")


def is_image() -> bool:
    """Whether this is one of our own images, whose unit says so, and not somebody's own system."""
    return "CABINET_IMAGE" in os.environ


def temperature() -> float | None:
    """In degrees Celsius, if it has a thermometer."""
    with suppress(OSError, ValueError):
        return int(_THERMOMETER.read_text()) / 1000
    return None


def free_bytes(folder: Path) -> int | None:
    with suppress(OSError):
        return shutil.disk_usage(folder).free
    return None


def power(action: str) -> str | None:
    """`reboot` or `poweroff`. Returns why not, if it is refused."""
    try:
        done = subprocess.run(["systemctl", action], capture_output=True, text=True, timeout=10)
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    return " ".join(done.stderr.split()) or action if done.returncode else None
