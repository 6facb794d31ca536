"""What the operator has set: the service menu comes first, then the file, then the defaults."""

import os
from collections.abc import Container
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from engine.game import Game
from engine.games import GAMES
from kiosk.config import Config
from kiosk.storage.documents import OPERATOR, OperatorDocument
from kiosk.storage.store import Store

Source = Literal["menu", "file", "default"]

_FIRST_DELAY, _LONGEST_DELAY = 2, 900  # seconds after a wrong PIN; it doubles each time


def _hash(pin: str, salt: str) -> str:
    import hashlib  # late: OpenSSL costs 3 MiB

    return hashlib.pbkdf2_hmac("sha256", pin.encode(), salt.encode(), 50_000).hex()


class Operator:
    def __init__(self, store: Store, file: Config) -> None:
        self._store, self.file = store, file
        self.reload()

    @property
    def _stored(self) -> OperatorDocument:
        stored: OperatorDocument = self._store.documents.get(OPERATOR, OperatorDocument())
        return stored

    def _change(self, **changes: Any) -> None:
        self._store.put({OPERATOR: replace(self._stored, **changes)})
        self.reload()

    def reload(self) -> None:
        self.config = self.file
        for table, values in self._stored.menu.items():
            with suppress(AttributeError, msgspec.ValidationError):  # a later release's
                given = getattr(self.file, table)
                merged = msgspec.convert(msgspec.to_builtins(given) | values, type(given))
                self.config = replace(self.config, **{table: merged})

    def set(self, table: str, **values: Any) -> None:
        menu = self._stored.menu
        self._change(menu=menu | {table: menu.get(table, {}) | msgspec.to_builtins(values)})

    def unset(self, paths: Container[str]) -> None:
        """Puts the file back in force for these, such as coins.per_game."""
        menu = {
            table: {key: value for key, value in values.items() if f"{table}.{key}" not in paths}
            for table, values in self._stored.menu.items()
        }
        self._change(menu=menu)

    def source(self, path: str) -> Source:
        table, key = path.split(".")
        if key in self._stored.menu.get(table, {}):
            return "menu"
        given = getattr(self.file, table)
        return "default" if getattr(given, key) == getattr(type(given)(), key) else "file"

    @property
    def games(self) -> list[type[Game]]:
        """Those that are offered, beginning with the first."""
        cabinet = self.config.cabinet
        offered = [game for game in GAMES if game.name in cabinet.games or not cabinet.games]
        return sorted(offered, key=lambda game: game.name != cabinet.first_game)

    # The calendar

    def now(self) -> datetime:
        return datetime.now() + timedelta(seconds=self._stored.clock_offset)

    def set_now(self, now: datetime) -> None:
        """Only the cabinet's own calendar changes, which needs no privilege."""
        self._change(clock_offset=round((now - datetime.now()).total_seconds()))

    # The PIN

    @property
    def pin_source(self) -> Source:
        return "menu" if self._stored.pin else "file" if self.file.service.pin else "default"

    def set_pin(self, pin: str) -> None:
        salt = os.urandom(16).hex()
        self._change(pin=(salt, _hash(pin, salt)))

    def try_pin(self, pin: str) -> bool:
        if stored := self._stored.pin:
            right = _hash(pin, stored[0]) == stored[1]
        else:
            right = pin == self.file.service.pin
        self._change(wrong_pins=0 if right else self._stored.wrong_pins + 1)
        return right

    @property
    def pin_delay(self) -> int:
        """The count is stored, so pulling the plug does not shorten it."""
        wrong = min(self._stored.wrong_pins, 16)
        return min(_FIRST_DELAY << wrong - 1, _LONGEST_DELAY) if wrong else 0
