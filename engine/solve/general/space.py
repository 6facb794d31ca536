"""The steps of a described game, less those that cannot matter.

Each rule that leaves steps out says why that cannot lose a win, and under which keys it holds.

- Columns and cells are sorted, as their order means nothing once no stock deals to the columns.
- A safe card goes home at once. `building.is_safe` gives the reason.
- The stock is turned only as part of playing a card from the waste. Turning changes nothing but
  which card that can be, so it can always wait until then.
- Where `lift` is "run", with no cells and no stock left to deal to the columns, cards leave a card
  that they fit on only if that card can then go home. If it were used in any other way, to hold
  cards or to be moved, the new place would serve for the first and the whole run for the second.
  That needs two cards that take the same card to take all the same cards, as every `build` has it.
  It is not used where a king both fits on an ace and is the only card for a space.
"""

from collections.abc import Container, Iterator

from engine.cards import KING
from engine.solve.general.rating import Rating, Weights
from engine.solve.general.table import (
    CARDS,
    KINGS,
    SUITS_DOWN,
    UNLIMITED,
    Memo,
    State,
    Table,
    turned_up,
)
from engine.solve.search import Space

_EVERY_CARD = frozenset(range(KINGS + 4))
_Targets = dict[int, list[int]]  # for each card, the columns that it fits on
_Turning = tuple[int, int, int]  # the cards in the waste and stock, in the waste, and passes left


