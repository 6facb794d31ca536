"""A cabinet as it is seen from outside the game: by an export, and by the link."""

from datetime import date, datetime
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.games import shipped
from hw.computer import image_version
from kiosk import __version__
from kiosk.model.fleet.scores import FleetScore, shared
from kiosk.model.machine.calendar import Calendar
from kiosk.model.machine.clock import Clock
from kiosk.model.machine.faults import file_fault
from kiosk.model.operator.last_file import last_config
from kiosk.model.operator.settings import OperatorSettings
from kiosk.model.scores.records import Records
from kiosk.settings.mistakes import OperatorFile
from kiosk.settings.operator import CabinetSettings, CoinSettings, Config
from kiosk.storage.documents import Documents
from kiosk.storage.ledger_files import DAYS_AT_HAND, books_in
from kiosk.storage.ledger_schema import AuditRecord, Books, LedgerRecord, Till
from kiosk.storage.readings import own_audits
from kiosk.storage.schema import AUDITS, FAULTS, LEDGER, PLACE, FaultLog, Place, PlayedDeal

_Line = Annotated[str, Meta(max_length=200)]


class Report(Struct, frozen=True, kw_only=True):
    """A cabinet's report on itself. An export reads as one too, since it has these keys."""

    cabinet: _Line | None = None  # its id, which an export of version 1 lacks
    venue: _Line = ""
    version: _Line = ""
    time: Annotated[datetime, Meta(tz=True)] | None = None
    time_known: bool = True
    audits: AuditRecord
    ledger: Books | None = None  # an earlier release has only the totals in `audits`
    coins: CoinSettings | None = None  # the prices in force, unless they are not known
    faults: list[str] = []
    running: bool = True  # the game is running, and not only its link
    control: bool = False  # the cabinet takes settings from the fleet
    orders: dict[str, tuple[str, bool]] = {}  # by setting: last order's id, and if it is in force


class Snapshot:
    """A view of one set of a cabinet's documents, which leaves them unchanged."""

    def __init__(
        self, cabinet: str, documents: Documents, file: OperatorFile | None, clock: Clock
    ) -> None:
        """Copy the documents. Without a `file`, go by what the game had when it last ran."""
        self.cabinet, self._documents = cabinet, documents.copy()
        place = documents.get(PLACE, Place())
        last = CabinetSettings(venue=place.venue, time_zone=place.time_zone)
        file = file or OperatorFile(Config(last, last_config(documents).coins))
        self.operator = OperatorSettings(self._documents, file)
        self.calendar = Calendar(self._documents, clock, self.operator.config.cabinet.time_zone)

    @cached_property
    def books(self) -> Books:
        """Every series of the ledger, and its latest pages."""
        return books_in(self._documents)

    @cached_property
    def _audits(self) -> AuditRecord:
        """The meters, with the latest days only, so that a report does not grow."""
        audits = own_audits(self._documents.get(AUDITS, Till()), self.books)
        latest = [*dict.fromkeys(page.day for page in reversed(self.books.pages))][:DAYS_AT_HAND]
        return replace(
            audits, days={day: each for day, each in audits.days.items() if day in latest}
        )

    @property
    def today(self) -> date:
        return self.calendar.today()

    def report(self) -> Report:
        """Return the cabinet's identity, time, meters, prices, faults and orders.

        Of the ledger it has only the last collection.
        """
        config, faults = self.operator.config, self._documents.get(FAULTS, FaultLog()).holding
        mistakes = (str(file_fault(mistake)) for mistake in self.operator.file.mistakes)
        last = self._documents.get(LEDGER, LedgerRecord()).last_collection
        return Report(
            cabinet=self.cabinet or None,
            venue=config.cabinet.venue,
            version=image_version() or __version__,
            time=self.calendar.moment().replace(microsecond=0),
            time_known=self.calendar.known,
            audits=self._audits,
            ledger=Books(collections=[replace(last, entries=[])] if last else []),
            coins=None if self.operator.out_of_order else config.coins,
            faults=[*dict.fromkeys([*faults, *mistakes])],
            control=config.fleet.control,
            orders=self.operator.orders,
        )

    def scores(self) -> dict[FleetScore, list[PlayedDeal]]:
        """Return the shipped games' high scores that have records, each with its deals."""
        records, venue = Records(self._documents), self.operator.config.cabinet.venue
        found = (
            (game, row, records.of(game, row)) for game, row in records.rows() if game in shipped()
        )
        return {shared(*each, self.cabinet, venue): each[2] for each in found if each[2]}


def same_but_for_time(one: Report, other: Report) -> bool:
    """Return whether two reports differ in nothing but their time."""
    return replace(one, time=None) == replace(other, time=None)
