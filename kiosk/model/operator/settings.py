"""The operator's settings in force: the service menu or the fleet, then the file, then defaults."""

from collections.abc import Container
from contextlib import suppress
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from engine.games import is_playable, names
from hw.declaration import settings_of
from kiosk.model.operator.last_file import in_force
from kiosk.settings.mistakes import Cause, Doubt, OperatorFile
from kiosk.settings.operator import MENU_TABLES, ORDERABLE, CoinSettings, Config
from kiosk.settings.prices import absurdity
from kiosk.storage.documents import Documents
from kiosk.storage.schema import OPERATOR, OperatorRecord
from kiosk.storage.unknown import as_json, known_part, rewritten

Source = Literal["menu", "fleet", "file", "default"]
Menu = dict[str, dict[str, Any]]  # JSON, by the table and key of the operator's file

_MONEY = "coins.values", "coins.trains", "coins.tiers"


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


def objection(coins: CoinSettings, key: str, value: object) -> str:
    """Return why a key of [coins] cannot be changed to this value, or "" if it can."""
    changed = replace(coins, **{key: value})
    if key == "tiers" and changed.lacks:
        return Cause.INCOMPLETE.value.format(changed.lacks)
    return cause.value if (cause := absurdity(changed)) else ""


class OperatorSettings:
    """The operator's settings from every source. `config` holds those that are in force.

    A setting's path is its table and key, as in coins.per_game.
    """

    def __init__(self, store: Documents, file: OperatorFile) -> None:
        self._store, self.file = store, in_force(store, file)
        self._file = self.file.config
        self.reload()

    @property
    def _record(self) -> OperatorRecord:
        return self._store.get(OPERATOR, OperatorRecord())

    @property
    def _menu(self) -> Menu:
        return self._record.menu

    def reload(self) -> None:
        """Work out the settings in force, after the store has changed.

        The file's price is also stored, in case a later mistake hides it.
        """
        self._overrides = _overrides(self._menu)
        tables = {
            table: replace(getattr(self._file, table), **values)
            for table, values in self._overrides.items()
        }
        self.config = replace(self._file, **tables)
        if price := self._file.coins.per_game:
            self._store.put(OPERATOR, replace(self._record, last_price=price))
        price_in_force = self._price()
        coins = replace(self.config.coins, per_game=price_in_force or 0)
        if absurdity(replace(coins, per_game=self.config.coins.per_game)):
            coins = replace(coins, tiers={})  # money then waits in the purse
            price_in_force = None if self.config.coins.per_game else price_in_force
        self.out_of_order = price_in_force is None  # so no game is sold
        self.config = replace(self.config, coins=replace(coins, per_game=price_in_force or 0))

    def _price(self) -> int | None:
        """Return the price of a game in credits, or None if it cannot be known.

        The cabinet must not guess that an unknown price is zero.
        """
        file, price = self.file, self.config.coins.per_game
        if (self.config.coins.lacks or self.lost_values) and (price or not file.states_price):
            return None
        if price or file.states_price or "per_game" in self._overrides.get("coins", {}):
            return price
        if Doubt.PRICE in file.doubts:
            return self._record.last_price or None
        return None if self._record.menu_lost and self.config.cabinet.public else 0

    @property
    def lost_values(self) -> bool:
        """Whether coins are meant to have values, which a mistake has hidden."""
        return not (self.config.coins.counts_money or self.file.refused.isdisjoint(_MONEY))

    @property
    def charges(self) -> bool:
        """Whether games have a price, known or not."""
        return self.out_of_order or self.config.coins.per_game > 0

    def _keep(self, menu: Menu) -> None:
        """Store the menu's values, and put them in force."""
        self._store.put(OPERATOR, replace(self._record, menu=menu))
        self.reload()

    def reset(self) -> None:
        """Forget all that the menu and the fleet have set, but not what the file has said."""
        last = self._record
        kept = OperatorRecord(last_file=last.last_file, priced=last.priced, public=last.public)
        self._store.put(OPERATOR, replace(kept, last_price=last.last_price * last.priced))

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
        with self._store.transaction():
            self._note_change_by_hand(paths)
            self._drop(paths)

    def _drop(self, paths: Container[str]) -> None:
        """Take these settings out of the menu's values."""
        menu = {
            table: {key: value for key, value in values.items() if f"{table}.{key}" not in paths}
            for table, values in self._menu.items()
        }
        self._keep(menu)

    def _note_change_by_hand(self, paths: Container[str]) -> None:
        """End any of the fleet's orders for these settings, as they have been changed by hand."""
        orders = {path: (id_, on and path not in paths) for path, (id_, on) in self.orders.items()}
        self._store.put(OPERATOR, replace(self._record, orders=orders))

    @property
    def orders(self) -> dict[str, tuple[str, bool]]:
        """The id of the fleet's last order for each path, and whether that order is in force."""
        return self._record.orders

    def obey(self, order: str, path: str, value: object) -> None:
        """Apply a fleet's order once, so that it and the menu count in the order of their arrival.

        An order is ignored if it is invalid, or if it would make nonsense of the price.
        """
        last, was_in_force = self.orders.get(path, ("", False))
        if order == last:
            return
        table, _, key = path.partition(".")
        try:
            value = ordered_value(path, value)
        except ValueError:
            return
        if table == "coins" and objection(self.config.coins, key, value):
            return
        with self._store.transaction(wait=False):
            displaced = self._record.displaced
            if not was_in_force:
                own = {path: self._menu[table][key]} if key in self._menu.get(table, {}) else {}
                displaced = {each: displaced[each] for each in displaced if each != path} | own
            orders = self.orders | {path: (order, True)}
            self._store.put(OPERATOR, replace(self._record, orders=orders, displaced=displaced))
            self._override(table, {key: value})

    def withdraw(self, path: str) -> None:
        """Forget the fleet's order for a setting, and put back what was in force before it."""
        record, (table, key) = self._record, path.split(".")
        orders = {each: order for each, order in record.orders.items() if each != path}
        with self._store.transaction(wait=False):
            self._store.put(OPERATOR, replace(record, orders=orders))
            if record.orders.get(path, ("", False))[1]:
                if path in record.displaced:
                    self._override(table, {key: record.displaced[path]})
                else:
                    self._drop([path])

    def source(self, path: str) -> Source:
        """Return where a setting's value in force comes from."""
        table, key = path.split(".")
        if key in self._overrides.get(table, {}):
            return "fleet" if self.orders.get(path, ("", False))[1] else "menu"
        given = getattr(self._file, table)
        return "default" if getattr(given, key) == getattr(type(given)(), key) else "file"

    @property
    def games(self) -> list[str]:
        """The names of the games on offer, beginning with the operator's choice of first game.

        If none of those that the operator has named is there, all are offered.
        """
        cabinet = self.config.cabinet
        chosen = {name for name in (*cabinet.games, cabinet.first_game or "") if is_playable(name)}
        offered = [name for name in names() if name in chosen and name in cabinet.games] or names()
        return sorted(offered, key=lambda name: name != cabinet.first_game)
