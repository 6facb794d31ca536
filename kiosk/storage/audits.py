"""The operator's meters, and the credits that they account for."""

import csv
from collections import Counter
from datetime import date, timedelta
from typing import TextIO

from msgspec.structs import replace

from engine.games import GAMES
from kiosk.storage.documents import AUDITS, Audits, Meters
from kiosk.storage.store import Store

DAYS = 30
_CHARTED = "coins", "plays"
_TOTALS = "coins", "credits_bought", "service_credits", "credits_used", "plays", "wins"


def audits_of(store: Store) -> Audits:
    audits: Audits = store.documents.get(AUDITS, Audits())
    return audits


def _sum(meters: Meters, more: Meters) -> Meters:
    return dict(Counter(meters) + Counter(more))


def count(store: Store, today: date, more: Meters) -> None:
    """The credits on the machine follow from the meters, so the two cannot disagree."""
    audits = audits_of(store)
    charted = {name: more.get(name, 0) for name in _CHARTED}
    days = audits.days | {today: _sum(audits.days.get(today, {}), charted)}
    # The days last written are kept, whatever their dates: a clock may jump.
    days = dict([*days.items()][-DAYS:])
    lifetime, recent = _sum(audits.lifetime, more), _sum(audits.recent, more)
    store.put({AUDITS: replace(audits, lifetime=lifetime, recent=recent, days=days)})


def credits_in(audits: Audits) -> int:
    meter = audits.lifetime.get
    return meter("credits_bought", 0) + meter("service_credits", 0) - meter("credits_used", 0)


def average_seconds(meters: Meters) -> int | None:
    games = meters.get("games_timed")
    return meters.get("seconds_played", 0) // games if games else None


def last_days(audits: Audits, today: date) -> list[tuple[date, Meters]]:
    days = (today - timedelta(back) for back in reversed(range(DAYS)))
    return [(day, audits.days.get(day, {})) for day in days]


def write_csv(audits: Audits, stream: TextIO) -> None:
    rows = csv.writer(stream, lineterminator="\n")
    rows.writerow(["period", "game", "meter", "value"])
    rows.writerow(["now", "", "credits", credits_in(audits)])
    for period, meters in ("lifetime", audits.lifetime), ("since_reset", audits.recent):
        rows.writerows([period, "", name, meters.get(name, 0)] for name in _TOTALS)
        rows.writerow([period, "", "average_seconds", average_seconds(meters)])
        for game in GAMES:
            for name in "plays", "wins":
                rows.writerow([period, game.name, name, meters.get(f"{name}/{game.name}", 0)])
    for day, meters in sorted(audits.days.items()):
        rows.writerows([day, "", name, meters.get(name, 0)] for name in _CHARTED)
