"""FreeCell's states, and the steps between them."""

from functools import lru_cache

from engine.games.freecell import CELLS
from engine.solve.freecell.cards import ALL, BIT, HOSTS, members, safe, wanted
from engine.solve.freecell.rating import column_cost
from engine.solve.search import Space

State = tuple[tuple[bytes, ...], int, int]  # the columns, sorted; the cards in cells; those home
Step = tuple[State, int, int]  # where it leads; the card that moves; and its host, or one of these:
HOME, CELL, SPACE = -1, -2, -3

_ALONE = [bytes([card]) for card in range(len(BIT))]
_HOSTS = [sum(BIT[host] for host in hosts) for hosts in HOSTS]


@lru_cache(maxsize=1 << 14)
def _lifts(column: bytes) -> list[tuple[bytes, bytes, int, int]]:
    """Each run that could be lifted, shortest first: with what it leaves, the set of the card
    that it uncovers, and the set of the cards that could take it."""
    lifts = []
    for at in reversed(range(len(column))):
        uncovers, hosts = BIT[column[at - 1]] if at else 0, _HOSTS[column[at]]
        lifts.append((column[at:], column[:at], uncovers, hosts))
        if not uncovers & hosts:
            break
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
    exposed = sum([BIT[top] for top in tops])
    found: list[Step] = []
    for card in members(cells):
        left, targets = cells ^ BIT[card], members(_HOSTS[card] & exposed)
        for host in (*targets, SPACE) if spaces else targets:
            after = [*columns]
            after[tops.get(host, 0)] += _ALONE[card]
            after.sort()
            found.append(((tuple(after), left, home), card, host))
        if BIT[card] & next_up:
            found.append((settle([*columns], left, home | BIT[card]), card, HOME))
    for top, at in tops.items():
        lifts = _lifts(columns[at])
        for size, (run, rest, uncovers, hosts) in enumerate(lifts[:longest], 1):
            places = [*members(hosts & exposed)]
            if spaces and rest and size in (1, len(lifts)) and 2 * size <= longest:
                places.append(SPACE)
            if size == 1 and free:
                places.append(CELL)
            for host in places:
                after, held = [*columns], cells
                after[at] = rest
                if host == CELL:
                    held |= BIT[top]
                else:
                    after[tops.get(host, 0)] += run
                if uncovers & ready:
                    found.append((settle(after, held, home), run[0], host))
                else:
                    after.sort()
                    found.append(((tuple(after), held, home), run[0], host))
        if BIT[top] & next_up:
            after = [*columns]
            after[at] = after[at][:-1]
            found.append((settle(after, cells, home | BIT[top]), top, HOME))
    return found


class Columns(Space[State]):
    room = 120_000

    def children(self, state: State) -> list[State]:
        return [step[0] for step in steps(state)]

    def rate(self, state: State) -> tuple[int, float]:
        """The stage is the lack of room, so that a roomy table is never starved by a tidy one."""
        columns, cells, _ = state
        return cells.bit_count() - columns.count(b""), sum(map(column_cost, columns))

    def won(self, state: State) -> bool:
        return state[2] == ALL
