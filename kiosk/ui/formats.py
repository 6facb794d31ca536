"""Times and dates as the screens write them."""

import re
from datetime import date

from kiosk.i18n.translator import Translator

NOTHING = "-"  # shown in place of a missing value


def duration(seconds: float | None) -> str:
    """Format seconds as m:ss or h:mm:ss, and None as a dash."""
    if seconds is None:
        return NOTHING
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def short_date(when: date, _: Translator) -> str:
    """Format a date in digits, in the order that the language uses."""
    year, month, day = when.isoformat().split("-")
    return _("{year}-{month}-{day}").format(year=year, month=month, day=day)


def weekdays(_: Translator) -> list[str]:
    """Return the names of the days from Monday on, as they stand in the middle of a sentence."""
    return _("Monday Tuesday Wednesday Thursday Friday Saturday Sunday").split()


def percent(share: float, _: Translator) -> str:
    """Format a share as a whole percentage, which is 0 only for none and 100 only for all."""
    rounded = round(100 * share)
    return _("{}%").format(min(max(rounded, 1), 99) if 0 < share < 1 else rounded)


def titled(name: object, words: object, _: Translator) -> str:
    """Join a name and its text with a colon, spaced as the language requires (French differs)."""
    return _("{}: {}").format(name, words)


def version_words(version: str) -> str:
    """Return a version for people. That of an image has its commit's date and name."""
    return re.sub(r"\+(\d{4})(\d\d)(\d\d)\d*\.(\w+)", r" (\1-\2-\3, \4)", version)
