"""The whole cabinet without a screen."""

from contextlib import suppress
from math import inf
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from hw.settings import CoinSwitch
from kiosk.model.events import EventBus
from kiosk.model.machine.boot_messages import NEWS, NOTICES, take_messages
from kiosk.model.machine.calendar import Calendar
from kiosk.model.machine.clock import Clock
from kiosk.model.machine.devices import DeviceMemory
from kiosk.model.machine.faults import Fault, FaultKind, Faults, file_fault
from kiosk.model.machine.modes import Mode, Modes
from kiosk.model.machine.opening_hours import OpeningHours
from kiosk.model.money.audits import Audits
from kiosk.model.money.cash_box import CashBox
from kiosk.model.money.credits import Credits
from kiosk.model.money.ledger import Ledger
from kiosk.model.operator.pin import ServicePin
from kiosk.model.operator.settings import OperatorSettings
from kiosk.model.operator.withdrawals import Withdrawals
from kiosk.model.play.dealer import Dealer
from kiosk.model.play.medals import Medals
from kiosk.model.play.open_games import OpenGames
from kiosk.model.play.results import Results
from kiosk.model.play.rewards import Rewards
from kiosk.model.play.selection import GameSelection
from kiosk.model.play.session import Surroundings
from kiosk.model.play.today import Today
from kiosk.model.players.departures import Departures
from kiosk.model.players.players import Players
from kiosk.model.players.roster import PlayerRoster
from kiosk.model.players.signing import Signing
from kiosk.model.scores.rush import RushScores
from kiosk.model.scores.statistics import Statistics
from kiosk.model.scores.tables import HighScores
from kiosk.model.visit.lessons import Lessons
from kiosk.model.visit.setup import PlayerSetup
from kiosk.model.visit.visit import Visits
from kiosk.settings.mistakes import OperatorFile
from kiosk.storage.identity import cabinet_id, home_of, id_here, set_id
from kiosk.storage.lock import StoreInUseError
from kiosk.storage.schema import DEVICES, IS_NEW, OPERATOR, PLACE, Place
from kiosk.storage.store import Store

if TYPE_CHECKING:
    from kiosk.model.fleet.membership import Membership
    from kiosk.model.machine.root_helper import RootHelper
    from kiosk.model.operator.installation import Installation

_NEWS_EVERY = 2  # seconds; an image says that an update is installed only after its trial

__all__ = ["Cabinet", "StoreInUseError"]


