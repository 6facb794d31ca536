"""A game that is played by the rules of a game file."""

import zlib
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import Any, ClassVar

import msgspec

from engine import building, sentences
from engine.cards import ABOVE, ACE, KING, PACK, SUITS, Card, rank, suit, whole_suit
from engine.common_rules import stock, turned_up
from engine.errors import RecordError
from engine.game import Deal, Game
from engine.moves import REDEAL, TURN, Move, carry
from engine.position import Pile, Position, numbered
from engine.rules import About, Rules

_SUITS_DOWN = frozenset(whole_suit(letter)[::-1] for letter in SUITS)
_IN_HOLE = "AS"


@cache
def _neighbours(number: int) -> dict[Card, list[str]]:
    """Return the cards that the hole takes while a card of this rank is on top."""
    return {card: ["waste"] for card in PACK if abs(rank(card) - number) in (1, KING - 1)}


@lru_cache(maxsize=256)
def _following(tops: tuple[Pile, ...], base: int) -> dict[Card, list[str]]:
    """Return the cards that foundations take next, given the top card of each, if it has one."""
    wanted: dict[Card, list[str]] = {}
    for at, top in enumerate(tops):
        letter = SUITS[at % 4]  # after a cheat the top may be any card
        following = rank(top[0]) % KING + 1 if top else base
        if not top or (suit(top[0]) == letter and following != base):
            wanted.setdefault(whole_suit(letter)[following - 1], []).append(f"f{at + 1}")
    return wanted


