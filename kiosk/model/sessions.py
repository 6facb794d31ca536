"""The games in progress: one in each slot, and the one that is current.

The slot "" has the game that was last on the table. One that was set aside for another game waits
in the slot of its own name.
"""

from engine.games import GAMES
from engine.play import Play
from kiosk.model.advised_deals import AdvisedDeals
from kiosk.model.clock import MonotonicClock
from kiosk.model.events import EventBus, ModeEntered
from kiosk.model.mode import Mode
from kiosk.model.results import Results
from kiosk.model.session import Session
from kiosk.model.ways import WayToPlay, way_of
from kiosk.storage.saved_games import SavedGame, SaveSlot
from kiosk.storage.schema import Progress
from kiosk.storage.store import Store


class Sessions:
    """Loads, begins and drops sessions, and knows which one's high score may still be signed."""

    def __init__(
        self, store: Store, results: Results, clock: MonotonicClock, events: EventBus
    ) -> None:
        self._advised = AdvisedDeals(store)
        self._store, self._results, self._clock, self._events = store, results, clock, events
        self.reload()
        # Within Mode.GAME, the application goes on to say when something hides the cards.
        events.listen(ModeEntered, lambda entered: self.set_in_view(entered.mode is Mode.GAME))

    def reload(self) -> None:
        """Forgets all that is not in the store."""
        self._loaded: dict[str, Session] = {}
        self._earlier_scorer: Session | None = None
        self.current = self.in_slot("")  # on the table, or last to have been

    def _session(self, saved: SavedGame, way: WayToPlay) -> Session:
        session = Session(saved, way, self._store, self._results, self._clock, self._events)
        self._loaded[way.slot] = session
        return session

    def in_slot(self, slot: str) -> Session | None:
        if slot not in self._loaded and (saved := SaveSlot(self._store, slot).load()):
            return self._session(saved, way_of(saved, slot))
        return self._loaded.get(slot)

    def of_game(self, name: str) -> Session | None:
        """The game of that name that is on the table, or that waits in a slot of its own."""
        first = self.in_slot("")
        return first if first and first.game.name == name else self.in_slot(name)

    def move(self, session: Session, slot: str) -> None:
        """Saves a game in another slot, in place of what is there."""
        session.set_in_view(False)
        if self.current in (session, self.in_slot(slot)):
            self.current = None
        self.erase(session)
        SaveSlot(self._store, slot).vacate()
        session.way.slot = slot
        self._session(SavedGame(session.play, session.progress), session.way).save(first_new=0)

    def erase(self, session: Session) -> None:
        SaveSlot(self._store, session.way.slot).clear()
        del self._loaded[session.way.slot]

    def drop_waiting(self) -> None:
        """Counts the games that wait in their own slots as played, and erases them."""
        with self._store.transaction():
            for session in filter(None, [self.in_slot(game.name) for game in GAMES]):
                session.give_up()
                self.erase(session)

    def begin(self, way: WayToPlay, play: Play, progress: Progress) -> None:
        """Saves a new game in place of the one in its slot."""
        last = self.in_slot(way.slot)
        self.set_in_view(False)
        if way.chosen and (play in self._advised or (last and last.had_advice_on(play))):
            progress.assisted = progress.advised = True
        self._earlier_scorer, self.current = self.scorer, None
        slot = SaveSlot(self._store, way.slot)
        if not last:
            slot.vacate()
        slot.clear()
        self._session(SavedGame(play, progress), way).save(first_new=0)

    def make_current(self, slot: str | None) -> Session:
        """Makes the game in a slot the current one, and returns it. With no slot, that stays."""
        if slot is not None:
            self.set_in_view(False)
            self.current = self.in_slot(slot)
        assert self.current, "no game is saved there"
        return self.current

    def set_in_view(self, in_view: bool) -> None:
        """Says whether the current game's cards can be seen, which runs or stops its clock."""
        if self.current:
            self.current.set_in_view(in_view)

    def drop_current(self) -> None:
        """Counts the current game as played, and erases it."""
        if session := self.current:
            with self._store.transaction():
                session.give_up()
                self.erase(session)
        self.current = self._earlier_scorer = None

    # Signing

    @property
    def scorer(self) -> Session | None:
        """The latest of this player's games to have a row among the high scores."""
        candidates = self.current, self._earlier_scorer
        return next((session for session in candidates if session and session.signable), None)

    def sign(self, name: str) -> None:
        if scorer := self.scorer:
            with self._store.transaction():
                self._results.sign(scorer.progress, name)
                if scorer in self._loaded.values():
                    scorer.save()

    def forget_scorer(self) -> None:
        """So that the next player cannot sign this one's score."""
        self._earlier_scorer = None
        if self.current:
            self.current.close_score()

    def abandon(self) -> None:
        """The player has gone. The next has had no advice, and has no game to give up."""
        self._advised.forget()
        if self.current:
            self.current.abandoned = True

    def forget_statistics(self) -> None:
        """So that a game that is counted anew does not bring erased statistics back."""
        for session in self._loaded.values():
            session.progress.before = None
            session.save()
