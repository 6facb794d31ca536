"""The Setup that is in force."""

from typing import Any

from msgspec.structs import replace

from engine.game import Game
from kiosk.model.events import EventBus, SettingsChanged
from kiosk.model.operator.settings import OperatorSettings
from kiosk.model.visit.visit import Visits
from kiosk.settings.player import PlayerSettings
from kiosk.storage.documents import Documents
from kiosk.storage.schema import REGISTERED, SETTINGS


class PlayerSetup:
    """The Setup of whoever is at the cabinet, to read and to change."""

    def __init__(
        self, store: Documents, visits: Visits, operator: OperatorSettings, events: EventBus
    ) -> None:
        self._store, self._visits, self._operator, self._events = store, visits, operator, events

    @property
    def settings(self) -> PlayerSettings:
        return self._visits.current.settings

    @property
    def name(self) -> str:
        """The name that this person's next score goes under."""
        return self._visits.current.name

    def scoring(self, game: Game) -> str:
        """Return which score a game shows. Vegas looks like gambling where games cost money."""
        chosen = self.settings.scoring
        is_barred = chosen == "vegas" and self._operator.charges
        return chosen if game.name == "klondike" and not is_barred else "points"

    def adopt(self, settings: PlayerSettings) -> None:
        """Put a whole Setup in force, and announce it."""
        before = self.settings
        if settings != before:
            self._visits.current.profile.put(SETTINGS, settings)
        self._events.announce(SettingsChanged(before, settings))

    def with_aids(self, settings: PlayerSettings, present: PlayerSettings) -> PlayerSettings:
        """Return other settings, with the aids that the `present` person could not do without."""
        return settings.with_aids(present, self._operator.config.cabinet.setup)

    def change(self, **changes: Any) -> None:
        """Change some of the settings, by their names."""
        self.adopt(replace(self.settings, **changes))

    def set_default(self, settings: PlayerSettings) -> None:
        """Make this the Setup that each new visitor starts with, and the present one's too."""
        name = self.settings.name
        with self._store.transaction():
            self._operator.set("cabinet", setup=replace(settings, name="", owner=""))
            self.adopt(replace(settings, name=name))

    @property
    def registered_to(self) -> str:
        """The name of the cabinet's owner, which is the same for every visitor."""
        return self._store.get(REGISTERED, self._operator.config.cabinet.setup.owner)

    def register(self, owner: str) -> None:
        """Store the name of the cabinet's owner."""
        self._store.put(REGISTERED, owner)
