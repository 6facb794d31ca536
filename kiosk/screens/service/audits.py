"""The Audits page of the service menu."""

from collections.abc import Iterator, Sequence

from pygame import Rect

from engine.games import names
from kiosk.i18n.money import money
from kiosk.i18n.translator import N_
from kiosk.model.money.audits import DAYS, Audits, Meters, average_seconds, plays_by_way
from kiosk.model.money.takings import COINS, TAPS
from kiosk.screens.service.page import ServicePage
from kiosk.screens.shared.money_words import amount_words
from kiosk.screens.table.layouts import title_of
from kiosk.ui.buttons import Button
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLUE, GOLD, NAVY, SKY, WHITE, YELLOW
from kiosk.ui.formats import NOTHING, duration, short_date
from kiosk.ui.geometry import below, bottom_of, inset, left_of, right_of, stack, top_of, trimmed
from kiosk.ui.measures import GAP, LINE, MARGIN, WIDE_GAP
from kiosk.ui.page import PAGE
from kiosk.ui.pager import Pager
from kiosk.ui.toolkit import Toolkit

_TABLES = top_of(PAGE, 176)
_TOTALS = left_of(_TABLES, 316)
_BY_GAME = trimmed(_TABLES, left=_TOTALS.width + GAP)
_NAME_WIDTH, _NUMBER_WIDTH = 116, 92
_GAMES_A_PAGE = 10

_CHART = trimmed(PAGE, top=_TABLES.height + GAP)
_DAY_WIDTH, _BAR_WIDTH, _BAR_INSET = 17, 7, 1
_PLOT = left_of(trimmed(_CHART, left=100, top=WIDE_GAP, bottom=LINE + GAP), _DAY_WIDTH * DAYS)
# The name of a kind of bar, with the value of its highest one below.
_KEY = Rect(_CHART.x + WIDE_GAP, _PLOT.y, 88, LINE)

_METERS = {
    "coins": N_("Coins"),
    "credits_bought": N_("Credits bought"),
    "service_credits": N_("Service credits"),
    "credits_used": N_("Credits used"),
    "plays": N_("Plays"),
    "wins": N_("Wins"),
}
_RARE_METERS = {
    "credits_refunded": N_("Credits refunded"),
    "credits_cleared": N_("Credits cleared"),
    "pulses_expired": N_("Pulses dropped"),
    "counter_tests": N_("Counter tests"),
}
_WAYS = {"single": N_("Single games"), "daily": N_("Daily deals"), "rush": N_("Rush")}


