"""Why a move is good, in terms of the cards that the player can see."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from engine.advice.merits import TURNING, merit
from engine.game import Game
from engine.moves import TURN, Move
from engine.position import Position, kind

HORIZON = 30  # how many moves of a line are looked at, for the one that its first prepares


class Why(Enum):
    """The kinds of reason for a move."""

    WINS = auto()
    COMPLETES_SUIT = auto()
    UNCOVERS = auto()
    FREES_COLUMN = auto()
    FREES_CELL = auto()
    IS_SAFE = auto()
    BUILDS = auto()
    JOINS = auto()
    SETTLES = auto()  # it puts a card in its final place
    CLEARS = auto()
    BRINGS_IN = auto()  # it plays a card from the stock, the waste or the reserve
    CAN_WAIT = auto()  # it parks the stock's face-up card
    PREPARES = auto()
    PREPARES_TO_SETTLE = auto()
    ALLOWS_DEAL = auto()
    MAKES_ROOM = auto()
    NOTHING_ELSE = auto()  # it turns the stock, as no card has a useful move
    OTHERS_WAIT = auto()  # it turns the stock although one has


class Reason(NamedTuple):
    """A reason, with the move that is prepared and the position in which that will be made."""

    why: Why
    prepared: tuple[Move, Position] | None = None


def reason_for(game: Game, position: Position, line: Sequence[Move]) -> Reason:
    """Return the reason for the first move of a line. No reason names a hidden card."""
    move = line[0]
    if why := _achievement(game, position, move):
        return Reason(why)
    if not move.piles:
        is_choice = any(merit(game, position, each) > TURNING for each in game.legal(position))
        return Reason(Why.OTHERS_WAIT if is_choice else Why.NOTHING_ELSE)
    if kind(move.source) in ("stock", "waste", "r"):
        return Reason(Why.CAN_WAIT if move.source == "stock" else Why.BRINGS_IN)
    if reason := _preparation(game, position, line):
        return reason
    return Reason(Why.FREES_CELL if kind(move.source) == "c" else Why.MAKES_ROOM)


def _achievement(game: Game, position: Position, move: Move) -> Why | None:
    """Return what a move achieves by itself, or None if it only prepares something."""
    after = game.apply(position, move)
    if game.won(after):
        return Why.WINS
    if not move.piles:
        return None
    if move.verb == "carry" and after.piles.get("out") != position.piles.get("out"):
        return Why.COMPLETES_SUIT
    if game.hidden(after) < game.hidden(position):
        return Why.UNCOVERS
    is_column = kind(move.source) == "t" and any(move.source in group for group in game.alike)
    if is_column and not after.piles[move.source] and kind(move.target) != "c":
        return Why.FREES_COLUMN
    if move.builds:
        return Why.IS_SAFE if game.is_safe(position, move) else Why.BUILDS
    if move.verb == "take" or move.target == "waste":
        return Why.CLEARS
    if game.progress(after) > game.progress(position):
        return Why.SETTLES if move.target in game.singles else Why.JOINS
    return None


def _preparation(game: Game, position: Position, line: Sequence[Move]) -> Reason | None:
    """Return the first achievement that the line's first move leads to, or else the next step.

    The search ends at the first move that shows a new card, so that only visible ones are named.
    """
    move, *rest = line[:HORIZON]
    touched, nearest, now = {*move.piles}, None, position
    for later in rest:
        if game.reveals(now, move):
            break
        now, move = game.apply(now, move), later
        if later == TURN and TURN not in game.legal(position) and not position.top(line[0].target):
            return Reason(Why.ALLOWS_DEAL)
        if later.piles and touched.intersection(later.piles):
            touched.update(later.piles)
            why = _achievement(game, now, later)
            if why in (Why.SETTLES, Why.WINS) and later.target in game.singles:
                return Reason(Why.PREPARES_TO_SETTLE, (later, now))
            if why or kind(later.source) in ("stock", "waste", "r"):
                return Reason(Why.PREPARES, (later, now))
            nearest = nearest or Reason(Why.PREPARES, (later, now))
    return nearest
