"""A Spider position's columns as the searches hold them, and the steps that change them."""

from collections.abc import Iterator

from engine.games.spider import COLUMNS
from engine.moves import Move, carry
from engine.position import Position
from engine.solve.search import IrregularError
from engine.solve.spider.columns import RANK, Column, column_of, laid, lifted, number

Table = tuple[Column, ...]
Row = tuple[int, ...]  # the cards of one deal from the stock
Step = tuple[int, int, int]  # the source column, the target, and the highest card that moves


def table_of(position: Position) -> Table:
    return tuple(column_of(position.piles[column]) for column in COLUMNS)


def rows_of(position: Position) -> list[Row]:
    """Return the rows that the stock has still to deal, in order."""
    cards, width = [*map(number, reversed(position.piles["stock"]))], len(COLUMNS)
    if len(cards) % width:
        raise IrregularError
    return [tuple(cards[at : at + width]) for at in range(0, len(cards), width)]


def cost(table: Table) -> int:
    return sum([column.cost for column in table])


def after(table: Table, step: Step) -> Table:
    """Return the table after a step."""
    source, target, high = step
    columns = [*table]
    columns[source] = lifted(table[source], high)
    columns[target] = laid(table[target], high, table[source].low)
    return tuple(columns)


def can_deal(table: Table) -> bool:
    """Return whether a row may be dealt: no column is empty, or too few cards remain for that."""
    sizes = [column.size for column in table]
    return all(sizes) or sum(sizes) < len(COLUMNS)


def dealt(table: Table, row: Row) -> Table:
    """Return the table after a row is dealt onto it."""
    return tuple(map(laid, table, row, row))


def every_step(table: Table) -> Iterator[Step]:
    """Yield every legal step from one column to another."""
    for source, column in enumerate(table):
        for high in range(column.low, column.high + 1) if column.size else ():
            whole = high - column.low + 1 == column.size
            for target, host in enumerate(table):
                if host.low & RANK == (high & RANK) + 1 if host.size else not whole:
                    yield source, target, high


def move_of(table: Table, step: Step) -> Move:
    source, target, high = step
    return carry(COLUMNS[source], COLUMNS[target], high - table[source].low + 1)
