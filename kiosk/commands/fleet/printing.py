"""The report for a terminal, and for a spreadsheet."""

import csv
import json
import sys
from collections.abc import Sequence
from typing import TextIO

import msgspec

from kiosk.commands.fleet.summary import COINS, Summary, amount
from kiosk.i18n.money import decimal
from kiosk.model.fleet.scores import FleetScore
from kiosk.model.scores.tables import merit

_MOST_NAMED = 8  # cabinets that one line of the orders names


def _plain(text: object) -> str:
    """Return text with unprintable characters made spaces, so that it cannot control a terminal."""
    return "".join(each if each.isprintable() else " " for each in str(text))


def _columns(rows: Sequence[Sequence[object]], left: int) -> None:
    """Print rows in columns, with the first `left` aligned left and the others aligned right."""
    cells = [[*map(_plain, row)] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        parts = (f"{cell:{'<' if at < left else '>'}{widths[at]}}" for at, cell in enumerate(row))
        print("  ".join(parts).rstrip())


def table(summary: Summary) -> None:
    """Print the report for a terminal: cabinets, takings, troubles, games and orders."""
    if not summary.members:
        print("No cabinet has reported.")
        return
    week, month = summary.week, summary.month
    rows: list[list[object]] = [
        ["Cabinet", "Venue", "State", "Last heard", "7 days", "30 days", "All time", "Plays"]
    ]
    for m in summary.members:
        sums = (amount(m.takings(each), m.unit) for each in (m.on(week), m.on(month), m.lifetime))
        plays = m.lifetime.get("plays", 0)
        rows.append([m.report.cabinet, m.report.venue, m.state, m.heard, *sums, plays])
    _columns(rows, left=4)
    print(f"\nTaken from {week[0]} to {week[-1]}: {_plain(summary.total(week))}.")
    print(f"In 30 days: {summary.total(month)}. In all: {summary.total(None)}.")
    troubles = [[m.name, words] for m in summary.members for words in summary.troubles(m)]
    print("\nNeeds a look:" if troubles else "\nNo cabinet is silent or faulty.")
    _columns([["", *row] for row in troubles], left=3)
    if games := summary.games():
        print()
        _columns([("Game", "Credits spent", "Plays", "Wins"), *games], left=1)
    if orders := summary.orders():
        print("\nOrders:")
        rows = []
        for key, word, members in orders:
            names = ", ".join(m.name for m in members[:_MOST_NAMED])
            rows.append(
                ["", key, f"{word}: {len(members)}", names + ", …" * (len(members) > _MOST_NAMED)]
            )
        _columns(rows, left=4)


def _cell(value: object) -> object:
    """Return a value made safe for a CSV cell.

    Text that begins like a formula gets a leading apostrophe, or a spreadsheet would run it.
    """
    if not isinstance(value, str):
        return value
    text = _plain(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _write(rows: Sequence[Sequence[object]], stream: TextIO) -> None:
    """Write rows as CSV. All text is quoted, as some spreadsheets would split it at a semicolon."""
    writer = csv.writer(stream, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([*map(_cell, row)] for row in rows)


def spreadsheet(summary: Summary, stream: TextIO) -> None:
    """Write the report as CSV, with a row for each cabinet."""
    periods = {"7_days": summary.week, "30_days": summary.month}
    meters = "money", "coins", "plays"
    head = ["cabinet", "venue", "version", "state", "time", "currency"]
    head += [*meters, "wins", *(f"{meter}_{name}" for name in periods for meter in meters)]
    rows: list[Sequence[object]] = [[*head, "faults"]]
    for m in summary.members:
        report, currency = m.report, "" if m.unit == COINS else m.unit
        row: list[object] = [report.cabinet, report.venue, report.version, m.state, m.heard]
        row.append(currency)
        for period in m.lifetime, *map(m.on, periods.values()):
            row.append(float(decimal(period.get("money", 0), currency)))
            row += period.get("coins", 0), period.get("plays", 0)
            row += [period.get("wins", 0)] * (period is m.lifetime)
        rows.append([*row, " ".join(summary.troubles(m))])
    _write(rows, stream)


def scores(found: list[FleetScore], as_json: bool, as_csv: bool) -> None:
    """Print the fleet's high scores as lines of JSON, as CSV or as a table."""
    listed = sorted(found, key=lambda s: (s.game, s.rush, s.daily, str(s.options), merit(s)))
    if as_json:
        for score in listed:
            print(json.dumps(msgspec.to_builtins(score)))
        return
    rows: list[Sequence[object]] = [["Id", "Game", "Table", "Name", "Venue", "Date", "Result"]]
    for s in listed:
        rules = " ".join(f"{key}={json.dumps(value)}" for key, value in s.options.items())
        kind = "Rush" if s.rush else "deal of the day" if s.daily else rules
        time = f"{int(s.seconds) // 60}:{int(s.seconds) % 60:02}"
        result = time if s.score is None else s.score
        rows.append([s.id, s.game, kind, s.name, s.venue, str(s.date), result])
    if as_csv:
        _write(rows, sys.stdout)
    else:
        _columns(rows, left=6)
        print("\nEvery score has been replayed. Times cannot be checked.")
