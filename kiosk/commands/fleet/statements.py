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


def _cabinet_rows(line: Line, takings: Takings, summary: Summary) -> list[Row]:
    """Return one cabinet's part of its venue's statement."""
    rows = [("Cabinet", line.report.cabinet or "")]
    if not summary.asked and (last := line.last_collection):
        rows.append(("Last collection", moment_words(last.time, ENGLISH)))
        rows += [(f"{name} then", figure) for name, figure in count_rows(last, ENGLISH)]
    cash = cash_rows(takings, ENGLISH)
    rows += *coin_rows(takings, ENGLISH), *(cash[:-1] if summary.asked else cash)
    rows += settlement_rows(takings, line.share, ENGLISH)
    if summary.asked and line.undated.gross:
        rows.append(("Undated, and not included", total([line.undated.gross])))
    return rows


def statements(summary: Summary) -> Iterator[tuple[str, list[list[Row]]]]:
    """Yield each venue's heading, with rows for each of its cabinets and for any total.

    A statement is for the days that were asked for, or else for all since the last collection.
    """
    venues: dict[str, list[Line]] = defaultdict(list)
    for line in summary.lines:
        venues[line.name.casefold()].append(line)
    for lines in venues.values():
        taken = [(m, m.within(summary.asked) if summary.asked else m.uncollected) for m in lines]
        parts = [_cabinet_rows(line, takings, summary) for line, takings in taken]
        if len(lines) > 1:
            net = total(takings.net for _, takings in taken)
            share = total(takings.share(line.share) for line, takings in taken)
            parts.append([("Net takings in all", net), ("Venue's share in all", share)])
        yield f"{lines[0].name}, {summary.asked or 'since the last collection'}", parts
