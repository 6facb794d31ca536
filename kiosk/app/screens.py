"""The factory that builds the screen of each route, and hands it the parts that it uses.

A screen that a start does not need is imported only when it is first shown.
"""

from functools import cached_property, partial

from kiosk.app.service_screens import ServiceScreenFactory
from kiosk.model.cabinet import Cabinet
from kiosk.model.machine.modes import Mode
from kiosk.screens.lobby.lobby import Lobby
from kiosk.screens.lobby.marquee import Marquee
from kiosk.screens.lobby.title import TitleScreen
from kiosk.screens.lobby.title_picture import TitlePicture
from kiosk.screens.routes import Route
from kiosk.screens.shared.coin_slot import CoinSlot
from kiosk.screens.shared.game_controls import GameControls
from kiosk.screens.shared.hardware import HardwareControls
from kiosk.screens.table.dialogs import TimeCalledDialog
from kiosk.screens.table.layouts import title_of
from kiosk.screens.table.screen import Surroundings, TableScreen
from kiosk.ui.buttons import Action, Button
from kiosk.ui.screen import Screen
from kiosk.ui.toolkit import Toolkit


class ScreenFactory:
    """The builder of the players' screens."""

    def __init__(
        self, ui: Toolkit, cabinet: Cabinet, hardware: HardwareControls, quit_program: Action
    ) -> None:
        self._ui, self._cabinet, self._hardware, self._quit = ui, cabinet, hardware, quit_program
        self.coin_slot = CoinSlot(
            ui, cabinet.operator, cabinet.credits, cabinet.faults, hardware, cabinet.modes.hours
        )
        titles = partial(title_of, _=ui.translator)
        self._games = GameControls(
            ui, cabinet.dealer, cabinet.selection, cabinet.modes, self.coin_slot, titles
        )
        title = TitlePicture(cabinet.operator, cabinet.faults)
        self._lobby = Lobby(cabinet.modes, self.coin_slot, cabinet.faults, cabinet.pin, title)
        self._service = ServiceScreenFactory(
            ui, cabinet, hardware, self._device_buttons, quit_program
        )
        self._builders = self._service.builders | {
            Route.TITLE: self.title,
            Route.ATTRACT: self.attract,
            Route.MENU: self.menu,
            Route.TABLE: self.table,
            Route.CLOSED: self.closed,
            Route.GAMES: self.games,
            Route.RUSH: self.rush,
            Route.TODAY: self.today,
            Route.PLAYER: self.player,
            Route.SETUP: self.setup,
            Route.AIDS: self.aids,
            Route.SHUT_DOWN: self.shut_down,
            Route.TIME_CALLED: self.time_called,
            Route.STATISTICS: self.statistics,
            Route.SCORES: self.scores,
            Route.SIGN_SCORE: self.sign_score,
            Route.HELP: self.help,
            Route.ABOUT: self.about,
            Route.CALIBRATION: self.calibration,
            Route.MAPPING: self.mapping,
        }

    def build(self, route: Route) -> Screen:
        """Return a new screen for any route, whether it is a player's or the operator's."""
        return self._builders[route]()

    @cached_property
    def marquee(self) -> Marquee:
        model = self._cabinet
        return Marquee(self._ui, self.coin_slot, model.selection, model.scores, model.modes)

    def _if_privileged(self, action: Action) -> Action | None:
        """Return the action if the person at the controls may quit or erase, or else None."""
        return action if self._cabinet.modes.privileged else None

    def _device_buttons(self) -> list[Button]:
        """Return the buttons for calibration and mapping, which only a privileged user gets."""
        return self._hardware.setup_buttons(self._ui) if self._cabinet.modes.privileged else []

    def title(self) -> Screen:
        model = self._cabinet
        is_tuneful = model.modes.privileged or model.operator.config.cabinet.attract_sound
        return TitleScreen(self._ui, self._lobby, is_tuneful, self._games, model.news, model.setup)

    def closed(self) -> Screen:
        from kiosk.screens.lobby.closed import ClosedScreen

        return ClosedScreen(self._ui, self._lobby)

    def attract(self) -> Screen:
        from kiosk.screens.lobby.attract import AttractScreen
        from kiosk.screens.lobby.programme import Programme
        from kiosk.screens.lobby.score_sheets import ScoreSheets

        ui, model = self._ui, self._cabinet
        sheets = ScoreSheets(ui, model.operator, model.scores, model.rush_scores, model.fleet)
        programme = Programme(ui, model.operator, sheets, model.setup, model.chance, self._lobby)
        helper = model.root_helper
        return AttractScreen(
            ui, self._lobby, programme, lambda: helper.progress if helper else None
        )

    def menu(self) -> Screen:
        from kiosk.screens.menu.main_options import MenuScreen

        model = self._cabinet
        if model.installation and model.installation.is_pending:
            return self._service.interview().first_start(partial(model.modes.enter, Mode.MENU))
        shut_down = self._ui.navigator.opener(Route.SHUT_DOWN)
        leave = self._if_privileged(shut_down if model.root_helper else self._quit)
        return MenuScreen(self._ui, self._games, model.rewards, model.roster, leave)

    def table(self) -> Screen:
        model = self._cabinet
        if rush := model.open_games.rush:
            from kiosk.screens.rush.table import RushTableScreen

            return RushTableScreen(self._ui, rush, self._games, model.modes, model.setup)
        session = model.open_games.current
        assert session
        surroundings = Surroundings(
            model.lessons,
            model.rewards,
            is_window=self._hardware.monitor.is_window,
            time_called_at=lambda: model.departures.time_called_at(model.credits.terms),
        )
        return TableScreen(self._ui, session, self._games, model.setup, surroundings)

    def shut_down(self) -> Screen:
        from kiosk.screens.menu.shut_down import ShutDownDialog

        return ShutDownDialog(self._ui)

    def time_called(self) -> Screen:
        return TimeCalledDialog(self._ui, self._cabinet.departures.make_way)

    def games(self) -> Screen:
        from kiosk.screens.menu.game_page import GamePage
        from kiosk.screens.menu.games import GamesScreen

        medals = self._cabinet.rewards.medals
        page_of = partial(GamePage, self._ui, self._games, self._cabinet.setup, medals)
        return GamesScreen(self._ui, self._games, medals, page_of)

    def rush(self) -> Screen:
        from kiosk.screens.rush.page import RushPage

        model = self._cabinet
        return RushPage(
            self._ui,
            self._games,
            model.selection,
            model.rush_scores,
            model.open_games.rush,
            model.fleet,
        )

    def today(self) -> Screen:
        from kiosk.screens.menu.today import TodayPage

        model = self._cabinet
        return TodayPage(self._ui, self._games, model.today, model.scores, model.fleet)

    def player(self) -> Screen:
        from kiosk.screens.players.sign_in import PlayerDialog, SignInPage

        model = self._cabinet
        screen = PlayerDialog if model.roster.present else SignInPage
        return screen(self._ui, model.roster, model.players, model.modes)

    def setup(self) -> Screen:
        from kiosk.screens.setup.screen import SetupScreen

        setup, operator = self._cabinet.setup, self._cabinet.operator
        is_home = not (operator.config.cabinet.public or operator.charges)
        service = self._open_service if is_home else None
        buttons = self._device_buttons
        return SetupScreen(self._ui, setup.settings, setup.adopt, operator, buttons, service)

    def _open_service(self) -> None:
        if self._cabinet.pin.required:
            self._ui.navigator.open(Route.UNLOCK)
        else:
            self._cabinet.modes.enter(Mode.SERVICE)

    def aids(self) -> Screen:
        from kiosk.screens.setup.aids import AidsScreen

        return AidsScreen(self._ui, self._cabinet.setup)

    def statistics(self) -> Screen:
        from kiosk.screens.scores.statistics import StatisticsScreen

        model = self._cabinet
        erase = self._if_privileged(model.statistics.erase)
        player = model.roster.present_name
        return StatisticsScreen(self._ui, model.selection, model.statistics, player, erase)

    def scores(self) -> Screen:
        from kiosk.screens.scores.high_scores import ScoresScreen

        model = self._cabinet
        scorer, may_erase = model.open_games.scorer, model.modes.privileged
        return ScoresScreen(self._ui, self._games, model.scores, scorer, model.setup, may_erase)

    def sign_score(self) -> Screen:
        from kiosk.screens.players.naming import SignScoreEntry

        return SignScoreEntry(self._ui, self._cabinet.signing, self._cabinet.roster)

    def help(self) -> Screen:
        from kiosk.screens.help.screen import HelpScreen

        model, topic = self._cabinet, self._ui.navigator.top.topic
        return HelpScreen(
            self._ui,
            topic,
            model.setup.settings,
            model.modes.current is Mode.SERVICE,
            model.lessons,
        )

    def about(self) -> Screen:
        from kiosk.screens.help.about import AboutDialog

        return AboutDialog(self._ui, self._cabinet.setup, self._cabinet.modes.privileged)

    def calibration(self) -> Screen:
        from kiosk.screens.devices.calibration import CalibrationScreen

        model = self._cabinet
        return CalibrationScreen(self._ui, self._hardware, model.devices, model.modes)

    def mapping(self) -> Screen:
        from kiosk.screens.devices.mapping import MappingScreen

        return MappingScreen(self._ui, self._hardware, self._cabinet.devices, self._cabinet.modes)
