"""A statement for each venue: what its cabinets took, and the venue's share of that."""

from collections import defaultdict
from collections.abc import Iterator

from kiosk.commands.fleet.summary import ENGLISH, Line, Summary, total
from kiosk.model.money.takings import Takings
from kiosk.screens.shared.money_words import (
    Row,
    cash_rows,
    coin_rows,
    count_rows,
    moment_words,
    settlement_rows,
)


def _cabinet_rows(line: Line, takings: Takings, share: int, summary: Summary) -> list[Row]:
    """Return one cabinet's part of its venue's statement."""
    rows = [("Cabinet", line.report.cabinet or "")]
    if not summary.asked and (last := line.last_collection):
        rows.append(("Last collection", moment_words(last.time, ENGLISH)))
        rows += [(f"{name} then", figure) for name, figure in count_rows(last, ENGLISH)]
    cash = cash_rows(takings, ENGLISH)
    rows += *coin_rows(takings, ENGLISH), *(cash[:-1] if summary.asked else cash)
    rows += settlement_rows(takings, share, ENGLISH)
    if summary.asked and line.undated.gross:
        rows.append(("Undated, and not included", total([line.undated.gross])))
    return rows


def statements(summary: Summary) -> Iterator[tuple[str, list[list[Row]]]]:
    """Yield each venue's heading, with rows for each of its cabinets and for any total.

    A statement is for the days that were asked for, or else for all since the last collection.
    """
    venues: dict[str, list[tuple[Line, Takings, int]]] = defaultdict(list)
    names: dict[str, str] = {}
    for line in summary.lines:
        due = {(line.name, line.share): line.uncollected}
        for (venue, share), takings in (
            line.by_terms(summary.asked) if summary.asked else due
        ).items():
            venues[names.setdefault(venue.casefold(), venue)].append((line, takings, share))
    for venue, taken in venues.items():
        parts = [_cabinet_rows(*each, summary) for each in taken]
        if len(taken) > 1:
            net = total(takings.net for _, takings, _ in taken)
            shares = total(takings.share(share) for _, takings, share in taken)
            parts.append([("Net takings in all", net), ("Venue's share in all", shares)])
        yield f"{venue}, {summary.asked or 'since the last collection'}", parts
