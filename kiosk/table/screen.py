"""The table: it passes gestures to the hand, moves to the session, and scenes to the motion."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate, chain
from math import inf
from typing import TYPE_CHECKING

from pygame import Rect

from engine.errors import IllegalMoveError
from engine.moves import REDEAL, Move
from engine.position import Position
from hw.events import LEFT
from kiosk import language, sounds
from kiosk.advice.coach import Coach
from kiosk.arcade.time_up import TimeUp
from kiosk.ega import panels
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import GOLD, RED, SKY, WHITE, YELLOW
from kiosk.language import _
from kiosk.screens.base import FRAME, STAGE, Action, Button, Press, Screen, Target
from kiosk.screens.endings import Lost, Won
from kiosk.screens.questions import Leave
from kiosk.session import Session
from kiosk.storage.results import tally_of
from kiosk.table import bar
from kiosk.table.click import Clicks
from kiosk.table.drag import Drag
from kiosk.table.hand import Grip, SetHand
from kiosk.table.layouts import layout_of
from kiosk.table.motion import Motion
from kiosk.table.scene import Scene, card_sprites, grip_of
from kiosk.table.spot import Placed

if TYPE_CHECKING:
    from kiosk.app import App

_SLIP = 12  # pixels by which a hand may drag a card that it meant to click
_DEALER = STAGE.centerx - 27, STAGE.bottom - 76  # where cards come from if there is no stock


class Table(Screen):
    name = "table"

    def __init__(self, app: "App", session: Session) -> None:
        super().__init__(app)
        self.session, self.play, self.topic = session, session.play, session.game.name
        self.hand = layout_of(session.game.name).hand(self.play)
        self.coach = Coach(self)
        self._buttons: tuple[object, list[Button]] = None, []
        self._drag: Drag | None = None
        self._clicks = Clicks(self.hand)
        self.shown()

    def shown(self) -> None:
        self.layout = layout_of(self.session.game.name)(self.session.game, self.app.settings)
        self._settle()
        self._motion = Motion(self.scene)

    def covered(self) -> None:
        self.coach.stop()

    def deal(self) -> None:
        """Flies the cards to their places."""
        stock = self.layout.spots.get("stock")
        at = stock.rect.topleft if stock else _DEALER
        pack = [
            card
            if card.pile == "stock"
            else card._replace(pile=f"for {card.pile}", at=at, face_up=False)
            for card in self.scene.cards
        ]
        self._motion.follow(pack, [(self.scene, self._pace)], self.app.now)
        self.app.sound(sounds.DEAL)

    # What is shown

    @property
    def _pace(self) -> float:
        settings = self.app.settings
        return 0.25 + 0.15 * settings.speed if settings.movement else 0

    def _stage(self, position: Position, chosen: Iterable[Grip] = ()) -> Scene:
        return Scene(self.layout, position, [*chosen], tally_of(self.app.store, self.session.game))

    def _encore(self) -> list[Position]:
        return [*self.layout.encore(self.play.position)] if self.session.status == "won" else []

    def _settle(self) -> None:
        """`scene` is always the game as it is now, so a click never meets a half-made move."""
        self.scene = self._stage([self.play.position, *self._encore()][-1], self.hand.chosen)
        self._targets = self.scene.targets(self.hand)

    def _show(self, steps: Iterable[tuple[Scene, float]] = (), pace: float | None = None) -> None:
        cards = self._cards()
        self._drag = None
        self._settle()
        last = self.scene, self._pace if pace is None else pace
        self._motion.follow(cards, chain(steps, [last]), self.app.now)

    def _cards(self) -> list[Placed]:
        cards = self._motion.cards(self.app.now)
        return self._drag.over(cards) if self._drag else cards

    @property
    def flying(self) -> bool:
        return self._motion.busy

    @property
    def busy(self) -> bool:
        return self.flying or self.coach.working

    @property
    def due(self) -> float:
        if self.flying:
            return self.app.now + FRAME
        timed = self.app.settings.time_counter or self.session.seconds_left is not None
        ticking = timed and self.session.status == "playing"
        return min(self.app.now + 1 - self.session.seconds % 1 if ticking else inf, self.coach.due)

    def tick(self) -> None:
        self._motion.advance(self.app.now)
        if self is not self.app.screen:
            return
        self.coach.tick()
        if self.session.seconds_left == 0 and self.session.status == "playing":
            self.app.open(TimeUp(self.app))
        elif not self.busy and self.session.status == "won":
            self.app.open(Won(self.app, self))
        elif not self.busy and self.session.status == "lost" and not self.hand.cheating:
            self.app.open(Lost(self.app, self))

    def picture(self) -> Iterator[Sprite]:
        yield from self._motion.scene.backdrop
        if self.flying:
            yield from card_sprites((c for c in self._cards() if not c.aloft), self.app.settings)
        else:
            yield from self.scene.sprites(self._drag.grip if self._drag else None)
            yield from self.scene.badges
            yield from () if self._drag else self._marks()
        if grip := self._drag.grip if self._drag else self.hand.picked:
            landing = self._drag and self._drag.landing(self.scene, self.hand)
            for pile in self.hand.places(grip):
                yield panels.outline(self.scene.top(pile), WHITE if pile == landing else YELLOW)

        pointer = self.app.pointer
        if pointer.stepped and self is self.app.screen and not self._drag:
            under = (each for each in self._targets if each.rect.collidepoint(pointer[:2]))
            yield from (panels.outline(each.rect.inflate(4, 4), WHITE) for each in under)

    def _marks(self) -> Iterator[Sprite]:
        if self.hand.chosen:
            yield from (panels.outline(rect, GOLD) for rect in self.scene.lifted)
        elif hinted := self.coach.hinted:
            for rect in self.scene.involved_in(hinted):
                yield from (panels.outline(rect, RED), panels.outline(rect.inflate(4, 4), YELLOW))
        elif self.play.moves:
            touched = self.scene.touched_by(self.play.moves[-1])
            yield from (panels.outline(rect, SKY) for rect in touched)

    def overlay(self) -> Iterator[Sprite]:
        yield from bar.status(self)
        if self._drag:
            yield panels.shadow(self._drag.rect.move(4, 4))
        cards = self._cards() if self.flying else self._drag.cards if self._drag else ()
        yield from card_sprites((card for card in cards if card.aloft), self.app.settings)

    def announcement(self) -> str:
        return self.coach.words()

    def caption(self) -> str:
        if self.hand.cheating:
            return _("Cheat is on: a card may go anywhere. This game reaches no high score.")
        if self.hand.picked and not self.hand.parades:
            return _("Click a lit place to put the card there.")
        return f"{_(self.layout.title)}: {_(self.layout.goal)}"

    # What can be pointed at

    def buttons(self) -> list[Button]:
        """Each frame asks several times, so they are made anew only when they would differ."""
        play, coach = self.play, self.coach
        state: tuple[object, ...] = (
            bool(play.moves),
            bool(play.undone),
            self.session.status,
            self.hand.cheating,
        )
        state += coach.showing, coach.verdict == "unwinnable", coach.lamp_lit, language.chosen()
        if self._buttons[0] != state:
            self._buttons = state, self._make_buttons()
        return self._buttons[1]

    def _make_buttons(self) -> list[Button]:
        buttons = bar.buttons(self)
        if rect := self.layout.redeal_button():
            redeal = partial(self.make, REDEAL) if REDEAL in self.play.legal else None
            words = _("Gather the piles and deal them again, in the same order.")
            buttons.append(Button("redeal", _("Deal Now"), redeal, words, rect))
        return buttons

    def targets(self) -> list[Target]:
        return self._targets + super().targets()

    def help_on(self, target: Target) -> str:
        return target.help or self.scene.help_on(grip_of(target.id))

    def stops(self) -> list[Target]:
        held = self._grip(self.app.press) if self.app.press else None
        grip = held if held and self.scene.holds(held) else self.hand.picked
        if not grip or self.hand.cheating or isinstance(self.hand, SetHand):
            return self.targets()
        wanted = {grip, *map(Grip, self.hand.places(grip))}
        return [each for each in self._targets if grip_of(each.id) in wanted] + super().targets()

    def home(self) -> Rect | None:
        """Back from a dialog, the pointer stays on its card."""
        on_a_card = any(each.rect.collidepoint(self.app.pointer[:2]) for each in self._targets)
        return None if on_a_card else super().home()

    def _grip(self, press: Press) -> Grip | None:
        on_cards = any(target.id == press.target for target in self._targets)
        return grip_of(press.target) if press.target and on_cards else None

    # Gestures

    def press(self, press: Press) -> None:
        if self.coach.showing:
            self.app.cancel_press()
        if self.coach.working:
            self.coach.stop()

    def key(self, name: str) -> None:
        showing = self.coach.showing
        self.coach.stop()
        if not showing:
            super().key(name)

    def drag(self, press: Press) -> None:
        grip = self._grip(press)
        if not self._drag and grip and self.session.unfinished and self.scene.holds(grip):
            self._motion.follow(self._cards(), [(self.scene, 0)], self.app.now)
            self._drag = Drag(grip, self.scene.piles[grip.pile][-grip.size :], press)

    def cancel(self) -> None:
        if self._drag:
            self._show()

    def release(self, press: Press) -> None:
        drag = self._drag
        if self._grip(press) and press.button == LEFT and (not drag or press.reach <= _SLIP):
            self.click(press)
        elif drag:
            self.attempt(lambda: drag.drop(self.scene, self.hand))
        else:
            super().release(press)

    def click(self, press: Press) -> None:
        if not self.session.unfinished:
            self._show(pace=0)
        elif press.button != LEFT:
            self.app.open(Leave(self.app))
        else:
            grip = self._grip(press)
            self.attempt(lambda: self._clicks.move(self.scene, grip, press.at, self.app.now))

    # Changes to the game

    def attempt(self, gesture: Action) -> None:
        """Makes the move that a gesture stands for, if any, or says why it is refused."""
        before, made, had = self.play.position, len(self.play.moves), len(self.hand.chosen)
        steps: list[tuple[Scene, float]] = []
        try:
            move = gesture()
            if isinstance(move, Move):
                chosen, self.hand.chosen = self.hand.chosen, []
                if chosen and self.hand.parades:
                    steps = [(self._stage(before, chosen), self._pace)]
                self.session.make(move)
                self.app.sound(sounds.BUILD if move.builds or move.verb == "take" else sounds.MOVE)
            elif len(self.hand.chosen) != had:
                self.app.sound(sounds.PICK)
        except IllegalMoveError as refusal:
            self.app.refuse(str(refusal))
        moves = self.play.moves[made:]
        passed = [*accumulate(moves, self.session.game.apply, initial=before)][1:]
        passed += self._encore()
        if len(passed) < 2:
            self._show(steps)
            return
        brisk = self._pace * min(0.6, 12 / len(passed))
        paces = [self._pace, *[brisk] * len(passed)]
        scenes = ((self._stage(each), pace) for each, pace in zip(passed, paces, strict=False))
        self._show(chain(steps, scenes) if self._pace else (), brisk)

    def make(self, move: Move) -> None:
        self.hand.chosen = []
        self.attempt(lambda: move)

    def put_down(self) -> None:
        self.hand.chosen = []
        self._show()

    def undo(self) -> None:
        self.session.undo()
        self.put_down()

    def redo(self) -> None:
        self.make(self.play.undone[-1])

    def rewind(self, moves: int) -> None:
        self.session.rewind(moves)
        self.put_down()

    def toggle_cheat(self) -> None:
        self.hand.cheating = not self.hand.cheating
        self.session.assist()
        self.put_down()
