"""Klondike's familiar Standard and Vegas scores, which follow from a game's record alone."""

from collections.abc import Callable
from itertools import takewhile

from engine.moves import REDEAL, Move
from engine.play import Play
from engine.position import Position, kind

_STAKE, _A_CARD = 52, 5  # in Vegas, the pack's price, and what each card on a foundation pays
_CARRIES = {("waste", "t"): 5, ("waste", "f"): 10, ("t", "f"): 10, ("f", "t"): -15}
_TURNING_UP = 5
_REDEALS = {1: (0, -100), 3: (2, -20)}  # by the draw: how many are free, and the cost of the rest


def _standard(play: Play, score: int, position: Position, move: Move) -> int:
    """Return the Standard score after a move, which is never below zero."""
    game = play.game
    if move == REDEAL:
        free, cost = _REDEALS[game.options["draw"]]
        return max(score + cost * (position.redeals >= free), 0)
    if not move.piles:
        return score
    turned_up = game.hidden(position) - game.hidden(game.apply(position, move))
    carried = _CARRIES.get((kind(move.source), kind(move.target)), 0)
    return max(score + carried + _TURNING_UP * turned_up, 0)


def _vegas(play: Play, score: int, position: Position, move: Move) -> int:
    takes_back = bool(move.piles) and kind(move.source) == "f"
    return score + _A_CARD * (move.builds - takes_back)


_Rule = Callable[[Play, int, Position, Move], int]
_SYSTEMS: dict[str, tuple[int, _Rule]] = {"standard": (0, _standard), "vegas": (-_STAKE, _vegas)}


class FamiliarScore:
    """The "standard" or "vegas" score of a game of Klondike. Nothing counts from a cheat on."""

    def __init__(self, play: Play, system: str) -> None:
        self._play, self.system = play, system
        self._counted: list[Move] = []
        self._position, self._score = play.start, _SYSTEMS[system][0]

    @property
    def value(self) -> int:
        """The score now. Only moves that are new since the last reading are worked through."""
        play, (opening, rule) = self._play, _SYSTEMS[self.system]
        if play.moves[: len(self._counted)] != self._counted:
            self._counted, self._position, self._score = [], play.start, opening
        for move in takewhile(lambda move: move.verb != "cheat", play.moves[len(self._counted) :]):
            self._score = rule(play, self._score, self._position, move)
            self._position = play.game.apply(self._position, move)
            self._counted.append(move)
        return self._score
