"""Reads the operator's file. Whatever is wrong in it is named, and costs only its key or line."""

import json
import re
import tomllib
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import msgspec
from msgspec import Struct, inspect

from engine.games import GAMES
from hw.declaration import settings_of
from kiosk.i18n.languages import languages
from kiosk.settings.operator import LONGEST_PIN, PIN_PATTERN, SHORTEST_PIN, Config

MOST_CHARACTERS = 65536
_MOST_BAD_LINES = 20
_LONGEST_ENTRY = 30  # lines
_DISCARDED = "_discarded"
_LEFT_OUT = object()
_TRUTH = re.compile(r"^\s*[\w.]+\s*=\s*(true|false)\b", re.IGNORECASE)


def _one_of(values: Sequence[object]) -> Any:
    return bool if isinstance(values[0], bool) else Literal[*values]


# The store takes any language and checks the rules as a whole. The file names each mistake.
_STRICTER = {
    "cabinet.setup.language": _one_of(languages()),
    "cabinet.setup.rules": {
        game.name: {key: _one_of(values) for key, values in game.choices.items()} for game in GAMES
    },
}


def read(path: Path) -> tuple[Config, list[str]]:
    """The settings, and what is wrong with the file. No problem quotes a value: one is a PIN."""
    problems: list[str] = []
    config = _table(Config, _document(path, problems), "", problems)
    return config, problems


def _document(path: Path, problems: list[str]) -> dict[str, Any]:
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(MOST_CHARACTERS + 1)
    except OSError as error:
        problems.append(f"{path}: {error.strerror}")
        return {}
    if len(text) > MOST_CHARACTERS:
        problems.append(f"it is longer than {MOST_CHARACTERS} characters")
        return {}
    lines = [_TRUTH.sub(lambda match: match[0].lower(), line) for line in text.split("\n")]
    bad: list[str] = []
    while (wrong := _error(lines)) and len(bad) < _MOST_BAD_LINES:
        index = _culprit(lines, wrong)
        what, cause = f"line {index + 1}", wrong.partition(" (at ")[0]
        if name := re.match(r"\s*([\w.]{1,40})\s*=", lines[index]):
            what += f" ({name[1]})"
        heading = lines[index].lstrip().startswith("[")
        bad.append(f"{what} is left out{', with its table' * heading}: {cause}")
        lines[index] = f"[[{_DISCARDED}]]" * heading  # or its keys would join the table before
    document = {} if wrong else tomllib.loads("\n".join(lines))
    document.pop(_DISCARDED, None)
    if wrong or (not document and "\0" in text):
        bad = ["it is not TOML; save it as plain text in UTF-8"]
    problems += bad
    return document


def _error(lines: list[str]) -> str:
    try:
        tomllib.loads("\n".join([*lines, ""]))
    except (ValueError, RecursionError) as error:
        return str(error)
    return ""


def _culprit(lines: list[str], error: str) -> int:
    """The parser misses a closing quote or bracket only lines later, so each entry is tried alone.
    If all are sound, one is given twice, and the parser knows where."""
    index = 0
    while index < len(lines):
        ends = range(index + 1, index + _LONGEST_ENTRY)
        if not (end := next((end for end in ends if not _error(lines[index:end])), 0)):
            return index
        index = end
    where = re.search(r"at line (\d+)", error)
    return int(where[1]) - 1 if where else len(lines) - 1


def _nearest(wrong: object, choices: Any) -> str:
    if type(wrong) is int and all(type(each) is int for each in choices):
        return json.dumps(min(choices, key=lambda each: abs(each - wrong)))
    spelled = {str(each): each for each in choices}
    return json.dumps(spelled[get_close_matches(str(wrong).lower()[:40], spelled, 1, 0)[0]])


def _fields(kind: type[Struct]) -> dict[str, Any]:
    return {key: setting.type for key, setting in settings_of(kind).items()}


def _is_table(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)


def _unknown(name: str, known: dict[str, Any]) -> str:
    for table, kind in _fields(Config).items():
        if _is_table(kind) and name in _fields(kind):
            return f"it belongs under [{table}]"
    return f"no such key; the nearest is {_nearest(name, known)}" if known else "no such key"


def _entries(known: dict[str, Any], given: Any, path: str, problems: list[str]) -> dict[str, Any]:
    if not isinstance(given, dict):
        problems.append(f"{path}: it must be a table")
        return {}
    entries = {}
    for written, value in given.items():
        name = written.lower()
        here = f"{path}.{name[:40]}".lstrip(".")
        if name not in known:
            problems.append(f"{here}: {_unknown(name, known)}")
        elif name in entries:
            problems.append(f"{here}: it is given twice")
        else:
            entries[name] = _value(_STRICTER.get(here, known[name]), value, here, problems)
    return {name: entry for name, entry in entries.items() if entry is not _LEFT_OUT}


def _table(kind: type[Struct], given: Any, path: str, problems: list[str]) -> Any:
    try:
        return kind(**_entries(_fields(kind), given, path, problems))
    except (TypeError, ValueError) as error:  # a key that it cannot do without
        problems.append(f"{path} is left out: {error}")
        return _LEFT_OUT


def _value(kind: Any, given: Any, path: str, problems: list[str]) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if _is_table(kind):
        return _table(kind, given, path, problems)
    if isinstance(kind, dict):
        return _entries(kind, given, path, problems)
    if origin is tuple and parts[-1] is ...:
        items = enumerate(given if isinstance(given, list) else [given], 1)
        each = (_value(parts[0], item, f"{path}[{n}]", problems) for n, item in items)
        return tuple(item for item in each if item is not _LEFT_OUT)
    if origin is dict and get_origin(parts[0]) is Literal:
        return _entries(dict.fromkeys(get_args(parts[0]), parts[1]), given, path, problems)
    return _single(kind, given, path, problems)


def _single(kind: Any, given: Any, path: str, problems: list[str]) -> Any:
    info = inspect.type_info(kind)
    info = info.types[0] if isinstance(info, inspect.UnionType) else info
    if isinstance(given, str) and "\N{REPLACEMENT CHARACTER}" in given:
        problems.append(f"{path}: a letter in it cannot be read; save the file as UTF-8")
        return _LEFT_OUT
    if isinstance(given, str) and isinstance(info, inspect.LiteralType):
        given = given.lower()
    try:
        return msgspec.convert(given, kind)
    except msgspec.ValidationError as error:
        problems.append(f"{path}: {_wanted(info, given) or str(error).replace('`', '')}")
        return _LEFT_OUT


def _wanted(info: inspect.Type, given: Any) -> str | None:
    """In an operator's words, for the commonest kinds of value."""
    match info:
        case inspect.LiteralType(values=values):
            choices = ", ".join(map(json.dumps, values))
            return f"the nearest right value is {_nearest(given, values)}, of {choices}"
        case inspect.BoolType():
            return "it must be true or false, without quotes"
        case inspect.IntType(ge=low, le=high) if high is not None:
            return f"it must be a whole number from {low} to {high}, without quotes"
        case inspect.FloatType(ge=low, le=high) if high is not None:
            return f"it must be a number from {low} to {high}, without quotes"
        case inspect.StrType(pattern=pattern) if pattern == PIN_PATTERN:
            return f"it must be {SHORTEST_PIN} to {LONGEST_PIN} digits, in quotes"
        case inspect.StrType() if not isinstance(given, str):
            return "it must be in quotes"
        case inspect.StrType(max_length=int(most)):
            return f"it must be {most} letters at most"
    return None
