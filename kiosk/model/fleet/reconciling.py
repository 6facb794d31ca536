"""Making one set of books from any number of reports, so that all money counts exactly once.

Each series of meters counts at its highest reading, for the cabinet that wrote it. A card that has
been replaced is folded into the one that replaced it.
"""

from collections import defaultdict
from datetime import date, datetime, timedelta
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from kiosk.model.fleet.snapshot import Report
from kiosk.storage.ledger_schema import AuditRecord, Books, Meters, Page, Series
from kiosk.storage.readings import added, audits_of, beyond, books_from_totals, highest, merged

__all__ = ["Books", "Card", "Member", "Page", "Series", "card_of", "merged", "reconcile"]


_SHARED_DAYS = 3  # on which two cards must both have been in use, to be two cabinets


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
        books = books_from_totals(report.audits, cabinet, report.venue)
    return Card(replace(report, ledger=None), merged(books), online)


def _progress(card: Card, now: datetime) -> tuple[float, ...]:
    """Return a key by which a later card or report sorts after an earlier one.

    It goes by the ledger's counters. The date decides only between reports whose ledgers are the
    same, and then not if it is impossible.
    """
    series, report = card.books.series, card.report
    # A card that holds only another's series has been restored too, and is yet to say so in one.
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


def _days_of_its_own(card: Card, other: Card) -> set[date]:
    """Return the days on which a card has counted something of which the other has no page."""
    theirs = {page.id for page in other.books.pages}
    return {page.day for page in card.books.pages if page.day and page.id not in theirs}


def _replaces(later: Card, earlier: Card) -> bool:
    """Return whether two cards with a common past are one cabinet, and not a cabinet and its clone.

    They are two if both are online, if one was copied from the other and both have gone on, or if
    they have been in use side by side for some days.
    """
    copies = [{s.id for s in c.books.series if s.origin == "copied"} for c in (later, earlier)]
    if earlier.online or (copies[0] != copies[1] and _is_ahead(earlier, later)):
        return False
    return len(_days_of_its_own(later, earlier) & _days_of_its_own(earlier, later)) < _SHARED_DAYS


def _one_for_each_card(reports: list[Card]) -> list[Card]:
    """Merge the reports under one id, given latest first.

    Cards that an earlier release has copied share an id. They stay apart if their venues differ and
    each has counted something that the other has not.
    """
    cards: list[Card] = []
    for report in reports:
        venue = report.report.venue.casefold()
        alike = (
            at
            for at, c in enumerate(cards)
            if not venue or c.report.venue.casefold() in ("", venue)
        )
        covering = (at for at, card in enumerate(cards) if not _is_ahead(report, card))
        if (at := next(chain(alike, covering), None)) is None:
            cards.append(report)
        else:
            cards[at] = replace(cards[at], books=merged(cards[at].books, report.books))
    return cards


def _originals(card: Card) -> list[Card]:
    """Return a card for each other venue whose series this one has only as a copy of them."""
    by_venue = defaultdict(list)
    for series in sorted(card.books.series, key=lambda each: each.number):
        if series.is_of_another_venue(card.report.cabinet or "", card.report.venue):
            by_venue[series.venue].append(series)
    return [
        Card(Report(cabinet=series[-1].cabinet, venue=venue, audits=AuditRecord()), Books(series))
        for venue, series in by_venue.items()
    ]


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
    cards = [card for reports in by_id.values() for card in _one_for_each_card(reports)]
    unheard = {each.report.cabinet: each for card in cards for each in _originals(card)}
    cards += [card for cabinet, card in unheard.items() if cabinet not in by_id]
    cabinets, everything = _cabinets(cards), merged(*(card.books for card in cards))
    pages: dict[str, list[Page]] = defaultdict(list)
    for page in everything.pages:
        pages[page.series].append(page)
    readings = {each.id: _reading(each, pages[each.id]) for each in everything.series}
    held = [merged(*(card.books for card in own)) for own in cabinets]
    owners = _owners(cabinets, held)
    members = []
    for at, (own, books) in enumerate(zip(cabinets, held, strict=True)):
        series = [replace(s, meters=readings[s.id]) for s in books.series if owners[s.id] == at]
        head = own[0].report
        collections = [
            c for c in books.collections if c.venue in {"", head.venue, *(s.venue for s in series)}
        ]
        books = Books(series, [page for s in series for page in pages[s.id]], collections)
        report = replace(head, audits=_whole_audits(head.audits, books))
        replaced = [card.report.cabinet or "" for card in own[1:]]
        members.append(Member(report, books, own[0].online, replaced))
    return members


def _owners(cabinets: list[list[Card]], held: list[Books]) -> dict[str, int]:
    """Return, for each series, the index of the cabinet that it counts for.

    Of those that hold it, that is the one with its writer's id, or else with its venue, or else the
    oldest.
    """
    claims: dict[str, tuple[bool, bool, int]] = {}
    for at, (own, books) in enumerate(zip(cabinets, held, strict=True)):
        ids = {card.report.cabinet for card in own}
        for series in books.series:
            claim = series.cabinet in ids, series.venue == own[0].report.venue, at
            claims[series.id] = max(claim, claims.get(series.id, claim))
    return {series: claim[-1] for series, claim in claims.items()}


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
