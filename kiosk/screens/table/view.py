"""The cards of the game on the table, as they lie, fly and are dragged."""

from collections.abc import Iterable, Iterator
from itertools import chain

from pygame import Rect

from engine.moves import Move
from engine.position import Position
from kiosk.model.play.session import Session
from kiosk.model.visit.setup import PlayerSetup
from kiosk.screens.table.drag import Drag
from kiosk.screens.table.hand import Grip, Hand
from kiosk.screens.table.layouts import layout_of
from kiosk.screens.table.motion import Motion
from kiosk.screens.table.scene import Scene
from kiosk.ui.cards import PlacedCard, card_sprites
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import GOLD, NAVY, RED, SKY, WHITE, YELLOW
from kiosk.ui.geometry import bottom_of, inset
from kiosk.ui.measures import CARD_SIZE, GAP, PLATE_HEIGHT, STAGE
from kiosk.ui.mouse import Press
from kiosk.ui.toolkit import Toolkit

# Where cards are dealt from, in a game with no stock.
_PACK = Rect((0, 0), CARD_SIZE).move_to(midbottom=(STAGE.centerx, STAGE.bottom - 3))
_FASTEST, _SLOWER_BY = 0.25, 0.15  # the pace at speed 0, and for each step of the setting
# In a series of moves, each after the first takes at most `_BRISK` of the usual time. Even a game
# that finishes itself takes only about as long as `_MOVES_AT_PACE` ordinary moves.
_BRISK, _MOVES_AT_PACE = 0.6, 12

Step = tuple[Scene, float]  # a scene that the cards pass through, and their pace on the way to it


