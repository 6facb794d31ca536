"""Conversion of a parsed file into settings. A wrong key or value is left out, and no more."""

import json
from collections.abc import Container, Sequence
from difflib import get_close_matches
from typing import Any, Literal, get_args, get_origin

import msgspec
from msgspec import Struct, inspect

from engine.games import CODED, kind_named, names
from hw.declaration import settings_of
from hw.settings import DeviceRule, GpioSettings
from kiosk.i18n.languages import languages
from kiosk.settings.doubts import hidden_in, resembled_by
from kiosk.settings.hours import HOURS_PATTERN
from kiosk.settings.mistakes import Cause, Doubt
from kiosk.settings.operator import (
    ADDRESS_PATTERN,
    BROKER_PATTERN,
    COUNTRY_PATTERN,
    CURRENCY_PATTERN,
    LEVEL_PATTERN,
    LONGEST_PIN,
    PASSPHRASE_PATTERN,
    PIN_PATTERN,
    SHORTEST_PIN,
    Config,
)
from kiosk.settings.syntax import KeyPath
from kiosk.settings.zones import zone_named

Complaint = tuple[Cause, tuple[object, ...]]

_LEFT_OUT = object()  # returned in place of a value that was refused
_PASSWORDS = ("fleet", "password"), ("network", "password")  # not to be mistaken for the PIN
_LONGEST_KEY = 40  # characters of a key that a message quotes
_MOST_LISTED = 8  # choices that a message names
_LIKENESS = 0.7  # the least difflib ratio at which a word is offered in place of a wrong one
_MONEY = ("coins", "values"), ("coins", "trains"), ("coins", "tiers")
_PATTERNS: dict[str | None, Cause] = {
    HOURS_PATTERN: Cause.NOT_HOURS,
    CURRENCY_PATTERN: Cause.NOT_A_CURRENCY,
    COUNTRY_PATTERN: Cause.NOT_A_COUNTRY,
    PASSPHRASE_PATTERN: Cause.NOT_A_PASSPHRASE,
    BROKER_PATTERN: Cause.NOT_A_BROKER,
    ADDRESS_PATTERN: Cause.NOT_AN_ADDRESS,
    LEVEL_PATTERN: Cause.NOT_A_LEVEL,
}


def _one_of(values: Sequence[object]) -> Any:
    """Return a type that allows only these values, or `bool` if they are booleans."""
    return bool if isinstance(values[0], bool) else Literal[*values]


def _stricter(path: KeyPath, kind: Any) -> Any:
    """Return the type that the operator's file is held to for a key, which is usually `kind`.

    The store accepts any language, game and rules, since a later release may have more of them.
    """
    match path:
        case "cabinet", "games":
            return tuple[_one_of(names()), ...]  # type: ignore[misc]
        case "cabinet", "first_game":
            return _one_of(names())
        case "cabinet", "setup", "language":
            return _one_of(languages())
        case "cabinet", "setup", "rules":
            choices = {name: kind_named(name).choices for name in CODED}
            return {n: {key: _one_of(each) for key, each in choices[n].items()} for n in CODED}
    return kind


def _is_table(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)


def _types(table: type[Struct]) -> dict[str, Any]:
    """Return the type of each key of a table."""
    return {key: setting.type for key, setting in settings_of(table).items()}


def _table_with(key: str) -> str | None:
    """Return the name of the first table that has this key, if any has."""
    tables = ((name, kind) for name, kind in _types(Config).items() if _is_table(kind))
    return next((name for name, kind in tables if key in _types(kind)), None)


def _nearest(wrong: object, choices: Any) -> str | None:
    """Return the choice that a wrong value is a slip for, as JSON, or None if none is close."""
    if type(wrong) is int and all(type(each) is int for each in choices):
        return json.dumps(min(choices, key=lambda each: abs(each - wrong)))
    spelled = {str(each): each for each in choices}
    word = str(wrong).lower()[:_LONGEST_KEY]
    close = get_close_matches(word, spelled, 1, _LIKENESS)
    close = close or [each for each in spelled if each == word.partition("_")[0]]  # as in de_DE
    return json.dumps(spelled[close[0]]) if close else None


