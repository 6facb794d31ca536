"""The factory of the service menu's screens. Each is imported only when it is first shown."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from kiosk.model.cabinet import Cabinet
from kiosk.model.machine.modes import Mode
from kiosk.screens.routes import Route
from kiosk.screens.shared.hardware import HardwareControls
from kiosk.ui.buttons import Action, Button
from kiosk.ui.screen import Screen
from kiosk.ui.toolkit import Toolkit

if TYPE_CHECKING:
    from kiosk.screens.installing.interview import Interview


class ServiceScreenFactory:
    """The builder of the operator's screens."""

    def __init__(
        self,
        ui: Toolkit,
        cabinet: Cabinet,
        hardware: HardwareControls,
        device_buttons: Callable[[], list[Button]],
        quit_program: Action,
    ) -> None:
        self._ui, self._cabinet, self._hardware = ui, cabinet, hardware
        self._device_buttons, self._quit = device_buttons, quit_program
        self.builders: dict[Route, Callable[[], Screen]] = {
            Route.SERVICE: self.service,
            Route.UNLOCK: self.unlock,
            Route.SWITCH_TEST: self.switch_test,
            Route.LAMP_TEST: self.lamp_test,
            Route.CONTROLS: self.controls,
            Route.PICTURE: self.picture,
            Route.PATTERN: self.pattern,
            Route.PRICES: self.prices,
            Route.OFFERED_GAMES: self.offered_games,
            Route.DEFAULT_SETUP: self.default_setup,
            Route.TIERS: self.tiers,
            Route.FREE_HOURS: self.free_hours,
            Route.AUDITS: self.audits,
            Route.COLLECT: self.collect,
            Route.REFUNDS: self.refunds,
            Route.SYSTEM: self.system,
            Route.FLEET: self.fleet,
            Route.STICK: self.stick,
            Route.PLACE: self.place,
            Route.DELETE_SCORES: self.delete_scores,
            Route.PLAYERS: self.players,
            Route.DELETE_PLAYERS: self.delete_players,
            Route.BLOCKED_WORDS: self.blocked_words,
            Route.RUSH_SCORES: self.rush_scores,
        }

    def unlock(self) -> Screen:
        """Build the screen that asks for the service PIN."""
        from kiosk.screens.shared.pin_entry import PinCheck

        _, pin = self._ui.translator, self._cabinet.pin
        enter = partial(self._cabinet.modes.enter, Mode.SERVICE)
        return PinCheck(self._ui, _("Service PIN"), pin.check, lambda: pin.wait, enter)

    def service(self) -> Screen:
        from kiosk.screens.service.menu import ServiceMenuScreen

        model = self._cabinet
        extras = [Route.FLEET] * bool(model.fleet) + [Route.PLACE, Route.STICK] * bool(
            model.root_helper
        )
        return ServiceMenuScreen(self._ui, extras, model.modes)

    def switch_test(self) -> Screen:
        from kiosk.screens.service.devices import SwitchTestPage

        return SwitchTestPage(self._ui, self._hardware)

    def lamp_test(self) -> Screen:
        from kiosk.screens.service.lamps import LampTestPage

        return LampTestPage(self._ui, self._hardware, self._cabinet.audits)

    def controls(self) -> Screen:
        from kiosk.screens.service.devices import ControlsPage

        return ControlsPage(self._ui, self._hardware)

    def picture(self) -> Screen:
        from kiosk.screens.service.picture import PicturePage

        return PicturePage(self._ui, self._cabinet.operator, self._hardware)

    def pattern(self) -> Screen:
        from kiosk.screens.service.pattern import PatternScreen

        return PatternScreen(self._ui)

    def prices(self) -> Screen:
        from kiosk.screens.service.prices import PricesPage

        model = self._cabinet
        return PricesPage(self._ui, model.operator, model.credits, model.selection.offer_first_game)

    def offered_games(self) -> Screen:
        from kiosk.screens.service.prices import OfferedGamesPage

        return OfferedGamesPage(self._ui, self._cabinet.operator)

    def tiers(self) -> Screen:
        from kiosk.screens.service.terms import TiersPage

        return TiersPage(self._ui, self._cabinet.operator)

    def free_hours(self) -> Screen:
        from kiosk.screens.service.terms import FreeHoursPage

        return FreeHoursPage(self._ui, self._cabinet.operator)

    def collect(self) -> Screen:
        from kiosk.screens.service.collect import CollectPage
        from kiosk.screens.service.statement_saver import StatementSaver

        model = self._cabinet
        saver = StatementSaver(model.folder, model.id, model.root_helper, self._ui.translator)
        return CollectPage(self._ui, model.cash_box, saver)

    def refunds(self) -> Screen:
        from kiosk.screens.service.refunds import RefundsPage

        return RefundsPage(self._ui, self._cabinet.cash_box, self._cabinet.credits)

    def default_setup(self) -> Screen:
        from kiosk.screens.setup.screen import SetupScreen

        operator, keep = self._cabinet.operator, self._cabinet.setup.set_default
        defaults = operator.config.cabinet.setup
        return SetupScreen(self._ui, defaults, keep, operator, self._device_buttons)

    def audits(self) -> Screen:
        from kiosk.screens.service.audits import AuditsPage

        return AuditsPage(self._ui, self._cabinet.audits)

    def system(self) -> Screen:
        from kiosk.screens.service.system import Machine, SystemPage

        model = self._cabinet

        def reset() -> None:
            model.factory_reset()
            self._hardware.monitor.adjust(model.operator.config.display)

        machine = Machine(model.id, model.folder, reset, self._quit)
        return SystemPage(self._ui, model.calendar, model.pin, model.faults, machine)

    def fleet(self) -> Screen:
        from kiosk.screens.service.link import FleetPage

        assert self._cabinet.fleet
        return FleetPage(self._ui, self._cabinet.fleet, self._cabinet.operator)

    def interview(self) -> "Interview":
        from kiosk.screens.installing.interview import Interview

        model = self._cabinet
        assert model.installation
        return Interview(self._ui, model.installation, model.calendar, self._hardware.monitor)

    def place(self) -> Screen:
        from kiosk.screens.installing.place import PlacePage

        return PlacePage(self._ui, self._cabinet.operator, self.interview)

    def stick(self) -> Screen:
        """Build the page for USB sticks and updates."""
        from kiosk.model.machine.root_helper import file_name
        from kiosk.screens.service.stick import StickPage

        model = self._cabinet
        assert model.root_helper
        name = file_name(model.operator.config.cabinet.venue, model.id, model.calendar.today())
        return StickPage(self._ui, model.root_helper, name)

    def delete_scores(self) -> Screen:
        from kiosk.screens.scores.high_scores import DeleteScoresScreen

        model = self._cabinet
        scorer = model.open_games.scorer
        return DeleteScoresScreen(
            self._ui, model.selection, model.scores, scorer, model.erase_scores
        )

    def players(self) -> Screen:
        from kiosk.screens.service.players import PlayersPage

        return PlayersPage(self._ui, self._cabinet.roster, self._cabinet.players)

    def delete_players(self) -> Screen:
        from kiosk.screens.service.delete_players import DeletePlayersPage

        return DeletePlayersPage(self._ui, self._cabinet.roster, self._cabinet.players)

    def blocked_words(self) -> Screen:
        from kiosk.screens.service.players import BlockedWordsPage

        return BlockedWordsPage(self._ui, self._cabinet.operator)

    def rush_scores(self) -> Screen:
        from kiosk.screens.service.players import RushScoresPage

        return RushScoresPage(self._ui, self._cabinet.rush_scores)
