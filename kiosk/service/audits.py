"""Audits: the meters, and a chart of the last 30 days."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace
from pygame import Rect

from engine.games import GAMES
from kiosk.ega import panels, text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLUE, GOLD, NAVY, SKY, WHITE, YELLOW
from kiosk.language import _
from kiosk.screens.base import Button
from kiosk.screens.form import PAGE
from kiosk.service.page import ServicePage
from kiosk.storage import audits
from kiosk.storage.documents import AUDITS, Meters
from kiosk.table.layouts import layout_of
from kiosk.wording import NOTHING, duration, short_date

_TOTALS = Rect(PAGE.x, PAGE.y, 316, 176)
_BY_GAME = Rect(_TOTALS.right + 4, PAGE.y, PAGE.width - _TOTALS.width - 4, _TOTALS.height)
_CHART = Rect(PAGE.x, _TOTALS.bottom + 4, PAGE.width, PAGE.height - _TOTALS.height - 4)
_NUMBERS = 92


def _table(box: Rect, rows: Sequence[Sequence[str]]) -> Iterator[Sprite]:
    yield panels.sunken(box, NAVY)
    pitch = (box.height - 8) // len(rows)
    for index, (name, *numbers) in enumerate(rows):
        line = Rect(box.x + 6, box.y + 4 + index * pitch, box.width - 12, pitch)
        yield text.label(
            name,
            line.move_to(width=line.width - 2 * _NUMBERS + 16),
            SKY if index else YELLOW,
            "midleft",
        )
        for column, number in enumerate(reversed(numbers)):
            cell = line.move_to(width=_NUMBERS).move_to(right=line.right - column * _NUMBERS)
            yield text.label(number, cell, WHITE if index else YELLOW, "midright")


class AuditsPage(ServicePage):
    name = "audits"

    def heading(self) -> str:
        return _("Audits")

    def caption(self) -> str:
        since = audits.audits_of(self.app.store).reset
        return _("Last reset: {}").format(short_date(since) if since else NOTHING)

    def bar(self) -> list[Button]:
        words = _("Start the recent meters from zero. The lifetime meters stay.")
        return [Button("reset", _("Reset"), self.sure(_("Reset"), words, self._reset), words)]

    def _reset(self) -> None:
        store, today = self.app.store, self.app.operator.now().date()
        store.put({AUDITS: replace(audits.audits_of(store), recent={}, reset=today)})

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        books = audits.audits_of(self.app.store)
        periods, head = (books.recent, books.lifetime), (_("Since reset"), _("Lifetime"))
        names = {
            "coins": _("Coins"),
            "credits_bought": _("Credits bought"),
            "service_credits": _("Service credits"),
            "credits_used": _("Credits used"),
            "plays": _("Plays"),
            "wins": _("Wins"),
        }
        totals = [
            [name, *(str(each.get(key, 0)) for each in periods)] for key, name in names.items()
        ]
        average = [_("Average time"), *(duration(audits.average_seconds(each)) for each in periods)]
        yield from _table(_TOTALS, [["", *head], *totals, average])
        games = [
            [_(layout_of(game.name).title), *(self._plays(each, game.name) for each in periods)]
            for game in GAMES
        ]
        yield from _table(_BY_GAME, [[_("Plays/wins"), *head], *games])
        yield from self._chart()

    @staticmethod
    def _plays(meters: Meters, game: str) -> str:
        both = f"{meters.get(f'plays/{game}', 0)}/{meters.get(f'wins/{game}', 0)}"
        return text.shorten(both, _NUMBERS)

    def _chart(self) -> Iterator[Sprite]:
        days = audits.last_days(audits.audits_of(self.app.store), self.app.operator.now().date())
        most = max([1, *(number for _day, meters in days for number in meters.values())])
        plot = Rect(_CHART.x + 72, _CHART.y + 6, 18 * audits.DAYS, _CHART.height - 24)
        yield panels.sunken(_CHART, NAVY)
        yield panels.block(plot.move_to(top=plot.bottom, height=1), BLUE)
        key = Rect(_CHART.x + 6, plot.y - 2, 62, text.LINE)
        yield text.label(str(most), key, WHITE, "midright")
        bars = ("coins", _("Coins"), GOLD), ("plays", _("Plays"), SKY)
        for row, (meter, name, colour) in enumerate(bars):
            yield text.label(name, key.move(0, 24 + 16 * row), colour, "midleft")
            for index, (_day, meters) in enumerate(days):
                if height := -(-meters.get(meter, 0) * plot.height // most):
                    x = plot.x + 18 * index + 7 * row + 2
                    yield panels.block(Rect(x, plot.bottom - height, 7, height), colour)
        foot = plot.move_to(top=plot.bottom + 2, height=text.LINE)
        yield text.label(short_date(days[0][0]), foot, WHITE, "midleft")
        yield text.label(_("The last 30 days"), foot, YELLOW)
        yield text.label(short_date(days[-1][0]), foot, WHITE, "midright")
