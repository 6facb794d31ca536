"""Playing by letters and digits. One key picks a pile's cards up, and a second puts them down."""

from collections.abc import Iterator
from itertools import chain

from engine.errors import IllegalMoveError
from engine.moves import TURN, Move, carry
from engine.position import kind
from kiosk.i18n.translator import N_
from kiosk.screens.table.hand import Grip, Hand, SetHand
from kiosk.screens.table.scene import Scene
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import NAVY, YELLOW
from kiosk.ui.geometry import bottom_of, left_of
from kiosk.ui.measures import LINE

DRAW, ALL_HOME = "d", "a"
_TABLEAU = "1234567890qeyiopgjklzxvbn"  # the letters are those that have no other job
_KINDS = {"w": "waste", "s": "stock", "f": "f", "c": "c", "r": "r"}
_TAG_WIDTH = 11


class Keys:
    """The meaning of each key at a table. Once one is used, each pile wears its key on a tag."""

    def __init__(self, hand: Hand) -> None:
        self._hand, self._play = hand, hand.play
        self._in_use = False
        self._tags: tuple[Scene, list[Sprite]] | None = None

    def tableau(self, scene: Scene) -> dict[str, str]:
        """Return the pile of the tableau that each key stands for.

        Columns keep their keys. Where there are too many places for that, the keys go from left to
        right among the cards that can be chosen, or if need be among those that can move.
        """
        piles = [pile for pile in scene.layout.spots if kind(pile) == "t"]
        if len(piles) <= len(_TABLEAU):
            return dict(zip(_TABLEAU, sorted(piles, key=lambda pile: int(pile[1:])), strict=False))
        piles = [pile for pile in piles if scene.in_play(pile) and scene.position.piles[pile]]
        if len(piles) > len(_TABLEAU):
            piles = [pile for pile in piles if self._hand.moves(Grip(pile))]
        piles.sort(key=lambda pile: scene.layout.spots[pile].x)
        return dict(zip(_TABLEAU, piles, strict=False))

    def _piles(self, scene: Scene, key: str) -> list[str]:
        if key in _KINDS:
            return [pile for pile in scene.layout.spots if kind(pile) == _KINDS[key]]
        return [*filter(None, [self.tableau(scene).get(key)])]

    def _moves_from(self, pile: str) -> list[Move]:
        """Return the moves that carry cards off a pile, those of the most cards first."""
        moves = (move for move in self._hand.legal if move.verb == "carry" and move.source == pile)
        return sorted(moves, key=lambda move: -move.size)

    def move(self, scene: Scene, key: str) -> Move | None:
        """Return the move to try for a key, or None if the key only changes what is chosen."""
        hand, piles = self._hand, self._piles(scene, key)
        self._in_use |= bool(piles) or key == DRAW
        if key == DRAW:
            return hand.turn()
        if not piles:
            return None
        if isinstance(hand, SetHand) or (
            kind(piles[0]) == "t" and piles[0] in scene.layout.game.singles
        ):
            return hand.click(Grip(piles[0]))
        if picked := hand.picked:
            hand.chosen = []
            if picked.pile not in piles:
                return self._put(picked, piles)
            if len(piles) == 1:
                return self._best(picked)
            after = piles.index(picked.pile) + 1  # the next of the cells, say
            piles = piles[after:] + piles[:after]
        return self._pick(piles)

    def _pick(self, piles: list[str]) -> Move | None:
        """Pick up the first of these piles that has a move. A card for the waste goes at once."""
        moves = next(filter(None, map(self._moves_from, piles)), None)
        if not moves:
            builds = any(key.endswith("to t") for key in self._play.game.reasons)
            if not (builds and self._play.position.piles[piles[0]]):
                raise IllegalMoveError(N_("That card has nowhere to go."))
            self._hand.chosen = [Grip(piles[0])]  # or the second key would be taken for a first
            return None
        if [move.target for move in moves] == ["waste"]:
            return moves[0]
        self._hand.chosen = [Grip(moves[0].source, moves[0].size)]
        return None

    def _put(self, picked: Grip, piles: list[str]) -> Move | None:
        """Return the move onto one of these piles, with as many of the picked cards as fit."""
        if picked.pile == "stock" and piles == ["waste"]:
            return TURN
        game, position = self._play.game, self._play.position
        kin = [pile for pile in game.singles if kind(picked.pile) == kind(pile) == "c"]
        moves = (move for source in (picked.pile, *kin) for move in self._moves_from(source))
        runs = (carry(picked.pile, piles[0], n + 1) for n in range(game.run(position, picked.pile)))
        too_long = (move for move in runs if game.run_limit(position, move))
        fitting = chain((move for move in moves if move.target in piles), too_long)
        return next(fitting, None) or self._hand.drop(Grip(picked.pile), piles[0])

    def _best(self, picked: Grip) -> Move | None:
        """Return a pile's best move: its top card's to a foundation, or else the picked cards'."""
        builds = [move for move in self._moves_from(picked.pile) if move.builds]
        if best := builds or self._hand.best(picked):
            return best[0]
        raise IllegalMoveError(N_("That card has nowhere to go."))

    def sprites(self, scene: Scene) -> list[Sprite]:
        """Return the tags, which are built once for each scene."""
        if self._in_use and (not self._tags or self._tags[0] is not scene):
            self._tags = scene, [*self._tag_sprites(scene)]
        return self._tags[1] if self._tags else []

    def _tag_sprites(self, scene: Scene) -> Iterator[Sprite]:
        keys = {pile: key for key, pile in self.tableau(scene).items()}
        keys |= {pile: key for key in "wcrf" for pile in self._piles(scene, key)}
        if "stock" in scene.layout.spots and scene.in_play("stock"):
            keys["stock"] = "s" if scene.layout.open_stock else DRAW
        for pile, key in keys.items():
            box = left_of(bottom_of(scene.top(pile), LINE), _TAG_WIDTH)
            yield panels.block(box, NAVY)
            yield text.label(key.upper(), box, YELLOW)
