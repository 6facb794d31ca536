"""A person's open games: the one on the table, and those that have been set aside for it.

The game on the table is saved in the empty slot, and one that waits in the slot of its game's name.
One that could not be played for a time, as when its game file had changed, waits in a spare slot.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager

from msgspec.structs import replace

from engine.play import Play
from kiosk.model.machine.modes import Mode, ModeEntered
from kiosk.model.play.rush_session import RushSession
from kiosk.model.play.session import Session, Surroundings
from kiosk.model.play.ways import WayToPlay, way_of
from kiosk.model.visit.advised_deals import advised_deals
from kiosk.model.visit.setup import PlayerSetup
from kiosk.model.visit.visit import Visits
from kiosk.storage.saved_games import SavedGame, SaveSlot, is_spare
from kiosk.storage.schema import GAMES, LEFT_SETUP, Progress

_TABLE = ""
_SCORED = ("pyramid",)  # the games that rank by score, named here so that no other is loaded


class _Loaded:
    """What is known in memory of one visit's games."""

    def __init__(self) -> None:
        self.slots: dict[str, Session | None] = {}  # the slots that have been loaded so far
        self.spare: list[str] | None = None  # the spare slots that are in use, once listed
        self.earlier_scorer: Session | None = None  # a game that has left the table with a row


