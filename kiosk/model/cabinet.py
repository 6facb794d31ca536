"""The whole cabinet without a screen."""

from contextlib import suppress
from math import inf
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hw.settings import CoinSwitch
from kiosk.model.events import EventBus, GameStarted
from kiosk.model.machine.calendar import Calendar
from kiosk.model.machine.clock import Clock
from kiosk.model.machine.devices import DeviceMemory
from kiosk.model.machine.faults import Fault, FaultKind, Faults, file_fault
from kiosk.model.machine.modes import Mode, Modes
from kiosk.model.money.audits import Audits
from kiosk.model.money.credits import Credits
from kiosk.model.operator.pin import ServicePin
from kiosk.model.operator.settings import OperatorSettings
from kiosk.model.play.dealer import Dealer
from kiosk.model.play.open_games import OpenGames
from kiosk.model.play.results import Results
from kiosk.model.play.selection import GameSelection
from kiosk.model.play.today import Today
from kiosk.model.players.players import Players
from kiosk.model.players.roster import PlayerRoster
from kiosk.model.players.signing import Signing
from kiosk.model.scores.rush import RushScores
from kiosk.model.scores.statistics import Statistics
from kiosk.model.scores.tables import HighScores
from kiosk.model.visit.grades import Ladder
from kiosk.model.visit.lessons import Lessons
from kiosk.model.visit.setup import PlayerSetup
from kiosk.settings.mistakes import OperatorFile
from kiosk.settings.player import PlayerSettings
from kiosk.storage.identity import cabinet_id
from kiosk.storage.lock import StoreInUseError
from kiosk.storage.lockers import Lockers
from kiosk.storage.schema import DEVICES, PLACE, Place
from kiosk.storage.store import Store

if TYPE_CHECKING:
    from kiosk.model.fleet.membership import Membership
    from kiosk.model.machine.root_helper import RootHelper

__all__ = ["Cabinet", "StoreInUseError"]

_BOOT_NOTICES, _BOOT_NEWS = "notice.txt", "news.txt"  # where an image leaves bad news, and good
_LONGEST_NOTICES = 4096


