"""TidyUp's casual player: any card into a gap, but for one that follows its neighbour already."""

from operator import ne

from engine.cards import shuffle
from engine.game import Game
from engine.games.tidyup import TidyUp
from tools.solver.casual.common import Attempt, Chance

_NUMBER = {card: number for number, card in enumerate(TidyUp.pack)}
_GAP = -9
_SORTED = [card for ace in range(4) for card in [*range(ace, 32, 4), _GAP]] + [_GAP]


def player(game: Game, deal: int) -> Attempt:
    cards = [_NUMBER[card] for card in shuffle(game.pack, deal)]
    start = []
    for ace in range(4):
        start += [ace, *[card if card >= 4 else _GAP for card in cards[8 * ace : 8 * ace + 8]]]
    start.append(_GAP)  # so that the last place has something to its right
    first_gaps = [place for place in range(36) if start[place] == _GAP]

    def attempt(chance: Chance) -> int:
        board, gaps = start[:], first_gaps[:]
        while True:
            moves = []
            for gap in gaps:
                after, before = board[gap - 1] + 4, board[gap + 1] - 4
                if 4 <= after < 32:
                    moves.append((board.index(after), gap))
                if before >= 4 and before != after:
                    source = board.index(before)
                    if board[source - 1] != before - 4:
                        moves.append((source, gap))
            if not moves:
                return sum(map(ne, board, _SORTED))
            source, gap = moves[int(chance() * len(moves))]
            board[gap], board[source] = board[source], _GAP
            gaps[gaps.index(gap)] = source

    return attempt
