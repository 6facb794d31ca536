"""The games in progress: the current one, and those that have been set aside for it.

The current game is saved in the slot "", and one that waits in the slot of its game's name. All
are one player's, so those that wait are out of sight until the current one has been claimed.
"""

from engine.games import GAMES
from engine.play import Play
from kiosk.model.events import EventBus
from kiosk.model.machine.clock import MonotonicClock
from kiosk.model.machine.modes import Mode, ModeEntered
from kiosk.model.play.results import Results
from kiosk.model.play.rush_session import RushSession
from kiosk.model.play.session import Session
from kiosk.model.play.ways import WayToPlay, way_of
from kiosk.model.scores.rush import RushScores
from kiosk.model.visit.advised_deals import AdvisedDeals
from kiosk.storage.saved_games import SavedGame, SaveSlot
from kiosk.storage.schema import Progress
from kiosk.storage.store import Store

_CURRENT = ""


class OpenGames:
    """Loads, begins and drops open_games, and knows which one's high score may still be signed."""

    def __init__(
        self,
        store: Store,
        results: Results,
        rush_scores: RushScores,
        clock: MonotonicClock,
        events: EventBus,
    ) -> None:
        self._advised, self._rush_scores = AdvisedDeals(store), rush_scores
        self._store, self._results, self._clock, self._events = store, results, clock, events
        self.reload()
        # Within Mode.GAME, the application goes on to say when something hides the cards.
        events.listen(ModeEntered, lambda entered: self.set_in_view(entered.mode is Mode.GAME))

    def reload(self, keeping: Session | None = None) -> None:
        """Forgets all that is not in the store, but for `keeping`."""
        self._loaded = {keeping.slot: keeping} if keeping else {}
        self._earlier_scorer: Session | None = None
        self.unclaimed = False  # they were found at a public cabinet's start, so may be anybody's
        self._in_slot(_CURRENT)

    def _session(self, saved: SavedGame, way: WayToPlay, slot: str) -> Session:
        parts = self._store, self._results, self._clock, self._events
        if saved.progress.rush:
            self._loaded[slot] = RushSession(saved, slot, *parts, self._rush_scores)
        else:
            self._loaded[slot] = Session(saved, way, slot, *parts)
        return self._loaded[slot]

    def _in_slot(self, slot: str) -> Session | None:
        if slot not in self._loaded and (saved := SaveSlot(self._store, slot).load()):
            return self._session(saved, way_of(saved), slot)
        return self._loaded.get(slot)

    @property
    def current(self) -> Session | None:
        """The game on the table, or last to have been."""
        return self._loaded.get(_CURRENT)

    @property
    def rush(self) -> RushSession | None:
        """The current game, if it is a Rush."""
        return self.current if isinstance(self.current, RushSession) else None

    @property
    def claimed(self) -> bool:
        """Whether the games are known to be those of whoever is at the cabinet."""
        return not (self.current and (self.unclaimed or self.current.progress.abandoned))

    def waiting(self, game: str) -> Session | None:
        """The deal of that game that this player has set aside."""
        return self._in_slot(game) if self.claimed else None

    def _all_waiting(self) -> list[Session]:
        return [*filter(None, (self._in_slot(game.name) for game in GAMES))]

    def set_in_view(self, in_view: bool) -> None:
        """Says whether the current game's cards can be seen, which runs or stops its clock."""
        if self.current:
            self.current.set_in_view(in_view)

    # Changes. Call each in a transaction.

    def _move(self, session: Session, slot: str) -> None:
        session.set_in_view(False)
        self._erase(session)
        SaveSlot(self._store, slot).vacate()
        session.slot, self._loaded[slot] = slot, session
        session.save(first_new=0)

    def _erase(self, session: Session) -> None:
        session.set_in_view(False)
        SaveSlot(self._store, session.slot).clear()
        del self._loaded[session.slot]

    def set_aside(self, session: Session) -> None:
        self._earlier_scorer = self.scorer
        self._move(session, session.game.name)

    def bring_back(self, session: Session) -> None:
        """Makes a game that waits the current one. There must be none."""
        self._move(session, _CURRENT)

    def drop(self, session: Session) -> None:
        """Counts a game as played, and erases it."""
        session.give_up()
        self._earlier_scorer = session if session.signable else self._earlier_scorer
        self._erase(session)

    def drop_all(self) -> None:
        for session in filter(None, [*self._all_waiting(), self.current]):
            self.drop(session)
        self._earlier_scorer = None

    def begin(self, way: WayToPlay, play: Play, progress: Progress) -> Session:
        """Saves a new game as the current one, in place of any other."""
        slot = SaveSlot(self._store, _CURRENT)
        slot.vacate()
        slot.clear()
        self.unclaimed = False
        session = self._session(SavedGame(play, progress), way, _CURRENT)
        session.save(first_new=0)
        return session

    def has_had_advice_on(self, play: Play) -> bool:
        return play in self._advised or bool(self.current and self.current.had_advice_on(play))

    def abandon(self) -> None:
        """The player has gone. One game stays on offer, by which they can claim them all."""
        self._advised.forget()
        waiting = self._all_waiting()
        if waiting and self.current and self.current.status != "playing":
            self._erase(self.current)
        if waiting and not self.current:
            self.bring_back(waiting[0])
        if self.current:
            self.current.progress.abandoned = True
            self.current.save()

    def claim(self) -> None:
        self.unclaimed = False
        if self.current and self.current.progress.abandoned:
            self.current.progress.abandoned = False
            self.current.save()

    def forget_statistics(self) -> None:
        """So that a game that is counted anew does not bring erased statistics back."""
        for session in filter(None, [*self._all_waiting(), self.current]):
            session.progress.before = None
            session.save()

    # Signing

    @property
    def scorer(self) -> Session | None:
        """The latest of this player's games to have a row among the high scores."""
        candidates = self.current, self._earlier_scorer
        return next((session for session in candidates if session and session.signable), None)

    def sign(self, name: str) -> None:
        if scorer := self.scorer:
            with self._store.transaction():
                scorer.sign(name)
                if scorer in self._loaded.values():
                    scorer.save()

    def forget_scorer(self) -> None:
        """So that the next player cannot sign this one's score."""
        self._earlier_scorer = None
        for session in self._loaded.values():
            session.close_score()
