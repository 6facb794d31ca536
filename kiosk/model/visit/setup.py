"""The player's settings in force."""

from typing import Any

from msgspec.structs import replace

from kiosk.model.events import EventBus, SettingsChanged
from kiosk.model.operator.settings import OperatorSettings
from kiosk.settings.player import PlayerSettings
from kiosk.storage.schema import SETTINGS
from kiosk.storage.store import Store


class PlayerSetup:
    """What was last accepted in Setup, or else the operator's defaults."""

    def __init__(self, store: Store, operator: OperatorSettings, events: EventBus) -> None:
        self._store, self._operator, self._events = store, operator, events

    @property
    def settings(self) -> PlayerSettings:
        return self._store.get(SETTINGS, self._operator.config.cabinet.setup)

    def adopt(self, settings: PlayerSettings) -> None:
        before = self.settings
        if settings != before:
            self._store.put(SETTINGS, settings)
        self._events.announce(SettingsChanged(before, settings))

    def change(self, **changes: Any) -> None:
        self.adopt(replace(self.settings, **changes))
