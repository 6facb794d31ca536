"""The player's settings in force."""

from typing import Any

from msgspec.structs import replace

from kiosk.model.events import EventBus, SettingsChanged
from kiosk.settings.player import PlayerSettings
from kiosk.storage.schema import SETTINGS
from kiosk.storage.store import Store


class PlayerSetup:
    """What was last accepted in Setup, or else the operator's defaults."""

    def __init__(self, store: Store, defaults: PlayerSettings, events: EventBus) -> None:
        self._store, self.defaults, self._events = store, defaults, events

    @property
    def settings(self) -> PlayerSettings:
        return self._store.get(SETTINGS, self.defaults)

    def adopt(self, settings: PlayerSettings) -> None:
        before = self.settings
        if settings != before:
            self._store.put(SETTINGS, settings)
        self._events.announce(SettingsChanged(before, settings))

    def change(self, **changes: Any) -> None:
        self.adopt(replace(self.settings, **changes))
