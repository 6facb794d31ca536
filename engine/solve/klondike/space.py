"""The steps that Klondike's search takes, and why they are enough to find any win.

A card goes "up" to its foundation, or "down" onto a column. The "talon" is the stock and the waste
together. See `table` for "base", "loose", "twins" and "kind".

- A loose card that can go up does so at once, since it can come straight back.
- A card comes down from a foundation only as part of a step that needs it to lie on, and every
  minimal way of providing that is tried. Coming down can always wait until then.
- Where every card of the talon can be reached at any time, those cards too come down only when they
  are needed.
- A card goes up, with no alternative tried, when the two that could lie on it are up or wanted
  next, and so are the two that could lie on those. Whatever would have used it can go up instead.
  This rule covers the talon's cards only where they can all be reached at any time, because
  otherwise taking one changes which others show.
"""

from collections.abc import Iterator
from functools import cache, lru_cache

from engine.game import Game
from engine.position import Position
from engine.solve.bits import each_bit
from engine.solve.klondike.table import (
    ALL,
    BIT,
    FIRST_TWINS,
    KINGS,
    SUIT_OF,
    empty_columns,
    overloaded,
    read_table,
    uncovered,
    wanted,
)
from engine.solve.search import Space

# A table, and the place in the talon: cards on the waste, and redeals left where they are limited.
State = tuple[int, int, int, int, int, int]
# The cards brought down first, the card that moves, and whether it goes up.
Step = tuple[int, int, bool]
_UNLIMITED = -1
_TWINS = {bit: bit * 3 if bit & FIRST_TWINS else (bit >> 1) * 3 for bit in BIT.values()}