def _has_decimals(given: object) -> bool:
    """Return whether a sum of money, or one in a table of them, is written with a decimal point.

    TOML reads the key 0.50 as a table named 0 that holds 50.
    """
    if isinstance(given, dict):
        return any(
            "." in key or _has_decimals(each) or isinstance(each, dict)
            for key, each in given.items()
        )
    return isinstance(given, float) or (isinstance(given, str) and "." in given)


def _meant(name: str, known: Container[str]) -> str:
    """Return the known key that `name` is another word for (per_game for price), or else `name`."""
    key = {Doubt.PRICE: "per_game", Doubt.PUBLIC: "public"}.get(resembled_by(name), name)
    return key if key in known else name


def _info(kind: Any) -> inspect.Type:
    """Return msgspec's description of a type, or of the first member of a union."""
    info = inspect.type_info(kind)
    return info.types[0] if isinstance(info, inspect.UnionType) else info


def _wanted(kind: Any, given: object) -> Complaint:
    """Return the complaint that says what a value of type `kind` must be, as `given` is not one."""
    match _info(kind):
        case inspect.LiteralType(values=values):
            nearest = _nearest(given, values)
            listed = ", ".join(map(json.dumps, values[:_MOST_LISTED])) + ", …" * (
                len(values) > _MOST_LISTED
            )
            return (
                (Cause.NOT_A_CHOICE, (nearest, listed))
                if nearest
                else (Cause.NOT_ONE_OF, (listed,))
            )
        case inspect.BoolType():
            return Cause.NOT_TRUE_OR_FALSE, ()
        case inspect.IntType(ge=low, le=high) if high is not None:
            return Cause.NOT_A_WHOLE_NUMBER, (low, high)
        case inspect.FloatType(ge=low, le=high) if high is not None:
            return Cause.NOT_A_NUMBER, (low, high)
        case inspect.StrType(pattern=pattern) if pattern == PIN_PATTERN:
            return Cause.NOT_A_PIN, (SHORTEST_PIN, LONGEST_PIN)
        case inspect.StrType(pattern=pattern) if pattern in _PATTERNS:
            return _PATTERNS[pattern], ()
        case inspect.DictType(key_type=inspect.IntType()):
            return Cause.NOT_NUMBERS, ("{ 50 = 1 }",)
        case inspect.StrType() if not isinstance(given, str):
            return Cause.NOT_QUOTED, ()
        case inspect.StrType(max_length=int(most)):
            return Cause.TOO_MANY_LETTERS, (most,)
    return Cause.BAD_VALUE, ()


