"""The conversion of the search's steps, which name cards, into moves, which name piles."""

from engine.cards import SUITS
from engine.common_rules import FOUNDATIONS
from engine.games.freecell import CELLS, COLUMNS
from engine.moves import Move, carry
from engine.position import Position
from engine.solve.freecell.cards import BIT, NUMBER, safe
from engine.solve.freecell.space import CELL, HOME, SPACE, State, settle

_SOURCES = COLUMNS + CELLS  # in the order that the game's `safe_move` looks at them


class Table:
    """The real piles, on which steps of the search are played out as the moves in `line`."""

    def __init__(self, position: Position) -> None:
        self.piles = {
            name: [NUMBER[card] for card in cards] for name, cards in position.piles.items()
        }
        self.place = {card: name for name, cards in self.piles.items() for card in cards}
        self.home = self._cards_in(FOUNDATIONS)
        self.line: list[Move] = []
        self._send_safe_cards()

    def state(self) -> State:
        """Return the search's state for the piles as they lie now."""
        columns = [bytes(self.piles[name]) for name in COLUMNS]
        return settle(columns, self._cards_in(CELLS), self.home)

    def move(self, card: int, host: int) -> None:
        """Move a card and those that lie on it to `host`, then play the safe cards."""
        self._carry(card, host)
        self._send_safe_cards()

    def _cards_in(self, names: tuple[str, ...]) -> int:
        """Return the set of cards in these piles."""
        return sum(BIT[card] for name in names for card in self.piles[name])

    def _target(self, card: int, host: int) -> str:
        """Return the name of the pile that a step's `host` stands for."""
        if host == HOME:
            return FOUNDATIONS[card % len(SUITS)]
        if host in (CELL, SPACE):
            names = CELLS if host == CELL else COLUMNS
            return next(name for name in names if not self.piles[name])
        return self.place[host]

    def _carry(self, card: int, host: int) -> None:
        source, target = self.place[card], self._target(card, host)
        at = self.piles[source].index(card)
        run = self.piles[source][at:]
        del self.piles[source][at:]
        self.piles[target] += run
        self.place.update(dict.fromkeys(run, target))
        if host == HOME:
            self.home |= BIT[card]
        self.line.append(carry(source, target, len(run)))

    def _send_safe_cards(self) -> None:
        while True:
            ready = safe(self.home)
            for name in _SOURCES:
                if (cards := self.piles[name]) and BIT[cards[-1]] & ready:
                    self._carry(cards[-1], HOME)
                    break
            else:
                return
