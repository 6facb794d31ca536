"""Readings from the computer, and its power switch."""

import os
from contextlib import suppress
from enum import Enum, auto
from functools import cache
from pathlib import Path

_THERMOMETER = Path("/sys/class/thermal/thermal_zone0/temp")
_SYNCHRONISED = Path("/run/systemd/timesync/synchronized")
_BATTERY_CLOCK = Path("/sys/class/rtc/rtc0/since_epoch")
_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")
_BOARD_SERIAL = Path("/sys/firmware/devicetree/base/serial-number")
_VERSION = Path("/etc/cabinet-version")  # an image's build writes it
_FIRST_BUILD = 1_767_225_600  # the start of 2026, before which there was no image


class TimeSource(Enum):
    """What has set the computer's clock."""

    SYSTEM = auto()  # this is somebody's own system, which looks after its clock itself
    NETWORK = auto()
    BATTERY = auto()
    NONE = auto()


def is_image() -> bool:
    """Return whether this is one of the project's images, and not somebody's own system."""
    return "CABINET_IMAGE" in os.environ


def errand_helper() -> Path | None:
    """Return the socket of an image's root helper, which mounts sticks and installs updates."""
    return Path(path) if (path := os.environ.get("CABINET_ERRANDS")) else None


def image_built() -> float:
    """Return when this image was built, in seconds since 1970. No true date can be earlier."""
    with suppress(OSError):
        return _VERSION.stat().st_mtime
    return _FIRST_BUILD


def image_version() -> str:
    """Return an image's version, which names its commit, or "" on any other system."""
    return _first_text(_VERSION) if is_image() else ""


def boot_id() -> str:
    """Return an id that is new each time the board is started. Only an image needs one."""
    with suppress(OSError):
        return _BOOT_ID.read_text().strip() if is_image() else ""
    return ""


def _first_text(*paths: Path) -> str:
    """Return the text of the first of these files that can be read and is not empty, or ""."""
    for path in paths:
        with suppress(OSError):
            if text := path.read_text("latin-1").strip():
                return text
    return ""


@cache
def board_serial() -> str:
    """Return the serial number of a board that has a device tree, such as a Pi, or else ""."""
    return _first_text(_BOARD_SERIAL)


def disk_serial(folder: Path) -> str:
    """Return the serial number of the card or disk that holds a folder, or "" if it has none.

    The kernel gives it on a parent of the partition, under a name that depends on the bus.
    """
    with suppress(OSError, AttributeError):  # Windows has no os.major
        device = folder.stat().st_dev
        partition = Path(f"/sys/dev/block/{os.major(device)}:{os.minor(device)}")
        parents = partition.resolve(strict=True).parents
        return _first_text(*(each / name for each in parents for name in ("cid", "serial", "wwid")))
    return ""


@cache
def _has_battery_time() -> bool:
    """Return whether a battery clock has kept the date. One that is flat is years behind."""
    with suppress(OSError, ValueError):
        return int(_BATTERY_CLOCK.read_text()) >= image_built()
    return False


def time_source() -> TimeSource:
    """Return what has set the clock since the computer started."""
    if not is_image():
        return TimeSource.SYSTEM
    if _SYNCHRONISED.exists():
        return TimeSource.NETWORK
    return TimeSource.BATTERY if _has_battery_time() else TimeSource.NONE


def is_on_wifi() -> bool:
    """Return whether any radio has joined a network."""
    radios = Path("/sys/class/net").glob("*/wireless")
    return any(_first_text(each.with_name("operstate")) == "up" for each in radios)


def temperature() -> float | None:
    """Return the computer's temperature in degrees Celsius, if it has a thermometer."""
    with suppress(OSError, ValueError):
        return int(_THERMOMETER.read_text()) / 1000
    return None


def free_bytes(folder: Path) -> int | None:
    """Return the free space on the disk that holds a folder, if that can be told."""
    import shutil  # late, as is subprocess: a start needs neither

    with suppress(OSError):
        return shutil.disk_usage(folder).free
    return None


def power(action: str) -> str | None:
    """Ask systemd to `reboot` or `poweroff`. Return the reason if it refuses."""
    import subprocess

    try:
        done = subprocess.run(["systemctl", action], capture_output=True, text=True, timeout=10)
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    return " ".join(done.stderr.split()) or action if done.returncode else None