class TableView:
    """The cards on the table. `scene` is always the game as it is, and the picture catches up."""

    def __init__(
        self,
        ui: Toolkit,
        session: Session,
        hand: Hand,
        setup: PlayerSetup,
    ) -> None:
        self._clock, self._ = ui.clock, ui.translator
        self._session, self._play, self._hand = session, hand.play, hand
        self._setup = setup
        self.drag: Drag | None = None
        self.lay_out()

    def lay_out(self) -> None:
        """Put every card at rest, under the settings as they are now."""
        game = self._session.game
        self.layout = layout_of(game.name)(game, self._setup.settings)
        self._update_scene()
        self._motion = Motion(self.scene)

    def _scene_of(self, position: Position, chosen: Iterable[Grip] = ()) -> Scene:
        return Scene(self.layout, position, [*chosen], self._)

    def _victory_positions(self) -> list[Position]:
        won = self._session.status == "won"
        return [*self.layout.victory_positions(self._play.position)] if won else []

    def _update_scene(self) -> None:
        """Rebuild `scene` and `targets` from the game as it is now."""
        last = [self._play.position, *self._victory_positions()][-1]
        self.scene = self._scene_of(last, self._hand.chosen)
        self.targets = self.scene.targets(self._hand)

    # Movement

    @property
    def flying(self) -> bool:
        return self._motion.busy

    @property
    def _pace(self) -> float:
        """The factor on flight times that the player's settings ask for. At 0, nothing flies."""
        settings = self._setup.settings
        return _FASTEST + _SLOWER_BY * settings.speed if settings.movement else 0

    def _cards(self) -> list[PlacedCard]:
        """Return every card where it is at this moment, including any that fly or are dragged."""
        cards = self._motion.cards(self._clock.now)
        return self.drag.over(cards) if self.drag else cards

    def tick(self) -> None:
        self._motion.advance(self._clock.now)

    def deal(self) -> None:
        """Fly the cards from the pack to their places."""
        stock = self.layout.spots.get("stock")
        at = (stock.rect if stock else _PACK).topleft
        pack = [
            card
            if card.pile == "stock"
            else card._replace(pile=f"for {card.pile}", at=at, face_up=False)
            for card in self.scene.cards
        ]
        self._motion.follow(pack, [(self.scene, self._pace)], self._clock.now)

    def catch_up(self, steps: Iterable[Step] = (), pace: float | None = None) -> None:
        """End any drag, and fly the cards through `steps` to the game as it is now.

        `pace` applies to the last flight, and defaults to the player's setting. A pace of 0 is at
        once.
        """
        cards = self._cards()
        self.drag = None
        self._update_scene()
        last = self.scene, self._pace if pace is None else pace
        self._motion.follow(cards, chain(steps, [last]), self._clock.now)

    def show_moves(self, before: Position, moves: list[Move], chosen: list[Grip]) -> None:
        """Fly the cards from the position `before` through each of `moves` in turn.

        Any `chosen` cards first go to the place where chosen cards wait.
        """
        steps = [(self._scene_of(before, chosen), self._pace)] if chosen else []
        passed = [before]
        for move in moves:
            passed += self._session.game.stages(passed[-1], move)
        del passed[0]
        passed += self._victory_positions()
        if len(passed) < 2:
            self.catch_up(steps)
            return
        brisk = self._pace * min(_BRISK, _MOVES_AT_PACE / len(passed))
        paces = [self._pace, *[brisk] * len(passed)]
        scenes = ((self._scene_of(each), pace) for each, pace in zip(passed, paces, strict=False))
        self.catch_up(chain(steps, scenes) if self._pace else (), brisk)

    def begin_drag(self, grip: Grip, press: Press) -> None:
        """Land any flying cards at once, and start dragging the cards of `grip`."""
        self._motion.follow(self._cards(), [(self.scene, 0)], self._clock.now)
        self.drag = Drag(grip, self.scene.piles[grip.pile][-grip.size :], press)

    # The picture

    def picture(self, hinted: Move | None) -> Iterator[Sprite]:
        """Draw the felt, the cards on it, and frames for what is chosen, advised or allowed."""
        drag = self.drag
        yield from self._motion.scene.backdrop
        if self.flying:
            lying = (card for card in self._cards() if not card.aloft)
            yield from card_sprites(lying, self._setup.settings)
        else:
            yield from self.scene.sprites(drag.grip if drag else None)
            yield from self.scene.badges
            yield from () if drag else self._frames(hinted)
        if grip := drag.grip if drag else self._hand.picked:
            landing = drag and drag.landing(self.scene, self._hand)
            for pile in self._hand.places(grip):
                yield panels.outline(self.scene.frame(pile), WHITE if pile == landing else YELLOW)

    def face_down(self) -> Iterator[Sprite]:
        """Draw the table with every card face down."""
        yield from self.scene.backdrop
        backs = (card._replace(face_up=False) for card in self.scene.cards)
        yield from card_sprites(backs, self._setup.settings)

    def needed_ranks(self) -> list[int]:
        """Return the ranks that would complete the chosen set."""
        piles, hand = self.scene.position.piles, self._hand
        cards = [] if hand.cheating else [piles[grip.pile][-1] for grip in hand.chosen]
        return self.layout.needs(cards) if cards else []

    def needs(self) -> str:
        """Return the signs of the needed ranks, joined by "+"."""
        return "+".join(map(self._setup.settings.sign, self.needed_ranks()))

    def _frames(self, hinted: Move | None) -> Iterator[Sprite]:
        """Draw frames around the chosen cards, or else the hinted move, or else the last move."""
        moves = self._play.moves
        if self._hand.chosen:
            yield from (panels.outline(rect, GOLD) for rect in self.scene.lifted)
            if needs := self.needs():
                plate = bottom_of(inset(self.scene.lifted[-1], 2), PLATE_HEIGHT)
                yield from (panels.block(plate, NAVY), text.label(f"+{needs}", plate, YELLOW))
        elif hinted:
            for rect in self.scene.involved_in(hinted):
                yield from (panels.outline(rect, RED), outer_frame(rect, YELLOW))
        elif moves:
            yield from (panels.outline(rect, SKY) for rect in self.scene.touched_by(moves[-1]))

    def overlay(self) -> Iterator[Sprite]:
        """Draw the cards that are in the air."""
        if self.drag:
            yield panels.shadow(self.drag.rect.move(GAP, GAP))
        cards = self._cards() if self.flying else self.drag.cards if self.drag else ()
        yield from card_sprites((card for card in cards if card.aloft), self._setup.settings)


def outer_frame(rect: Rect, colour: int) -> Sprite:
    """Return a second frame, which fits just outside a card's usual one."""
    return panels.outline(inset(rect, -panels.OUTLINE), colour)
