"""The stored format of the ledger. docs/architecture.md explains how its parts fit together."""

import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=0, lt=2**53)]
Meters = dict[str, Count]  # such as `coins`, or `plays/klondike`; one that is absent is zero
Currency = Annotated[str, Meta(pattern=r"^([A-Z]{3})?\Z")]
Origin = Literal["", "restored", "copied"]
EntryKind = Literal["money_refunded", "coins_refunded", "credits_refunded", "credits_cleared"]
_Id = Annotated[str, Meta(pattern=r"^\w{1,40}\Z")]
_PerCent = Annotated[int, Meta(ge=0, le=100)]
_Name = Annotated[str, Meta(max_length=200)]


class Series(Struct, frozen=True, omit_defaults=True):
    """A set of meters that only ever go up, and that one card alone adds to.

    A change of the currency, the venue or the venue's share begins a new series.
    """

    id: _Id
    cabinet: _Name  # the id of the cabinet that counted it
    number: Count = 0  # it is above that of every series which the card had before
    origin: Origin = ""  # set on the first series after the card was restored or copied
    currency: Currency = ""
    meters: Meters = {}
    at_reset: Meters = {}  # the reading when the recent meters were last reset
    at_collection: Meters = {}  # the reading of the takings at the last collection
    venue: _Name = ""
    share: _PerCent = 0  # the venue's
    settled: bool = False  # a later series has seen a collection, which emptied the same box
    former: bool = False  # a factory reset or an import has taken it off the cabinet's own meters

    def is_of_another_venue(self, cabinet: str, venue: str) -> bool:
        """Return whether the series has only come to this cabinet with a copy or a backup."""
        names = {self.venue.casefold(), venue.casefold()}
        return self.cabinet != cabinet and len(names - {""}) > 1


class Page(Struct, frozen=True, omit_defaults=True):
    """The part of a series' takings and plays that came on one day."""

    id: _Id
    series: _Id
    number: Count  # pages are numbered in the order in which they were begun
    day: datetime.date | None  # None if the cabinet did not know the date
    meters: Meters = {}
    former: bool = False


class Entry(Struct, frozen=True):
    """One refund, or one clearing of credits, by the operator."""

    kind: EntryKind  # the meter that it was added to
    amount: Count
    currency: Currency
    time: datetime.datetime | None  # local, or None if the date was not known


class Collection(Struct, frozen=True):
    """One emptying of the cash box, with all that came in since the one before."""

    id: _Id
    number: Count
    since: datetime.datetime | None
    time: datetime.datetime | None
    venue: _Name
    takings: dict[Currency, Meters]
    share: _PerCent  # the venue's
    unit: Annotated[str, Meta(max_length=8)]  # of `counted`: a currency, or "coins"
    counted: Count | None = None
    entries: list[Entry] = []


class LedgerRecord(Struct, frozen=True):
    """The few facts about the ledger that belong to no series."""

    volumes: list[str] = []  # the owners of the latest volumes of old pages, oldest first
    last_collection: Collection | None = None
    entries: list[Entry] = []  # since that collection
    restored: bool = False  # an import has replaced the store since then


class Books(Struct, frozen=True, omit_defaults=True):
    """A ledger, or any part of one, as an export or a message carries it."""

    series: list[Series] = []
    pages: list[Page] = []
    collections: list[Collection] = []
    entries: list[Entry] = []


class Till(Struct, frozen=True):
    """The state of the coin slot: what has been paid towards the next coin and the next credit."""

    reset: datetime.date | None = None  # when the recent meters began
    pulses: Count = 0  # towards the next coin
    purse: Count = 0  # the money that has come since a credit was last spent, or was left then
    purse_credits: Count = 0  # the credits that the purse has bought so far
    purse_tiers: dict[Annotated[int, Meta(ge=1)], Count] = {}  # at which it bought them
    currency: Currency = ""  # the present one
    valueless: list[str] = []  # the switches with no value that have had a coin


class AuditRecord(Till, frozen=True):
    """The meters as an export shows them. They are worked out from the ledger, and not stored."""

    lifetime: Meters = {}
    recent: Meters = {}
    days: dict[datetime.date, Meters] = {}
    undated: Meters = {}

    @property
    def credits(self) -> int:
        return credits_left(self.lifetime)


def credits_left(meters: Meters) -> int:
    """Return the credits that have been bought or given, less those used or cleared."""
    gained = "credits_bought", "service_credits", "credits_refunded"
    spent = meters.get("credits_used", 0) + meters.get("credits_cleared", 0)
    return sum(meters.get(name, 0) for name in gained) - spent