class Cabinet:
    """Builds the model's parts on one data folder, and does what concerns several of them.

    It never acts unasked: call `tick` at `due`, or sooner.
    """

    def __init__(
        self,
        folder: Path,
        file: OperatorFile,
        clock: Clock,
        chance: Random,
        helper: Path | None = None,
    ) -> None:
        """Raises StoreInUseError if another cabinet has the folder. An image has a `helper`."""
        self.folder, self.clock, self.chance = folder, clock, chance
        store = self._store = Store(folder)
        events = self.events = EventBus()
        calendar = self.calendar = Calendar(store, clock, file.config.cabinet.time_zone)
        events.listen(GameStarted, lambda started: calendar.note_time())
        operator = self.operator = OperatorSettings(store, file, calendar)
        self.faults = Faults(store, calendar)
        self.devices = DeviceMemory(store)
        self.pin = ServicePin(store, operator.file, clock.seconds)
        self.setup = PlayerSetup(store, operator, events)
        self.modes = Modes(lambda: operator.config.cabinet, clock.seconds, events)
        self.audits = Audits(store, calendar, events)
        self.credits = Credits(store, self.audits, operator, calendar, clock.seconds, events)
        self.statistics = Statistics(store)
        self.scores = HighScores(store, calendar, events)
        self.rush_scores = RushScores(store, calendar, events)
        self.today = Today(store, calendar, operator, events)
        results = Results(self.statistics, self.scores, self.setup, calendar, events)
        self.open_games = OpenGames(store, results, self.rush_scores, clock.seconds, events)
        self._ladder, self.lessons = Ladder(store, events), Lessons(store, events)
        self.selection = GameSelection(
            operator, self.setup, calendar, self.open_games, self._ladder, events
        )
        self.dealer = Dealer(
            store,
            self.open_games,
            self.selection,
            self.credits,
            operator,
            self.modes,
            self.setup,
            chance,
            events,
        )
        self._lockers = Lockers(store, folder)
        roster = self.roster = PlayerRoster(store, operator, clock.seconds, events)
        self.players = Players(
            store, self._lockers, roster, self.open_games, self.setup, self.forget_player, events
        )
        self.signing = Signing(self.open_games, roster, self.players, self.setup, operator)
        self.id = cabinet_id(folder, store.get(PLACE, Place()).id)
        self.fleet = self._join_fleet() if file.config.fleet.broker else None
        self.errands = self._offer_errands(helper) if helper else None
        self.news = self._take_lines(_BOOT_NEWS)
        self._take_up_where_it_stopped()

    def _join_fleet(self) -> "Membership":
        from kiosk.model.fleet.membership import Membership

        parts = self.operator, self.scores, self.rush_scores, self.calendar
        return Membership(self.folder, self.id, *parts, self.clock.seconds)

    def _offer_errands(self, helper: Path) -> "RootHelper":
        from kiosk.model.machine.root_helper import RootHelper

        parts = self.modes, lambda: self.credits.holds_money, self.faults, self.clock.seconds
        return RootHelper(helper, bool(self.operator.config.network.update), *parts)

    def _take_up_where_it_stopped(self) -> None:
        operator, rush = self.operator, self.open_games.rush
        place = operator.file.config.cabinet
        self._store.put(PLACE, Place(self.id, place.venue, place.time_zone))
        if saved := self.open_games.current:
            self.selection.remember(saved.game)
        in_a_rush = self.roster.present and rush and rush.unfinished  # and so surely still there
        if operator.config.cabinet.public and not in_a_rush:
            self._await_next_player(gone=False)
            self.open_games.unclaimed = True
        for mistake in operator.file.mistakes:
            self.faults.report(file_fault(mistake))
        self._watch()
        for line in self._take_lines(_BOOT_NOTICES):
            self.faults.report(Fault(FaultKind.BOOT_NOTICE, line))

    def _watch(self) -> None:
        self.faults.watch(self.operator.out_of_order, self._lockers.troubles)
        if self.fleet:
            self.fleet.tick()
        if not self.roster.offered:
            self.players.sign_out()

    def _take_lines(self, name: str) -> list[str]:
        lines, path = [], self.folder / name
        with suppress(OSError):
            with path.open(errors="replace") as notices:
                lines = notices.read(_LONGEST_NOTICES).splitlines()
            path.unlink()
        return [*dict.fromkeys(filter(None, map(str.strip, lines)))]

    def insert_coin(self, switch: CoinSwitch = "coin") -> None:
        """One closure of a coin switch. It ends attract mode too."""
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

    # Time

    @property
    def _drops_game_at(self) -> float:
        keep = self.operator.config.cabinet.keep_game
        waiting = keep and self.modes.current is Mode.ATTRACT and self.open_games.current
        return self.modes.entered_at + keep if waiting and not self.roster.present else inf

    @property
    def due(self) -> float:
        """When something next happens by itself."""
        session = self.open_games.current
        saves_at = session.due if session else inf
        errand_at = self.errands.due if self.errands else inf
        return min(self.credits.due, self.modes.idle_at, self._drops_game_at, saves_at, errand_at)

    def tick(self) -> None:
        """Does all that is due: faults, credits, falling idle, and saving the game's clock."""
        now = self.clock.seconds()
        self._watch()
        self.credits.tick()
        if self.errands:
            self.errands.tick()
        if now >= self.modes.idle_at:
            self.modes.fall_idle()
            if self.operator.config.cabinet.public:
                self._await_next_player(gone=True)
        if self.open_games.current:
            self.open_games.current.tick()
        if now >= self._drops_game_at:
            with self._store.transaction():
                self.open_games.drop_all()

    def _await_next_player(self, gone: bool) -> None:
        """In public. After a power cut, the last one may not have `gone`."""
        self.players.sign_out()
        settings, was_here = self.setup.settings, self.open_games.claimed
        defaults = replace(self.operator.config.cabinet.setup, owner=settings.owner)
        with self._store.transaction():
            self.forget_player()
            self._ladder.forget()
            self.lessons.forget()
            self.today.forget()
            if gone:
                self.open_games.abandon()
            if (session := self.open_games.current) and was_here and settings != defaults:
                session.progress.settings = replace(settings, name="", owner="")
                session.save()
            self.setup.adopt(defaults)

    def forget_player(self) -> None:
        """The next one starts with the first game, and has nothing of this one's to sign."""
        self.selection.forget()
        self.open_games.forget_scorer()
        session = self.open_games.current
        is_over = session and (session.progress.won or session.status == "lost")
        if session and is_over and session.way.one_deal and self.operator.charges:
            with self._store.transaction():
                self.open_games.drop(session)  # or Undo would make a free game of it

    def set_default_setup(self, settings: PlayerSettings) -> None:
        """Makes these the Setup that each player starts with, and the present player's."""
        present = self.setup.settings
        self.operator.set("cabinet", setup=replace(settings, name="", owner=""))
        self.setup.adopt(replace(settings, name=present.name, owner=present.owner))

    # Erasing and stopping

    def erase_statistics(self) -> None:
        with self._store.transaction():
            self.statistics.erase()
            self.open_games.forget_statistics()

    def erase_scores(self) -> None:
        with self._store.transaction():
            self.scores.erase()
            self.rush_scores.erase()

    def factory_reset(self) -> None:
        """Erases all but its id, and the calibration that the screen may need to be usable."""
        self.open_games.set_in_view(False)
        with self._store.transaction():
            self._store.delete(*set(self._store.all_keys()) - {DEVICES, PLACE})
        self._lockers.tidy()
        self.operator.reload()
        self.open_games.reload()
        self.selection.forget()
        self.credits.balance = 0
        self.modes.enter(Mode.TITLE)

    def close(self) -> None:
        """Stops the game's clock, and waits for the disk."""
        self.open_games.set_in_view(False)
        self._lockers.close()
        self._store.close()
