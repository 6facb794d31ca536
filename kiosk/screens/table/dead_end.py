"""The table's notice of a dead end. It blocks nothing: the player may go on moving cards."""

from math import inf

from kiosk.model.play.dead_end import DeadEndWatch
from kiosk.model.play.session import Session
from kiosk.screens.table.placard import placard
from kiosk.screens.table.scene import Scene
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.toolkit import Toolkit

_BREATHER = 0.008  # seconds from one step of the search to the next, in which input comes first


class DeadEndNotice:
    """The notice of a dead end, which looks for one while the cards rest and then announces it."""

    def __init__(self, ui: Toolkit, session: Session) -> None:
        self._clock, self._, self._mouse = ui.clock, ui.translator, ui.mouse
        self._session, self._watch = session, DeadEndWatch(session.play)
        self._next_step = self._clock.now + _BREATHER
        self._placard: tuple[Scene, list[Sprite]] | None = None

    @property
    def stuck(self) -> bool:
        return self._session.status == "playing" and self._watch.stuck

    @property
    def due(self) -> float:
        searching = self._session.status == "playing" and self._watch.has_work
        return self._next_step if searching and not self._mouse.press else inf

    def tick(self, cards_at_rest: bool) -> None:
        """Run one step of the search, if the cards are at rest and input has paused."""
        self._next_step = max(self._next_step, self._clock.last_input + _BREATHER)
        waiting = not cards_at_rest or self.due == inf
        if waiting or self._clock.now >= self._next_step:
            if not waiting:
                self._watch.step()
            self._next_step = self._clock.now + _BREATHER

    def words(self) -> str:
        return self._("Dead end: no move can gain anything more.") if self.stuck else ""

    def sprites(self, scene: Scene) -> list[Sprite]:
        """Return the placard that announces the dead end, which is built once for each scene."""
        if not self._placard or self._placard[0] is not scene:
            lines = [self._("Go back, or deal anew.")]
            self._placard = scene, placard(self._("Dead end"), lines, scene)
        return self._placard[1]
