"""`cabinet fleet`: carry out what the flags ask for."""

import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from hw.reactor import Reactor
from kiosk.commands import CommandError
from kiosk.commands.config import load, load_with_fleet, own_games
from kiosk.commands.fleet import printing
from kiosk.commands.fleet.exports import read_exports
from kiosk.commands.fleet.orders import read_key, read_order, standing
from kiosk.commands.fleet.page import page
from kiosk.commands.fleet.summary import Line, Period, Summary, last_days
from kiosk.links.fleet.messages import ALL, CABINET_ID, SCORE_ID, OrderMessage
from kiosk.model.fleet.reconciling import Card, Member, reconcile

if TYPE_CHECKING:
    from kiosk.links.fleet.office import Office

_ACTIONS = "set", "unset", "scores", "delete_score", "forget"  # flags that replace the report
_FORMS = "json", "csv", "check", "statements"  # flags that replace its table
_YEARS = range(2000, 2200)


def run(arguments: Namespace) -> int:
    actions, forms = (
        [name for name in each if getattr(arguments, name)] for each in (_ACTIONS, _FORMS)
    )
    if len(actions) + bool(arguments.exports) > 1 or len(forms) > 1:
        raise CommandError("those do not go together; do one thing at a time")
    if not (arguments.exports or arguments.config):
        raise CommandError("name some exports, or give --config with a file that has [fleet]")
    first, last = _day(arguments.first), _day(arguments.last)
    if first and last and first > last:
        raise CommandError("--from is after --to")
    own_games(arguments)
    exported, all_read = read_exports(arguments.exports)
    if arguments.exports and not load(arguments.config).config.fleet.broker:
        return _report(exported, {}, _period(first, last, exported), arguments) or int(not all_read)
    orders, keys = dict(map(read_order, arguments.set)), [*map(read_key, arguments.unset)]
    with _open_office(arguments.config) as office:
        if orders or keys:
            _change_orders(office, orders, keys, arguments.cabinet)
        elif arguments.scores:
            printing.scores(office.scores(), arguments.json, arguments.csv)
        elif arguments.delete_score:
            _delete_score(office, _checked(arguments.delete_score, SCORE_ID, "score"))
        elif arguments.forget:
            if not office.forget(_checked(arguments.forget, CABINET_ID, "cabinet")):
                raise CommandError("the broker has nothing of that cabinet")
            print("Forgotten. It comes back if its link ever connects again.")
        else:
            cards = office.cards()
            asked = _period(first, last, cards + exported)
            latest = last_days((card.report for card in cards + exported), date.today())
            # The month before shows whether the broker's days reach back far enough.
            wanted = Period(asked.first - timedelta(31), asked.last).months() if asked else []
            cards = office.with_days(cards, sorted({*wanted, *latest.months()})) + exported
            return _report(cards, office.orders(), asked, arguments) or int(not all_read)
    return 0


def _day(text: str | None) -> date | None:
    """Return the day that a flag gives, if it is given. Raise CommandError if it is no day."""
    if text is None:
        return None
    with suppress(ValueError):
        if (day := date.fromisoformat(text.strip())).year in _YEARS:
            return day
    raise CommandError(f"{text!r:.40} is not a day; write the year first, as in 2027-03-01")


def _period(first: date | None, last: date | None, cards: list[Card]) -> Period | None:
    """Return the days that were asked for. A missing end is today, and a start ten years before."""
    if not (first or last):
        return None
    latest = last_days((card.report for card in cards), date.today()).last
    last = last or max(first or latest, latest)
    return Period(first or date(last.year - 10, 1, 1), last)


def _chosen(cards: list[Card], name: str | None) -> list[Member]:
    """Return the cabinets that --cabinet names by an id or a venue, or all if it is not given.

    Raise CommandError if it is neither an id nor the name of a venue.
    """
    members = reconcile(cards, datetime.now(UTC))
    if name is None:
        return members
    plain = name.strip().casefold()
    chosen = [
        each
        for each in members
        if plain in (each.report.cabinet, *each.replaced, each.report.venue.casefold())
    ]
    if not (chosen and plain) and not re.match(CABINET_ID, plain):
        raise CommandError(f"{name!r:.60} is no cabinet's id or venue; `cabinet fleet` lists them")
    return chosen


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


def _change_orders(
    office: "Office", orders: dict[str, object], keys: list[str], name: str | None
) -> None:
    """Give `orders`, or withdraw those for `keys`, at the cabinets that --cabinet names."""
    from kiosk.commands.fleet import ordering  # imported late, as the office is

    members = _chosen(office.cards(), name)
    ids = [each.report.cabinet or "" for each in members]
    addressees = [ALL] if name is None else ids or [name.strip().lower()]
    if orders:
        ordering.give(office, orders, addressees, members)
    else:
        ordering.withdraw(office, keys, addressees, members)


def _delete_score(office: "Office", score: str) -> None:
    known = any(each.id == score for each in office.scores())
    office.delete_score(score)
    print("Deleted." if known else "The broker has no such score now, and none will be shown.")


def _report(
    cards: list[Card],
    orders: dict[tuple[str, str], OrderMessage],
    asked: Period | None,
    arguments: Namespace,
) -> int:
    """Output the report in the form that the flags ask for, and return the exit status."""
    lines = [Line(each, standing(each, orders)) for each in _chosen(cards, arguments.cabinet)]
    summary = Summary(lines, date.today(), asked)
    if arguments.html:
        arguments.html.write_text(page(summary), encoding="utf-8")
    if arguments.check:
        return int(printing.troubles(summary))
    if arguments.json:
        printing.json_lines(summary)
    elif arguments.csv:
        printing.spreadsheet(summary, sys.stdout)
    elif arguments.statements:
        printing.venue_statements(summary)
    elif arguments.html:
        print(f"Wrote {arguments.html}.")
    else:
        printing.table(summary)
    return 0
