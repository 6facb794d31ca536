"""The operator's orders: reading one from the command line, and telling what became of it."""

import json
from contextlib import suppress

import msgspec
import tomli
from msgspec.structs import replace

from kiosk.commands import CommandError
from kiosk.commands.fleet.summary import Standing
from kiosk.links.fleet.messages import ALL, OrderMessage
from kiosk.model.fleet.reconciling import Member
from kiosk.model.fleet.snapshot import Report
from kiosk.model.operator.settings import objection, ordered_value
from kiosk.settings.operator import ORDERABLE, CoinSettings
from kiosk.settings.values import Values

_LISTS = "cabinet.games", "coins.free_hours"


def _value(path: str, text: str) -> object:
    """Parse the value for the setting `path` as TOML, as in the operator's file.

    A shell strips quotes, so text and the items of a list may be given without them.
    """
    with suppress(ValueError, RecursionError):
        value = tomli.loads(f"value = {text}")["value"]
        return text if path == "cabinet.message" and not isinstance(value, str) else value
    if path in _LISTS:
        return [*filter(None, (each.strip(" '\"") for each in text.strip("[]").split(",")))]
    return text


def read_key(text: str) -> str:
    """Return the path of a setting that a fleet may change, or raise CommandError."""
    if (path := text.strip().lower()) not in ORDERABLE:
        raise CommandError(f"--unset takes one of {', '.join(ORDERABLE)}")
    return path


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


def order_words(key: str, value: object) -> str:
    return f"{key} = {json.dumps(value, ensure_ascii=False)}"


def ordered_coins(coins: CoinSettings, orders: dict[str, object]) -> CoinSettings:
    """Return a cabinet's [coins] after these orders. Raise ValueError if it would refuse them."""
    changes = {
        path.removeprefix("coins."): ordered_value(path, value)
        for path, value in orders.items()
        if path.startswith("coins.")
    }
    coins = replace(coins, **changes)
    for key, value in changes.items():
        if reason := objection(coins, key, value):
            raise ValueError(reason)
    return coins


def _is_refused(report: Report, key: str, value: object) -> bool:
    try:
        if report.coins:
            ordered_coins(report.coins, {key: value})
    except ValueError:
        return True
    return False


def standing(member: Member, given: dict[tuple[str, str], OrderMessage]) -> dict[str, Standing]:
    """Return, by key, what became of a cabinet's orders: taken, waiting, overruled or ignored."""
    report, found = member.report, {}
    for key in ORDERABLE:
        seen, in_force = report.orders.get(key, ("", False))
        orders = [given.get((to, key)) for to in (report.cabinet or "", ALL)]
        # An order for a card that has been replaced comes along in its backup.
        orders += [o for to in member.replaced if (o := given.get((to, key))) and o.id == seen]
        if live := [order for order in orders if order and not order.withdrawn]:
            order = max(live, key=lambda each: (each.number, each.id == seen))
            if order.id == seen:
                outcome = "taken" if in_force else "overruled"
            elif not report.control:
                outcome = "ignored"
            else:
                outcome = "overruled" if _is_refused(report, key, order.value) else "waiting"
            found[key] = Standing(order.value, outcome)
    return found
