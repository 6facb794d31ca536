"""FreeCell's states, and the steps between them."""

from functools import lru_cache

from engine.games.freecell import CELLS
from engine.solve.freecell.cards import ALL, BIT, HOSTS, members, safe, wanted
from engine.solve.freecell.rating import CELLS_COST, column_cost
from engine.solve.search import Space

State = tuple[tuple[bytes, ...], int, int]  # the columns, sorted; the cards in cells; those home
Step = tuple[State, int, int]  # where it leads; the card that moves; and its host, or one of these:
HOME, CELL, SPACE = -1, -2, -3

_ALONE = [bytes([card]) for card in range(len(BIT))]


@lru_cache(maxsize=1 << 14)
def _lifts(column: bytes) -> list[tuple[bytes, bytes]]:
    """Each run that could be lifted, shortest first, with what it leaves."""
    at = len(column) - 1
    lifts = [(column[at:], column[:at])]
    while at and column[at - 1] in HOSTS[column[at]]:
        at -= 1
        lifts.append((column[at:], column[:at]))
    return lifts


def settle(columns: list[bytes], cells: int, home: int) -> State:
    """The state after every safe card has gone home. It changes the list."""
    before = -1
    while home != before:
        before, ready = home, safe(home)
        home |= cells & ready
        cells &= ~ready
        for at, column in enumerate(columns):
            if column and BIT[column[-1]] & ready:
                home |= BIT[column[-1]]
                columns[at] = column[:-1]
    columns.sort()
    return tuple(columns), cells, home


def steps(state: State) -> list[Step]:
    """The moves worth trying. The columns are sorted, so an empty one is the first."""
    columns, cells, home = state
    tops = {column[-1]: at for at, column in enumerate(columns) if column}
    free, spaces = len(CELLS) - cells.bit_count(), len(columns) - len(tops)
    longest, next_up, ready = free + 1 << spaces, wanted(home), safe(home)
    found: list[Step] = []

    def lay(run: bytes, host: int, others: list[bytes], cells: int, uncovers_safe: int) -> None:
        after = others.copy()
        if host != CELL:
            after[tops.get(host, 0)] += run
        if uncovers_safe:
            found.append((settle(after, cells, home), run[0], host))
        else:
            after.sort()
            found.append(((tuple(after), cells, home), run[0], host))

    for card in members(cells):
        others, left = [*columns], cells ^ BIT[card]
        for host in HOSTS[card]:
            if host in tops:
                lay(_ALONE[card], host, others, left, 0)
        if spaces:
            lay(_ALONE[card], SPACE, others, left, 0)
        if BIT[card] & next_up:
            found.append((settle(others, left, home | BIT[card]), card, HOME))
    for top, at in tops.items():
        lifts = _lifts(columns[at])
        for run, rest in lifts[:longest]:
            others = [*columns]
            others[at] = rest
            uncovers_safe = BIT[rest[-1]] & ready if rest else 0
            for host in HOSTS[run[0]]:
                if host in tops:
                    lay(run, host, others, cells, uncovers_safe)
            if spaces and rest and len(run) in (1, len(lifts)) and 2 * len(run) <= longest:
                lay(run, SPACE, others, cells, uncovers_safe)
            if len(run) == 1:
                if free:
                    lay(run, CELL, others, cells | BIT[top], uncovers_safe)
                if BIT[top] & next_up:
                    found.append((settle(others, cells, home | BIT[top]), top, HOME))
    return found


class Columns(Space[State]):
    room = 120_000

    def children(self, state: State) -> list[State]:
        return [step[0] for step in steps(state)]

    def rate(self, state: State) -> tuple[int, float]:
        columns, cells, _ = state
        return 0, sum(map(column_cost, columns)) + CELLS_COST[cells.bit_count()]

    def won(self, state: State) -> bool:
        return state[2] == ALL
