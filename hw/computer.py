"""Readings from the computer, and its power switch."""

import os
from contextlib import suppress
from pathlib import Path

_THERMOMETER = Path("/sys/class/thermal/thermal_zone0/temp")
_SYNCHRONISED = Path("/run/systemd/timesync/synchronized")


def is_image() -> bool:
    """Whether this is one of our own images, whose unit says so, and not somebody's own system."""
    return "CABINET_IMAGE" in os.environ


def errand_helper() -> Path | None:
    """The socket of an image's helper for USB sticks and updates."""
    return Path(path) if (path := os.environ.get("CABINET_ERRANDS")) else None


def has_network_time() -> bool:
    """Whether a time server has set an image's clock since it started."""
    return is_image() and _SYNCHRONISED.exists()


def temperature() -> float | None:
    """In degrees Celsius, if it has a thermometer."""
    with suppress(OSError, ValueError):
        return int(_THERMOMETER.read_text()) / 1000
    return None


def free_bytes(folder: Path) -> int | None:
    import shutil  # late, as is subprocess: a start needs neither

    with suppress(OSError):
        return shutil.disk_usage(folder).free
    return None


def power(action: str) -> str | None:
    """`reboot` or `poweroff`. Returns why not, if it is refused."""
    import subprocess

    try:
        done = subprocess.run(["systemctl", action], capture_output=True, text=True, timeout=10)
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    return " ".join(done.stderr.split()) or action if done.returncode else None
