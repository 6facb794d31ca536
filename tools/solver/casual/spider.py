"""Spider's casual player: any whole run to a better place, and a deal when there is none.

A run that already lies on a card one rank higher moves only to join its own suit.
"""

from engine.cards import KING
from engine.game import Game
from tools.solver.casual.common import Attempt, Chance, numbers

_COLUMNS = range(10)
_DEALT = 54

_Run = tuple[int, int]  # the highest and the lowest of some cards that run down in suit


class _Table:
    def __init__(self, cards: list[int]) -> None:
        self.hidden = [cards[at : _DEALT : len(_COLUMNS)] for at in _COLUMNS]
        self.runs: list[list[_Run]] = [[(column.pop(),) * 2] for column in self.hidden]
        self.stock = cards[: _DEALT - 1 : -1]

    def lift(self, at: int) -> _Run:
        runs = self.runs[at]
        run = runs.pop()
        if not runs and self.hidden[at]:
            runs.append((self.hidden[at].pop(),) * 2)
        return run

    def lay(self, at: int, high: int, low: int) -> None:
        runs = self.runs[at]
        if runs and runs[-1][1] == high + 4:
            high = runs.pop()[0]
        runs.append((high, low))
        if high - low == 4 * (KING - 1):
            self.lift(at)

    def useful(self) -> list[tuple[int, int]]:
        hosts: dict[int, list[int]] = {}  # the columns that end in each rank
        spaces, moves = [], []
        for at, runs in enumerate(self.runs):
            if runs:
                hosts.setdefault(runs[-1][1] >> 2, []).append(at)
            else:
                spaces.append(at)
        for at, runs in enumerate(self.runs):
            if runs and ((wanted := (runs[-1][0] >> 2) + 1) in hosts or spaces):
                placed = len(runs) > 1 and runs[-2][1] >> 2 == wanted
                for to in hosts.get(wanted, ()):
                    if not placed or self.runs[to][-1][1] == runs[-1][0] + 4:
                        moves.append((at, to))
                if spaces and not placed and (len(runs) > 1 or self.hidden[at]):
                    moves += [(at, to) for to in spaces]
        return moves

    def deal(self, chance: Chance) -> None:
        """First any top card that can be spared goes to each empty column, as the rules demand."""
        for space in (at for at in _COLUMNS if not self.runs[at]):
            if spare := [at for at in _COLUMNS if self._count(at) > 1]:
                source = spare[int(chance() * len(spare))]
                high, low = self.runs[source][-1]
                if high > low:
                    self.runs[source][-1] = high, low + 4
                else:
                    self.lift(source)
                self.lay(space, low, low)
        for at in _COLUMNS:
            card = self.stock.pop()
            self.lay(at, card, card)

    def _count(self, at: int) -> int:
        return len(self.hidden[at]) + sum((high - low) // 4 + 1 for high, low in self.runs[at])

    def left(self) -> int:
        """What is missing from the game's progress: a face-down card counts twice."""
        return sum(map(len, self.runs)) + 2 * sum(map(len, self.hidden))


def player(game: Game, deal: int) -> Attempt:
    cards = numbers(game, deal)

    def attempt(chance: Chance) -> int:
        table = _Table(cards)
        while True:
            if moves := table.useful():
                source, target = moves[int(chance() * len(moves))]
                table.lay(target, *table.lift(source))
            elif table.stock:
                table.deal(chance)
            else:
                return table.left()

    return attempt
