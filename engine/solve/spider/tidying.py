"""A short best-first search for tidier (lower-cost) tables, with no deal from the stock.

The search treats tables that differ only in the order of their columns as the same, and never
splits a run to fill an empty column. It can therefore miss a win, and proves nothing.
"""

from heapq import heappop, heappush
from typing import NamedTuple

from engine.cards import KING
from engine.solve.search import Expired, UndecidedError
from engine.solve.spider.columns import RANK, laid, lifted
from engine.solve.spider.table import Step, Table, after, cost

_POLL = 128  # tables between looks at the budget
_STEP = 7  # the cost of a move, which keeps lines short


class Reached(NamedTuple):
    """A table that the search reached, with its cost, its predecessor and the step between them."""

    cost: int
    table: Table
    before: "Reached | None"
    step: Step

    def steps(self) -> list[Step]:
        """Return the steps from the start of the search to this table."""
        line, here = [], self
        while here.before:
            line.append(here.step)
            here = here.before
        return line[::-1]


def tidied(start: Table, effort: int, expired: Expired) -> list[Reached]:
    """Search from `start`, and return the tables that were looked at, up to `effort` of them.

    Reaching a table with no cards ends the search.
    """
    key = sum([column.key for column in start])
    here = Reached(cost(start), start, None, (0, 0, 0))
    reached, seen = [here], {key}
    queue: list[tuple[int, int, int, Reached, Step]] = []
    order = 0
    while key and len(reached) < effort:
        if len(reached) % _POLL == 1 and expired():
            raise UndecidedError
        total, table = here.cost + _STEP, here.table
        hosts: list[tuple[int, ...]] = [()] * (KING + 2)  # by the rank of the top card
        for at, column in enumerate(table):
            hosts[column.low & RANK] += (at,)
        space = hosts[0][:1]
        for source, column in enumerate(table):
            low, top = column.low, column.high
            for high in range(low, top + 1) if low else ():
                targets = hosts[(high & RANK) + 1]
                if high == top and column.rest.size:
                    targets += space
                if not targets:
                    continue
                rest = lifted(column, high)
                for target in targets:
                    host = table[target]
                    joined = laid(host, high, low)
                    its_key = key + rest.key - column.key + joined.key - host.key
                    if its_key not in seen:
                        seen.add(its_key)
                        order -= 1  # among equals the newest goes first
                        its_cost = total + rest.cost - column.cost + joined.cost - host.cost
                        heappush(queue, (its_cost, order, its_key, here, (source, target, high)))
        if not queue:
            break
        total, _, key, before, step = heappop(queue)
        here = Reached(total, after(before.table, step), before, step)
        reached.append(here)
    return reached
