"""What is wrong with the machine now, and what has been."""

from collections import deque
from enum import Enum

from msgspec import Struct
from msgspec.structs import replace

from hw.faults import Fault as DeviceFault
from kiosk import log
from kiosk.model.machine.calendar import Calendar
from kiosk.settings.mistakes import Mistake
from kiosk.storage.schema import FAULTS, FaultLog, LoggedFault
from kiosk.storage.store import Store

__all__ = ["Fault", "FaultKind", "Faults", "LoggedFault", "device_fault", "file_fault"]

_MOST_HELD, _MOST_UNREAD = 20, 8
_MOST_LOGGED, _LONGEST_DETAIL, _LONGEST = 8, 160, 240  # so that the log stays a small document


class FaultKind(Enum):
    """A kind of fault. Its value is the sentence to log and store, with `{}` for a detail.

    The kinds that hw reports have the same names as the members of its `Trouble`.
    """

    OPERATOR_FILE = "Operator's file: {}"
    GAME_FILE = "Game file {}"
    LOGO = "The logo cannot be shown: {}."
    PRICE_UNKNOWN = "The price is not known. Set it in the file or in the service menu."
    BOOT_NOTICE = "{}"
    POWER_REFUSED = "The system refused: {}"
    STORE_NEWER = "The saved data is from a newer version, so nothing is saved."
    STORE_UNREADABLE = "The saved data cannot be read, so nothing is saved: {}."
    STORE_REPAIRED = "The saved data was damaged, and has been repaired. Nothing is lost."
    STORE_DAMAGED = "The saved data was damaged. What could be read is kept; see also {}."
    STORE_PLAYER_LOST = "A player's saved data was missing or damaged. What could be read is kept."
    ROLLED_BACK = "A change failed, and has been taken back: {}."
    STORE_CANNOT_SAVE = "You can play, but nothing can be saved: {}."
    STORE_NEARLY_FULL = "The disk is full, and the ledger is using its reserve."
    UNDATED = "The date is not known, so takings are booked as undated."
    NO_COIN_SWITCH = "No coin switch is connected."
    NO_VALUE = "A coin came on the switch {}, which has no value, and bought nothing."
    CANNOT_OPEN = "A device cannot be opened: {}."
    CANNOT_GRAB = "Another program has taken {}."
    COIN_STUCK = "The coin switch of {} is stuck."
    CONSOLE_SHOWS = "The text console may show through: {}."
    NO_EVDEV = "Devices cannot be read until the Python package {} is installed."
    NO_HOTPLUG = "Devices that are plugged in will not be noticed: {}."


# These are for the operator alone, so no screen shows them to a player.
_QUIET = FaultKind.STORE_NEARLY_FULL, FaultKind.UNDATED, FaultKind.NO_COIN_SWITCH
_NOT_SAVING = FaultKind.STORE_CANNOT_SAVE, FaultKind.STORE_NEWER, FaultKind.STORE_UNREADABLE


class Fault(Struct, frozen=True):
    """One thing that is wrong, with the detail that completes its kind's sentence."""

    kind: FaultKind
    detail: str = ""
    mistake: Mistake | None = None  # for a fault in the operator's file; `detail` is its English

    def __str__(self) -> str:
        return self.kind.value.format(self.detail)


def file_fault(mistake: Mistake) -> Fault:
    """Return the fault that reports a mistake in the operator's file."""
    return Fault(FaultKind.OPERATOR_FILE, str(mistake), mistake)


def device_fault(fault: DeviceFault) -> Fault:
    """Return the model's fault for one that hw has reported."""
    return Fault(FaultKind[fault.trouble.name], fault.detail)


class Faults:
    """The faults that hold now, those that nobody has read yet, and a log of the latest."""

    def __init__(self, store: Store, calendar: Calendar) -> None:
        self._store, self._calendar = store, calendar
        self.holding: deque[Fault] = deque(maxlen=_MOST_HELD)
        self.unread: deque[Fault] = deque(maxlen=_MOST_UNREAD)
        self._watched: list[Fault] = []
        self._note_holding()

    def report(self, fault: Fault) -> None:
        """Record a fault, and queue it to be shown in the help line."""
        if fault not in self.unread and fault.kind not in _QUIET:
            self.unread.append(fault)
        self.note(fault)

    def note(self, fault: Fault) -> None:
        """Record a fault that is no player's concern, without showing it in the help line."""
        if fault not in self.holding:
            self.holding.append(fault)
            # A path may hold bytes that are no text, which could not be written.
            detail = fault.detail.encode(errors="replace").decode()
            log.warn(__name__, replace(fault, detail=detail))
            with self._store.transaction(wait=False):
                self._keep_in_log(fault.kind, detail)
                self._note_holding()

    def withdraw(self, fault: Fault) -> None:
        """Mark a fault as over. Its entry in the log stays."""
        for faults in self.holding, self.unread:
            if fault in faults:
                faults.remove(fault)
        self._note_holding()

    def _note_holding(self) -> None:
        """Store the current faults for an export and the fleet's link, which see only the store."""
        words = [str(each)[:_LONGEST].encode(errors="replace").decode() for each in self.holding]
        if words != (stored := self._store.get(FAULTS, FaultLog())).holding:
            with self._store.transaction(wait=False):
                self._store.put(FAULTS, replace(stored, holding=words))

    def holds(self, kind: FaultKind) -> bool:
        """Return whether there is a fault of this kind now."""
        return any(fault.kind is kind for fault in self.holding)

    @property
    def for_players(self) -> list[Fault]:
        """The faults that hold now, without those that are for the operator alone."""
        return [fault for fault in self.holding if fault.kind not in _QUIET]

    @property
    def nothing_is_saved(self) -> bool:
        return any(map(self.holds, _NOT_SAVING))

    def watch(self, states: list[Fault]) -> None:
        """Report or withdraw the faults that are states: the store's, and these others."""
        troubles = self._store.troubles.items()
        faults = [Fault(FaultKind[f"STORE_{trouble.name}"], detail) for trouble, detail in troubles]
        faults += states
        before, self._watched = self._watched, faults
        for fault in (each for each in before if each not in faults):
            self.withdraw(fault)
        for fault in (each for each in faults if each not in before):
            self.report(fault)

    @property
    def log(self) -> list[LoggedFault]:
        """The recent faults, latest first. Each is listed once, with the last time that it came."""
        return self._store.get(FAULTS, FaultLog()).recent

    def _keep_in_log(self, kind: FaultKind, detail: str) -> None:
        entry = kind.value, detail[:_LONGEST_DETAIL]
        others = [each for each in self.log if (each.text, each.detail) != entry]
        recent = [LoggedFault(*entry, self._calendar.now()), *others][:_MOST_LOGGED]
        self._store.put(FAULTS, replace(self._store.get(FAULTS, FaultLog()), recent=recent))
