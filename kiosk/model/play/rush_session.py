"""A Rush in progress."""

from math import inf
from typing import Any

from msgspec.structs import replace

from engine.moves import Move
from kiosk.model.events import EventBus, RushDealt, RushEnded
from kiosk.model.machine.clock import MonotonicClock
from kiosk.model.play.results import Results
from kiosk.model.play.rush import PUBLIC_PAUSES, SKIP_SECONDS, Rush, bonus, nth_deal
from kiosk.model.play.session import Session
from kiosk.model.scores.records import played
from kiosk.model.scores.rush import Period, RushScore, RushScores
from kiosk.storage.saved_games import SavedGame
from kiosk.storage.schema import RushState
from kiosk.storage.store import Store


class RushSession(Session):
    """A session whose `play` is exchanged as each deal ends. It is `playing` until time is up.

    Its deals count in no statistics and no other table.
    """

    def __init__(
        self,
        saved: SavedGame,
        slot: str,
        store: Store,
        results: Results,
        clock: MonotonicClock,
        events: EventBus,
        scores: RushScores,
    ) -> None:
        assert saved.progress.rush
        way = Rush(saved.play.game, saved.progress.rush.turns)
        super().__init__(saved, way, slot, store, results, clock, events)
        self._scores = scores
        self.status = "lost" if self.state.result else "playing"

    @property
    def state(self) -> RushState:
        assert self.progress.rush
        return self.progress.rush

    def _change(self, **changes: Any) -> None:
        self.progress.rush = replace(self.state, **changes)

    @property
    def points(self) -> int:
        return self.state.banked + self.play.points

    @property
    def begun(self) -> bool:
        return True

    # Turns

    @property
    def results(self) -> list[RushScore]:
        """Of the turns that are over."""
        return [*self.state.earlier, *filter(None, [self.state.result])]

    @property
    def unfinished(self) -> bool:
        return len(self.results) < self.state.turns

    @property
    def is_a_friends(self) -> bool:
        return bool(self.state.earlier)

    def next_turn(self) -> Rush:
        """The next player's, or else the first of another round."""
        return Rush(self.game, self.state.turns, self.results if self.unfinished else ())

    # The clock

    @property
    def due(self) -> float:
        saves_at = super().due
        return inf if saves_at == inf else min(saves_at, self._clock() + (self.seconds_left or 0))

    def tick(self) -> None:
        if self.time_is_up:
            self.give_up()
        super().tick()

    @property
    def public_pauses_left(self) -> int:
        return max(PUBLIC_PAUSES - self.state.pauses, 0)

    def count_pause(self) -> None:
        self._change(pauses=self.state.pauses + 1)
        self.save()

    # Deals

    def make(self, move: Move, by_machine: bool = False, safe_cards: bool = False) -> None:
        """The move that ends a deal is saved together with the next deal."""
        self.tick()
        if self.state.result:
            return
        self.game.play(self.play.position, move)  # a refusal must not leave a transaction open
        with self._store.transaction():
            super().make(move)
            if self.status != "playing":
                won = self.status == "won"
                self._deal_next(won, bonus(self.state.wins) if won else 0)

    def _record(self, leaving: bool, by_machine: bool = False) -> None:
        """A single deal has no result."""

    @property
    def may_skip(self) -> bool:
        return self.status == "playing" and (self.seconds_left or 0) > SKIP_SECONDS

    def skip(self) -> None:
        """The points that the deal has earned stay."""
        if self.may_skip:
            self._deal_next(False, -SKIP_SECONDS)

    def _deal_next(self, won: bool, seconds: int) -> None:
        state = self.state
        self._change(banked=self.points, deals=state.deals + 1, wins=state.wins + won)
        self._change(played=[*state.played, played(self.play)])
        self.progress.allowance = (self.progress.allowance or 0) + seconds
        self.play, self.status = nth_deal(self.game, state.seed, state.deals), "playing"
        self.save(first_new=0)
        self._events.announce(RushDealt(won, seconds))

    # The result

    def give_up(self) -> None:
        """Ends it with the points that it has."""
        if not (state := self.state).result:
            name = "" if self.is_a_friends else self._results.last_name
            self.status = "lost"
            with self._store.transaction():
                row = self._scores.enter(self.game.name, name, self.points, state.deals, state.wins)
                if len(deals := [*state.played, played(self.play)]) == state.deals:
                    self._scores.records.keep(self.game.name, row, deals)
                self._change(result=row, played=[])
                self.save()
                self._events.announce(RushEnded(int(self.progress.seconds)))

    @property
    def standing(self) -> tuple[Period, int] | None:
        row = self.state.result
        return self._scores.place(self.game.name, row) if row else None

    @property
    def signable(self) -> bool:
        """Among friends, a turn with no place is still worth a name."""
        wanted = self.standing or self.state.turns > 1
        return bool(self.state.result and self.progress.signable and wanted)

    def sign(self, name: str) -> None:
        if row := self.state.result:
            self._change(result=(signed := replace(row, name=name)))
            self._scores.exchange(self.game.name, row, signed)

    def close_score(self) -> None:
        if self.signable:
            self.progress.signable = False
            self.save()

    def count_anew(self) -> None:
        """There is nothing to count."""
