"""The operator's settings in force: the service menu or the fleet, then the file, then defaults."""

from collections.abc import Container
from contextlib import suppress
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from engine.game import Game
from engine.games import GAMES
from hw.declaration import settings_of
from kiosk.model.machine.calendar import Calendar
from kiosk.settings.mistakes import Cause, Doubt, Mistake, OperatorFile
from kiosk.settings.operator import MENU_TABLES, ORDERABLE, CabinetSettings, CoinSettings, Config
from kiosk.storage.documents import Documents
from kiosk.storage.schema import OPERATOR, OperatorRecord
from kiosk.storage.unknown import as_json, known_part, rewritten

Source = Literal["menu", "fleet", "file", "default"]
Menu = dict[str, dict[str, Any]]  # JSON, by the table and key of the operator's file

_WORTH = "per_game", "pulses", "minutes"  # the keys of [coins] that say what a coin buys
_MONEY = "values", "trains", "tiers"  # the further keys that say so where coins have values


def _overrides(menu: Menu) -> dict[str, dict[str, Any]]:
    """Return the menu's values that this release can use, converted to their settings' types."""
    overrides: dict[str, dict[str, Any]] = {}
    for table in menu.keys() & MENU_TABLES:
        settings = settings_of(settings_of(Config)[table].type)
        for key in menu[table].keys() & settings.keys():
            with suppress(msgspec.ValidationError):
                value = known_part(menu[table][key], settings[key].type)
                overrides.setdefault(table, {})[key] = value
    return overrides


def ordered_value(path: str, value: object) -> Any:
    """Convert the JSON value of a fleet's order to its setting's type.

    Raise ValueError if a fleet may not change that setting, or if the value is not valid for it.
    """
    if path not in ORDERABLE:
        raise ValueError("a fleet may not set that")
    table, key = path.split(".")
    return known_part(value, settings_of(settings_of(Config)[table].type)[key].type)


