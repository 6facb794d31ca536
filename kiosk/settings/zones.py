"""Time zones by name. `zoneinfo` is imported late, so only a cabinet with a zone pays for it."""

from contextlib import suppress
from datetime import tzinfo
from pathlib import Path


def zone_named(name: str) -> tzinfo | None:
    """Return the time zone with this name, in any case, or None if the name is empty or unknown."""
    if not name:
        return None
    from zoneinfo import ZoneInfo, available_timezones

    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(name)
    wanted = name.strip().replace(" ", "_").casefold()
    return next((ZoneInfo(z) for z in available_timezones() if z.casefold() == wanted), None)


def zone_countries() -> dict[str, str]:
    """Return the two letters of each inhabited zone's country, by the zone's name."""
    from zoneinfo import TZPATH

    tables = (table for folder in TZPATH for table in Path(folder).glob("zone.tab"))
    lines = (line for table in tables for line in table.read_text("utf-8").splitlines())
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {row[2]: row[0] for row in rows}
