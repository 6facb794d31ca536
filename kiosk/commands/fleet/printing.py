"""The report for a terminal, and for a spreadsheet."""

import csv
import json
import sys
from collections import defaultdict
from collections.abc import Sequence
from typing import TextIO

import msgspec
from msgspec.structs import replace

from kiosk.commands.fleet.orders import order_words
from kiosk.commands.fleet.statements import statements
from kiosk.commands.fleet.summary import Line, Summary, named, total, words
from kiosk.i18n.money import decimal
from kiosk.model.fleet.scores import FleetScore
from kiosk.model.money.takings import Takings
from kiosk.model.scores.tables import merit
from kiosk.screens.shared.money_words import as_lines

NO_CABINET = "No cabinet has reported."


def _plain(text: object) -> str:
    """Return text with unprintable characters made spaces, so that it cannot control a terminal."""
    return "".join(each if each.isprintable() else " " for each in str(text))


def say(text: str) -> None:
    """Print a line that may hold somebody else's text."""
    print(_plain(text))


def _columns(rows: Sequence[Sequence[object]], left: int) -> None:
    """Print rows in columns, with the first `left` aligned left and the others aligned right."""
    cells = [[*map(_plain, row)] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        parts = (f"{cell:{'<' if at < left else '>'}{widths[at]}}" for at, cell in enumerate(row))
        print("  ".join(parts).rstrip())


def _grouped(heading: str, facts: list[tuple[tuple[str, ...], str]]) -> None:
    """Print each fact once under a heading, with the number and names of its cabinets."""
    names = defaultdict(list)
    for fact, name in facts:
        names[fact].append(name)
    if names:
        print(f"\n{heading}")
        rows = (
            ["", *fact[:-1], f"{fact[-1]}: {len(names[fact])}", named(names[fact])]
            for fact in sorted(names)
        )
        _columns([*rows], left=4)


def table(summary: Summary) -> None:
    """Print the report for a terminal: cabinets, takings, troubles, games, prices and orders."""
    if not (lines := summary.lines):
        print(NO_CABINET)
        return
    head = "Cabinet", "Venue", "State", "Last heard", *summary.periods, "To collect", "All time"
    rows: list[Sequence[object]] = [[*head, "Plays"]]
    for m in lines:
        takings = *map(m.within, summary.periods.values()), m.uncollected, m.lifetime
        about = m.report.cabinet, m.report.venue, m.state, m.heard
        rows.append([*about, *(words(each.gross) for each in takings), m.lifetime.meters["plays"]])
    _columns(rows, left=4)
    period = summary.asked or summary.week
    print(f"\nTaken {period}: {summary.total(period)}.")
    month = "" if summary.asked else f"In 30 days: {summary.total(summary.month)}. "
    print(
        f"{month}Since the last collection: {summary.uncollected}. In all: {summary.total(None)}."
    )
    if any(m.lifetime.cashless for m in lines):
        print(f"Of all that, by card: {total(m.lifetime.cashless for m in lines)}.")
    for sentence in summary.caveats():
        say(sentence)
    troubles = [[m.name, reason] for m in lines for reason in summary.troubles(m)]
    print("\nNeeds a look:" if troubles else "\nNo cabinet is silent or faulty.")
    _columns([["", *row] for row in troubles], left=3)
    if games := summary.games():
        print()
        _columns([("Game", "Credits spent", "Plays", "Wins"), *games], left=1)
    _grouped("Prices:", [((m.price, "cabinets"), m.name) for m in lines])
    orders = ((m.name, key, each) for m in lines for key, each in m.orders.items())
    _grouped("Orders:", [((order_words(key, o.value), o.outcome), name) for name, key, o in orders])


def troubles(summary: Summary) -> bool:
    """Print a line for each thing that is wrong and nothing else, and return whether any is."""
    found = [f"{m.name}: {reason}" for m in summary.lines for reason in summary.troubles(m)]
    for sentence in found if summary.lines else [NO_CABINET]:
        say(sentence)
    return bool(found) or not summary.lines


def venue_statements(summary: Summary) -> None:
    for heading, parts in statements(summary):
        print(_plain(heading), "=" * len(heading), sep="\n")
        for rows in parts:
            print(*map(_plain, as_lines(rows)), "", sep="\n")
    for sentence in summary.caveats() if summary.asked else ():
        say(sentence)


def _figures(takings: Takings, currency: str) -> dict[str, int]:
    """Return the main meters of some takings, with money in one currency alone."""
    return {
        "money": takings.gross.get(currency, 0),
        "money_cashless": takings.cashless.get(currency, 0),
        "money_refunded": takings.refunded.get(currency, 0),
        "coins": takings.meters["coins"],
        "plays": takings.meters["plays"],
    }


def _as_json(line: Line, summary: Summary) -> dict[str, object]:
    """Return one cabinet's line of `--json`. docs/interfaces.md describes it."""
    report, asked, audits = line.report, summary.asked, line.report.audits
    days = {day: each for day, each in audits.days.items() if not asked or asked.has(day)}
    due = _figures(line.uncollected, audits.currency)
    del due["plays"]  # a collection does not count them
    return {
        **{key: getattr(report, key) for key in ("cabinet", "venue", "version", "time")},
        "online": line.online,
        "audits": replace(audits, days=days),
        "faults": summary.troubles(line),
        "orders": {key: each.outcome for key, each in line.orders.items()},
        "order_values": {key: each.value for key, each in line.orders.items()},
        "price": line.price,
        "takings": line.lifetime.gross,
        "since_collection": due,
        "period": _figures(line.within(asked), audits.currency) if asked else None,
        "replaced": line.replaced,
    }


def json_lines(summary: Summary) -> None:
    for line in summary.lines:
        print(json.dumps(msgspec.to_builtins(_as_json(line, summary))))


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
    head = ["cabinet", "venue", "version", "state", "time", "currency", *meters, "wins"]
    head += [*(f"{meter}_{name}" for name in periods for meter in meters), "faults"]
    head += "price", "money_cashless", "money_since_collection", "other_takings"
    head += "money_refunded", "coins_since_collection"
    head += [f"{meter}_period" for meter in (*meters, "money_cashless") if summary.asked]
    rows: list[Sequence[object]] = [head]
    for m in summary.lines:
        report, currency = m.report, m.report.audits.currency

        def cells(takings: Takings, *names: str, currency: str = currency) -> list[float]:
            figures = _figures(takings, currency)
            return [
                float(decimal(figures[n], currency)) if "money" in n else figures[n] for n in names
            ]

        row: list[object] = [report.cabinet, report.venue, report.version, m.state, m.heard]
        row += currency, *cells(m.lifetime, *meters), m.lifetime.meters["wins"]
        row += (cell for period in periods.values() for cell in cells(m.within(period), *meters))
        row += " ".join(summary.troubles(m)), m.price
        row += *cells(m.lifetime, "money_cashless"), *cells(m.uncollected, "money")
        others = {unit: n for unit, n in m.lifetime.gross.items() if unit != currency}
        row.append(words(others) if others else "")
        row += *cells(m.lifetime, "money_refunded"), *cells(m.uncollected, "coins")
        row += cells(m.within(summary.asked), *meters, "money_cashless") if summary.asked else ()
        rows.append(row)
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
