"""The casual player for any game, through the engine's own rules. It checks the fast players.

It shares no code with them, and is much slower. A game that has no rule of its own here is played
by `_plain`.
"""

from collections.abc import Callable, Iterator
from functools import partial

from engine.cards import KING, rank, suit
from engine.common_rules import FOUNDATIONS
from engine.game import Game
from engine.games import calculation, tidyup
from engine.moves import TURN, Move
from engine.position import Position, kind

USEFUL, LAST_RESORT, POINTLESS = range(3)
_PATIENCE = 2000  # moves, after which a player who is still wandering has lost


def _plain(game: Game, position: Position, move: Move) -> int:
    """Moving a run is useful if it is whole: else it leaves one fitting card for another."""
    if move.verb in ("turn", "redeal"):
        return LAST_RESORT
    if move.verb == "take" or move.builds or move.target == "waste":
        return USEFUL
    if kind(move.source) == "f" or move.size < game.run(position, move.source):
        return POINTLESS
    return LAST_RESORT if kind(move.target) == "c" else USEFUL


def _calculation(game: Game, position: Position, move: Move) -> int:
    """Covering a card that is wanted sooner than this one is the last resort."""
    if move.builds:
        return USEFUL
    queues = [calculation.ranks_to_come(position, pile) for pile in FOUNDATIONS]

    def wait(pile: str) -> int:
        top = position.top(pile)
        return min((q.index(rank(top)) for q in queues if top and rank(top) in q), default=KING)

    if any(other.builds for other in game.legal(position)):
        return POINTLESS
    return USEFUL if wait(move.target) >= wait("stock") else LAST_RESORT


def _freecell(game: Game, position: Position, move: Move) -> int:
    """A lone card would come straight back from a cell."""
    if kind(move.target) == "c" and len(position.piles[move.source]) == 1:
        return POINTLESS
    return _plain(game, position, move)


def _kingnace(game: Game, position: Position, move: Move) -> int:
    """A card could always go straight back to the pile that it left, unless that is now empty."""
    between_piles = [*map(kind, move.piles)] == ["t", "t"]
    if between_piles and len(position.piles[move.source]) > 1:
        return POINTLESS
    return _plain(game, position, move)


def _spider(game: Game, position: Position, move: Move) -> int:
    """A run that lies on the next rank stays, but to join its suit."""
    if not move.piles:
        return LAST_RESORT
    source, target = (position.piles[pile] for pile in move.piles)
    card, under = source[-move.size], source[-move.size - 1 : -move.size]
    placed = under and under[0].isupper() and rank(under[0]) == rank(card) + 1
    joins = target and suit(target[-1]) == suit(card)
    whole = move.size == game.run(position, move.source)
    return USEFUL if whole and (joins or not placed) else POINTLESS


def _filled_and_dealt(game: Game, position: Position, chance: Callable[[], float]) -> Position:
    """Spider deals only onto full columns, so any top card first goes to each empty one."""
    while TURN not in (legal := game.legal(position)):
        fills = [move for move in legal if move.size == 1 and not position.piles[move.target]]
        position = game.apply(position, fills[int(chance() * len(fills))])
    return game.apply(position, TURN)


def _tidyup(game: Game, position: Position, move: Move) -> int:
    """A card that follows the one before it in its suit stays there."""
    left = position.top(tidyup.PLACES[tidyup.PLACES.index(move.source) - 1])
    before = game.pack[game.pack.index(position.piles[move.source][0]) - 4]
    return POINTLESS if left == before else USEFUL


def _towers(game: Game, position: Position, move: Move) -> int:
    """A lone king would come straight back from a cell."""
    cards = position.piles[move.source] if kind(move.target) == "c" else ()
    if len(cards) == 1 and rank(cards[0]) == KING:
        return POINTLESS
    return _plain(game, position, move)


_RULES = {
    "calculation": _calculation,
    "freecell": _freecell,
    "kingnace": _kingnace,
    "spider": _spider,
    "tidyup": _tidyup,
    "towers": _towers,
}


def _choices(game: Game, position: Position) -> Iterator[list[Move]]:
    """The useful moves, and then the last resorts."""
    rule = _RULES.get(game.name, _plain)
    worth = {move: rule(game, position, move) for move in game.legal(position)}
    for wanted in (USEFUL, LAST_RESORT):
        yield [move for move in worth if worth[move] == wanted]


def _onward(game: Game, position: Position, chance: Callable[[], float]) -> Iterator[Position]:
    """Where those moves lead, each kind in random order."""
    for moves in _choices(game, position):
        while moves:
            yield game.apply(position, moves.pop(int(chance() * len(moves))))
    if game.name == "spider" and position.piles["stock"]:
        yield _filled_and_dealt(game, position, chance)


def positions(game: Game, position: Position, chance: Callable[[], float]) -> Iterator[Position]:
    """After each of the player's moves. It never goes back to one that it has been in."""
    been = {tuple(position.piles.values())}
    for _ in range(_PATIENCE):
        for after in _onward(game, position, chance):
            if (piles := tuple(after.piles.values())) not in been:
                been.add(piles)
                yield (position := after)
                break
        else:
            break


def play(game: Game, position: Position, chance: Callable[[], float]) -> Position:
    """Where the player ends."""
    return [position, *positions(game, position, chance)][-1]


def _left(game: Game, start: Position, chance: Callable[[], float]) -> int:
    end = play(game, start, chance)
    return 0 if game.won(end) else len(game.pack) - game.progress(end)


def player(game: Game, deal: int) -> Callable[[Callable[[], float]], int]:
    """Plays that deal once at each call, and gives 0 for a win, or else how far it fell short."""
    return partial(_left, game, game.deal(deal))
