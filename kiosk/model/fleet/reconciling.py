"""Making one set of books from any number of reports, so that all money counts exactly once.

Each series of meters counts at its highest reading, for the cabinet that wrote it. A card that has
been replaced is folded into the one that replaced it.
"""

from collections import defaultdict
from datetime import datetime, timedelta

from msgspec import Struct
from msgspec.structs import replace

from kiosk.model.fleet.snapshot import Report
from kiosk.storage.ledger_schema import AuditRecord, Books, Meters, Page, Series
from kiosk.storage.readings import added, audits_of, beyond, books_from_totals, highest, merged

__all__ = ["Books", "Card", "Member", "Page", "Series", "card_of", "merged", "reconcile"]


class Card(Struct, frozen=True):
    """What has been heard under one cabinet's id."""

    report: Report
    books: Books
    online: bool | None = None  # None for an export, which does not say


class Member(Struct, frozen=True):
    """One cabinet of a fleet, with the takings of all the cards that it has had."""

    report: Report  # its latest, with `audits` made whole
    books: Books
    online: bool | None
    replaced: list[str]  # the ids of its earlier cards


def card_of(report: Report, online: bool | None = None) -> Card:
    """Return a report as a card. The totals of an earlier release become one series."""
    books, cabinet = report.ledger or Books(), report.cabinet or ""
    if not books.series:
        books = books_from_totals(report.audits, cabinet, cabinet)
    return Card(replace(report, ledger=None), merged(books), online)


def _progress(card: Card, now: datetime) -> tuple[float, ...]:
    """Return a key by which a later card or report sorts after an earlier one.

    It goes by the ledger's counters. The date decides only between reports whose ledgers are the
    same, and then not if it is impossible.
    """
    series, report = card.books.series, card.report
    has_counted = any(each.cabinet == report.cabinet for each in series)
    restorations = sum(bool(each.origin) for each in series) + (bool(series) and not has_counted)
    number = max((each.number for each in series), default=0)
    reading = sum(sum(each.meters.values()) for each in series) + len(card.books.collections)
    time = report.time if report.time_known else None
    date = time.timestamp() if time and time < now + timedelta(1) else 0
    return bool(card.online), restorations, number, reading, date


def _is_ahead(one: Card, other: Card) -> bool:
    """Return whether one card has counted something that the other has not."""
    theirs = {each.id: each.meters for each in other.books.series}
    return any(beyond(each.meters, theirs.get(each.id, {})) for each in one.books.series)


def _replaces(later: Card, earlier: Card) -> bool:
    """Return whether two cards with a common past are one cabinet, and not a cabinet and its clone.

    They are two if both are online, or if one was copied from the other and both have gone on.
    """
    copies = (
        {s.id for s in card.books.series if s.origin == "copied"} for card in (later, earlier)
    )
    forked = len({*map(frozenset, copies)}) > 1 and _is_ahead(earlier, later)
    return not (forked or earlier.online)


def _cabinets(cards: list[Card]) -> list[list[Card]]:
    """Sort cards, given latest first, into those of each cabinet. Two venues are two cabinets."""
    cabinets: list[list[Card]] = []
    venues: list[str] = []
    holders: dict[str, dict[int, None]] = defaultdict(dict)  # the cabinets, by series
    for card in cards:
        venue = card.report.venue.casefold()
        related = (at for series in card.books.series for at in holders[series.id])
        alike = (at for at in related if not venue or venues[at] in ("", venue))
        at = next((at for at in alike if _replaces(cabinets[at][0], card)), len(cabinets))
        if at == len(cabinets):
            cabinets.append([])
            venues.append("")
        cabinets[at].append(card)
        venues[at] = venues[at] or venue
        for series in card.books.series:
            holders[series.id][at] = None
    return cabinets


def reconcile(heard: list[Card], now: datetime) -> list[Member]:
    """Return the fleet's cabinets. The order of what has been `heard` makes no difference."""
    by_id: dict[str | None, list[Card]] = defaultdict(list)
    for card in sorted(heard, key=lambda c: (_progress(c, now), c.report.cabinet), reverse=True):
        by_id[card.report.cabinet].append(card)
    cards = [replace(all_[0], books=merged(*(c.books for c in all_))) for all_ in by_id.values()]
    cabinets, everything = _cabinets(cards), merged(*(card.books for card in cards))
    pages: dict[str, list[Page]] = defaultdict(list)
    for page in everything.pages:
        pages[page.series].append(page)
    readings = {each.id: _reading(each, pages[each.id]) for each in everything.series}
    members = []
    # A series whose writer has not been heard from goes to the oldest cabinet that holds it.
    for own in reversed(cabinets):
        ids, books = {card.report.cabinet for card in own}, merged(*(card.books for card in own))
        series = [
            replace(each, meters=readings.pop(each.id))
            for each in books.series
            if each.id in readings and (each.cabinet in ids or each.cabinet not in by_id)
        ]
        books = replace(books, series=series, pages=[p for s in series for p in pages[s.id]])
        report = replace(own[0].report, audits=_whole_audits(own[0].report.audits, books))
        replaced = [card.report.cabinet or "" for card in own[1:]]
        members.append(Member(report, books, own[0].online, replaced))
    return members


def _reading(series: Series, pages: list[Page]) -> Meters:
    """Return the most that a series is known to have counted.

    Its pages add up to more than its highest reading if a card was put back to an earlier state
    without noticing. An earlier release's series, which is number 0, has no true pages.
    """
    paged = added(*(page.meters for page in pages)) if series.number else {}
    return highest(series.meters, paged)


def _whole_audits(own: AuditRecord, books: Books) -> AuditRecord:
    """Return a card's audits with the totals and the days of all its cabinet's books."""
    paying = (each for each in books.series if each.meters.get("money"))
    latest = max(paying, key=lambda each: each.number, default=None)
    till = replace(own, currency=own.currency or (latest.currency if latest else ""))
    return replace(audits_of(till, books.series, books.pages), recent=own.recent)
