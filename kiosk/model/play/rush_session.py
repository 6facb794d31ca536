"""A Rush in progress."""

from math import inf
from typing import Any

from msgspec.structs import replace

from engine.moves import Move
from kiosk.model.events import RushDealt, RushEnded
from kiosk.model.play.rush import FUMBLE_SECONDS, PUBLIC_PAUSES, SKIP_SECONDS, Rush, bonus, nth_deal
from kiosk.model.play.session import Follow, Session, Surroundings
from kiosk.model.play.stages import Stage, Step, after
from kiosk.model.scores.records import played
from kiosk.model.scores.rush import PERIODS, Period, RushScore
from kiosk.model.visit.visit import Visit
from kiosk.storage.saved_games import SavedGame
from kiosk.storage.schema import RushState

_CLOCK_SAVES = 5  # seconds; a power cut must not give a Rush much of its time back


class RushSession(Session):
    """A Rush being played: a session whose `play` is replaced as each deal ends.

    The status is `playing` until time is up. The deals count in no statistics, and in no tables but
    those of Rush.
    """

    def __init__(self, saved: SavedGame, slot: str, visit: Visit, around: Surroundings) -> None:
        assert saved.progress.rush
        way = Rush(saved.play.game, saved.progress.rush.turns)
        super().__init__(saved, way, slot, visit, around)
        self._scores = around.results.rush_scores
        self.status = "lost" if self.is_over else "playing"

    @property
    def state(self) -> RushState:
        assert self.progress.rush
        return self.progress.rush

    def _change_state(self, **changes: Any) -> None:
        self._change(rush=replace(self.state, **changes))

    @property
    def is_over(self) -> bool:
        """Whether this turn has ended. Friends may still have theirs to come."""
        return self.progress.stage is Stage.TIME_UP

    @property
    def points(self) -> int:
        """The points of all its deals together."""
        return self.state.banked + self.play.points

    @property
    def begun(self) -> bool:
        """Always true, since its clock starts at once."""
        return True

    def claim(self) -> None:
        """Make the Rush this visit's, unless it is over: its result stays the earlier visit's."""
        if not self.is_over:
            super().claim()

    # Turns

    @property
    def results(self) -> list[RushScore]:
        """The results of the turns that are over, in order."""
        return [*self.state.earlier, *filter(None, [self.state.result])]

    @property
    def unfinished(self) -> bool:
        """Whether anybody's turn is still to be played."""
        return len(self.results) < self.state.turns

    @property
    def is_a_friends(self) -> bool:
        """Whether this is a later turn than the first, which is the visitor's own."""
        return bool(self.state.earlier)

    @property
    def has_rivals(self) -> bool:
        """Whether anybody has set a score in this game, beaten or not."""
        return bool(self.state.earlier or self._scores.rows(self.game.name))

    @property
    def rival(self) -> RushScore | None:
        """The result to beat, which is the nearest one that is not beaten yet, or else None.

        A friend's result comes before the top tens.
        """
        tables = (self._scores.table(self.game.name, period) for period in PERIODS)
        for rows in self.state.earlier, [row for table in tables for row in table]:
            if ahead := [row for row in rows if row.points >= self.points]:
                return min(ahead, key=lambda row: row.points)
        return None

    def next_turn(self) -> Rush:
        """Return the next player's turn, or else the first of another round."""
        return Rush(self.game, self.state.turns, self.results if self.unfinished else ())

    # The clock

    @property
    def _clock_save_wait(self) -> float:
        return _CLOCK_SAVES

    @property
    def due(self) -> float:
        """The time at which the clock is next saved, or runs out."""
        saves_at = super().due
        return inf if saves_at == inf else min(saves_at, self._clock() + (self.seconds_left or 0))

    def tick(self) -> None:
        """End the Rush if its time is up, and save the clock if that is due."""
        if self.time_is_up:
            self.give_up()
        super().tick()

    @property
    def public_pauses_left(self) -> int:
        """How many more times this turn may be paused on a public cabinet."""
        return max(PUBLIC_PAUSES - self.state.pauses, 0)

    def count_pause(self) -> None:
        self._change_state(pauses=self.state.pauses + 1)
        self.save()

    def fumble(self) -> None:
        """Take the cost of choosing a card that cannot move, so that blind tapping does not pay."""
        if self.status == "playing":
            self._change(allowance=max((self.progress.allowance or 0) - FUMBLE_SECONDS, 0))
            self.save()

    # Deals

    def make(self, move: Move, by_machine: bool = False, follow: Follow = Follow.NONE) -> None:
        """Play a move. The move that ends a deal is saved together with the next deal."""
        self.tick()
        if self.is_over:
            return
        self.game.play(self.play.position, move)  # a refusal is no reason for a rollback
        with self._visit.documents.transaction():
            super().make(move)
            if self.status != "playing":
                won = self.status == "won"
                self._deal_next(won, bonus(self.state.wins) if won else 0)

    def _on_last_move(self, by_machine: bool) -> None:
        """Record nothing, since one deal of a Rush has no result of its own."""

    def rank(self) -> None:
        """Offer nothing to the tables, since a Rush is ranked only when it ends."""

    @property
    def may_skip(self) -> bool:
        """Whether there is time enough left to pay for skipping a deal."""
        return self.status == "playing" and (self.seconds_left or 0) > SKIP_SECONDS

    def skip(self) -> None:
        """Go on to the next deal, at a cost in time. The points of this one stay."""
        if self.may_skip:
            self._deal_next(False, -SKIP_SECONDS)

    def _deal_next(self, won: bool, seconds: int) -> None:
        """Bank this deal's points, add `seconds` to the time allowed, and lay out the next."""
        state = self.state
        self._change_state(
            banked=self.points,
            deals=state.deals + 1,
            wins=state.wins + won,
            played=[*state.played, played(self.play)],
        )
        self._change(allowance=(self.progress.allowance or 0) + seconds, followed=[])
        self.play, self.status = nth_deal(self.game, state.seed, state.deals), "playing"
        self.save(first_new=0)
        self._events.announce(RushDealt(won, seconds))

    # The result

    def give_up(self) -> None:
        """End the Rush with the points that it has."""
        if self.is_over:
            return
        state, game, visit = self.state, self.game.name, self._visit
        name = visit.name if self.is_own and not self.is_a_friends else ""
        by = visit.signature if self.is_own else self.progress.visit
        row = RushScore(name, self.points, state.deals, state.wins, self._scores.today(), by)
        self.status = "lost"
        with visit.documents.transaction():
            self._scores.enter(game, row)
            if len(deals := [*state.played, played(self.play)]) == state.deals:
                self._scores.records.keep(game, row, deals)
            self._change_state(result=row, played=[])
            self._change(stage=after(self.progress.stage, Step.RUN_OUT))
            self.save()
            self._events.announce(RushEnded(int(self.progress.seconds)))

    @property
    def standing(self) -> tuple[Period, int] | None:
        """The longest period in whose top ten the result stands, and its place there."""
        row = self.state.result
        return self._scores.place(self.game.name, row) if row else None

    @property
    def is_best(self) -> bool:
        """Whether the result is the best of today, or of a longer period."""
        row = self.state.result
        return row is not None and self._scores.table(self.game.name, "today")[:1] == [row]

    @property
    def signable(self) -> bool:
        """Whether this turn may be named. In a Rush for several players, every turn may."""
        wanted = self.standing or self.state.turns > 1
        return bool(self.state.result and self._is_of_this_visit and wanted)

    def sign(self, name: str, signature: str) -> None:
        """Put a name to this turn's result."""
        if row := self.state.result:
            self._change_state(result=(signed := replace(row, name=name, by=signature)))
            self._scores.exchange(self.game.name, row, signed)