class Tables(Space[State]):
    """The search over Klondike's tables, each with its place in the talon."""

    thorough = False  # if true, the rating has more stages, which finds more wins but longer ones

    def __init__(self, game: Game, position: Position, any_card: bool) -> None:
        """Set up the search from a position.

        If `any_card` is true, the whole talon is within reach, whatever the game's options say.
        """
        table, self.under = read_table(position)
        waste, passes = position.piles["waste"], game.options["passes"]
        self.order = [BIT[card] for card in waste + position.piles["stock"][::-1]]
        self.draw, self.any_card = game.options["draw"], any_card
        self.reach = lru_cache(self.room // 10)(self._reach)
        redeals = max(passes - 1 - position.redeals, 0) if passes else _UNLIMITED
        place = (0, _UNLIMITED) if any_card else (len(waste), redeals)
        self.start = self._settle(*table, *place)
        self.movable = sum(bit for bit, under in self.under.items() if under or not bit & KINGS)
        cost, below = {0: 0}, {0: 0}  # a column's cost and its hidden cards, by its base
        for bit, under in self.under.items():
            below[bit] = buried = below[under] | under
            its_suit, its_hosts = buried & SUIT_OF[bit] & bit - 1, buried & _TWINS[bit] << 4
            blocks = 4 * bool(its_suit) + 12 * its_hosts.bit_count()
            cost[bit] = cost[under] + 4 + buried.bit_count() + blocks
        self.cost = cache(lambda bases: sum(cost[bit] for bit in each_bit(bases)))

    def _reach(self, talon: int, turned: int, redeals: int) -> list[tuple[int, int, int]]:
        """Return each card that turning can show, with the place in the talon once it is taken."""
        cards = [bit for bit in self.order if bit & talon]
        size, draw = len(cards), self.draw
        shown = dict.fromkeys([*range(turned or draw, size, draw), size] if size else [], redeals)
        if redeals:
            for count in range(draw, size, draw):
                shown.setdefault(count, max(redeals - 1, _UNLIMITED))
        found = []
        for count, left in shown.items():
            # With unlimited redeals, a waste that the next pass will show again counts as empty.
            afresh = left == _UNLIMITED and (count == size or (count - 1) % draw == 0)
            found.append((cards[count - 1], 0 if afresh else count - 1, left))
        return found[::-1]

    def _settle(
        self, bases: int, loose: int, home: int, talon: int, turned: int, redeals: int
    ) -> State:
        """Return the state after every loose card that can go up has done so."""
        while (ready := wanted(home) & loose) and (ready := ready & uncovered(bases, loose)):
            ready &= -ready
            loose, home = loose ^ ready, home | ready
        return bases, loose, home, talon, turned, redeals

    def _supports(self, bases: int, loose: int, home: int, spare: int, kind: int) -> Iterator[int]:
        """Yield each set of cards to bring down that adds one of `kind` and leaves a legal table.

        The cards come from the foundations or from `spare`, the talon cards that are always in
        reach.
        """
        for bit in each_bit(kind & (home | spare)):
            down = home & SUIT_OF[bit] & -bit if bit & home else bit
            if down & KINGS and empty_columns(bases, loose) < 1:
                continue
            if short := overloaded(bases, loose | down):
                for more in self._supports(bases, loose | down, home & ~down, spare & ~down, short):
                    yield down | more
            else:
                yield down

    def _options(self, state: State) -> Iterator[tuple[Step, int, int]]:
        """Yield each step worth trying, with the place in the talon after it."""
        bases, loose, home, talon, turned, redeals = state
        spare = talon if self.any_card else 0
        free, next_up = uncovered(bases, loose), wanted(home)
        ready = next_up & (bases & free | spare)
        done = home | next_up
        done = (done & done >> 1 & FIRST_TWINS) * 3
        if safe := ready & (done << 4 | 0xF) & (done << 8 | 0xFF):
            yield (0, safe & -safe, True), turned, redeals
            return

        for bit in each_bit(next_up & (bases | loose | spare)):
            downs = (0,) if bit & ready else self._supports(bases, loose, home, spare, _TWINS[bit])
            for down in downs:
                yield (down, bit, True), turned, redeals
        hosted = free >> 4 | (KINGS if empty_columns(bases, loose) else 0)
        supply = home | spare
        live = hosted | ((supply | supply >> 1) & FIRST_TWINS) * 3 >> 4 | next_up & talon
        movers = [(bit, turned, redeals) for bit in each_bit(bases & live & self.movable)]
        if talon & live and not self.any_card:
            movers += [each for each in self.reach(talon, turned, redeals) if each[0] & live]
        for bit, waste, left in movers:
            if bit & hosted:
                yield (0, bit, False), waste, left
            elif (hosts := _TWINS[bit] << 4) & supply:
                for down in self._supports(bases, loose | bit, home, spare, hosts):
                    yield (down, bit, False), waste, left
            if bit & next_up & talon:
                yield (0, bit, True), waste, left

    def steps(self, state: State) -> Iterator[tuple[State, Step]]:
        """Return each next state, with the step that leads to it."""
        return zip(self.children(state), (step for step, *_ in self._options(state)), strict=True)

    def children(self, state: State) -> Iterator[State]:
        for (down, bit, up), turned, redeals in self._options(state):
            bases, loose, home, talon, _, _ = state
            loose, home, talon = loose | down, home & ~down, talon & ~(down | bit)
            if bit & bases:
                bases ^= bit | self.under[bit]
            loose, home = (loose & ~bit, home | bit) if up else (loose | bit, home)
            yield self._settle(bases, loose, home, talon, turned, redeals)

    def rate(self, state: State) -> tuple[int, float]:
        """Rate a state by its loose and foundation cards, then by its columns and its talon.

        The weights were fitted on deals 201 to 3,000, which the benchmark does not use.
        """
        bases, loose, home, talon, _, _ = state
        stage = 53 * (loose | home).bit_count() + self.thorough * home.bit_count()
        return stage, self.cost(bases) + 4 * talon.bit_count()

    def won(self, state: State) -> bool:
        return state[2] == ALL
