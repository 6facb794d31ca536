"""The animation of flying cards. The game has already moved on, and the picture catches up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import dist, sqrt
from typing import NamedTuple

from kiosk.screens.table.scene import Scene
from kiosk.ui.cards import PlacedCard
from kiosk.ui.measures import SCREEN

_FLIGHT = 0.22  # seconds to cross half the screen, at a pace of 1
_TAKE_OFF = 40  # pixels added to the length of every flight, so that a short one can be seen
_HALF_SCREEN = SCREEN.width // 2 + _TAKE_OFF
_STAGGER, _LONGEST_STAGGER = 0.03, 0.7


class _Flight(NamedTuple):
    """One card's movement from `origin` to `goal`, between the times `start` and `end`."""

    origin: PlacedCard
    goal: PlacedCard
    start: float
    end: float

    @property
    def travels(self) -> bool:
        """Whether the card flies above the others, rather than shifting within its own pile."""
        return self.origin.aloft or self.origin.pile != self.goal.pile

    def at(self, now: float) -> PlacedCard:
        """Return the card as it is at the time `now`. If it turns over, it does so on the way."""
        done = max(now - self.start, 0) / (self.end - self.start)
        eased = done * done * (3 - 2 * done)
        (x, y), (to_x, to_y) = self.origin.at, self.goal.at
        return self.goal._replace(
            at=(round(x + (to_x - x) * eased), round(y + (to_y - y) * eased)),
            face_up=(self.goal if done > 0.4 else self.origin).face_up,
            aloft=self.travels,
        )


class Motion:
    """The flights that take cards from where they are to where a scene has them."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene  # the scene that the cards are flying to, or resting in
        self._flights: dict[int, _Flight] = {}  # keyed by the card's index in `scene.cards`
        self._coming: Iterator[tuple[Scene, float]] = iter(())

    @property
    def busy(self) -> bool:
        return bool(self._flights)

    def follow(
        self, cards: list[PlacedCard], scenes: Iterable[tuple[Scene, float]], now: float
    ) -> None:
        """Start flying `cards` from where they are through each of `scenes` in turn.

        Each scene comes with its pace. A greater pace is slower, and 0 is at once.
        """
        self._coming, self._flights = iter(scenes), {}
        self._next(cards, now)

    def advance(self, now: float) -> None:
        """Go on to the next scene, if every card has landed."""
        if self._flights and all(flight.end <= now for flight in self._flights.values()):
            self._flights = {}
            self._next(self.scene.cards, now)

    def _next(self, cards: list[PlacedCard], now: float) -> None:
        """Start the flights to the next scene that needs any, passing over those that do not."""
        for scene, pace in self._coming:
            self.scene = scene
            if pace:
                self._flights = _plan(cards, self.scene.cards, now, pace)
            if self._flights:
                return
            cards = self.scene.cards

    def cards(self, now: float) -> list[PlacedCard]:
        """Return every card where it is at the time `now`, the lowest first."""
        if not self._flights:
            return self.scene.cards
        resting, waiting, flying = [], [], []
        for index, card in enumerate(self.scene.cards):
            flight = self._flights.get(index)
            if not flight or now >= flight.end:
                resting.append(card)
            elif not flight.travels:
                resting.append(flight.at(now))
            elif now <= flight.start:
                waiting.append((flight.origin.level, flight.at(now)))
            else:
                flying.append(flight.at(now))
        return resting + [card for _, card in sorted(waiting)] + flying


def _plan(
    origins: list[PlacedCard], goals: list[PlacedCard], now: float, pace: float
) -> dict[int, _Flight]:
    """Return a flight for each card that has to move, keyed by its index in `goals`.

    Cards that leave their piles take off one after another.
    """
    still = set(origins).intersection(goals)
    moved = {index: card for index, card in enumerate(goals) if card not in still}
    # With two packs a card has a twin, so one that has kept its place is matched first.
    unmatched = {(card.pile, card.level, card.card): card for card in origins if card not in still}
    kept = [unmatched.pop((card.pile, card.level, card.card), None) for card in moved.values()]
    spare = defaultdict(list)
    for card in unmatched.values():
        spare[card.card].append(card)
    flights = {}
    for (index, goal), stayer in zip(moved.items(), kept, strict=True):
        origin = stayer or spare[goal.card].pop()
        if origin.at != goal.at:
            seconds = pace * _FLIGHT * sqrt((dist(origin.at, goal.at) + _TAKE_OFF) / _HALF_SCREEN)
            flights[index] = _Flight(origin, goal, now, now + seconds)
    leaving = [index for index, flight in flights.items() if not flight.origin.aloft]
    leaving = [index for index in leaving if flights[index].travels]
    for turn, index in enumerate(sorted(leaving, key=lambda index: goals[index].level)):
        delay = pace * turn * min(_STAGGER, _LONGEST_STAGGER / len(leaving))
        flights[index] = flights[index]._replace(start=now + delay, end=flights[index].end + delay)
    return flights