class Steps(Space[State]):
    """The search's view of a game.

    Unless it is `complete`, it takes no card back and splits no run in suit where whole suits must
    leave. That finds wins sooner, but proves nothing.
    """

    def __init__(self, table: Table, weights: Weights, complete: bool) -> None:
        rules = self._rules = table.rules
        self._table, self._complete, self._rating = table, complete, Rating(table, weights)
        self.step_cost, self.step_stage = weights.step, float(not weights.step)
        # A state is larger with more piles, a larger stock, or the long columns of heaps that move.
        size = 8 + (len(rules.columns) + len(rules.reserve)) // 2 + rules.stock_size // 16
        self.room = 2_400_000 // (size + 2 * (rules.lift == "any"))
        self._deals = rules.stock == "columns"
        self._splits = complete or rules.home != "suits"
        self._tidies = rules.home == "suits" or rules.space == "reserve"
        king_fits = rules.home == "card" and rules.space == "king"
        self._keeps_runs = (
            rules.lift == "run" and rules.has_foundations and not (rules.cells or king_fits)
        )
        self._reachable = Memo(self._work_out_reachable)

    def rate(self, state: State) -> tuple[int, float]:
        return self._rating.rate(state)

    def won(self, state: State) -> bool:
        # With no stock left the columns are sorted, so the last is empty only if all are.
        return not (state[4] or state[0][-1] or state[1] or any(state[2]))

    def sendings(self, state: State) -> list[State]:
        """Send each safe card on the table home, and return the state after each."""
        sent: list[State] = []
        columns, cells, reserve, home, talon, turned, passes = state
        table = self._table
        if not table.game.may_send_home_from("t1", bool(talon)):
            return sent
        while safe := table.homes[home].safe:
            if found := [at for at, each in enumerate(columns) if each and each[-1] in safe]:
                after = [*columns]
                card, after[found[0]] = columns[found[0]][-1], turned_up(columns[found[0]][:-1])
                columns, reserve = self._tidied(after, reserve, talon)
            elif found := [at for at, each in enumerate(reserve) if each and each[-1] in safe]:
                card, reserve = reserve[found[0]][-1], _without_top(reserve, found[0])
            elif found := [card for card in cells if card in safe]:
                card, cells = found[0], cells.replace(CARDS[found[0]], b"", 1)
            else:
                break
            home = table.homes[home].takes[card]
            sent.append((columns, cells, reserve, home, talon, turned, passes))
        return sent

    def _tidied(
        self, columns: list[bytes], reserve: tuple[bytes, ...], talon: bytes
    ) -> tuple[tuple[bytes, ...], tuple[bytes, ...]]:
        """Return the columns and the reserve after whatever follows a move by itself."""
        if self._tidies:
            if self._rules.home == "suits":
                for at, column in enumerate(columns):
                    while column[-KING:] in SUITS_DOWN:
                        column = columns[at] = turned_up(column[:-KING])
            while self._rules.space == "reserve" and reserve[0] and b"" in columns:
                columns[columns.index(b"")], reserve = reserve[0][-1:], _without_top(reserve, 0)
        if not (talon and self._deals):
            columns.sort()
        return tuple(columns), reserve

    def _work_out_reachable(self, turning: _Turning) -> list[tuple[int, int]]:
        """Return each size that turning can give the waste, with the most passes then left."""
        size, turned, passes = turning
        found: dict[int, int] = {}
        for _ in range(2 if passes else 1):
            for each in (*range(turned, size, self._rules.draw), size):
                found.setdefault(each, passes)
            turned, passes = 0, passes - (passes > 0)
        # Among equals the search tries the last first, and the nearest makes the shortest line.
        return [(each, left) for each, left in reversed(found.items()) if each]

    def children(self, state: State) -> list[State]:
        if sent := self.sendings(state):
            return sent[-1:]
        columns, cells, reserve, home, talon, _, _ = state
        rules, fits = self._rules, self._table.fits
        targets: _Targets = {}
        for at, column in enumerate(columns):
            if column:
                for card in fits[column[-1]]:
                    targets[card] = [*targets[card], at] if card in targets else [at]
        spaces = []
        if b"" in columns and rules.space != "none":
            spaces = [at for at, column in enumerate(columns) if not column]
        children = self._from_columns(state, targets, spaces)
        if cells or reserve or talon or self._complete:
            spaces = spaces if talon and self._deals else spaces[:1]
            if forced := self._from_elsewhere(state, targets, spaces, children):
                return [forced]
        if talon and self._deals:
            dealt = [column + talon[at : at + 1] for at, column in enumerate(columns)]
            left, held = self._tidied(dealt, reserve, talon := talon[len(columns) :])
            children.append((left, cells, held, home, talon, 0, 0))
        elif talon and rules.home == "hole":
            top = CARDS[talon[: rules.draw][-1] // 4]
            children.append((columns, cells, reserve, top, talon[rules.draw :], 0, 0))
        return children

    def _from_columns(self, state: State, targets: _Targets, spaces: list[int]) -> list[State]:
        """Return the states after each move of a column's cards."""
        columns, cells, reserve, home, talon, turned, passes = state
        rules, tidied, lifts_of = self._rules, self._tidied, self._table.lifts
        takes, free = self._table.homes[home].takes, rules.cells - len(cells)
        deals = self._deals and talon
        most = most_to_a_space = 999
        if rules.lift == "one":
            doublings = 0 if rules.space == "king" else len(spaces)
            most, most_to_a_space = (free + 1) << doublings, (free + 1) << max(doublings - 1, 0)
        spaces, least = spaces if deals else spaces[:1], KINGS * (rules.space == "king")
        keeps_runs, splits = self._keeps_runs and not deals, self._splits
        children: list[State] = []
        for at, column in enumerate(columns):
            if not column:
                continue
            lifts = lifts_of[column]
            if free or column[-1] in takes:
                after = [*columns]
                card, _, after[at], _ = lifts[0]
                left, held = tidied(after, reserve, talon)
                if card in takes:
                    children.append((left, cells, held, takes[card], talon, turned, passes))
                if free:
                    children.append((left, _with(cells, card), held, home, talon, turned, passes))
            for card, moved, rest, fitted in lifts[:most]:
                places = targets.get(card)
                if spaces and rest and card >= least and len(moved) <= most_to_a_space:
                    places = places + spaces if places else spaces
                if not places or (keeps_runs and fitted and rest[-1] not in takes):
                    continue
                if not splits and fitted and rest[-1] == card + 4:
                    continue
                for place in places:
                    if place != at:
                        after = [*columns]
                        after[at] = rest
                        after[place] += moved
                        left, held = tidied(after, reserve, talon)
                        children.append((left, cells, held, home, talon, turned, passes))
        return children

    def _from_elsewhere(
        self, state: State, targets: _Targets, spaces: list[int], children: list[State]
    ) -> State | None:
        """Add the states after each move of any other card to `children`.

        If a safe card of the waste can go home at no cost in turning, return that state instead.
        """
        takes, safe, _ = self._table.homes[state[3]]
        free, least = len(state[1]) < self._rules.cells, KINGS * (self._rules.space == "king")
        wanted = _EVERY_CARD if free or spaces else targets.keys() | takes.keys()
        for card, source, without in self._loose_cards(state, wanted):
            columns, cells, reserve, home, talon, turned, passes = without
            if card in takes and source != "home":
                children.append((columns, cells, reserve, takes[card], talon, turned, passes))
                if source == "at hand" and card in safe:
                    return children[-1]
            if free and source not in ("home", "cell"):
                children.append((columns, _with(cells, card), reserve, home, talon, turned, passes))
            for place in targets.get(card, []) + (spaces if card >= least else []):
                after = [*columns]
                after[place] += CARDS[card]
                left, held = self._tidied(after, reserve, talon)
                children.append((left, cells, held, home, talon, turned, passes))
        return None

    def _loose_cards(
        self, state: State, wanted: Container[int]
    ) -> Iterator[tuple[int, str, State]]:
        """Yield each wanted card outside the columns, where it is, and the state without it."""
        columns, cells, reserve, home, talon, turned, passes = state
        for card in cells:
            if card in wanted:
                others = cells.replace(CARDS[card], b"", 1)
                yield card, "cell", (columns, others, reserve, home, talon, turned, passes)
        for at, pile in enumerate(reserve):
            if pile and pile[-1] in wanted:
                held = _without_top(reserve, at)
                yield pile[-1], "reserve", (columns, cells, held, home, talon, turned, passes)
        if talon and self._rules.stock == "waste" and self._rules.home != "hole":
            for size, left in self._reachable[len(talon), turned, passes]:
                if talon[size - 1] in wanted:
                    rest, endless = talon[: size - 1] + talon[size:], left == UNLIMITED
                    now = self._table.normal(size - 1, rest) if endless else size - 1
                    at_hand = self._rules.draw == 1 and (endless or size == turned)
                    without = columns, cells, reserve, home, rest, now, left if rest else 0
                    yield talon[size - 1], "at hand" if at_hand else "talon", without
        for card, lower in self._table.homes[home].gives if self._complete else ():
            if card in wanted:
                yield card, "home", (columns, cells, reserve, lower, talon, turned, passes)


def _with(cells: bytes, card: int) -> bytes:
    return bytes(sorted((*cells, card)))


def _without_top(piles: tuple[bytes, ...], at: int) -> tuple[bytes, ...]:
    return (*piles[:at], piles[at][:-1], *piles[at + 1 :])
