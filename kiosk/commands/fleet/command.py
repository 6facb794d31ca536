"""`cabinet fleet`: carry out what the flags ask for."""

import json
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from hw.reactor import Reactor
from kiosk.commands import CommandError
from kiosk.commands.config import load_with_fleet
from kiosk.commands.fleet import printing
from kiosk.commands.fleet.exports import read_exports
from kiosk.commands.fleet.orders import read_order, standing
from kiosk.commands.fleet.page import page
from kiosk.commands.fleet.summary import Member, Summary
from kiosk.links.fleet.messages import ALL, CABINET_ID, SCORE_ID

if TYPE_CHECKING:
    from kiosk.links.fleet.office import Office

_ACTIONS = "set", "scores", "delete_score", "forget"  # flags that replace the report


def run(arguments: Namespace) -> int:
    actions = [name for name in _ACTIONS if getattr(arguments, name)]
    if len(actions) + bool(arguments.exports) > 1 or (arguments.json and arguments.csv):
        raise CommandError("those do not go together; do one thing at a time")
    if not (arguments.exports or arguments.config):
        raise CommandError("name some exports, or give --config with a file that has [fleet]")
    cabinet = arguments.cabinet and _checked(arguments.cabinet, CABINET_ID, "cabinet")
    if arguments.exports:
        members, all_read = read_exports(arguments.exports)
        _report(members, cabinet, arguments)
        return 0 if all_read else 1
    orders = dict(map(read_order, arguments.set))
    with _open_office(arguments.config) as office:
        if orders:
            _send_orders(office, orders, cabinet)
        elif arguments.scores:
            printing.scores(office.scores(), arguments.json, arguments.csv)
        elif arguments.delete_score:
            _delete_score(office, _checked(arguments.delete_score, SCORE_ID, "score"))
        elif arguments.forget:
            if not office.forget(_checked(arguments.forget, CABINET_ID, "cabinet")):
                raise CommandError("the broker has nothing of that cabinet")
            print("Forgotten. It comes back if its link ever connects again.")
        else:
            given = office.orders()
            members = [Member(r, online, standing(r, given)) for r, online in office.reports()]
            _report(members, cabinet, arguments)
    return 0


def _checked(given: str, pattern: str, thing: str) -> str:
    """Return an id trimmed and in lower case. Raise CommandError unless it matches `pattern`."""
    if not re.match(pattern, plain := given.strip().lower()):
        where = "cabinet fleet --scores" if thing == "score" else "cabinet fleet"
        raise CommandError(f"{given!r:.60} is not the id of a {thing}; `{where}` lists them")
    return plain


@contextmanager
def _open_office(config: Path) -> Iterator["Office"]:
    """Connect to the broker for a `with` block, turning a BrokerError into a CommandError."""
    from kiosk.links.fleet.connection import BrokerError  # imported late: exports need no MQTT
    from kiosk.links.fleet.office import Office

    settings = load_with_fleet(config).config.fleet
    try:
        with closing(Reactor()) as reactor, closing(Office(settings, reactor)) as office:
            yield office
    except BrokerError as error:
        raise CommandError(f"{settings.broker}: {error}") from None


def _send_orders(office: "Office", orders: dict[str, object], cabinet: str | None) -> None:
    """Send orders to one cabinet, or to all for None, and say how many will ignore them."""
    reports = [each for each, _ in office.reports() if cabinet in (None, each.cabinet)]
    for key, value in orders.items():
        office.order(cabinet or ALL, key, value)
        print(f"{key} = {json.dumps(value, ensure_ascii=False)}, for {cabinet or 'all cabinets'}.")
    if not reports:
        print("No such cabinet has reported yet. The order waits on the broker.")
    elif deaf := sum(not each.control for each in reports):
        print(f"{deaf} of {len(reports)} will not take it, for lack of control = true.")
    print("`cabinet fleet` shows which have taken it.")


def _delete_score(office: "Office", score: str) -> None:
    known = any(each.id == score for each in office.scores())
    office.delete_score(score)
    print("Deleted." if known else "The broker has no such score now, and none will be shown.")


def _report(members: list[Member], cabinet: str | None, arguments: Namespace) -> None:
    """Output the report on one cabinet, or on all for None, in the form that the flags ask for."""
    summary = Summary([m for m in members if cabinet in (None, m.report.cabinet)], date.today())
    if arguments.html:
        arguments.html.write_text(page(summary), encoding="utf-8")
    if arguments.json:
        for member in summary.members:
            line = msgspec.to_builtins(member.report)
            kept = {key: line[key] for key in ("cabinet", "venue", "version", "time")}
            rest = {"audits": line["audits"], "faults": line["faults"], "orders": member.orders}
            print(json.dumps(kept | {"online": member.online} | rest))
    elif arguments.csv:
        printing.spreadsheet(summary, sys.stdout)
    elif arguments.html:
        print(f"Wrote {arguments.html}.")
    else:
        printing.table(summary)