def _table(box: Rect, rows: Sequence[Sequence[str]], room_for: int) -> Iterator[Sprite]:
    """Draw a table whose rows are each a name and two numbers, spaced for `room_for` rows.

    The first row is the heading.
    """
    room = inset(box, WIDE_GAP, GAP)
    lines = stack(top_of(room, room.height // room_for), len(rows))
    yield panels.sunken(box, NAVY)
    for index, ((name, *numbers), line) in enumerate(zip(rows, lines, strict=True)):
        name_cell = trimmed(line, right=2 * (_NUMBER_WIDTH - MARGIN))
        yield text.label(name, name_cell, SKY if index else YELLOW, "midleft")
        for column, number in enumerate(reversed(numbers)):
            cell = right_of(line, _NUMBER_WIDTH).move(-column * _NUMBER_WIDTH, 0)
            yield text.label(number, cell, WHITE if index else YELLOW, "midright")


def _plays_and_wins(meters: Meters, game: str) -> str:
    both = f"{meters.get(f'plays/{game}', 0)}/{meters.get(f'wins/{game}', 0)}"
    return text.shorten(both, _NUMBER_WIDTH)


class AuditsPage(ServicePage):
    """A page with the meters, in total and by game, above a chart of the last 30 days."""

    name = "audits"

    def __init__(self, ui: Toolkit, audits: Audits) -> None:
        super().__init__(ui)
        self._audits, self._game_pager = audits, Pager(_GAMES_A_PAGE, "more-games")
        self._total_pager = Pager(_GAMES_A_PAGE + 1, "more-totals")

    def heading(self) -> str:
        return self._("Audits")

    def caption(self) -> str:
        since = self._audits.record.reset
        return self._("Last reset: {}").format(short_date(since, self._) if since else NOTHING)

    def actions(self) -> list[Button]:
        _ = self._
        words = _("Start the recent meters from zero. The lifetime meters stay.")
        reset = self.confirmed(_("Reset"), words, self._audits.reset_recent)
        more = self._game_pager.buttons(self._rows_by_game(), _("More games"))
        more += self._total_pager.buttons(self._totals(), _("Next page"))
        return [*more, Button("reset", _("Reset"), reset, words)]

    def _rows_by_game(self) -> list[list[str]]:
        """Return a row of plays and wins for each game, then one of plays for each way to play."""
        _, periods = self._, (self._audits.record.recent, self._audits.record.lifetime)
        return [
            [title_of(game, _, _NAME_WIDTH), *(_plays_and_wins(each, game) for each in periods)]
            for game in sorted(names(), key=lambda game: f"plays/{game}" not in periods[1])
        ] + [
            [_(name), *(str(plays_by_way(each)[way]) for each in periods)]
            for way, name in _WAYS.items()
        ]

    def _money_rows(self) -> list[list[str]]:
        """Return a row of takings for each currency, and of card takings if there are any."""
        _, periods = self._, self._audits.takings()
        kinds = {_("Takings"): [each.gross for each in periods]}
        kinds[_("Card takings")] = [each.cashless for each in periods]
        return [
            [name, *(amount_words(each.get(unit, 0), unit, _) for each in sums)]
            for name, sums in kinds.items()
            for unit in sums[-1]
            if unit != COINS and (unit != TAPS or name != _("Takings"))
        ]

    def _totals(self) -> list[list[str]]:
        """Return the rows of the table of totals. A rare meter has one only once it has counted."""
        _, record = self._, self._audits.record
        periods = record.recent, record.lifetime

        def rows(meters: dict[str, str]) -> list[list[str]]:
            return [
                [_(meters[key]), *(str(each.get(key, 0)) for each in periods)] for key in meters
            ]

        average = [_("Average time"), *(duration(average_seconds(each)) for each in periods)]
        rare = {key: name for key, name in _RARE_METERS.items() if record.lifetime.get(key)}
        return [*self._money_rows(), *rows(_METERS), average, *rows(rare)]

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        _ = self._
        head = _("Since reset"), _("Lifetime")
        totals = [["", *head], *self._total_pager.page(self._totals())]
        games = self._game_pager.page(self._rows_by_game())
        yield from _table(_TOTALS, totals, len(totals))
        yield from _table(_BY_GAME, [[_("Plays/wins"), *head], *games], _GAMES_A_PAGE + 1)
        yield from self._chart()

    def _chart(self) -> Iterator[Sprite]:
        """Draw the bar chart of each day's takings and plays, each to its own scale."""
        _, days, record = self._, self._audits.last_days(), self._audits.record
        taken, unit = ("money", record.currency) if "money" in record.lifetime else ("coins", COINS)
        yield panels.sunken(_CHART, NAVY)
        yield panels.block(below(_PLOT, 1), BLUE)
        bars = (
            (taken, _("Takings") if taken == "money" else _("Coins"), GOLD),
            ("plays", _("Plays"), SKY),
        )
        for series, (meter, name, colour) in enumerate(bars):
            most = max(meters.get(meter, 0) for _day, meters in days)
            key = _KEY.move(0, series * (2 * LINE + WIDE_GAP))
            top = money(most, unit, _) if meter == "money" else str(most)
            yield text.label(text.shorten(name, key.width), key, colour, "midleft")
            yield text.label(text.shorten(top, key.width), key.move(0, LINE), WHITE, "midleft")
            first = left_of(_PLOT, _BAR_WIDTH).move(_BAR_INSET + series * _BAR_WIDTH, 0)
            for index, (_day, meters) in enumerate(days):
                if height := -(-meters.get(meter, 0) * _PLOT.height // max(most, 1)):
                    yield panels.block(bottom_of(first, height).move(index * _DAY_WIDTH, 0), colour)
        title = _("The last 30 days")
        if undated := record.undated.get(taken):
            title = _("Undated, and not shown: {}").format(amount_words(undated, unit, _))
        foot = below(_PLOT, LINE, gap=2)
        yield text.label(short_date(days[0][0], _), foot, WHITE, "midleft")
        yield text.label(title, foot, YELLOW)
        yield text.label(short_date(days[-1][0], _), foot, WHITE, "midright")
