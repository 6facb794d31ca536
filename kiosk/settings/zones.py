"""Time zones by name. Only a cabinet that has one pays for importing them."""

from contextlib import suppress
from datetime import tzinfo


def zone_named(name: str) -> tzinfo | None:
    """In any letter case. None if there is no such zone, or no name."""
    if not name:
        return None
    from zoneinfo import ZoneInfo, available_timezones

    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(name)
    wanted = name.strip().replace(" ", "_").casefold()
    return next((ZoneInfo(z) for z in available_timezones() if z.casefold() == wanted), None)
