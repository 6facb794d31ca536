"""The Today page: a month's calendar, the streak, and today's game with its best scores."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from engine.games import game_named
from kiosk.model.play.today import Today, game_of
from kiosk.model.scores.tables import TOP, HighScores, Ranking
from kiosk.screens.scores.names import discreet
from kiosk.screens.scores.venue_tables import reach_button, venue_table
from kiosk.screens.shared.buttons import help_button, with_leading_button
from kiosk.screens.shared.game_controls import GameControls
from kiosk.screens.shared.medals import place_mark
from kiosk.screens.shared.wording import streak_words
from kiosk.screens.table.layouts import title_of
from kiosk.screens.table.thumbnail import THUMBNAIL_SIZE, thumbnail
from kiosk.ui import theme
from kiosk.ui.buttons import Button, in_the_bar
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK, BLUE, SKY, WHITE, YELLOW
from kiosk.ui.formats import NOTHING, duration
from kiosk.ui.geometry import below, grid, inset, left_of, stack, top_of, trimmed
from kiosk.ui.measures import BUTTON_HEIGHT, GAP, LARGE, LINE, MARGIN
from kiosk.ui.page import PAGE, Page
from kiosk.ui.reading import read, sentences
from kiosk.ui.theme import Face
from kiosk.ui.toolkit import Toolkit

if TYPE_CHECKING:
    from kiosk.model.fleet.membership import Membership

_WEEK, _DAY_WIDTH = 7, 42
_MONTH = top_of(left_of(PAGE, _WEEK * _DAY_WIDTH), LINE + MARGIN)
_WEEKDAYS = grid(left_of(below(_MONTH, LINE + GAP), _DAY_WIDTH), _WEEK, _WEEK)
_DAYS = grid(below(_WEEKDAYS[0], BUTTON_HEIGHT), 6 * _WEEK, _WEEK)
_SHEET = trimmed(PAGE, left=_MONTH.width + MARGIN)
_ROOM = inset(_SHEET, MARGIN + GAP)
_GAME = trimmed(top_of(_ROOM, THUMBNAIL_SIZE[1]), left=THUMBNAIL_SIZE[0] + GAP)
_STREAK = below(top_of(_ROOM, THUMBNAIL_SIZE[1]), LARGE * LINE, MARGIN)
_BEST = stack(below(_STREAK, 24, MARGIN), 1 + TOP)
_MONTHS_BACK = 12


class TodayPage(Page):
    """A page on which Play deals today's game, and each day of the calendar deals its own."""

    name = topic = "today"

    def __init__(
        self,
        ui: Toolkit,
        games: GameControls,
        today: Today,
        scores: HighScores,
        fleet: "Membership | None",
    ) -> None:
        super().__init__(ui)
        self._games, self._today, self._scores = games, today, scores
        self._months_back, self._fleet, self._everywhere = 0, fleet, False

    def heading(self) -> str:
        return self._("Today")

    def caption(self) -> str:
        if not (day := self._today.day):
            return ""
        if not self._today.is_offered(day):
            return self._("Today's game is not offered here. Your streak is safe.")
        return self._("A sun marks a day that was won in time. Green days were won later.")

    def _first_of_month(self, today: date) -> date:
        """Return the first day of the month on show."""
        year, month = divmod(12 * today.year + today.month - 1 - self._months_back, 12)
        return date(year, month + 1, 1)

    def _days(self, today: date) -> Iterator[tuple[date, Rect]]:
        """Yield each day of the month on show, with its cell in the calendar."""
        first = self._first_of_month(today)
        for offset in range(monthrange(first.year, first.month)[1]):
            yield first + timedelta(offset), _DAYS[first.weekday() + offset]

    def _turn(self, months: int) -> None:
        """Turn the calendar back by this many months, or forward if the number is negative."""
        self._months_back += months

    def _switch_reach(self) -> None:
        """Switch between this cabinet's scores and the whole fleet's."""
        self._everywhere = not self._everywhere

    def _play(self, day: date) -> None:
        """Resume that day's deal if it is under way, or else start it."""
        if self._games.is_under_way(game_of(day), day):
            self._games.return_to(game_of(day))
        elif way := self._today.way(day):
            self._games.start(way)

    def buttons(self) -> list[Button]:
        _, today = self._, self._today.day
        rest = [help_button(self.ui), Button("back", _("Back"), self.back, _("The main options."))]
        if not today:
            return in_the_bar(rest)
        days = [
            Button(
                f"day{day.day}",
                "",
                partial(self._play, day),
                self._about(day),
                rect,
                bare=True,
                spoken=self._day_words(day),
            )
            for day, rect in self._days(today)
            if day <= today and self._today.is_offered(day)
        ]
        earlier = partial(self._turn, 1) if self._months_back < _MONTHS_BACK else None
        later = partial(self._turn, -1) if self._months_back else None
        play = partial(self._play, today) if self._today.is_offered(today) else None
        label = _("Resume") if self._games.is_under_way(game_of(today), today) else _("Play today")
        return days + with_leading_button(
            Button("play", label, play, self._about(today)),
            Button("earlier", _("Earlier"), earlier, _("The month before.")),
            Button("later", _("Later"), later, _("The month after.")),
            *([reach_button(self._everywhere, self._switch_reach, _)] if self._fleet else []),
            *rest,
        )

    def _day_words(self, day: date) -> str:
        return sentences([str(day.day), self._("Won") if self._today.is_won(day) else ""])

    def _about(self, day: date) -> str:
        """Return the help line for a day's deal."""
        _, game = self._, title_of(game_of(day), self._)
        if day == self._today.day:
            return _("{}: the same deal on every cabinet. Win it for your streak.").format(game)
        return _("{}: play it for the calendar, but not the streak.").format(game)

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        if today := self._today.day:
            yield from self._calendar(today)
            yield from self._sheet(today)
            return
        _ = self._
        words = [
            _("This cabinet does not know the date."),
            _("It can be set in the service menu, under System."),
            "",
            _("Your streak is safe: {}").format(streak_words(self._today.streak, _)),
        ]
        yield from text.paragraph("\n".join(words), PAGE, WHITE)

    def _calendar(self, today: date) -> Iterator[Sprite]:
        """Draw the month on show, with the days that were won in colour."""
        _, first = self._, self._first_of_month(today)
        months = _("January February March April May June").split()
        months += _("July August September October November December").split()
        yield text.label(f"{months[first.month - 1]} {first.year}", _MONTH, YELLOW, shadow=BLACK)
        for name, cell in zip(_("Mon Tue Wed Thu Fri Sat Sun").split(), _WEEKDAYS, strict=True):
            yield text.label(name, cell, SKY)
        for day, cell in self._days(today):
            yield from self._day(day, cell, playable=day <= today and self._today.is_offered(day))
            if day == today:
                yield panels.outline(inset(cell, 2), WHITE)

    def _day(self, day: date, cell: Rect, playable: bool) -> Iterator[Sprite]:
        """Draw one day of the calendar, with a sun if it was won in time."""
        in_time = self._today.is_won_on_the_day(day)
        face = Face.HEADING if in_time else Face.LEADING if self._today.is_won(day) else Face.PLAIN
        face = Face.DISABLED if face is Face.PLAIN and not playable else face
        yield theme.tablet(cell, Face.POINTED if playable and self.pointed_at(cell) else face)
        if in_time:
            yield theme.centred_picture("sun", cell)
        yield text.label(str(day.day), cell, BLACK if in_time else face.ink)

    def _sheet(self, today: date) -> Iterator[Sprite]:
        """Draw the panel beside the calendar: today's game, the streak and today's best scores."""
        _, game = self._, game_of(today)
        yield theme.panel(_SHEET)
        yield thumbnail(game), _ROOM.topleft
        yield theme.gilded(title_of(game, _), _GAME)
        streak = streak_words(self._today.streak, _) if self._today.streak else _("Start a streak!")
        yield text.label(streak, _STREAK, WHITE, shadow=BLACK, scale=LARGE)
        if self._fleet and self._everywhere:
            yield text.label(_("Today's best everywhere"), _BEST[0], SKY)
            yield panels.rule_above(_BEST[1], BLUE)
            yield from venue_table(_BEST[1:], discreet(self.ui, self._fleet.daily_table(game)))
            return
        if not (rows := self._scores.table(Ranking(game_named(game), daily=True))):
            words = _("Nobody has won today's deal yet.")
            yield from theme.invitation(_BEST[0].union(_BEST[-1]), _("Be the first!"), words)
            return
        yield text.label(_("Today's best"), _BEST[0], SKY)
        for index, line in enumerate(_BEST[1:]):
            yield panels.rule_above(line, BLUE)
            yield from place_mark(index + 1, left_of(line, 2 * MARGIN), index < len(rows))
            for row in rows[index : index + 1]:
                merit = duration(row.seconds) if row.score is None else str(row.score)
                yield text.label(
                    self.ui.shown_name(row.name) or NOTHING,
                    trimmed(line, left=3 * MARGIN),
                    WHITE,
                    "midleft",
                )
                yield text.label(merit, line, WHITE, "midright")

    def narration(self) -> str:
        """Return what stands beside the calendar, whose days are spoken one at a time."""
        day = self._today.day
        return sentences([self.heading(), read(self._sheet(day))]) if day else super().narration()

    def home(self) -> Rect | None:
        """Start a stick on Play if games are free, and otherwise on Back."""
        button = (self.button("play") if self._games.are_free else None) or self.button("back")
        return button.rect if button else None
