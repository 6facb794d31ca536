"""What can move?, the free aid that lights the cards with a useful move."""

from engine.advice.guessing import useful_moves
from engine.moves import Move
from engine.play import Play
from engine.position import Position
from kiosk.i18n.translator import Translator
from kiosk.screens.table.hint_words import describe


class Movable:
    """The useful moves of the position in which the player asked. The aid bars no score."""

    def __init__(self, play: Play, _: Translator) -> None:
        self._play, self._ = play, _
        self._asked_at: Position | None = None
        self._moves: list[Move] = []

    def ask(self) -> None:
        self._asked_at = self._play.position
        self._moves = useful_moves(self._play.game, self._play.position)

    @property
    def asked(self) -> bool:
        """Whether the player has asked in the present position."""
        return self._asked_at is self._play.position

    @property
    def every(self) -> list[Move]:
        """All the useful moves, with the best last."""
        return self._moves if self.asked else []

    @property
    def moves(self) -> list[Move]:
        """The moves that are lit, which of a column's several runs is only the best."""
        best = {move.source if move.verb == "carry" else move: move for move in self.every}
        return [*best.values()]

    def target_ids(self) -> list[str]:
        """Return the ids of the targets that are lit."""
        ids: list[str] = []
        for move in self.moves:
            if move.verb == "carry":
                ids.append(move.source + f":{move.size}" * (move.size > 1))
            else:
                ids += move.piles or ["stock" if move.verb == "turn" else "redeal"]
        return [*dict.fromkeys(ids)]

    def words(self) -> str:
        _, moves = self._, self.moves
        if not self.asked:
            return ""
        if any(move.piles for move in moves):
            return _("The lit cards have a useful move.")
        if not moves:
            return _("No card has a useful move.")
        return _("No card has a useful move, so {}.").format(
            describe(moves[0], self._play.position, _)
        )
