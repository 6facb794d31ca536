"""Parsing the operator's file as TOML, and finding the line on which each key stands."""

import re
from collections import Counter
from typing import Any

import tomli

from kiosk.settings.doubts import is_known
from kiosk.settings.mistakes import Cause, Mistake

KeyPath = tuple[str | int, ...]  # lower-case keys; a number counts [[tables]] or items, from 1

_MOST_DOTS = 100  # a parser's memory grows with the square of a dotted key's length
_TRUTH = re.compile(r"^[ \t]*[\w.]+[ \t]*=[ \t]*(true|false)\b", re.IGNORECASE | re.MULTILINE)
_KEY = re.compile(r"\s*([\w.]{1,80})\s*=")
_HEADING = re.compile(r"\s*(\[\[?)\s*([\w.]{1,80})\s*\]")


def parse(text: str) -> dict[str, Any] | Mistake:
    """Return the file's tables, or else its first mistake in the parser's own words.

    `True` and `FALSE` are taken, although TOML has them in lower case only.
    """
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if line.count(".") > _MOST_DOTS and not line.lstrip().startswith("#"):
            return Mistake(Cause.TOO_DEEP, (_MOST_DOTS,), number)
    try:
        return tomli.loads(_TRUTH.sub(lambda match: match[0].lower(), text))
    except tomli.TOMLDecodeError as error:
        number = min(error.lineno, len(text.rstrip().split("\n")))
        key = _KEY.match(lines[number - 1])
        # An unknown word is not quoted, because it may be a password that has lost its key.
        known = key[1] if key and is_known(key[1].lower()) else ""
        return Mistake(Cause.NOT_TOML, (error.msg,), number, known)
    except (ValueError, RecursionError):  # a number or a nesting is beyond Python's limits
        return Mistake(Cause.NOT_TEXT)


def line_numbers(text: str) -> dict[KeyPath, int]:
    """Return the line, from 1, of each heading and of each key that begins a line."""
    numbers: dict[KeyPath, int] = {}
    table: KeyPath = ()
    seen = Counter[KeyPath]()
    for number, line in enumerate(text.lower().split("\n"), 1):
        if heading := _HEADING.match(line):
            table = tuple(heading[2].split("."))
            seen[table] += 1
            path = table = (*table, seen[table]) if heading[1] == "[[" else table
        elif key := _KEY.match(line):
            path = *table, *key[1].split(".")
        else:
            continue
        for length in range(1, len(path)):
            numbers.setdefault(path[:length], number)
        numbers[path] = number
    return numbers
