"""A cabinet as it is seen from outside the game: by an export, and by the link."""

from datetime import date, datetime
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from kiosk import __version__
from kiosk.model.fleet.scores import FleetScore, shared
from kiosk.model.machine.calendar import Calendar
from kiosk.model.machine.clock import Clock
from kiosk.model.machine.faults import file_fault
from kiosk.model.operator.settings import OperatorSettings
from kiosk.model.scores.records import Records
from kiosk.settings.mistakes import OperatorFile
from kiosk.settings.operator import CabinetSettings, Config
from kiosk.storage.documents import Documents
from kiosk.storage.identity import cabinet_id
from kiosk.storage.schema import AUDITS, FAULTS, PLACE, AuditRecord, FaultLog, Place, PlayedDeal

_Line = Annotated[str, Meta(max_length=200)]


class Report(Struct, frozen=True, kw_only=True):
    """A cabinet's report on itself. An export reads as one too, since it has these keys."""

    cabinet: _Line | None = None  # its id, which an export of version 1 lacks
    venue: _Line = ""
    version: _Line = ""
    time: Annotated[datetime, Meta(tz=True)] | None = None
    time_known: bool = True
    audits: AuditRecord
    faults: list[str] = []
    running: bool = True  # the game is running, and not only its link
    control: bool = False  # the cabinet takes settings from the fleet
    orders: dict[str, tuple[str, bool]] = {}  # by setting: last order's id, and if it is in force


class Snapshot:
    """A view of one set of a cabinet's documents, which leaves them unchanged."""

    def __init__(
        self, folder: Path, documents: Documents, file: OperatorFile | None, clock: Clock
    ) -> None:
        """Copy the documents. Without a `file`, use the venue and zone of the game's last run."""
        self._documents, place = documents.copy(), documents.get(PLACE, Place())
        last = CabinetSettings(venue=place.venue, time_zone=place.time_zone)
        self._file = file or OperatorFile(Config(last))
        self.cabinet = cabinet_id(folder, place.id)
        self.calendar = Calendar(self._documents, clock, self._file.config.cabinet.time_zone)
        self._operator = OperatorSettings(self._documents, self._file, self.calendar)

    @property
    def today(self) -> date:
        return self.calendar.today()

    def report(self) -> Report:
        """Return the cabinet's identity, time, meters, faults and orders."""
        config, faults = self._operator.config, self._documents.get(FAULTS, FaultLog()).holding
        mistakes = (str(file_fault(mistake)) for mistake in self._file.mistakes)
        return Report(
            cabinet=self.cabinet or None,
            venue=config.cabinet.venue,
            version=__version__,
            time=self.calendar.moment().replace(microsecond=0),
            time_known=self.calendar.known,
            audits=self._documents.get(AUDITS, AuditRecord()),
            faults=[*dict.fromkeys([*faults, *mistakes])],
            control=config.fleet.control,
            orders=self._operator.orders,
        )

    def scores(self) -> dict[FleetScore, list[PlayedDeal]]:
        """Return the high scores that have records, each with its deals."""
        records, venue = Records(self._documents), self._operator.config.cabinet.venue
        found = ((game, row, records.of(game, row)) for game, row in records.rows())
        return {shared(*each, self.cabinet, venue): each[2] for each in found if each[2]}


def same_but_for_time(one: Report, other: Report) -> bool:
    """Return whether two reports differ in nothing but their time."""
    return replace(one, time=None) == replace(other, time=None)
