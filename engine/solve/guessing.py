"""A sensible move, for when the search does not know: the one of most merit that leads onward."""

from collections.abc import Iterable

from engine.game import Game
from engine.moves import REDEAL, TURN, Move
from engine.position import Pile, Position, kind
from engine.solve.merits import TURNING, merit

_Known = set[tuple[Pile, ...]]  # positions, by their sorted piles


def guess(game: Game, position: Position, been: Iterable[tuple[Pile, ...]]) -> Move | None:
    """The likeliest move that has a point, or None. `been` holds the piles of earlier positions.

    It leads to a position that is new, or else through the stock to a card that was passed over.
    """
    known = {game.sorted_piles(dict(zip(position.piles, piles, strict=True))) for piles in been}
    known.add(game.sorted_piles(position.piles))
    if move := _onward(game, position, known):
        return move
    return _turn_to_a_move(game, position, known)


def _is_new(game: Game, position: Position, known: _Known) -> bool:
    return game.sorted_piles(position.piles) not in known


def _onward(game: Game, position: Position, known: _Known) -> Move | None:
    """The likeliest move to a new position. One that looks pointless must prepare a good one."""
    merits = {move: merit(game, position, move) for move in game.legal(position)}
    for move in sorted(merits, key=lambda move: -merits[move]):
        if _is_new(game, game.apply(position, move), known) and (
            merits[move] >= 0 or _prepares(game, position, move, known)
        ):
            return move
    return None


def _prepares(game: Game, position: Position, move: Move, known: _Known) -> bool:
    """Whether a move makes a good one possible. A card from a foundation must hold another."""
    before, after = game.legal(position), game.apply(position, move)
    return any(
        then not in before
        and then.verb == "carry"
        and then.source != move.target
        and (kind(move.source) != "f" or then.target == move.target)
        and merit(game, after, then) > TURNING
        and _is_new(game, game.apply(after, then), known)
        for then in game.moves(after)
    )


def _turn_to_a_move(game: Game, position: Position, known: _Known) -> Move | None:
    """A turn or redeal, if going on through cards that were seen before comes to something new."""
    line: list[Move] = []
    passed = []
    while position.piles not in passed:
        passed.append(position.piles)
        turns = [move for move in game.legal(position) if move in (TURN, REDEAL)]
        if not turns:
            break
        line += turns
        position = game.apply(position, turns[0])
        if _onward(game, position, known):
            return line[0]
    return None
