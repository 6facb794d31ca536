"""Changing a few values in the text of the operator's file, and leaving the rest as it is."""

import json
from collections.abc import Mapping

from kiosk.settings.mistakes import Mistake
from kiosk.settings.syntax import line_numbers, parse


def with_values(text: str, values: Mapping[str, object]) -> str:
    """Return the text with these values, each given by its path, such as coins.per_game.

    Raise ValueError if the text is not TOML, or is laid out so that a line cannot say the value.
    """
    for path, value in values.items():
        text = _with_value(text, path, json.dumps(value, ensure_ascii=False))
    if isinstance(parse(text), Mistake):
        raise ValueError("the operator's file cannot take these values")
    return text


def _with_value(text: str, path: str, written: str) -> str:
    lines, (table, _, key) = text.split("\n"), path.rpartition(".")
    headings = ["".join(line.partition("#")[0].lower().split()) for line in lines]
    if number := line_numbers(text).get(tuple(path.split("."))):
        lines[number - 1] = f"{lines[number - 1].partition('=')[0]}= {written}"
    elif f"[{table}]" in headings:
        lines.insert(headings.index(f"[{table}]") + 1, f"{key} = {written}")
    elif (at := _unused_heading(lines, table)) is not None:
        lines[at : at + 1] = lines[at].removeprefix("# "), f"{key} = {written}"
    else:
        lines += [f"[{table}]", f"{key} = {written}", ""]
    return "\n".join(lines)


def _unused_heading(lines: list[str], table: str) -> int | None:
    """Return the index of the table's heading behind a #, if using it would move no other key.

    The example file asks its reader to take that # away, which must not give the heading twice.
    """
    for at, line in enumerate(lines):
        if line.startswith(f"# [{table}]"):
            in_use = (each.strip() for each in lines[at:] if each.partition("#")[0].strip())
            return at if next(in_use, "[").startswith("[") else None
    return None
