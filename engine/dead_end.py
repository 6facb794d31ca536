"""Detection of dead ends.

A game is at a dead end when it is still being played, but no sequence of moves wins it or beats its
best progress so far.
"""

from collections.abc import Generator
from heapq import heappop, heappush

from engine.game import Game
from engine.play import Play
from engine.position import Pile, Position

BOUND = 19_000  # the most positions that a search holds, which take about 3 MiB

# Work is counted in moves tried, as the engine has no clock.
_SLICE = 20  # the work between yields: about 0.3 ms on a desktop
_LISTING = 4  # the work of listing a position's moves


def all_seen(play: Play) -> bool:
    """Return whether the player has seen every card of the stock.

    That is so if the game has no stock, if the stock is empty, or after a redeal. One pass is
    enough even with three cards to a turn, since all three are shown.
    """
    return not play.position.piles.get("stock") or play.position.redeals > 0


def search(play: Play, bound: int = BOUND) -> Generator[None, None, bool]:
    """Start a search for a proof that the play is at a dead end.

    The generator yields after each short slice of work, and returns True if it has a proof. It
    returns False if a win or a new best progress can be reached, or if `bound` positions do not
    decide the question. The caller may change the play while the search runs.

    A dead end stays a dead end after any legal move, until the game is lost.
    """
    return _search(play.game, play.position, play.best_progress, bound)


def _search(game: Game, start: Position, best: int, bound: int) -> Generator[None, None, bool]:
    """Search the positions that can be reached from `start` for a win or progress above `best`.

    The positions with the most progress are tried first, and among equals those that the fewest
    carries reach. Going through the stock is thus tried before moving cards between piles.
    """
    if game.reversible or game.won(start):
        return False
    codes = _Codes(game)
    first = codes.code(start)
    seen, waiting, work = {first}, [(0, 0, 0, first)], 0
    while waiting:
        _, carries, _, code = heappop(waiting)
        position = codes.position(code)
        work += _LISTING
        for move in game.moves(position):
            if (work := work + 1) > _SLICE:
                work = 0
                yield
            after = game.apply(position, move)
            if (code := codes.code(after)) not in seen:
                progress = game.progress(after)
                if progress > best or game.won(after) or len(seen) >= bound:
                    return False
                seen.add(code)
                distance = carries + (move.verb == "carry")
                heappush(waiting, (-progress, distance, len(seen), code))
    yield
    return game.status(start) == "playing"


class _Codes:
    """An encoding of positions as short strings, to save memory.

    A code has one character for the redeals and one for each pile. Positions that offer the same
    play share a code.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self._characters: dict[Pile, str] = {}
        self._piles: list[Pile] = []

    def code(self, position: Position) -> str:
        redeals = position.redeals if self._game.limits_redeals else 0
        known = self._characters.get
        piles = self._game.sorted_piles(position.piles)
        return chr(redeals) + "".join([known(pile) or self._learn(pile) for pile in piles])

    def position(self, code: str) -> Position:
        redeals, *numbers = map(ord, code)
        piles = map(self._piles.__getitem__, numbers)
        return Position(dict(zip(self._game.piles, piles, strict=True)), redeals)

    def _learn(self, pile: Pile) -> str:
        """Assign the next unused character to a new pile, and return that character."""
        character = self._characters[pile] = chr(len(self._piles))
        self._piles.append(pile)
        return character
