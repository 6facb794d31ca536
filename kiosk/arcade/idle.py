"""What happens when nobody plays: the next player's fresh start, and attract mode."""

from math import inf
from typing import TYPE_CHECKING

from msgspec.structs import replace

from kiosk.operator_config import PUBLIC_IDLE
from kiosk.screens.title import Title

if TYPE_CHECKING:
    from kiosk.app import App

_SERVICE_IDLE = 300  # an operator may be busy inside the cabinet


class Idle:
    def __init__(self, app: "App") -> None:
        self._app = app
        self.note_activity()

    def note_activity(self) -> None:
        self.since, self._fallen = self._app.now, False

    @property
    def due(self) -> float:
        cabinet = self._app.config.cabinet
        delay = cabinet.attract_delay or PUBLIC_IDLE * cabinet.public
        if self._fallen or not delay or self._app.screen.name == "attract":
            return inf
        return self.since + max(delay, _SERVICE_IDLE * self._app.in_service)

    def tick(self) -> None:
        app = self._app
        if app.now >= self.due:
            self._fallen = True
            if app.config.cabinet.attract_delay:
                from kiosk.arcade.attract import Attract  # late, to keep it out of the start

                app.show(Attract(app))
            else:
                app.show(Title(app))
            self.next_player()

    def next_player(self) -> None:
        app = self._app
        if app.config.cabinet.public:
            app.adopt(replace(app.config.cabinet.setup, owner=app.settings.owner))
            app.dealer.forget_player()
        app.adopt(app.settings)  # a language tried in Setup, and never accepted, ends here
        app.help_line.notice = None
