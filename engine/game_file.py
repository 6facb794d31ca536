"""Turning the text of a game file into a game. docs/game-files.md describes the file."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import Any, Literal, get_args, get_origin

import msgspec
import tomli
from msgspec import Struct
from msgspec.structs import asdict, fields

from engine.described import DescribedGame, OwnGame
from engine.errors import GameFileError, quote
from engine.rules import About, Rules

MOST_BYTES = 16 * 1024
_MOST_DOTS = 1000  # in one line; a parser's memory grows with the square of a dotted key's length
_TRUTH = re.compile(r"^[ \t]*\w+[ \t]*=[ \t]*(true|false)\b", re.IGNORECASE | re.MULTILINE)
_TYPES = {field.name: field.type for table in (Rules, About) for field in fields(table)}
_WANTED = {
    "columns": "a list of 1 to 18 numbers, each at least 1",
    "hidden": "a list of numbers, none below 0",
    "reserve": "a list of up to 16 numbers, each at least 1",
    **dict.fromkeys(["cells", "filled"], "a number from 0 to 8"),
    "draw": "a number from 1 to 9",
    "passes": "a number from 0 to 999",
    "take_back": "true or false",
    "minutes": "a number from 1 to 99",
    **dict.fromkeys(["title", "short_title"], "up to 40 letters, in quotes"),
    "goal": "up to 200 letters, in quotes",
    "strategy": "up to 2,000 letters, in quotes",
}


def _parsed(data: bytes) -> dict[str, Any]:
    """Return a file's keys, in lower case, with their values."""
    if len(data) > MOST_BYTES:
        raise GameFileError("", f"it is over {MOST_BYTES // 1024} KiB")
    try:
        text = data.decode("utf-8-sig")
        if "\0" in text or any(line.count(".") > _MOST_DOTS for line in text.split("\n")):
            raise ValueError
        given = tomli.loads(_TRUTH.sub(lambda match: match[0].lower(), text))
    except tomli.TOMLDecodeError as error:
        key, is_value, _ = text.split("\n")[error.lineno - 1].partition("=")
        advice = ' (words need plain "quotes")' * (error.msg == "Invalid value")
        reason = f"line {error.lineno}: {error.msg}{advice}"
        raise GameFileError(
            key.strip() if is_value and key.strip() in _TYPES else "", reason
        ) from None
    except (ValueError, RecursionError):
        raise GameFileError("", "it is not TOML; save it as plain text in UTF-8") from None
    table: dict[str, Any] = {}
    for key, value in given.items():
        if table.setdefault(key.lower(), value) != value:
            raise GameFileError(key.lower(), "it is given twice")
    return table


def _value(key: str, given: Any) -> Any:
    """Convert one value to its key's type. A word that is chosen may be in any letter case."""
    if key not in _TYPES:
        nearest = "".join(
            f"; did you mean {each}?" for each in get_close_matches(key[:40], _TYPES, 1)
        )
        raise GameFileError(key, f"no such key{nearest}")
    choices = get_args(_TYPES[key]) if get_origin(_TYPES[key]) is Literal else ()
    if choices and isinstance(given, str):
        given = given.strip().lower()
    try:
        return msgspec.convert(given, _TYPES[key])
    except msgspec.ValidationError:
        wanted = "one of " + ", ".join(map(quote, choices)) if choices else _WANTED[key]
        raise GameFileError(key, f"it must be {wanted}") from None


def _part(table: type[Struct], values: dict[str, Any]) -> dict[str, Any]:
    return {key: values[key] for key in table.__struct_fields__ if key in values}


def read_game(
    name: str, data: bytes, rules_of: Callable[[str], Rules | None], own: bool = False
) -> type[DescribedGame]:
    """Return the game that a file describes, or raise GameFileError.

    `rules_of` gives the rules of a shipped game, if a file could state them, for the key `like`.
    """
    given, values = _parsed(data), {}
    if "like" in given:
        if not (pattern := rules_of(str(given.pop("like")).strip().lower())):
            raise GameFileError(
                "like", 'it must be a game that a file can describe, such as "yukon"'
            )
        values = asdict(pattern)
    values |= {key: _value(key, value) for key, value in given.items()}
    if "columns" not in values:
        raise GameFileError("columns", "it is missing")
    rules, about = Rules(**_part(Rules, values)), About(**_part(About, values))
    if fault := rules.contradiction():
        key, reason = fault
        raise GameFileError(
            key, reason + " (it comes from like)" * (key in values and key not in given)
        )
    base = OwnGame if own else DescribedGame
    return type(base)(name, (base,), {"name": name, "rules": rules.plain(), "about": about})  # type: ignore[misc,no-any-return]
