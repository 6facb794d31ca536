"""Dead ends: games that go on, though no line of moves wins or beats their best progress."""

from collections.abc import Generator
from heapq import heappop, heappush

from engine.game import Game
from engine.play import Play
from engine.position import Pile, Position

BOUND = 19_000  # positions, which take about 3 MiB

# Work is counted in moves tried, as the engine has no clock.
_SLICE = 20  # about 0.3 ms on a desktop
_LISTING = 4  # the work of listing a position's moves


def all_seen(play: Play) -> bool:
    """Whether the stock, if there is one, has nothing new to show: it is empty, or was once.

    One pass is enough with three cards to a turn too, since all three are shown.
    """
    return not play.position.piles.get("stock") or play.position.redeals > 0


def search(play: Play, bound: int = BOUND) -> Generator[None, None, bool]:
    """A search in short slices, whose result is whether the play is proved to be at a dead end.

    It is False where there is a gain, and where `bound` positions do not decide. The play may
    change once this has been called. A dead end stays one through any legal move, until it is lost.
    """
    return _search(play.game, play.position, play.best_progress, bound)


def _search(game: Game, start: Position, best: int, bound: int) -> Generator[None, None, bool]:
    """Tries first the positions with the most progress, then those that the fewest carries reach.

    Going through the stock is thus tried before shifting cards about.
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
    """Positions as short strings: a character for the redeals, and one for each pile.

    Positions that offer the same play share a code.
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
        character = self._characters[pile] = chr(len(self._piles))
        self._piles.append(pile)
        return character
