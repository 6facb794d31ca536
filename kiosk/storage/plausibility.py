"""Checks that an export could have come from a cabinet, beyond the types of its values."""

from collections import Counter

import msgspec
from msgspec import Struct

from hw.declaration import settings_of
from kiosk.settings.operator import Config
from kiosk.storage.ledger_schema import AuditRecord, Books
from kiosk.storage.schema import OperatorRecord, Tally
from kiosk.storage.unknown import known_part

_MOST_PULSES, _HIGHEST_NUMBER = 99, 2**32


def check_meters(audits: AuditRecord) -> None:
    """Raise ValueError if the meters contradict each other, or hold too many pulses."""
    lifetime = Counter(audits.lifetime)
    by_day = sum(map(Counter[str], audits.days.values()), Counter[str]())
    if audits.credits < 0:
        raise ValueError("audits: more credits are used than were ever bought or given")
    if lifetime["wins"] > lifetime["plays"] + 1:  # one game may have come with an import
        raise ValueError("audits: there are more wins than plays")
    if audits.pulses >= _MOST_PULSES:
        raise ValueError(f"audits: {_MOST_PULSES} pulses or more would have made a coin")
    for period, meters in ("recent", Counter(audits.recent)), ("days", by_day):
        for meter in meters - lifetime:
            raise ValueError(f"audits: {meter!r:.40} is higher in {period} than in lifetime")


def check_numbers(books: Books) -> None:
    """Raise ValueError if a part of the ledger has a number that no cabinet could have reached."""
    for rows in books.series, books.pages, books.collections:
        if any(row.number > _HIGHEST_NUMBER for row in rows):
            raise ValueError(f"ledger: a number is above {_HIGHEST_NUMBER}")


def check_tally(tally: Tally) -> None:
    """Raise ValueError if a game has more wins than plays, or a streak longer than its wins."""
    if not max(tally.streak, tally.longest_streak) <= tally.won <= tally.played:
        raise ValueError(f"statistics: {tally.game!r:.40} has more wins than games")


def check_menu(operator: OperatorRecord) -> None:
    """Raise ValueError if the service menu's settings hold something that it could not set.

    A table, key or choice that only a later release knows is let through.
    """
    tables = settings_of(Config)
    for name in operator.menu.keys() & tables.keys():
        if not isinstance(tables[name].default, Struct):
            raise ValueError(f"operator.menu: {name} cannot be set in the service menu")
        try:
            known_part(operator.menu[name], tables[name].type)
        except msgspec.ValidationError as error:
            raise ValueError(f"operator.menu.{name}: {error}") from None
