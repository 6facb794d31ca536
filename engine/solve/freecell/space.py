"""The states of FreeCell's search, and the steps between them.

A card is "home" when it is on its foundation, and its "host" is the card that it moves onto.
"""

from functools import lru_cache

from engine.games.freecell import CELLS
from engine.solve.freecell.cards import ALL, BIT, HOSTS, members, safe, wanted
from engine.solve.freecell.rating import CELL_COST, STEP_COST, column_cost
from engine.solve.search import Space

State = tuple[tuple[bytes, ...], int, int]  # the columns, sorted; the cards in cells; those home
# The next state, the card that moves, and its host or else HOME, CELL or SPACE (an empty column).
Step = tuple[State, int, int]
HOME, CELL, SPACE = -1, -2, -3

_ALONE = [bytes([card]) for card in range(len(BIT))]
_HOSTS = [sum(BIT[host] for host in hosts) for hosts in HOSTS]


@lru_cache(maxsize=1 << 14)
def _lifts(column: bytes) -> list[tuple[bytes, bytes, int, int]]:
    """Return each run that could be lifted from a column, shortest first.

    Each entry holds the run, the column that it leaves behind, the card that it uncovers (as a
    set), and the set of cards that it could move onto.
    """
    lifts = []
    for at in reversed(range(len(column))):
        uncovers, hosts = BIT[column[at - 1]] if at else 0, _HOSTS[column[at]]
        lifts.append((column[at:], column[:at], uncovers, hosts))
        if not uncovers & hosts:
            break
    return lifts


def settle(columns: list[bytes], cells: int, home: int) -> State:
    """Return the state after every safe card has gone home. The list `columns` is changed."""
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
    """Return the steps that are worth trying from a state.

    The columns are sorted, so if any column is empty, the first one is.
    """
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


class Greedy(Space[State]):
    """The search that always goes on from the cheapest state, which wins most deals soonest."""

    room, step_cost = 120_000, STEP_COST

    def children(self, state: State) -> list[State]:
        return [step[0] for step in steps(state)]

    def rate(self, state: State) -> tuple[int, float]:
        return 0, sum(map(column_cost, state[0])) + CELL_COST * state[1].bit_count()

    def won(self, state: State) -> bool:
        return state[2] == ALL


class ByLength(Greedy):
    """The search that takes turns among lines of every length, and so reconsiders early moves."""

    step_stage = 1


class ByCardsHome(Greedy):
    """The search that takes turns among states with more and fewer cards at home.

    In a hard deal, the way to the next cards spoils the columns, so `Greedy` never tries it.
    """

    def rate(self, state: State) -> tuple[int, float]:
        return state[2].bit_count(), super().rate(state)[1]


class ByCardsHomeAndRoom(Greedy):
    """The search that also takes turns among states with more and fewer empty cells and columns."""

    def rate(self, state: State) -> tuple[int, float]:
        columns, cells, home = state
        crowding = cells.bit_count() - columns.count(b"")
        return 16 * home.bit_count() + crowding, super().rate(state)[1]
