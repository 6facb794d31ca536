"""Coins in, credits out. A credit is on the disk before it is on the screen."""

from math import inf
from typing import TYPE_CHECKING

from msgspec.structs import replace

from kiosk import sounds
from kiosk.language import N_
from kiosk.storage import audits
from kiosk.storage.documents import AUDITS

if TYPE_CHECKING:
    from kiosk.app import App

_POLL = 0.005


class Till:
    def __init__(self, app: "App") -> None:
        self._app = app
        self.credits = self._owed  # as shown

    @property
    def _owed(self) -> int:
        return audits.credits_in(audits.audits_of(self._app.store))

    @property
    def price(self) -> int:
        return self._app.config.coins.per_game

    def count(self, **meters: int) -> None:
        audits.count(self._app.store, self._app.operator.now().date(), meters)

    def pulse(self) -> None:
        """It does not wait for the disk, or the next pulse of a train might be missed."""
        store = self._app.store
        before = audits.audits_of(store)
        coins, pulses = divmod(before.pulses + 1, self._app.config.coins.pulses)
        with store.together(wait=False):
            store.put({AUDITS: replace(before, pulses=pulses)})
            self.count(coins=coins, credits_bought=coins if self.price else 0)

    def affords(self, credits: int) -> bool:
        """If not, it says so."""
        enough = min(self.credits, self._owed) >= credits
        if not enough:
            self._app.sound(sounds.WARNING)
            self._app.notify(N_("Insert coin. Credits needed: {}"), str(credits))
        return enough

    @property
    def due(self) -> float:
        return inf if self.credits == self._owed else self._app.now + _POLL

    def tick(self) -> None:
        if self.credits != self._owed and self._app.store.settled:
            if self._owed > self.credits:
                self._app.sound(sounds.COIN)
                self._app.notify(N_("Credits {}"), str(self._owed))
            self.credits = self._owed
