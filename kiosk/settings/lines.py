"""Parsing of the operator's file with tomllib, leaving out the lines that tomllib refuses."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from typing import Any

from kiosk.settings.doubts import is_known, resembled_by
from kiosk.settings.mistakes import Cause, Doubt, Mistake

KeyPath = tuple[str | int, ...]  # lower-case keys; a number counts [[tables]] or items, from 1

_MOST_BAD_LINES = 20
_MOST_DOTS = 100  # tomllib's memory grows with the square of a dotted key's length
_LONGEST_ENTRY = 30  # lines that one key's value may span
_DISCARDED = "_discarded"  # the table that collects the keys under a heading that is left out
_TRUTH = re.compile(r"^\s*[\w.]+\s*=\s*(true|false)\b", re.IGNORECASE)
_KEY = re.compile(r"\s*([\w.]{1,40})\s*=")


def _parsed(lines: list[str]) -> dict[str, Any] | str:
    """Parse lines as TOML, and return the document or else the parser's error message."""
    try:
        return tomllib.loads("\n".join([*lines, ""]))
    except (ValueError, RecursionError) as error:
        return str(error)


def _is_heading(line: str) -> bool:
    return line.lstrip().startswith("[")


def _is_blank(line: str) -> bool:
    """Return whether a line is empty or only a comment."""
    return line.lstrip()[:1] in ("", "#")


class Lines:
    """The text of one file, parsed as far as possible, with the mistakes found in its syntax.

    `document` is None if too little of the text is TOML to be used.
    """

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
        """Leave out bad lines until the rest parses. Return the document, or None on giving up."""
        for index, line in enumerate(self._lines):
            if line.count(".") > _MOST_DOTS and not _is_blank(line):
                self._leave_out(index, Cause.TOO_DEEP, _MOST_DOTS)
        if isinstance(document := _parsed(self._lines), str):
            self._leave_out_broken_entries()
        while isinstance(document, str) and isinstance(document := _parsed(self._lines), str):
            # Every entry parses alone, so one must be a duplicate. The error gives its line.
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
        """Yield each heading's or key's first line index, and the entry parsed alone or None.

        None means that the entry does not parse. Each entry is tried alone because the parser
        notices a missing quote or bracket only several lines later.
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
        """Leave out every heading or key that does not parse alone."""
        in_list = False  # True in a broken list, whose later lines belong to the same mistake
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
        """Remove a line, record its mistake, and note which guards the line may have set."""
        line = self._lines[index]
        key = match[1] if (match := _KEY.match(line)) else ""
        self.mistakes.append(Mistake(cause, blanks, index + 1, key))
        # A heading is replaced, not blanked, or its keys would join the table above it.
        self._lines[index] = f"[[{_DISCARDED}]]" * _is_heading(line)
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
        """Return the line number, from 1, of each table and key. Of duplicates, the later wins."""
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
