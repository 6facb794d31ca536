"""Sensible moves by rules of thumb (see `merits`), which need no search and no hidden card.

A guess serves where the search has no answer. It is the move of highest merit that leads to a new
position.
"""

from collections.abc import Iterable

from engine.advice.merits import TURNING, merit
from engine.game import Game
from engine.moves import REDEAL, TURN, Move
from engine.position import Pile, Position, kind

_Known = set[tuple[Pile, ...]]  # positions, by their sorted piles


def guess(game: Game, position: Position, been: Iterable[tuple[Pile, ...]]) -> Move | None:
    """Return the most promising move, or None if no move has a point.

    `been` holds the piles of the game's earlier positions. The move leads to a position that is not
    among them, or else goes through the stock towards a card that was passed over.
    """
    known = {game.sorted_piles(dict(zip(position.piles, piles, strict=True))) for piles in been}
    known.add(game.sorted_piles(position.piles))
    if move := _best_new_move(game, position, known):
        return move
    return _turn_to_a_move(game, position, known)


def useful_moves(game: Game, position: Position) -> list[Move]:
    """Return the moves that have a point, the best last, or else the best of the last resorts."""
    merits = {move: merit(game, position, move) for move in game.legal(position)}
    here = {game.sorted_piles(position.piles)}
    useful = [
        move
        for move in merits
        if merits[move] > TURNING or (merits[move] < 0 and _prepares(game, position, move, here))
    ]
    best = max([0, *merits.values()])
    return sorted(useful, key=merits.__getitem__) or [
        move for move in merits if merits[move] == best
    ]


def _is_new(game: Game, position: Position, known: _Known) -> bool:
    return game.sorted_piles(position.piles) not in known


def _best_new_move(game: Game, position: Position, known: _Known) -> Move | None:
    """Return the move of highest merit that leads to a new position, or None.

    A move of negative merit is chosen only if it prepares a good one.
    """
    merits = {move: merit(game, position, move) for move in game.legal(position)}
    safe = game.safe_move(position)
    for move in sorted(merits, key=lambda move: (move != safe, -merits[move])):
        if _is_new(game, game.apply(position, move), known) and (
            merits[move] >= 0 or _prepares(game, position, move, known)
        ):
            return move
    return None


def _prepares(game: Game, position: Position, move: Move, known: _Known) -> bool:
    """Return whether a move makes a good carry to a new position possible.

    If the move takes a card off a foundation, the carry must put another card on that one.
    """
    if game.reveals(position, move):
        return False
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
    """Return a turn or a redeal, if going on through cards already seen leads to a new move."""
    line: list[Move] = []
    passed = []
    while position.piles not in passed:
        passed.append(position.piles)
        turns = [move for move in game.legal(position) if move in (TURN, REDEAL)]
        if not turns:
            break
        line += turns
        position = game.apply(position, turns[0])
        if _best_new_move(game, position, known):
            return line[0]
    return None
