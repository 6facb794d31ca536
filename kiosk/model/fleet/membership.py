"""The running game as a member of a fleet."""

from collections.abc import Iterable
from math import inf
from pathlib import Path

from msgspec.structs import replace

from engine.games import game_named
from kiosk.model.fleet.scores import FleetScore, best_first, shared
from kiosk.model.machine.clock import MonotonicClock
from kiosk.model.money.ledger import Ledger
from kiosk.model.operator.settings import OperatorSettings
from kiosk.model.players.names import is_blocked
from kiosk.model.scores.records import Row, mark
from kiosk.model.scores.rush import Period, RushScores, is_within
from kiosk.model.scores.tables import HighScores, Ranking, Score
from kiosk.storage.files import Stamp, stamp
from kiosk.storage.inbox import FOLDER, Inbox, LinkState, inbox_path, read_inbox
from kiosk.storage.lock import is_held

__all__ = ["FleetScore", "LinkState", "Membership"]

_LOOK_EVERY = 1  # seconds


class Membership:
    """The game's view of its fleet, which it has from the inbox that the link writes.

    A membership carries out the fleet's settings and deletions, and provides the high-score tables
    of the whole fleet.
    """

    def __init__(
        self,
        folder: Path,
        operator: OperatorSettings,
        ledger: Ledger,
        scores: HighScores,
        rush_scores: RushScores,
        clock: MonotonicClock,
    ) -> None:
        self._folder, self.cabinet, self._operator = folder, ledger.cabinet, operator
        self._ledger = ledger
        self._scores, self._rush_scores = scores, rush_scores
        self._clock = clock
        self._inbox, self._looked_at = Inbox(), -inf
        self._stamp: Stamp | None = None

    def tick(self) -> None:
        """Look at the inbox at most once a second, and act on it if it has changed."""
        if self._clock() >= self._looked_at + _LOOK_EVERY:
            self._looked_at, before = self._clock(), self._stamp
            self._stamp = stamp(inbox_path(self._folder))
            if self._stamp != before:
                self._inbox = read_inbox(self._folder)
                self._ledger.give_up(self._inbox.overtaken)
                self._take_orders()
                self._delete_scores()

    def _take_orders(self) -> None:
        """Apply the fleet's settings, if the operator allows remote control.

        If a setting has one order for all cabinets and another for this one, the later to have come
        counts. An order that is refused gets a second try, as it may need one that follows it.
        """
        if self._operator.config.fleet.control:
            orders = self._inbox.standing_orders.values()
            standing = {order.key: order for order in orders if not order.withdrawn}
            for key in {order.key for order in orders} - standing.keys():
                self._operator.withdraw(key)
            for order in [*standing.values()] * 2:
                self._operator.obey(order.id, order.key, order.value)

    def _delete_scores(self) -> None:
        """Delete those of this cabinet's high scores that the fleet's operator has deleted."""
        ours = {each for each in self._inbox.deleted if each.startswith(self.cabinet)}
        for game, row in [*self._scores.records.rows()] if ours else ():
            if f"{self.cabinet}-{mark(game, row)}" not in ours:
                continue
            if isinstance(row, Score):
                self._scores.delete([row])
            else:
                self._rush_scores.exchange(game, row)

    def link_state(self) -> tuple[LinkState, str]:
        """Return the state of the link to the broker, and the detail for its wording."""
        if is_held(self._folder / FOLDER):
            return self._inbox.state, self._inbox.detail
        return LinkState.STOPPED, ""

    def _with_ours(
        self, game: str, ours: Iterable[Row], others: Iterable[FleetScore]
    ) -> list[FleetScore]:
        """Merge our rows of a game with other cabinets', best first, and blank blocked names."""
        settings = self._operator.config.cabinet
        rows = [shared(game, row, [], self.cabinet, settings.venue) for row in ours]
        for row in (each for each in others if each.game == game and each.cabinet != self.cabinet):
            blocked = is_blocked(row.name, settings.blocked_words)
            rows.append(replace(row, name="") if blocked else row)
        return best_first(rows)

    def daily_table(self, game: str) -> list[FleetScore]:
        """Return all cabinets' scores for a game's deal of today, best first."""
        today = self._rush_scores.today()
        others = (row for row in self._inbox.scores.values() if row.daily and row.date == today)
        return self._with_ours(game, self._scores.table(Ranking(game_named(game), True)), others)

    def rush_table(self, game: str, period: Period) -> list[FleetScore]:
        """Return all cabinets' Rush scores for a game in that period, best first."""
        today, rows = self._rush_scores.today(), self._inbox.scores.values()
        others = (row for row in rows if row.rush and is_within(row.date, period, today))
        return self._with_ours(game, self._rush_scores.table(game, period), others)
