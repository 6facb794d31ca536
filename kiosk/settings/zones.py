"""Time zones by name. `zoneinfo` is imported late, so only a cabinet with a zone pays for it."""

from contextlib import suppress
from datetime import tzinfo


def zone_named(name: str) -> tzinfo | None:
    """Return the time zone with this name, in any case, or None if the name is empty or unknown."""
    if not name:
        return None
    from zoneinfo import ZoneInfo, available_timezones

    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(name)
    wanted = name.strip().replace(" ", "_").casefold()
    return next((ZoneInfo(z) for z in available_timezones() if z.casefold() == wanted), None)