class DescribedGame(Game):
    """The deal, the moves and the goal that follow from some `rules`.

    A subclass only gives its `name` and its `rules`, and its piles follow from those.
    """

    rules: Rules
    about: ClassVar[About] = About()
    columns: ClassVar[tuple[str, ...]]
    reserve: ClassVar[tuple[str, ...]]
    foundations: ClassVar[tuple[str, ...]]

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        if not (rules := cls.__dict__.get("rules")):
            return
        cls.columns = numbered("t", len(rules.columns))
        cls.reserve = numbered("r", len(rules.reserve))
        cls.foundations = numbered("f", 4 * rules.packs * rules.has_foundations)
        cls.singles, cls.hiding = numbered("c", rules.cells), cls.columns * any(rules.hidden)
        others = ["stock"] * (rules.stock_size > 0)
        others += ["waste"] * (rules.has_waste or rules.home == "hole")
        others += ["out"] * (rules.home == "suits")
        cls.piles = (*cls.columns, *cls.reserve, *cls.singles, *cls.foundations, *others)
        cls.pack, cls.alike = PACK * rules.packs, (cls.columns, cls.singles)
        cls.reasons = sentences.refusals(rules) | cls.__dict__.get("reasons", {})
        cls.loss = sentences.loss(rules)

    @property
    def limits_redeals(self) -> bool:
        return self.rules.passes > 0

    @cached_property
    def fits(self) -> building.Fits:
        """For each card, the cards that may be built on it."""
        return building.fits(self.rules.build, self.rules.home == "card")

    @cached_property
    def holds_together(self) -> building.Fits:
        """For each card, the cards that move with it if they lie on it."""
        build = "suit" if self.rules.lift == "suit" else self.rules.build
        return building.fits(build, self.rules.home == "card")

    @cached_property
    def _sources(self) -> tuple[str, ...]:
        """The piles whose top cards are in play, apart from the foundations."""
        return (*self.columns, *self.reserve, *self.singles, *["waste"] * self.rules.has_waste)

    # The deal

    def lay_out(self, cards: list[Card]) -> Deal:
        rules, piles = self.rules, self._started_at_home(cards)
        for pile in piles.values():
            cards.remove(pile[0])
        left = iter(cards)
        hidden = rules.hidden or (0,) * len(self.columns)
        for row in range(max(rules.columns)):
            for column, size, down in zip(self.columns, rules.columns, hidden, strict=True):
                if row < size:
                    card = next(left)
                    piles.setdefault(column, []).append(card.lower() if row < down else card)
        sizes = [*rules.reserve, *[1] * rules.filled]
        for name, size in zip(self.reserve + self.singles, sizes, strict=False):
            piles[name] = [next(left) for _ in range(size)]
        return {**piles, **stock([*left])}

    def _started_at_home(self, cards: list[Card]) -> dict[str, list[Card]]:
        match self.rules.home:
            case "aces":
                return {pile: [PACK[at % 4]] for at, pile in enumerate(self.foundations)}
            case "card":
                return {self.foundations[SUITS.index(suit(cards[0]))]: [cards[0]]}
            case "hole":
                return {"waste": [_IN_HOLE]}
        return {}

    # The moves

    def run(self, position: Position, pile: str) -> int:
        cards = position.piles[pile]
        if pile[0] != "t" or not cards:
            return min(len(cards), 1)
        if self.rules.lift == "any":
            return sum(map(str.isupper, cards))
        size, together = 1, self.holds_together
        while size < len(cards) and cards[-size] in together.get(cards[-size - 1], ()):
            size += 1
        return size

    def base(self, position: Position) -> int:
        """Return the rank with which the foundations start."""
        if self.rules.home != "card":
            return ACE
        piles = (position.piles[each] for each in self.foundations)
        return next((rank(cards[0]) for cards in piles if cards), ACE)

    def wanted_at_home(self, position: Position) -> dict[Card, list[str]]:
        """Return the cards that could go home now, each with the piles that would take it.

        The answer is shared between callers, so do not change it.
        """
        if self.rules.home == "hole" and (top := position.top("waste")):
            return _neighbours(rank(top))
        piles = position.piles
        tops = tuple([piles[pile][-1:] for pile in self.foundations])
        return _following(tops, self.base(position))

    def moves(self, position: Position) -> Iterator[Move]:
        tops, wanted = position.tops(self._sources), self.wanted_at_home(position)
        for source, card in tops:
            for home in wanted.get(card, ()):
                yield carry(source, home)
        if cells := position.empty(self.singles):
            yield from (carry(pile, cell) for pile, _ in tops if pile[0] != "c" for cell in cells)
        any_size = self.rules.lift != "one"
        for move in self._fitting(position):
            if any_size or move.size == 1 or move.size <= self._most(position, move):
                yield move
        is_last_pass = 0 < self.rules.passes <= position.redeals + 1
        if position.piles.get("stock"):
            yield TURN
        elif self.rules.has_waste and position.piles["waste"] and not is_last_pass:
            yield REDEAL

    def _fitting(self, position: Position) -> Iterator[Move]:
        """Yield the moves whose cards fit on a column, including runs too long to move."""
        rules, targets = self.rules, dict[Card, list[str]]()
        for column, top in position.tops(self.columns):
            for card in self.fits[top]:
                targets.setdefault(card, []).append(column)
        closed = rules.space == "none" or (rules.space == "reserve" and position.piles["r1"])
        spaces = [] if closed else position.empty(self.columns)
        for source in self._sources + self.foundations * rules.take_back:
            cards = position.piles[source]
            for size in range(1, self.run(position, source) + 1):
                card = cards[-size]
                for target in targets.get(card, ()):
                    if target != source:
                        yield carry(source, target, size)
                is_whole = source[0] == "t" and size == len(cards)
                if spaces and not is_whole and (rules.space != "king" or rank(card) == KING):
                    yield from (carry(source, space, size) for space in spaces)

    def _most(self, position: Position, move: Move) -> int:
        """Return how many cards could be moved to a move's target one at a time."""
        spaces = [each for each in position.empty(self.columns) if each != move.target]
        doublings = 0 if self.rules.space in ("king", "none") else len(spaces)
        return (len(position.empty(self.singles)) + 1) << doublings

    def run_limit(self, position: Position, move: Move) -> int | None:
        if self.rules.lift != "one" or move.size <= (most := self._most(position, move)):
            return None
        return most if move in self._fitting(position) else None

    def stages(self, position: Position, move: Move) -> Iterator[Position]:
        """Yield the position once the cards have landed, then after each thing that follows."""
        if move != TURN:
            position = turned_up(super().apply(position, move), move)
        elif self.rules.stock == "columns":
            cards = position.piles["stock"]
            row = zip(self.columns, reversed(cards), strict=False)
            dealt = {column: (*position.piles[column], card) for column, card in row}
            position = position.with_piles(dealt | {"stock": cards[: -len(self.columns)]})
        else:
            cards, draw = position.piles["stock"], self.rules.draw
            waste = position.piles["waste"] + cards[-draw:][::-1]
            position = position.with_piles({"stock": cards[:-draw], "waste": waste})
        yield position
        while follows := self.what_follows(position):
            position = turned_up(super().apply(position, follows), follows)
            yield position

    def what_follows(self, position: Position) -> Move | None:
        """Return what happens by itself: a finished suit leaves, or the reserve fills a space."""
        if self.rules.home == "suits":
            for column in self.columns:
                if position.piles[column][-KING:] in _SUITS_DOWN:
                    return carry(column, "out", KING)
        if self.rules.space == "reserve" and position.piles["r1"]:
            return next((carry("r1", space) for space in position.empty(self.columns)), None)
        return None

    def apply(self, position: Position, move: Move) -> Position:
        *_, after = self.stages(position, move)
        return after

    # The goal

    def won(self, position: Position) -> bool:
        piles = position.piles
        if not self.rules.has_foundations:
            return len(piles["out" if self.rules.home == "suits" else "waste"]) == len(self.pack)
        for each in self.foundations:
            if len(piles[each]) != KING:
                return False
        first = self.base(position) - 1
        suits = (whole_suit(letter) for letter in SUITS * self.rules.packs)
        pairs = zip(self.foundations, suits, strict=True)
        return all(piles[pile] == cards[first:] + cards[:first] for pile, cards in pairs)

    def progress(self, position: Position) -> int:
        if self.rules.home == "hole":
            return self.rules.dealt - position.cards_in(self._sources)
        total = super().progress(position)
        for column in self.columns:
            cards = position.piles[column]
            if cards and cards[0].islower():
                total -= sum(map(str.islower, cards))
            if self.rules.home == "suits":
                total += sum(ABOVE.get(card) == under for under, card in pairwise(cards))
        return total

    def sorted_piles(self, piles: Mapping[str, Pile]) -> tuple[Pile, ...]:
        """Return the piles in the game's order, sorting the columns only where that is harmless.

        A stock that deals to the columns gives a particular card to each.
        """
        if self.rules.stock == "columns" and piles.get("stock"):
            return tuple(map(piles.__getitem__, self.piles))
        return super().sorted_piles(piles)

    def may_send_home_from(self, source: str, stock_left: bool) -> bool:
        """Return whether taking a pile's top card away leaves all other cards as easy to reach.

        A card that leaves the waste changes what a draw of several turns up. Before the stock has
        dealt to the columns, a card there may be needed to carry off those that land on it, or to
        keep the reserve from filling its place and being buried.
        """
        rules = self.rules
        if source == "waste":
            return rules.draw == 1
        will_deal = stock_left and rules.stock == "columns"
        return not (will_deal and (rules.lift == "any" or rules.space == "reserve"))

    def is_safe(self, position: Position, build: Move) -> bool:
        sizes = [len(position.piles[each]) for each in self.foundations]
        at, heights = self.foundations.index(build.target), [min(sizes[n::4]) for n in range(4)]
        may_go = self.may_send_home_from(build.source, bool(position.piles.get("stock")))
        return may_go and building.is_safe(self.rules, at % 4, sizes[at] + 1, heights)

    def obvious(self, position: Position, legal: list[Move]) -> Move | None:
        """Return a move that takes no thought, once no card is left face down.

        That is a move home, or where whole suits leave, one that joins a whole run to its suit.
        """
        piles = position.piles
        bottoms = (piles[column][0] for column in self.columns if piles[column])
        if piles.get("stock") or any(map(str.islower, bottoms)):
            return None
        if self.rules.home != "suits":
            return super().obvious(position, legal)
        carries = (move for move in legal if move.piles and piles[move.target])
        joins = (m for m in carries if ABOVE.get(piles[m.source][-m.size]) == piles[m.target][-1])
        return next((m for m in joins if m.size == self.run(position, m.source)), None)


class OwnGame(DescribedGame):
    """A game from an owner's file, which may change at any time.

    A number that stands for the rules is given as the option `rules`. Saved games, statistics and
    scores are filed with their options, so those of different rules are never mixed.
    """

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        given = {key.lower(): value for key, value in (options or {}).items()}
        if given.pop("rules", self.variant["rules"]) != self.variant["rules"]:
            raise RecordError(f"the file of {self.name} has other rules now")
        super().__init__(given)

    @property
    def variant(self) -> dict[str, int]:
        stated = msgspec.to_builtins(self.rules)  # with no defaults, so a new key changes nothing
        return {"rules": zlib.crc32(msgspec.json.encode(stated, order="sorted"))}