class OpenGames:
    """The open games of whoever is at the cabinet, which it loads, begins, moves and drops.

    Call the methods that change anything within a transaction.
    """

    def __init__(self, visits: Visits, setup: PlayerSetup, around: Surroundings) -> None:
        self._visits, self._setup, self._around = visits, setup, around
        # Within Mode.GAME, the application goes on to say when something hides the cards.
        around.events.listen(ModeEntered, lambda now: self.set_in_view(now.mode is Mode.GAME))

    def transaction(self) -> AbstractContextManager[None]:
        """Open a transaction of the store that the games are in."""
        return self._visits.current.documents.transaction()

    @property
    def _loaded(self) -> _Loaded:
        return self._visits.current.holding(_Loaded)

    def _slot(self, name: str) -> SaveSlot:
        return SaveSlot(self._visits.current.documents, name)

    def _session(self, saved: SavedGame, way: WayToPlay, slot: str) -> Session:
        if saved.progress.rush:
            return RushSession(saved, slot, self._visits.current, self._around)
        return Session(saved, way, slot, self._visits.current, self._around)

    def _in_slot(self, slot: str) -> Session | None:
        """Return the game in a slot, which is replayed from the store when first asked for."""
        slots = self._loaded.slots
        if slot not in slots:
            saved = self._slot(slot).load()
            slots[slot] = self._session(saved, way_of(saved), slot) if saved else None
        return slots[slot]

    @property
    def current(self) -> Session | None:
        """The game that is on the table, or was last. It may be a stranger's who has left."""
        return self._in_slot(_TABLE)

    @property
    def rush(self) -> RushSession | None:
        """The current game, if it is a Rush."""
        return current if isinstance(current := self.current, RushSession) else None

    def waiting(self, game: str) -> Session | None:
        """Return the deal of that game that has been set aside, whoever's it is."""
        spare = (each for each in self._in_spare_slots() if each.game.name == game)
        return self._in_slot(game) or next(spare, None)

    def _stored_slots(self) -> list[str]:
        return [key.partition("/")[2] for key in self._visits.current.documents.keys_in(GAMES)]

    def _in_spare_slots(self) -> list[Session]:
        """Return the games in spare slots that can now be played.

        The slots are listed only once, because game files are read only at a start.
        """
        if self._loaded.spare is None:
            self._loaded.spare = [slot for slot in self._stored_slots() if is_spare(slot)]
        return [*filter(None, map(self._in_slot, self._loaded.spare))]

    def all(self) -> list[Session]:
        """Return the games that wait, followed by the current one."""
        slots = [slot for slot in self._stored_slots() if slot != _TABLE]
        return [*filter(None, map(self._in_slot, [*slots, _TABLE]))]

    def left_by_others(self) -> list[Session]:
        """Return the games of a stranger who has gone, which the next one can still see."""
        return (
            [each for each in self.all() if not each.is_own]
            if self._visits.current.is_stranger
            else []
        )

    def set_in_view(self, in_view: bool) -> None:
        """Say whether the current game's cards can be seen, which runs or stops its clock."""
        if current := self.current:
            current.set_in_view(in_view)

    # Moving games

    def begin(self, way: WayToPlay, play: Play, progress: Progress) -> Session:
        """Save a new game as this visit's current one. The table must be clear."""
        visit, slot = self._visits.current, self._slot(_TABLE)
        barred = progress.assisted or play.deal in advised_deals(visit, play.game.name)
        progress = replace(progress, visit=visit.id, assisted=barred and way.one_deal)
        slot.vacate()
        slot.clear()
        session = self._session(SavedGame(play, progress), way, _TABLE)
        self._place(session, _TABLE)
        return session

    def _place(self, session: Session, slot: str) -> None:
        """Save a game, with all its moves, in that slot."""
        self._slot(slot).vacate()
        session.slot, self._loaded.slots[slot] = slot, session
        session.save(first_new=0)

    def _take_out(self, session: Session) -> None:
        """Empty a game's slot, but remember the game if its score may still be signed."""
        session.set_in_view(False)
        self._slot(session.slot).clear()
        self._loaded.slots[session.slot] = None
        if session.signable:
            self._loaded.earlier_scorer = session

    def set_aside(self, session: Session) -> None:
        """Move the current game to its game's slot, which must be empty."""
        self._take_out(session)
        self._place(session, session.game.name)

    def bring_back(self, session: Session) -> None:
        """Move a game that waits to the table, which must be clear."""
        self._take_out(session)
        self._place(session, _TABLE)

    def drop(self, session: Session) -> None:
        """Count a game as played, and erase it."""
        session.give_up()
        self._take_out(session)

    # Changing hands

    def claim(self, session: Session) -> None:
        """Make a game this visit's.

        Whoever resumes a stranger's game is taken to be that stranger, come back. So they get the
        games that were set aside too, and the Setup that was left with them.
        """
        visit = self._visits.current
        if session.is_own:
            session.claim()
            return
        for each in self.all():
            each.claim()
        if left := visit.documents.get(LEFT_SETUP, None):
            visit.documents.delete(LEFT_SETUP)
            left = replace(left, name=visit.settings.name, speech=visit.settings.speech)
            self._setup.adopt(self._setup.with_aids(left, visit.settings))

    def hand_over(self, sessions: list[Session], change_owner: Callable[[], None]) -> None:
        """Take these games along while the guest becomes a player. The others stay the guest's."""
        loaded = self._loaded
        self.rank_unfinished()
        self.set_in_view(False)
        for session in sessions:
            self._slot(session.slot).clear()
        change_owner()
        loaded.slots.clear()
        loaded.earlier_scorer = None
        for session in sessions:
            self._place(session, session.slot)
            session.count_for_new_owner()

    def rank_unfinished(self) -> None:
        """Offer the high scores the current game, and each waiting one that ranks by score."""
        for slot in _TABLE, *_SCORED:
            if session := self._in_slot(slot):
                session.rank()

    # Signing

    @property
    def scorer(self) -> Session | None:
        """The latest of this visit's games to have a score that may be signed."""
        candidates = self.current, self._loaded.earlier_scorer
        return next((session for session in candidates if session and session.signable), None)

    def sign(self, name: str, signature: str) -> None:
        """Put a name to the scorer's row."""
        if scorer := self.scorer:
            scorer.sign(name, signature)
            if self._loaded.slots.get(scorer.slot) is scorer:
                scorer.save()
