"""The report as one web page, which needs no script and no other file."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from html import escape
from pathlib import Path

from kiosk.commands.fleet.orders import order_words
from kiosk.commands.fleet.statements import statements
from kiosk.commands.fleet.summary import Line, Period, Summary, words
from kiosk.model.money.takings import Takings
from kiosk.screens.shared.money_words import Row

_STYLE = Path(__file__).with_name("page.css")
_MOST_SHOWN = 20  # items of a long list that are shown; the rest are folded away
_MOST_DAYS, _MOST_MONTHS = 92, 60  # columns of a chart, beyond which they are months, then years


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


def _columns(period: Period) -> tuple[str, dict[date, str]]:
    """Return what a column of the period's chart stands for, and each day's column by its name."""
    days = [period.first + timedelta(n) for n in range((period.last - period.first).days + 1)]
    if len(days) <= _MOST_DAYS:
        return "day", {day: f"{day:%a} {_day(day)}" for day in days}
    if len(period.months()) <= _MOST_MONTHS:
        return "month", {day: f"{day:%b %Y}" for day in days}
    return "year", {day: str(day.year) for day in days}


def _over_time(summary: Summary, period: Period) -> Iterator[tuple[str, str]]:
    """Yield the heading and the chart of the fleet's takings in each unit, by day or by month."""
    step, column_of = _columns(period)
    units: dict[str, Counter[str]] = defaultdict(Counter)
    for line in summary.lines:
        for day in (day for day in line.days if day and day in column_of):
            for unit, number in Takings(line.days[day]).gross.items():
                units[unit][column_of[day]] += number
    names = [*dict.fromkeys(column_of.values())]
    late = names if summary.asked else names[-7:]
    for unit, sums in sorted(units.items()):
        most = max(sums.values())
        bars = (
            f'<i class="{"late" * (name in late)}" style="height:{_share(sums[name], most)}" '
            f'title="{name}: {escape(words({unit: sums[name]}))}"></i>'
            for name in names
        )
        marks = (
            f"<span>{name}</span>"
            for name in dict.fromkeys((names[0], names[len(names) // 2], names[-1]))
        )
        listed = [(name, sums[name], words({unit: sums[name]})) for name in reversed(names)]
        yield (
            f"Takings by {step}" + f", in {unit or 'money'}" * (len(units) > 1),
            f'<p class="top">Best {step}: {escape(words({unit: most}))}</p>'
            f'<div class="days" role="img" aria-label="Takings by {step}">{"".join(bars)}</div>'
            f'<p class="marks">{"".join(marks)}</p>'
            f"<details><summary>Each {step}</summary>{_bars(listed)}</details>",
        )


def _by_cabinet(summary: Summary, period: Period) -> Iterator[tuple[str, str]]:
    """Yield the heading and the chart of each cabinet's takings, for each unit."""
    units = defaultdict(list)
    for line in summary.lines:
        for unit, number in line.within(period).gross.items():
            units[unit].append((line.name, number, words({unit: number})))
    for unit, rows in sorted(units.items()):
        which = f", in {unit or 'money'}" * (len(units) > 1)
        when = "" if summary.asked else ", last seven days"
        yield f"Takings by cabinet{which}{when}", _bars(sorted(rows, key=lambda row: -row[1]))


def _cabinet(line: Line, summary: Summary) -> str:
    """Return the HTML list item for one cabinet: its state, takings, price and orders."""
    figures = {name: line.within(period) for name, period in summary.periods.items()}
    figures |= {"To collect": line.uncollected, "All time": line.lifetime}
    cells = (
        f"<span><small>{name}</small>{escape(words(takings.gross))}</span>"
        for name, takings in figures.items()
    )
    report = line.report
    facts = [f"{report.cabinet} · version {report.version or 1} · heard {line.heard}"]
    facts.append(f"Price: {line.price}")
    facts += [f"Has replaced {', '.join(line.replaced)}"] * bool(line.replaced)
    facts += [
        f"{order_words(key, each.value)}: {each.outcome}" for key, each in line.orders.items()
    ]
    return (
        f'<li class="cabinet"><h3><bdi>{escape(line.name)}</bdi>'
        f'<em class="{line.state}">{line.state}</em></h3><div>{"".join(cells)}</div>'
        f"{''.join(f'<p>{escape(fact)}</p>' for fact in facts)}</li>"
    )


def _statement(heading: str, parts: list[list[Row]]) -> str:
    """Return the HTML list item for one venue's statement, which is folded away."""
    rows = ("".join(f"<dt>{escape(a)}</dt><dd>{escape(b)}</dd>" for a, b in part) for part in parts)
    body = "".join(f"<dl>{each}</dl>" for each in rows)
    return f"<li><details><summary><bdi>{escape(heading)}</bdi></summary>{body}</details></li>"


def _sections(summary: Summary) -> Iterator[tuple[str, str]]:
    """Yield the heading and the HTML body of each section of the page."""
    troubled = [(m, reasons) for m in summary.lines if (reasons := summary.troubles(m))]
    items = [
        f'<li class="trouble"><b><bdi>{escape(m.name)}</bdi></b> {escape(" ".join(reasons))}</li>'
        for m, reasons in troubled
    ]
    caveats = "".join(f"<p>{escape(sentence)}</p>" for sentence in summary.caveats())
    all_well = "<p>No cabinet is silent or faulty.</p>"
    yield "Needs a look", (_folded(items) if items else all_well) + caveats
    yield from _over_time(summary, summary.asked or summary.month)
    yield from _by_cabinet(summary, summary.asked or summary.week)
    if games := summary.games():
        paid = any(credits for _, credits, _, _ in games)
        rows = [
            (name.capitalize(), credits if paid else plays, f"Credits {credits}, plays {plays}")
            for name, credits, plays, _ in games
        ]
        yield "Which games earn, all time", _bars(rows)
    yield "Cabinets", _folded([_cabinet(line, summary) for line in summary.lines])
    yield "Statements", _folded([_statement(*each) for each in statements(summary)])


def page(summary: Summary) -> str:
    """Return the whole report as an HTML document."""
    first, last = summary.asked or summary.week
    if summary.asked:
        figures = {"These days": summary.total(summary.asked), "All time": summary.total(None)}
    else:
        figures = {"Last seven days": summary.total(summary.week)}
        figures["Last 30 days"] = summary.total(summary.month)
    figures["Since the last collection"] = summary.uncollected
    troubled = sum(bool(summary.troubles(line)) for line in summary.lines)
    figures["Need a look"] = f"{troubled} of {len(summary.lines)}"
    tiles = (f"<p><small>{name}</small>{escape(figure)}</p>" for name, figure in figures.items())
    sections = (f"<section><h2>{name}</h2>{body}</section>" for name, body in _sections(summary))
    year = f" {first.year}" * (first.year != last.year)
    title = f"Fleet report, {_day(first)}{year} to {_day(last)} {last.year}"
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title><style>{_STYLE.read_text()}</style></head>
<body><h1>{title}</h1><header>{"".join(tiles)}</header>
{"".join(sections)}
</body></html>
"""
