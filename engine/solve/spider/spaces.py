"""The two searches of Spider: one that finds wins quickly, and one that can prove a loss."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import nsmallest
from operator import attrgetter

from engine.solve.search import Expired, Space
from engine.solve.spider.columns import laid, lifted
from engine.solve.spider.table import (
    Row,
    Step,
    Table,
    after,
    can_deal,
    cost,
    dealt,
    every_step,
)
from engine.solve.spider.tidying import tidied

_EFFORT = 400  # tables looked at before each deal
_TRIED = 40  # the tidiest of those, which the next row is dealt onto
_KEPT = 6  # the best of those, which the search goes on from


@dataclass(unsafe_hash=True, slots=True)
class State:
    """A table and the number of rows dealt, with the steps that led from the previous state.

    If `turns` is higher than in the previous state, a deal from the stock followed those steps.
    """

    turns: int
    table: Table = field(compare=False)
    steps: tuple[Step, ...] = field(default=(), compare=False)
    cards: bytes = field(init=False)

    def __post_init__(self) -> None:
        self.cards = b"\xff".join([column.runs for column in self.table])


class _Tables(Space[State]):
    """The base of both searches, in which a state's stage is the number of rows dealt."""

    def __init__(self, rows: list[Row], expired: Expired) -> None:
        self.rows, self.expired = rows, expired

    def rate(self, state: State) -> tuple[int, float]:
        return state.turns, cost(state.table)

    def won(self, state: State) -> bool:
        return state.turns == len(self.rows) and not any(column.size for column in state.table)


class EveryMove(_Tables):
    """The search that tries every legal move, so that running out of states proves a loss."""

    room = 50_000

    def children(self, state: State) -> Iterator[State]:
        turns, table = state.turns, state.table
        for step in every_step(table):
            yield State(turns, after(table, step), (step,))
        if turns < len(self.rows) and can_deal(table):
            yield State(turns + 1, dealt(table, self.rows[turns]))


class Leaps(_Tables):
    """The search that leaps from one deal to the next, by way of the few tidiest tables."""

    room = 4000

    def children(self, state: State) -> Iterator[State]:
        reached = tidied(state.table, _EFFORT, self.expired)
        best = nsmallest(_TRIED, reached, key=attrgetter("cost"))
        if cost(best[0].table) < cost(state.table):
            yield State(state.turns, best[0].table, tuple(best[0].steps()))
        if state.turns < len(self.rows):
            row, options = self.rows[state.turns], []
            for each in best:
                table, steps = each.table, each.steps()
                while not can_deal(table):
                    steps.append(_filling(table, row))
                    table = after(table, steps[-1])
                options.append(State(state.turns + 1, dealt(table, row), tuple(steps)))
            yield from nsmallest(_KEPT, dict.fromkeys(options), key=self.rate)


def _filling(table: Table, row: Row) -> Step:
    """Return the step into the first empty column that costs least once `row` is dealt."""
    target = next(at for at, column in enumerate(table) if not column.size)
    options = []
    for source, column in enumerate(table):
        card, low = row[source], column.low
        for high in range(low, min(column.high + 1, low + column.size - 1)):
            change = laid(lifted(column, high), card, card).cost - laid(column, card, card).cost
            change += laid(laid(table[target], high, low), row[target], row[target]).cost
            options.append((change, (source, target, high)))
    return min(options)[1]
