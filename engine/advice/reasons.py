"""Why a move is good, in terms of the cards that the player can see."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise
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
    LOOSENS = auto()  # it takes one of the two cards that cover another
    STARTS_RUN = auto()  # more cards follow it onto the waste
    IN_SEQUENCE = auto()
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
    run: int = 0  # how many cards go onto the waste in a row


def reason_for(game: Game, position: Position, line: Sequence[Move]) -> Reason:
    """Return the reason for the first move of a line. No reason names a hidden card."""
    move = line[0]
    why = _achievement(game, position, move)
    if why in (Why.CLEARS, Why.FREES_COLUMN) and (run := _run(game, position, line)) > 1:
        return Reason(Why.STARTS_RUN, run=run)
    if why:
        return Reason(why)
    if not move.piles:
        is_choice = any(merit(game, position, each) > TURNING for each in game.legal(position))
        return Reason(Why.OTHERS_WAIT if is_choice else Why.NOTHING_ELSE)
    if kind(move.source) in ("stock", "waste", "r"):
        return Reason(Why.CAN_WAIT if move.source == "stock" else Why.BRINGS_IN)
    if reason := _preparation(game, position, line):
        return reason
    if kind(move.source) == "c":
        return Reason(Why.FREES_CELL)
    return Reason(Why.IN_SEQUENCE if position.top(move.target) else Why.MAKES_ROOM)


def _run(game: Game, position: Position, line: Sequence[Move]) -> int:
    """Return how many visible cards the line puts onto the waste, one after another."""
    for count, move in enumerate(line):
        if move.verb != "carry" or move.target != "waste":
            return count
        if game.reveals(position, move):
            return count + 1
        position = game.apply(position, move)
    return len(line)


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
        loosens = move.verb == "take" and move.source != "waste" and game.hidden(after)
        return Why.LOOSENS if loosens else Why.CLEARS
    if game.progress(after) > game.progress(position):
        return Why.SETTLES if move.target in game.singles else Why.JOINS
    return None


def _preparation(game: Game, position: Position, line: Sequence[Move]) -> Reason | None:
    """Return the later move that the line's first one prepares, if that is plain to see.

    Where each place holds one card, that is the next card to reach its final place.
    """
    first, nearest = line[0], None
    left = len(position.piles[first.source]) - first.size
    landed = len(position.piles[first.target]) + first.size
    for later, now in _visible_future(game, position, line):
        if later == TURN and TURN not in game.legal(position) and not position.top(first.target):
            return Reason(Why.ALLOWS_DEAL)
        if not later.piles:
            continue
        why = _achievement(game, now, later)
        source, target = now.piles[later.source], now.piles[later.target]
        if kind(first.target) == "t" and first.target in game.singles:
            if why in (Why.SETTLES, Why.WINS):
                return Reason(Why.PREPARES_TO_SETTLE, (later, now))
        elif later.source == first.source and len(source) <= left:  # it digs deeper
            if why:
                return Reason(Why.PREPARES, (later, now))
            nearest = nearest or Reason(Why.PREPARES, (later, now))
        elif (later.target, len(target)) in ((first.source, left), (first.target, landed)):
            is_cell = kind(later.target) == "c"  # any other empty cell would have done
            return nearest if nearest or is_cell else Reason(Why.PREPARES, (later, now))
        elif later.source == first.target or later.target == first.source:
            break
    return nearest


def _visible_future(
    game: Game, position: Position, line: Sequence[Move]
) -> Iterator[tuple[Move, Position]]:
    """Yield the line's later moves, each with its position, until one may have shown a new card."""
    for move, later in pairwise(line[:HORIZON]):
        if game.reveals(position, move):
            return
        position = game.apply(position, move)
        yield later, position