class Values:
    """A parsed file, checked and converted into `config`.

    `complaints` lists what was wrong, `stated` holds the paths of the valid values, and `doubts`
    says which protective settings the refused values may have hidden.
    """

    def __init__(self, document: dict[str, Any]) -> None:
        self.complaints: list[tuple[KeyPath, Complaint]] = []
        self.stated: set[KeyPath] = set()
        self.doubts = Doubt.NONE
        self.config: Config = self._table(Config, document, ())

    def _refuse(self, path: KeyPath, given: object, cause: Cause, *blanks: object) -> object:
        """Record a complaint and any doubts that it raises, and return `_LEFT_OUT`."""
        self.complaints.append((path, (cause, blanks)))
        in_a_part = path[:1] in (("device",), ("panel",), ("gpio",)) and len(path) > 3
        if not in_a_part and path not in _PASSWORDS:
            name = next(each for each in reversed(path) if isinstance(each, str))
            self.doubts |= hidden_in(name, given if cause is not Cause.NEEDS_KEY else {})
        return _LEFT_OUT

    def _value(self, kind: Any, given: Any, path: KeyPath) -> Any:
        """Convert a value of any type: a table, a list, a mapping or a single value."""
        origin, parts = get_origin(kind), get_args(kind)
        if path in _MONEY and _has_decimals(given):
            return self._refuse(path, given, Cause.NOT_MINOR_UNITS)
        if _is_table(kind):
            return self._table(kind, given, path)
        if isinstance(kind, dict):
            return self._entries(kind, given, path)
        if origin is tuple and parts[-1] is ...:
            items = enumerate(given if isinstance(given, list) else [given], 1)
            each = (self._value(parts[0], item, (*path, number)) for number, item in items)
            if not given:
                self.stated.add(path)
            return tuple(item for item in each if item is not _LEFT_OUT)
        if origin is dict and get_origin(parts[0]) is Literal:
            return self._entries(dict.fromkeys(get_args(parts[0]), parts[1]), given, path)
        return self._single(kind, given, path)

    def _table(self, kind: type[Struct], given: Any, path: KeyPath) -> Any:
        """Build a table's struct from its valid entries, or refuse it if it lacks a needed key."""
        entries = self._entries(_types(kind), given, path)
        self._drop_shared_pins(entries, path)
        try:
            return kind(**entries)
        except (TypeError, ValueError):  # a [[device]], [[panel]] or [[gpio]] lacks a needed key
            wired = kind is GpioSettings or "port" in entries
            key = "name" if kind is DeviceRule else "pins" if wired else "port"
            return self._refuse(path, given, Cause.NEEDS_KEY, key)

    def _drop_shared_pins(self, entries: dict[str, Any], path: KeyPath) -> None:
        """Refuse each switch or lamp of a [[gpio]] or [[panel]] whose pin an earlier one has."""
        users: dict[int, str] = {}
        for key in "pins", "lamp_pins":
            for name, pin in [*entries.get(key, {}).items()]:
                if pin in users:
                    self._refuse((*path, key, name), pin, Cause.PIN_TWICE, users[pin])
                    del entries[key][name]
                users.setdefault(pin, name)

    def _entries(self, known: dict[str, Any], given: Any, path: KeyPath) -> dict[str, Any]:
        """Convert a table's entries to the types in `known`, and return the valid ones."""
        if not isinstance(given, dict):
            self._refuse(path, given, Cause.NOT_A_TABLE)
            return {}
        entries = {}
        for name, value in self._in_lower_case(given, path).items():
            here = *path, name[:_LONGEST_KEY]
            if name in known:
                entries[name] = self._value(_stricter(here, known[name]), value, here)
            elif table := _table_with(name):
                self._refuse(here, value, Cause.WRONG_TABLE, table)
            elif nearest := _nearest(name, known) or _nearest(_meant(name, known), known):
                self._refuse(here, value, Cause.MISSPELT_KEY, nearest)
            else:
                self._refuse(here, value, Cause.NO_SUCH_KEY)
        return {name: entry for name, entry in entries.items() if entry is not _LEFT_OUT}

    def _in_lower_case(self, table: dict[str, Any], path: KeyPath) -> dict[str, Any]:
        """Return a table with its keys in lower case.

        Tables whose names differ only in case are merged, as are such lists at the top level. Any
        other key that is given twice with different values keeps the first, with a complaint.
        """
        merged: dict[str, Any] = {}
        for written, value in table.items():
            name = written.lower()
            earlier = merged.setdefault(name, value)
            if earlier is value:
                continue
            if isinstance(earlier, dict) and isinstance(value, dict):
                apart = {key.swapcase() if key in earlier else key: value[key] for key in value}
                merged[name] = earlier | apart
            elif isinstance(earlier, list) and isinstance(value, list) and not path:
                merged[name] = earlier + value
            elif earlier != value:
                self._refuse((*path, name[:_LONGEST_KEY]), value, Cause.TWICE)
        return merged

    def _single(self, kind: Any, given: Any, path: KeyPath) -> Any:
        """Convert a single value leniently, or refuse it.

        msgspec's lax mode accepts "1", "true" and 1.0. A whole number is accepted as text, so that
        a PIN or a name may lack its quotes.
        """
        info = _info(kind)
        if isinstance(given, str) and "\N{REPLACEMENT CHARACTER}" in given:
            return self._refuse(path, given, Cause.BAD_LETTER)
        if isinstance(given, str) and not isinstance(info, inspect.StrType):
            given = given.strip().lower()
        elif type(given) is int and isinstance(info, inspect.StrType):
            given = str(given)
        try:
            value = msgspec.convert(given, kind, strict=False)
        except msgspec.ValidationError:
            cause, blanks = _wanted(kind, given)
            return self._refuse(path, given, cause, *blanks)
        if path == ("cabinet", "time_zone") and value:
            if not (zone := zone_named(value)):
                return self._refuse(path, given, Cause.NOT_A_ZONE)
            value = str(zone)
        self.stated.add(path)
        return value
