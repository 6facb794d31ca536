"""Arithmetic on the ledger's meters: adding them up, and merging two readings of one series."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date

from msgspec.structs import asdict, replace

from kiosk.storage.ledger_schema import AuditRecord, Books, Meters, Page, Series, Till

BY_DAY = "coins", "plays", "money", "money_cashless"  # the meters that an export has for each day
_OF_TAKINGS = (
    *("coins", "cashless", "money", "money_cashless", "pulses_expired", "service_credits"),
    *("money_refunded", "coins_refunded", "credits_refunded", "credits_cleared"),
)


def added(*readings: Meters) -> Meters:
    """Return the sum of these meters, without those that are zero."""
    total = Counter[str]()
    for meters in readings:
        total.update(meters)
    return dict(+total)


def beyond(meters: Meters, earlier: Meters) -> Meters:
    """Return how far each meter has gone up since an earlier reading."""
    return dict(Counter(meters) - Counter(earlier))


def highest(one: Meters, other: Meters) -> Meters:
    return dict(Counter(one) | Counter(other))


def of_takings(meters: Meters) -> Meters:
    """Return those of the meters that a collection accounts for."""
    return {name: n for name, n in meters.items() if name.partition("/")[0] in _OF_TAKINGS}


def is_money(meter: str) -> bool:
    """Return whether a meter means something only in its own currency."""
    return meter.startswith(("money", "coins/", "cashless/"))


def merged(*parts: Books) -> Books:
    """Return one ledger with the highest reading of each series and each page in these."""
    series: dict[str, Series] = {}
    pages: dict[str, Page] = {}
    for books in parts:
        for each in books.series:
            known = series.setdefault(each.id, each)
            if known is not each:
                series[each.id] = replace(
                    known,
                    meters=highest(known.meters, each.meters),
                    at_collection=highest(known.at_collection, each.at_collection),
                    settled=known.settled or each.settled,
                )
        for page in books.pages:
            if (seen := pages.setdefault(page.id, page)) is not page:
                pages[page.id] = replace(seen, meters=highest(seen.meters, page.meters))
    collections = {each.id: each for books in parts for each in books.collections}
    return Books([*series.values()], [*pages.values()], [*collections.values()])


def audits_of(till: Till, series: Iterable[Series], pages: Iterable[Page]) -> AuditRecord:
    """Add up these series and their pages. Money in any but the till's currency is left out."""
    held = {each.id: each for each in series}

    def present(source: Series, meters: Meters) -> Meters:
        foreign = source.currency != till.currency
        return {name: n for name, n in meters.items() if not (foreign and is_money(name))}

    days: dict[date | None, Meters] = defaultdict(dict)
    for page in (each for each in pages if each.series in held):
        daily = {name: n for name, n in page.meters.items() if name in BY_DAY}
        days[page.day] = added(days[page.day], present(held[page.series], daily))
    return AuditRecord(
        **{name: value for name, value in asdict(till).items() if name in Till.__struct_fields__},
        lifetime=added(*(present(each, each.meters) for each in held.values())),
        recent=added(*(present(s, beyond(s.meters, s.at_reset)) for s in held.values())),
        days={day: days[day] for day in sorted(filter(None, days))},
        undated=days[None],
    )


def own_audits(till: Till, books: Books) -> AuditRecord:
    """Return a cabinet's own meters, which leave out what a reset or an import has set aside."""
    series = (each for each in books.series if not each.former)
    return audits_of(till, series, (each for each in books.pages if not each.former))


def books_from_totals(audits: AuditRecord, cabinet: str, venue: str) -> Books:
    """Return a ledger of one series for the running totals that formats 1 and 2 kept.

    The series is named after the cabinet, so that it is the same one wherever those totals turn up.
    The last reset of the recent meters stands for the last collection.
    """
    if not audits.lifetime:
        return Books()
    at_reset = beyond(audits.lifetime, audits.recent) if audits.reset or audits.recent else {}
    series, marks = cabinet or "0", (at_reset, of_takings(at_reset))
    whole = Series(series, cabinet, 0, "", audits.currency, audits.lifetime, *marks, venue[:200])
    pages = [
        Page(f"{series}_{day:%Y%m%d}", series, number, day, meters)
        for number, (day, meters) in enumerate(audits.days.items())
    ]
    return Books([whole], pages)
