"""Hours of the week, as the operator writes them: "Mon-Fri 17:00-19:00"."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import groupby

_DAYS = "mon", "tue", "wed", "thu", "fri", "sat", "sun"
_DAY = f"(?:{'|'.join(_DAYS)})"
_RANGE = f"{_DAY}(?: ?- ?{_DAY})?"
_TIME = r"((?:[01]?[0-9]|2[0-3]):[0-5][0-9]|24:00)"
HOURS_PATTERN = rf"(?i)^ *(?:({_RANGE}(?:, ?{_RANGE}){{0,6}}) +)?{_TIME} ?- ?{_TIME} *\Z"


def _weekdays(written: str) -> set[int]:
    """Return the days that a text such as "Mon-Wed, Sat" names, with Monday as 0."""
    days: set[int] = set()
    for part in written.lower().replace(" ", "").split(","):
        first, last = _DAYS.index(part[:3]), _DAYS.index(part[-3:])
        days |= {(first + step) % 7 for step in range((last - first) % 7 + 1)}
    return days


def written(days: set[int], start: str, end: str) -> str:
    """Return hours as the operator writes them. In `days`, Monday is 0."""
    runs = ([*run] for chosen, run in groupby(range(7), days.__contains__) if chosen)
    ends = (dict.fromkeys((run[0], run[-1])) for run in runs)
    names = ",".join("-".join(_DAYS[day].title() for day in each) for each in ends)
    return f"{names} {start}-{end}"


def _minutes(time: str) -> int:
    """Convert a time such as "17:30" to minutes since midnight."""
    hour, minute = map(int, time.split(":"))
    return 60 * hour + minute


def within(hours: str, now: datetime) -> bool:
    """Return whether `now` falls within these hours.

    Hours that run past midnight belong to the day on which they begin.
    """
    match = re.match(HOURS_PATTERN, hours)
    assert match
    start, end = _minutes(match[2]), _minutes(match[3])
    length = end - start if end >= start else end - start + 24 * 60
    shifted = now - timedelta(minutes=start)
    on_the_day = shifted.weekday() in _weekdays(match[1] or "mon-sun")
    return on_the_day and 60 * shifted.hour + shifted.minute < length


def next_start(all_hours: Sequence[str], now: datetime) -> datetime | None:
    """Return when any of these hours next begin, or None if none of them has any length."""
    midnight = datetime.combine(now.date(), datetime.min.time())
    starts = (
        (hours, midnight + timedelta(days, minutes=_minutes(match[2])))
        for hours in all_hours
        if (match := re.match(HOURS_PATTERN, hours))
        for days in range(len(_DAYS) + 1)
    )
    return min((at for hours, at in starts if at > now and within(hours, at)), default=None)