class OperatorSettings:
    """The operator's settings from every source. `config` holds those that are in force.

    A setting's path is its table and key, as in coins.per_game.
    """

    def __init__(self, store: Documents, file: OperatorFile, calendar: Calendar) -> None:
        self._store, self._calendar = store, calendar
        if file.empty and self._record.last_coins.get("per_game"):
            public = Config(CabinetSettings(public=True))
            file = OperatorFile(public, (Mistake(Cause.EMPTY),), Doubt.ALL)
        self.file, self._file = file, self._with_last_coins(file)
        self.reload()

    def _with_last_coins(self, file: OperatorFile) -> Config:
        """Return the file's settings, with gaps in [coins] filled if the file has a mistake.

        The gaps are filled from the last file that had no mistake, so a coin buys what it did.
        """
        last, coins = {**self._record.last_coins, **self._record.last_money}, file.config.coins
        lost = {key: last[key] for key in (*_WORTH, *_MONEY) if key in last.keys() - file.coin_keys}
        with suppress(msgspec.ValidationError):
            coins = known_part(as_json(coins) | lost, CoinSettings) if file.mistakes else coins
        return replace(file.config, coins=coins)

    @property
    def _record(self) -> OperatorRecord:
        return self._store.get(OPERATOR, OperatorRecord())

    @property
    def _menu(self) -> Menu:
        return self._record.menu

    def reload(self) -> None:
        """Work out the settings in force, after the store has changed.

        The file's price and coin values are also stored, in case a later mistake hides them.
        """
        self._overrides = _overrides(self._menu)
        tables = {
            table: replace(getattr(self._file, table), **values)
            for table, values in self._overrides.items()
        }
        self.config = replace(self._file, **tables)
        if price := self._file.coins.per_game:
            self._store.put(OPERATOR, replace(self._record, last_price=price))
        if not self.file.mistakes:
            coins, usual = self._file.coins, CoinSettings()
            worth = {k: getattr(coins, k) for k in _WORTH if getattr(coins, k) != getattr(usual, k)}
            money = {key: as_json(getattr(coins, key)) for key in _MONEY if getattr(coins, key)}
            if (worth, money) != (self._record.last_coins, self._record.last_money):
                self._store.put(OPERATOR, replace(self._record, last_coins=worth, last_money=money))
        price_in_force = self._price()
        self.out_of_order = price_in_force is None  # so no game is sold
        coins = replace(self.config.coins, per_game=price_in_force or 0)
        self.config = replace(self.config, coins=coins)

    def _price(self) -> int | None:
        """Return the price of a game in credits, or None if it cannot be known.

        The cabinet must not guess that an unknown price is zero.
        """
        file, price = self.file, self.config.coins.per_game
        if self.config.coins.lacks and (price or not file.states_price):
            return None
        if price or file.states_price or "per_game" in self._overrides.get("coins", {}):
            return price
        if Doubt.PRICE in file.doubts:
            return self._record.last_price or None
        return None if self._record.menu_lost and self.config.cabinet.public else 0

    @property
    def charges(self) -> bool:
        """Whether games have a price, known or not."""
        return self.out_of_order or self.config.coins.per_game > 0

    def _keep(self, menu: Menu) -> None:
        """Store the menu's values, and put them in force."""
        self._store.put(OPERATOR, replace(self._record, menu=menu))
        self.reload()

    def set(self, table: str, **values: Any) -> None:
        """Override some keys of one table of the file, as a change made by hand at the cabinet."""
        with self._store.transaction():
            self._note_change_by_hand({f"{table}.{key}" for key in values})
            self._override(table, values)

    def _override(self, table: str, values: dict[str, Any]) -> None:
        """Add values to one table of the menu's, keeping any that only a later release knows."""
        stored, read = self._menu.get(table, {}), as_json(self._overrides.get(table, {}))
        if "per_game" in values:
            self._store.put(OPERATOR, replace(self._record, menu_lost=False))
        self._keep(self._menu | {table: rewritten(stored, read, read | as_json(values))})

    def unset(self, paths: Container[str]) -> None:
        """Remove the overrides of these settings, which puts the file back in force for them."""
        menu = {
            table: {key: value for key, value in values.items() if f"{table}.{key}" not in paths}
            for table, values in self._menu.items()
        }
        with self._store.transaction():
            self._note_change_by_hand(paths)
            self._keep(menu)

    def _note_change_by_hand(self, paths: Container[str]) -> None:
        """Note when these settings were changed by hand, which ends any fleet order for them."""
        record, changed = self._record, [path for path in ORDERABLE if path in paths]
        set_at = record.set_at | dict.fromkeys(changed, self._calendar.latest_instant())
        orders = {
            path: (id_, on and path not in changed) for path, (id_, on) in self.orders.items()
        }
        self._store.put(OPERATOR, replace(record, set_at=set_at, orders=orders))

    @property
    def orders(self) -> dict[str, tuple[str, bool]]:
        """The id of the fleet's last order for each path, and whether that order is in force."""
        return self._record.orders

    def obey(self, order: str, path: str, value: object, time: float) -> None:
        """Apply a fleet's order once, unless the setting has since been changed by hand.

        An invalid order is ignored. One that would leave it unknown what a coin buys is refused.
        """
        if order == self.orders.get(path, ("",))[0]:
            return
        table, _, key = path.partition(".")
        try:
            values = {key: ordered_value(path, value)}
        except ValueError:
            return
        breaks = key == "tiers" and replace(self.config.coins, **values).lacks
        taken = time >= self._record.set_at.get(path, 0) and not breaks
        with self._store.transaction(wait=False):
            orders = self.orders | {path: (order, taken)}
            self._store.put(OPERATOR, replace(self._record, orders=orders))
            if taken:
                self._override(table, values)

    def source(self, path: str) -> Source:
        """Return where a setting's value in force comes from."""
        table, key = path.split(".")
        if key in self._overrides.get(table, {}):
            return "fleet" if self.orders.get(path, ("", False))[1] else "menu"
        given = getattr(self._file, table)
        return "default" if getattr(given, key) == getattr(type(given)(), key) else "file"

    @property
    def games(self) -> list[type[Game]]:
        """The games on offer, beginning with the operator's choice of first game."""
        cabinet = self.config.cabinet
        offered = [game for game in GAMES if game.name in cabinet.games or not cabinet.games]
        return sorted(offered, key=lambda game: game.name != cabinet.first_game)