class Cabinet:
    """The whole model, which builds its parts on one data folder and ticks them.

    The cabinet never acts unasked: call `tick` at `due`, or sooner.
    """

    def __init__(
        self,
        folder: Path,
        file: OperatorFile,
        clock: Clock,
        chance: Random,
        helper: Path | None = None,
    ) -> None:
        """Open a data folder, or raise StoreInUseError if another cabinet has it.

        `helper` is the socket of the root helper, which only an image has.
        """
        self.folder, self.clock, self.chance = folder, clock, chance
        store = self._store = Store(folder)
        events = self.events = EventBus()
        seconds = clock.seconds

        # The machine, its operator and its money
        operator = self.operator = OperatorSettings(store, file)
        calendar = self.calendar = Calendar(store, clock, operator.config.cabinet.time_zone)
        self._withdrawals = Withdrawals(store, operator, calendar)
        if helper and not store.get(PLACE, None):
            store.put(IS_NEW, True)
        self.id = self._settle_in()
        self.faults, self.devices = Faults(store, calendar), DeviceMemory(store)
        self.pin = ServicePin(store, operator.file, seconds)
        hours = OpeningHours(lambda: operator.config.cabinet, calendar)
        modes = self.modes = Modes(lambda: operator.config.cabinet, hours, seconds, events)
        ledger = self.ledger = Ledger(store, calendar, operator, self.id)
        self.audits = Audits(ledger, calendar, events)
        self.credits = Credits(store, ledger, operator, calendar, seconds, events)
        self.cash_box = CashBox(store, ledger, operator, calendar)
        self.lacks_coin_switch = False  # the application says so, since it has the devices

        # The visit and its games
        visits = self.visits = Visits(store, operator)
        self.setup = PlayerSetup(store, visits, operator, events)
        self.scores = HighScores(store, calendar, events)
        self.rush_scores = RushScores(store, calendar, events)
        around = Surroundings(Results(self.scores, self.rush_scores, calendar), seconds, events)
        games = self.open_games = OpenGames(visits, self.setup, around)
        self.selection = GameSelection(operator, visits, calendar, games, events)
        self.dealer = Dealer(games, self.credits, operator, modes, chance, events)

        # The players
        self.roster = PlayerRoster(store, operator, visits, seconds, events)
        self.departures = Departures(visits, games, modes, operator, seconds, events)
        self.players = Players(self.roster, visits, games, self.departures, self.setup, events)
        self.signing = Signing(visits, games, self.roster, self.players, self.setup)

        self.fleet = self._join_fleet() if operator.config.fleet.broker else None
        self.root_helper = self._reach_helper(helper) if helper else None
        self.installation = self._installation(self.root_helper) if self.root_helper else None
        self.news, self._news_read_at = take_messages(folder / NEWS), seconds()
        store.rollback_listeners.append(self._recover)
        self._start()

    def _settle_in(self) -> str:
        """Store where the cabinet is, and return its id, which is a new one in a copied folder."""
        last, settings = self._store.get(PLACE, Place()), self.operator.file.config.cabinet
        cabinet, origin = id_here(self.folder, last), last.origin
        if cabinet != cabinet_id(self.folder, last.id):
            origin = "copied"
            with suppress(OSError):
                set_id(self.folder, cabinet)
        place = Place(cabinet, settings.venue, settings.time_zone, home_of(self.folder), origin)
        self._store.put(PLACE, place)
        return cabinet

    def _join_fleet(self) -> "Membership":
        from kiosk.model.fleet.membership import Membership  # late, as most cabinets have no fleet

        return Membership(
            self.folder,
            self.operator,
            self.ledger,
            self.scores,
            self.rush_scores,
            self.clock.seconds,
        )

    def _reach_helper(self, socket: Path) -> "RootHelper":
        from kiosk.model.machine.root_helper import RootHelper  # late, as only an image has one

        return RootHelper(
            socket,
            has_address=bool(self.operator.config.network.update),
            modes=self.modes,
            holds_money=lambda: self.credits.holds_money,
            faults=self.faults,
            clock=self.clock.seconds,
        )

    def _installation(self, helper: "RootHelper") -> "Installation":
        from kiosk.model.operator.installation import Installation

        return Installation(self._store, self.operator, self.pin, helper)

    def _start(self) -> None:
        """Prepare the first visit, and report start-up faults."""
        self.departures.after_start()
        for mistake in self.operator.file.mistakes:
            self.faults.report(file_fault(mistake))
        self._watch()
        self.departures.tick()
        for line in take_messages(self.folder / NOTICES):
            self.faults.report(Fault(FaultKind.BOOT_NOTICE, line))

    # What belongs to whoever is at the cabinet. Each of these stays with the visit it was made for.

    @property
    def statistics(self) -> Statistics:
        return Statistics(self.visits.current)

    @property
    def lessons(self) -> Lessons:
        return Lessons(self.visits.current)

    @property
    def today(self) -> Today:
        return Today(self.visits.current, self.calendar, self._withdrawals)

    @property
    def rewards(self) -> Rewards:
        return Rewards(self.today, Medals(self.visits.current), self.statistics)

    # What concerns several parts

    def insert_coin(self, switch: CoinSwitch = "coin") -> None:
        """Count one closure of a coin switch, and end attract mode."""
        self.credits.count_pulse(switch)
        self.modes.wake()

    @property
    def guarded(self) -> bool:
        """Whether there is a price or a PIN, which a gamepad's buttons must not get round."""
        return self.operator.charges or self.pin.required

    @property
    def saved(self) -> bool:
        """Whether every change is on the disk, or is known not to get there."""
        return self._store.settled

    @property
    def due(self) -> float:
        """The time at which something next happens by itself."""
        session, helper = self.open_games.current, self.root_helper
        optional = session.due if session else inf, helper.due if helper else inf
        return min(self.credits.due, self.departures.due, *optional)

    def tick(self) -> None:
        """Do all that is due: faults, credits, falling idle, and saving the game's clock."""
        self._watch()
        self.credits.tick()
        if self.root_helper and self.installation:
            self.root_helper.tick()
            self.installation.tick()
            if self.clock.seconds() >= self._news_read_at + _NEWS_EVERY:
                self._news_read_at = self.clock.seconds()
                self.news += take_messages(self.folder / NEWS)
        self.departures.tick()
        if session := self.open_games.current:
            session.tick()

    def _watch(self) -> None:
        """Look for changes that come from outside: the disk's, the date's and the fleet's."""
        states = {
            FaultKind.PRICE_UNKNOWN: self.operator.out_of_order,
            FaultKind.NO_COIN_SWITCH: self.lacks_coin_switch,
            FaultKind.UNDATED: self.ledger.is_booking_undated,
        }
        valueless = (Fault(FaultKind.NO_VALUE, each) for each in self.credits.valueless_switches)
        self.faults.watch([*(Fault(kind) for kind, holds in states.items() if holds), *valueless])
        if self.operator.charges:
            self._store.keep_reserve()
        self.calendar.tick()
        if self.fleet:
            self.fleet.tick()
        self._withdrawals.tick()

    def erase_scores(self) -> None:
        """Clear every table of high scores, those of Rush too."""
        with self._store.transaction():
            self.scores.erase()
            self.rush_scores.erase()

    def factory_reset(self) -> None:
        """Erase all but the cabinet's id, its ledger, and the calibration that it may need."""
        self.open_games.set_in_view(False)
        with self._store.transaction():
            self.operator.reset()
            self._store.erase_all(but={DEVICES, PLACE, OPERATOR, *self.ledger.set_aside()})
        self._reload()

    def _recover(self, error: Exception) -> None:
        """Go back to what the store holds after it has taken a failed change back, and say so."""
        self._reload()
        self.faults.report(Fault(FaultKind.ROLLED_BACK, type(error).__name__))

    def _reload(self) -> None:
        """Drop all that is held in memory alone, and start again from the title."""
        self.operator.reload()
        self.visits.reload()
        self.ledger.reload()
        self.credits.reload()
        self.modes.enter(Mode.TITLE)

    def close(self) -> None:
        """Stop the game's clock, and wait for the disk."""
        self.open_games.set_in_view(False)
        self._store.close()
