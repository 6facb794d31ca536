"""What the operator does with the money: collecting it, and giving some back."""

from datetime import datetime

from msgspec.structs import replace

from kiosk.model.machine.calendar import Calendar
from kiosk.model.money.ledger import Ledger
from kiosk.model.money.takings import COINS, uncollected
from kiosk.model.operator.settings import OperatorSettings
from kiosk.storage.ledger_files import books_in
from kiosk.storage.ledger_schema import Collection, Entry, EntryKind, LedgerRecord, Series
from kiosk.storage.mirror import UnreadableStoreError
from kiosk.storage.readings import merged, of_takings
from kiosk.storage.schema import COLLECTIONS, LEDGER, collection_key, new_id
from kiosk.storage.store import Store

__all__ = ["CashBox", "Collection", "Entry", "UnreadableStoreError"]

_MOST_ENTRIES = 200  # that are listed between two collections; the meters count every one


class CashBox:
    """The cabinet's cash box: what should be in it, its collections, and refunds out of it."""

    def __init__(
        self, store: Store, ledger: Ledger, operator: OperatorSettings, calendar: Calendar
    ) -> None:
        self._store, self._ledger = store, ledger
        self._operator, self._calendar = operator, calendar

    @property
    def _record(self) -> LedgerRecord:
        return self._store.get(LEDGER, LedgerRecord())

    @property
    def _now(self) -> datetime | None:
        return self._calendar.now().replace(microsecond=0) if self._calendar.known else None

    @property
    def unit(self) -> str:
        """The unit in which the box is counted and cash is refunded: a currency, or COINS."""
        return self._ledger.till.currency if self._operator.config.coins.counts_money else COINS

    def due(self, counted: int | None = None) -> Collection:
        """Return the collection that would be made now, if so much were `counted` in the box."""
        config, record = self._operator.config, self._record
        last, venue, cabinet = record.last_collection, config.cabinet.venue, self._ledger.cabinet
        series = merged(self._ledger.books).series
        return Collection(
            id=new_id(),
            number=last.number + 1 if last else 1,
            since=last.time if last else None,
            time=self._now,
            venue=venue,
            takings=uncollected(s for s in series if not s.is_of_another_venue(cabinet, venue)),
            share=config.coins.venue_share,
            unit=self.unit,
            counted=counted,
            entries=record.entries,
        )

    def collect(self, counted: int | None = None) -> Collection:
        """Book a collection and return it. This raises UnreadableStoreError."""

        def emptied(series: Series, is_open: bool) -> Series:
            return replace(series, at_collection=of_takings(series.meters), settled=not is_open)

        archive, collection = self._store.of_owner(COLLECTIONS, expected=False), self.due(counted)
        with self._store.transaction():
            archive.put(collection_key(collection), collection)
            self._ledger.mark(emptied)
            self._ledger.change_till(valueless=[])
            self._store.put(LEDGER, LedgerRecord(self._record.volumes, collection))
        self._store.flush()
        return collection

    @property
    def is_restored(self) -> bool:
        """Whether a backup has been restored since the last collection, so `due` may be wrong."""
        return self._record.restored

    @property
    def has_collections(self) -> bool:
        return bool(self._record.last_collection)

    def collections(self) -> list[Collection]:
        """Return every collection, the latest first. This raises UnreadableStoreError."""
        found = books_in(self._store.of_owner(COLLECTIONS, self.has_collections)).collections
        return sorted(found, key=lambda each: -each.number)

    def refund_cash(self, amount: int) -> None:
        """Book cash that has been paid back out of the box, in the box's `unit`."""
        self._enter("coins_refunded" if self.unit == COINS else "money_refunded", amount)

    def refund_credits(self, credits: int) -> None:
        self._enter("credits_refunded", credits)

    def clear_credits(self) -> None:
        """Take off the credits that somebody has left, and any money towards the next one."""
        with self._store.transaction():
            self._enter("credits_cleared", self._ledger.credits)
            self._ledger.change_till(purse=0, purse_credits=0)

    def _enter(self, kind: EntryKind, amount: int) -> None:
        """Add to a meter, and list that with its time for the next collection's statement."""
        if amount > 0:
            entry = Entry(kind, amount, self._ledger.till.currency, self._now)
            entries = [*self._record.entries, entry][-_MOST_ENTRIES:]
            with self._store.transaction():
                self._ledger.count(**{kind: amount})
                self._store.put(LEDGER, replace(self._record, entries=entries))
