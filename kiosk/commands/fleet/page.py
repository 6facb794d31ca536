"""The report as one web page, which needs no script and no other file."""

from collections.abc import Iterator, Sequence
from datetime import date
from html import escape
from pathlib import Path

from kiosk.commands.fleet.summary import COINS, WEEK, Member, Summary, amount

_STYLE = Path(__file__).with_name("page.css")
_MOST_SHOWN = 20  # items of a long list that are shown; the rest are folded away


def _day(day: date) -> str:
    return f"{day.day} {day:%b}"


def _share(number: int, most: int) -> str:
    """Return `number` as a CSS percentage of `most`."""
    return f"{100 * number / max(most, 1):.1f}%"


def _folded(items: Sequence[str]) -> str:
    """Return an HTML list of these items, with any beyond `_MOST_SHOWN` folded away."""
    first, rest = "".join(items[:_MOST_SHOWN]), items[_MOST_SHOWN:]
    more = f"<details><summary>{len(rest)} more</summary><ul>{''.join(rest)}</ul></details>"
    return f"<ul>{first}</ul>" + more * bool(rest)


def _bars(rows: Sequence[tuple[str, int, str]]) -> str:
    """Return an HTML bar chart. Each row is a name, a number, and that number as text."""
    most = max((number for _, number, _ in rows), default=0)
    return _folded([
        f'<li class="row"><bdi>{escape(name)}</bdi><b>{escape(words)}</b>'
        f'<i style="width:{_share(number, most)}"></i></li>'
        for name, number, words in rows
    ])  # fmt: skip


def _by_day(members: list[Member], unit: str, days: list[date]) -> str:
    """Return an HTML chart of these cabinets' combined takings on each day."""
    sums = {day: sum(m.takings(m.on([day])) for m in members) for day in days}
    most, last_week = max(sums.values()), days[-WEEK:]
    columns = (
        f'<i class="{"late" * (day in last_week)}" style="height:{_share(number, most)}" '
        f'title="{day:%a} {_day(day)}: {escape(amount(number, unit))}"></i>'
        for day, number in sums.items()
    )
    marks = (f"<span>{_day(day)}</span>" for day in (days[0], days[len(days) // 2], days[-1]))
    week = [(f"{day:%A} {_day(day)}", sums[day], amount(sums[day], unit)) for day in last_week]
    return (
        f'<p class="top">Best day: {escape(amount(most, unit))}</p>'
        f'<div class="days" role="img" aria-label="Takings by day">{"".join(columns)}</div>'
        f'<p class="marks">{"".join(marks)}</p>'
        f"<details><summary>The last seven days</summary>{_bars(week)}</details>"
    )


def _cabinet(m: Member, summary: Summary) -> str:
    """Return the HTML list item for one cabinet: its state, takings and orders."""
    week, month = m.on(summary.week), m.on(summary.month)
    figures = {"7 days": week, "30 days": month, "All time": m.lifetime}
    cells = (
        f"<span><small>{name}</small>{escape(amount(m.takings(meters), m.unit))}</span>"
        for name, meters in figures.items()
    )
    about = f"{m.report.cabinet} · version {m.report.version or 1} · heard {m.heard}"
    orders = "".join(f"<p>{key}: {word}</p>" for key, word in m.orders.items())
    return (
        f'<li class="cabinet"><h3><bdi>{escape(m.name)}</bdi><em class="{m.state}">{m.state}</em>'
        f"</h3><div>{''.join(cells)}</div><p>{escape(about)}</p>{orders}</li>"
    )


def _sections(summary: Summary) -> Iterator[tuple[str, str]]:
    """Yield the heading and the HTML body of each section of the page."""
    troubled = [(m, words) for m in summary.members if (words := summary.troubles(m))]
    items = [
        f'<li class="trouble"><b><bdi>{escape(m.name)}</bdi></b> {escape(" ".join(words))}</li>'
        for m, words in troubled
    ]
    yield "Needs a look", _folded(items) if items else "<p>No cabinet is silent or faulty.</p>"
    units = summary.by_unit()
    for unit, members in units.items():
        which = f", in {unit or 'money'}" if len(units) > 1 and unit != COINS else ""
        which = ", in coins" if unit == COINS else which
        yield f"Takings by day{which}", _by_day(members, unit, summary.month)
        sums = sorted(((m.takings(m.on(summary.week)), m.name) for m in members), reverse=True)
        rows = [(name, number, amount(number, unit)) for number, name in sums]
        yield f"Takings by cabinet{which}, last seven days", _bars(rows)
    if games := summary.games():
        paid = any(credits for _, credits, _, _ in games)
        rows = [
            (name.capitalize(), credits if paid else plays, f"{credits} credits, {plays} plays")
            for name, credits, plays, _ in games
        ]
        yield "Which games earn, all time", _bars(rows)
    yield "Cabinets", _folded([_cabinet(m, summary) for m in summary.members])


def page(summary: Summary) -> str:
    """Return the whole report as an HTML document."""
    week, members = summary.week, summary.members
    figures = {
        "Last seven days": summary.total(week),
        "Last 30 days": summary.total(summary.month),
        "Cabinets": str(len(members)),
        "Need a look": str(sum(bool(summary.troubles(m)) for m in members)),
    }
    tiles = (f"<p><small>{name}</small>{escape(words)}</p>" for name, words in figures.items())
    sections = (f"<section><h2>{name}</h2>{body}</section>" for name, body in _sections(summary))
    title = f"Fleet report, {_day(week[0])} to {_day(week[-1])} {week[-1].year}"
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title><style>{_STYLE.read_text()}</style></head>
<body><h1>{title}</h1><header>{"".join(tiles)}</header>
{"".join(sections)}
</body></html>
"""
