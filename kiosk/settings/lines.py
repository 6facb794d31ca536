"""Parses the operator's file with tomllib, leaving out the lines that it refuses."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from typing import Any

from kiosk.settings.doubts import is_known, resembled_by
from kiosk.settings.mistakes import Cause, Doubt, Mistake

KeyPath = tuple[str | int, ...]  # in lower case; a number counts [[tables]] or items, from 1

_MOST_BAD_LINES = 20
_MOST_DOTS = 100  # tomllib's memory grows with the square of a dotted key's length
_LONGEST_ENTRY = 30  # lines
_DISCARDED = "_discarded"  # the table that takes the keys of one that is left out
_TRUTH = re.compile(r"^\s*[\w.]+\s*=\s*(true|false)\b", re.IGNORECASE)
_KEY = re.compile(r"\s*([\w.]{1,40})\s*=")


def _parsed(lines: list[str]) -> dict[str, Any] | str:
    """The document, or the parser's complaint."""
    try:
        return tomllib.loads("\n".join([*lines, ""]))
    except (ValueError, RecursionError) as error:
        return str(error)


def _is_heading(line: str) -> bool:
    return line.lstrip().startswith("[")


def _is_blank(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


class Lines:
    """One file's text. `document` is None if too little of it is TOML to go on."""

    def __init__(self, text: str) -> None:
        self._lines = [
            _TRUTH.sub(lambda match: match[0].lower(), each) for each in text.split("\n")
        ]
        self.mistakes: list[Mistake] = []
        self.doubts = Doubt.NONE
        self.garbled = False  # a line was left out that could have meant anything
        self.discarded: list[Any] = []  # the tables that were left out
        self.document = self._parse()
        if not self.document and "\0" in text:
            self.document = None

    def _parse(self) -> dict[str, Any] | None:
        for index, line in enumerate(self._lines):
            if line.count(".") > _MOST_DOTS and not _is_blank(line):
                self._leave_out(index, Cause.TOO_DEEP, _MOST_DOTS)
        if isinstance(document := _parsed(self._lines), str):
            self._leave_out_broken_entries()
        while isinstance(document, str) and isinstance(document := _parsed(self._lines), str):
            # Each entry is sound alone, so one is given twice, and the parser knows where.
            where = re.search(r"at line (\d+)", document)
            if not where or len(self.mistakes) >= _MOST_BAD_LINES:
                return None
            index = int(where[1]) - 1
            self._leave_out(
                index, Cause.TABLE_TWICE if _is_heading(self._lines[index]) else Cause.TWICE
            )
        self.discarded = [document.pop(_DISCARDED, {})]
        return document

    def _entries(self) -> Iterator[tuple[int, dict[str, Any] | None]]:
        """The first line of each heading or key, and what it comes to alone, or None.

        The parser misses a closing quote or bracket only lines later, so each is tried alone.
        """
        index, lines = 0, self._lines
        while index < len(lines):
            ends = range(index + 1, min(index + _LONGEST_ENTRY, len(lines)) + 1)
            tries = ((end, _parsed(lines[index:end])) for end in ends)
            end, entry = next(
                (each for each in tries if isinstance(each[1], dict)), (index + 1, "")
            )
            if entry != {}:
                yield index, entry if isinstance(entry, dict) else None
            index = end

    def _leave_out_broken_entries(self) -> None:
        in_list = False  # the lines that follow a broken list's first are part of that mistake
        for index, entry in self._entries():
            line = self._lines[index]
            if len(self.mistakes) >= _MOST_BAD_LINES:
                return
            if entry is None and in_list and "=" not in line and not _is_heading(line):
                self._lines[index], in_list = "", "]" not in line
                continue
            in_list = entry is None and bool(re.search(r"=\s*\[[^\]]*$", line))
            if entry is None:
                self._leave_out(index, Cause.BAD_HEADING if _is_heading(line) else Cause.BAD_LINE)

    def _leave_out(self, index: int, cause: Cause, *blanks: object) -> None:
        line = self._lines[index]
        key = match[1] if (match := _KEY.match(line)) else ""
        self.mistakes.append(Mistake(cause, blanks, index + 1, key))
        self._lines[index] = f"[[{_DISCARDED}]]" * _is_heading(line)  # or its keys would move up
        if not _is_blank(line):
            for before_equals in line.split("=")[:-1][:_MOST_DOTS]:  # lines may have run together
                self.doubts |= resembled_by(
                    "".join(re.findall(r"[\w.]+", before_equals[-80:])[-1:])
                )
            plain_heading = _is_heading(line) and not re.search(
                "=|cabinet|coins|service", line, re.I
            )
            self.garbled |= not is_known(key) and not plain_heading

    def numbers(self) -> dict[KeyPath, int]:
        """The line on which each table and key is given, from 1. Of two, it is the later."""
        numbers: dict[KeyPath, int] = {}
        table: KeyPath = ()
        seen = Counter[KeyPath]()
        for index, entry in self._entries():
            heading = _is_heading(self._lines[index])
            path: KeyPath = () if heading else table
            inner: Any = entry
            while isinstance(inner, dict) and len(inner) == 1:
                ((key, inner),) = inner.items()
                path = *path, key.lower()
                numbers.setdefault(path, index + 1)
            if heading:
                seen[path] += 1
                table = path = (*path, seen[path]) if isinstance(inner, list) else path
            numbers[path] = index + 1
        return numbers
