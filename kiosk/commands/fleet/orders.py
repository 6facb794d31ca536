"""The operator's orders: reading one from the command line, and telling what became of it."""

import tomllib
from contextlib import suppress

import msgspec

from kiosk.commands import CommandError
from kiosk.links.fleet.messages import ALL, OrderMessage
from kiosk.model.fleet.snapshot import Report
from kiosk.settings.operator import ORDERABLE
from kiosk.settings.values import Values

_LISTS = "cabinet.games", "coins.free_hours"


def _value(path: str, text: str) -> object:
    """Parse the value for the setting `path` as TOML, as in the operator's file.

    A shell strips quotes, so text and the items of a list may be given without them.
    """
    with suppress(ValueError, RecursionError):
        value = tomllib.loads(f"value = {text}")["value"]
        return text if path == "cabinet.message" and not isinstance(value, str) else value
    if path in _LISTS:
        return [*filter(None, (each.strip(" '\"") for each in text.strip("[]").split(",")))]
    return text


def read_order(text: str) -> tuple[str, object]:
    """Parse KEY=VALUE into a setting's path and a value that is ready for JSON.

    The value is checked like a line of the operator's file, and a mistake raises CommandError.
    """
    path, equals, written = text.encode(errors="replace").decode().partition("=")
    path = path.strip().lower()
    if not equals or path not in ORDERABLE:
        raise CommandError(f"--set takes KEY=VALUE, with one of {', '.join(ORDERABLE)}")
    table, key = path.split(".")
    values = Values({table: {key: _value(path, written.strip())}})
    for _, (cause, blanks) in values.complaints:
        raise CommandError(f"{path}: {cause.value.format(*blanks)}")
    return path, msgspec.to_builtins(getattr(getattr(values.config, table), key), str_keys=True)


def standing(report: Report, given: dict[tuple[str, str], OrderMessage]) -> dict[str, str]:
    """Return, by key, what became of a cabinet's orders: taken, waiting, overruled or ignored."""
    words = {}
    for key in ORDERABLE:
        if orders := [given[to, key] for to in (ALL, report.cabinet or "") if (to, key) in given]:
            seen, in_force = report.orders.get(key, ("", False))
            if seen == max(orders, key=lambda order: order.time).id:
                words[key] = "taken" if in_force else "overruled"
            else:
                words[key] = "waiting" if report.control else "ignored"
    return words
