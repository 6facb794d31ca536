"""The ledger, in which everything that the cabinet counts is booked once.

All totals are worked out from it, so no change of settings can alter what has been taken.
"""

from collections.abc import Callable
from datetime import date
from typing import Any

from msgspec.structs import replace

from kiosk.model.machine.calendar import Calendar
from kiosk.model.operator.settings import OperatorSettings
from kiosk.storage.ledger_files import (
    LISTED_VOLUMES,
    VOLUME_PAGES,
    books_in,
    old_pages,
    volume_owner,
)
from kiosk.storage.ledger_schema import Books, LedgerRecord, Page, Series, Till, credits_left
from kiosk.storage.readings import added, merged, of_takings
from kiosk.storage.schema import (
    AUDITS,
    LEDGER,
    PAGES,
    PLACE,
    SERIES,
    VOLUME,
    Key,
    Place,
    new_id,
    page_key,
    series_key,
)
from kiosk.storage.store import Store


class Ledger:
    """The writer of the ledger. It adds only to the open series, which this card began itself."""

    def __init__(
        self, store: Store, calendar: Calendar, operator: OperatorSettings, cabinet: str
    ) -> None:
        self._store, self._calendar, self.cabinet = store, calendar, cabinet
        self._operator = operator
        own = (each for each in self.books.series if not each.former)
        last = max(own, key=lambda each: each.number, default=None)
        goes_on = last and store.is_unbroken and last.cabinet == cabinet
        self._open_key = series_key(last) if last and goes_on else Key[Series]("")
        self._page_key = Key[Page]("")
        self.reload()

    def reload(self) -> None:
        """Add up the credits of the closed series, which a coin then need not look at."""
        open_series = self._open
        closed = (each for each in self.books.series if not each.former and each != open_series)
        self._closed_credits = sum(credits_left(each.meters) for each in closed)

    @property
    def books(self) -> Books:
        """Every series, and the latest pages."""
        return books_in(self._store)

    @property
    def till(self) -> Till:
        return self._store.get(AUDITS, Till())

    def change_till(self, **changes: Any) -> None:
        """Set fields of the till, by their names."""
        self._store.put(AUDITS, replace(self.till, **changes))

    @property
    def credits(self) -> int:
        """The credits on the machine."""
        open_series = self._open
        return self._closed_credits + (credits_left(open_series.meters) if open_series else 0)

    @property
    def _open(self) -> Series | None:
        return self._store.get(self._open_key, None)

    @property
    def _terms(self) -> dict[str, Any]:
        """The fields of a series that the settings in force decide."""
        config = self._operator.config
        venue, share = config.cabinet.venue, config.coins.venue_share
        return {"currency": self.till.currency, "venue": venue, "share": share}

    def _opened(self) -> Series:
        """Return the open series, after beginning one if there is none on the present terms."""
        series = self._open
        if series and series == replace(series, **self._terms):
            return series
        return self._begin_series()

    def _begin_series(self) -> Series:
        place = self._store.get(PLACE, Place())
        number = 1 + max((each.number for each in self.books.series), default=0)
        series = Series(new_id(), self.cabinet, number, place.origin, **self._terms)
        with self._store.transaction(wait=False):
            self._store.put(series_key(series), series)
            self._store.put(PLACE, replace(place, origin=""))
        self._open_key = series_key(series)
        self.reload()
        return series

    def give_up(self, series: str) -> None:
        """Add no more to a series of which there is known to be a higher reading elsewhere."""
        if (open_series := self._open) and open_series.id == series:
            self._begin_series()

    def count(self, **more: int) -> None:
        """Add to the named meters. Takings and plays are booked on today's page too."""
        if not (more := added(more)):
            return
        with self._store.transaction():
            series = self._opened()
            self._store.put(self._open_key, replace(series, meters=added(series.meters, more)))
            if daily := added(of_takings(more), {"plays": more.get("plays", 0)}):
                day = self._calendar.today() if self._calendar.known else None
                page = self._page_for(series, day)
                self._store.put(page_key(page), replace(page, meters=added(page.meters, daily)))
                self._page_key = page_key(page)

    def _page_for(self, series: Series, day: date | None) -> Page:
        """Return a series' page for a day, or a new one. Before that, bind any old ones."""
        page = self._store.get(self._page_key, None)
        if page and (page.series, page.day) == (series.id, day):
            return page
        pages = self.books.pages
        for page in pages:
            if (page.series, page.day) == (series.id, day):
                return page
        if len(old := old_pages(pages)) >= VOLUME_PAGES:
            self._bind(old)
        return Page(new_id(), series.id, pages[-1].number + 1 if pages else 0, day)

    def _bind(self, pages: list[Page]) -> None:
        """Move these pages into a new volume of the archive."""
        owner, keys = volume_owner(pages[0]), [*map(page_key, pages)]
        self._store.add_owner(owner).put_json(VOLUME, [*map(self._store.json, keys)])
        self._store.delete(*keys)
        record = self._store.get(LEDGER, LedgerRecord())
        self._store.put(LEDGER, replace(record, volumes=[*record.volumes, owner][-LISTED_VOLUMES:]))

    @property
    def is_booking_undated(self) -> bool:
        """Whether takings have been booked with no date, and the date is still not known."""
        page = self._store.get(self._page_key, None)
        return bool(page and not page.day and of_takings(page.meters)) and not self._calendar.known

    def mark(self, change: Callable[[Series, bool], Series]) -> None:
        """Rewrite every series by `change`, which is also told whether that is the open one."""
        with self._store.transaction():
            open_id = self._opened().id
            for series in self.books.series:
                self._store.put(series_key(series), change(series, series.id == open_id))

    def set_aside(self) -> set[str]:
        """Set the cabinet's own meters to zero for a factory reset, and return the keys to keep.

        The series stay as former ones, since a report must go on counting that money.
        """
        for series in merged(self.books).series:
            self._store.put(series_key(former := replace(series, former=True)), former)
        self._store.delete(*(key for key in self._store.keys_in(SERIES) if "former" not in key))
        return {LEDGER, *self._store.keys_in(SERIES, PAGES)}
