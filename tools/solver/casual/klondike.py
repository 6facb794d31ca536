"""Klondike's casual player: any card up, the waste's card down, or all that is face up across."""

from engine.game import Game
from tools.solver.casual.common import KINGS, Attempt, Chance, numbers

_COLUMNS = range(7)
_WASTE, _FOUNDATION = 7, 8
_DEALT_TO = [column for row in (1, 2, 3, 4, 5, 6, 0) for column in range(6, row - 1, -1)]
_KIND = [card // 4 * 2 + (card % 4 in (1, 2)) for card in range(52)]  # rank and colour
_TAKES = [(kind - 2) ^ 1 for kind in _KIND]  # the kind that goes on a card. An ace's is below 0


def player(game: Game, deal: int) -> Attempt:
    cards, draw, passes = numbers(game, deal), game.options["draw"], game.options["passes"]
    start: list[list[int]] = [[] for _ in _COLUMNS]
    for card, column in zip(cards, _DEALT_TO, strict=False):
        start[column].append(card)

    def attempt(chance: Chance) -> int:
        columns, hidden = [column[:] for column in start], [*_COLUMNS]
        talon, turned = cards[28:], 0  # the waste is the first `turned` cards
        wanted, left, passed, moved = [0, 1, 2, 3], 52, 1, False
        while talon or any(hidden):  # after that, the lowest card is always on top
            hosts: dict[int, list[int]] = {}  # the columns that take each kind
            moves = []
            for at, column in enumerate(columns):
                if column:
                    hosts.setdefault(_TAKES[column[-1]], []).append(at)
                    if column[-1] in wanted:
                        moves.append((at, _FOUNDATION))
                else:
                    for king in (_KIND[KINGS], _KIND[KINGS + 1]):
                        hosts.setdefault(king, []).append(at)
            for at, column in enumerate(columns):
                if column and _KIND[base := column[hidden[at]]] in hosts:
                    moves += [(at, to) for to in hosts[_KIND[base]] if hidden[at] or base < KINGS]
            while True:
                if turned:
                    card = talon[turned - 1]
                    if card in wanted:
                        moves.append((_WASTE, _FOUNDATION))
                    if _KIND[card] in hosts:
                        moves += [(_WASTE, to) for to in hosts[_KIND[card]]]
                if moves:
                    break
                if turned < len(talon):
                    turned = min(turned + draw, len(talon))
                elif moved and passed != passes:
                    turned, passed, moved = 0, passed + 1, False
                else:
                    return left
            source, target = moves[int(chance() * len(moves))]
            moved = True
            if source == _WASTE:
                turned -= 1
                run = [talon.pop(turned)]
            else:
                column = columns[source]
                cut = -1 if target == _FOUNDATION else hidden[source]
                run = column[cut:]
                del column[cut:]
                if hidden[source] == len(column) > 0:
                    hidden[source] -= 1
            if target == _FOUNDATION:
                wanted[run[0] % 4] += 4
                left -= 1
            else:
                columns[target] += run
        return 0

    return attempt
