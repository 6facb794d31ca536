"""Times and dates as the screens write them."""

from datetime import date

from kiosk.i18n.translator import Translator

NOTHING = "-"  # in place of a value that there is not


def duration(seconds: float | None) -> str:
    if seconds is None:
        return NOTHING
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def short_date(when: date, _: Translator) -> str:
    year, month, day = when.isoformat().split("-")
    return _("{year}-{month}-{day}").format(year=year, month=month, day=day)


def percent(share: float, _: Translator) -> str:
    return _("{}%").format(round(100 * share))


def titled(name: object, words: object, _: Translator) -> str:
    """With a colon between them, which French sets apart."""
    return _("{}: {}").format(name, words)
