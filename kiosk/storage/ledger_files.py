"""Where the parts of the ledger are filed in a store, and how they go into an export and back.

The series and the latest pages are the cabinet's documents. Older pages are bound in volumes, each
with an owner of its own, so that neither a start nor a coin has to read them.
"""

from collections.abc import Iterable
from typing import Any

import msgspec

from kiosk.storage.documents import Documents
from kiosk.storage.ledger_schema import Books, LedgerRecord, Page
from kiosk.storage.readings import beyond
from kiosk.storage.schema import (
    ARCHIVE,
    CABINET,
    COLLECTION,
    COLLECTIONS,
    LEDGER,
    PAGES,
    SERIES,
    VOLUME,
    Key,
    collection_key,
    page_key,
    series_key,
)
from kiosk.storage.unknown import as_json

DAYS_AT_HAND = 30  # the latest days to have been written stay among the cabinet's documents
VOLUME_PAGES = 31
LISTED_VOLUMES = 12  # a link offers the broker these, and so about a year
BooksJson = dict[str, list[Any]]  # as `Books`, with whatever a later release has added to its rows


def books_in(*owners: Documents) -> Books:
    """Return the parts of the ledger that these owners' documents hold."""

    def family(name: str) -> list[Any]:
        return [each.get(Key(key), None) for each in owners for key in each.keys_in(name)]

    series, loose, collections = ([*filter(None, family(n))] for n in (SERIES, PAGES, COLLECTION))
    pages = [*loose, *(page for volume in family(VOLUME) for page in volume or ())]
    return Books(series, sorted(pages, key=lambda page: page.number), collections)


def old_pages(pages: list[Page]) -> list[Page]:
    """Return those of the pages, given in order, that are not of the latest days to be written.

    Dates are not compared, since a clock may jump.
    """
    latest = [*dict.fromkeys(page.day for page in reversed(pages))][: DAYS_AT_HAND + 1]
    return [page for page in pages if page.day not in latest]


def volume_owner(first: Page) -> str:
    """Return the owner of the volume that begins with this page."""
    return ARCHIVE + page_key(first)


def exported(owners: dict[str, Documents]) -> BooksJson:
    """Return the whole ledger of a store as JSON, in an order that an import does not change."""

    def rows(name: str) -> list[Any]:
        return [each.json(key) for each in owners.values() for key in each.keys_in(name)]

    def in_order(found: Iterable[Any]) -> list[Any]:
        return sorted(found, key=lambda row: (row.get("number", 0), row["id"], "former" in row))

    pages = [*rows(PAGES), *(page for volume in rows(VOLUME) for page in volume)]
    return {
        "series": in_order(rows(SERIES)),
        "pages": in_order(pages),
        "collections": in_order(rows(COLLECTION)),
        "entries": as_json(owners[CABINET].get(LEDGER, LedgerRecord()).entries),
    }


def file_away(owners: dict[str, Documents], given: BooksJson) -> None:
    """Store a whole ledger, given as JSON, among a store's documents, in place of any other.

    The old pages are bound in volumes. Raise ValueError if the ledger is not valid.
    """
    books, cabinet = msgspec.convert(given, Books, str_keys=True), owners[CABINET]
    for owner in [each for each in owners if each.startswith(ARCHIVE)]:
        del owners[owner]
    cabinet.delete(LEDGER, *cabinet.keys_in(SERIES, PAGES))
    for series, row in zip(books.series, given.get("series", ()), strict=True):
        cabinet.put_json(series_key(series), row)
    for collection, row in zip(books.collections, given.get("collections", ()), strict=True):
        owners.setdefault(COLLECTIONS, Documents()).put_json(collection_key(collection), row)
    rows = dict(zip(map(page_key, books.pages), given.get("pages", ()), strict=True))
    pages = sorted({page_key(p): p for p in books.pages}.values(), key=lambda page: page.number)
    old, volumes = old_pages(pages), []
    for first in range(0, len(old), VOLUME_PAGES):
        volumes.append(owner := volume_owner(old[first]))
        bound = [rows.pop(page_key(page)) for page in old[first : first + VOLUME_PAGES]]
        owners.setdefault(owner, Documents()).put_json(VOLUME, bound)
    for key, row in rows.items():
        cabinet.put_json(key, row)
    last = max(books.collections, key=lambda each: each.number, default=None)
    if (record := LedgerRecord(volumes[-LISTED_VOLUMES:], last, books.entries)) != LedgerRecord():
        cabinet.put(LEDGER, record)


def keep_former(owners: dict[str, Documents], replaced: dict[str, Documents]) -> None:
    """Add to an imported ledger whatever only the ledger that it replaces has, marked as former.

    That money was taken, so a report must go on counting it.
    """
    new, old = exported(owners), exported(replaced)
    for part in "series", "pages":
        rows = {(row["id"], "former" in row): row for row in new[part]}
        for row in old[part]:
            rivals = [rows[key] for key in ((row["id"], False), (row["id"], True)) if key in rows]
            if all(_is_ahead(row, rival) for rival in rivals):
                rows[row["id"], True] = row | {"former": True}
        new[part] = [*rows.values()]
    known = {row["id"] for row in new["collections"]}
    if later := [row for row in old["collections"] if row["id"] not in known]:
        new["collections"], new["entries"] = new["collections"] + later, []  # they are in those
    new["entries"] += [row for row in old["entries"] if row not in new["entries"]]
    file_away(owners, new)


def _is_ahead(row: dict[str, Any], other: dict[str, Any]) -> bool:
    """Return whether a reading of a series or a page has anything that another of it lacks."""
    parts = "meters", "at_collection"
    return any(beyond(row.get(part, {}), other.get(part, {})) for part in parts)
