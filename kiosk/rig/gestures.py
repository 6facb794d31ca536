"""The gestures by which a script plays a cabinet, made of the control socket's requests."""

import json
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, TypeVar

from engine.record import read_record

Json = dict[str, Any]
Place = str | tuple[int, int]  # a target's id, or a point
_T = TypeVar("_T")

_FACE_UP_STOCK = "kingnace", "calculation"


def until(condition: Callable[[], _T | None], seconds: float = 120, pause: float = 0.002) -> _T:
    """Call `condition` until it returns something true, and return that, or raise TimeoutError."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"the condition did not come true in {seconds:g} seconds")
        time.sleep(pause)  # only to leave the processor to whatever is awaited
    return result


class Gestures(ABC):
    """A player of one cabinet. A subclass says how a request reaches that cabinet."""

    drag_steps = 1  # the movements of the pointer in one drag

    @abstractmethod
    def ask(self, request: Json) -> Json:
        """Send one request, and return the reply."""

    def wait(self, condition: Callable[[Json], object], seconds: float = 120) -> Json:
        """Return the first state that meets a condition, or raise TimeoutError."""
        try:
            return until(lambda: state if condition(state := self.state) else None, seconds)
        except TimeoutError as error:
            raise TimeoutError(f"{error}, and the screen is {self.screen}") from None

    @property
    def state(self) -> Json:
        return self.ask({"ask": "state"})

    @property
    def screen(self) -> str:
        return str(self.state["screen"])

    @property
    def moves(self) -> list[str]:
        """The moves made so far in the game on the table."""
        record = self.state["record"]
        return list(record["moves"]) if record else []

    @property
    def targets(self) -> dict[str, list[int]]:
        """The rectangle of each target on the screen, by its id."""
        return {target["id"]: target["rect"] for target in self.state["targets"]}

    def middle(self, place: Place) -> tuple[int, int]:
        """Return the point that hits a place, or raise KeyError if there is no such target."""
        if not isinstance(place, str):
            return place
        if place not in (targets := self.targets):
            raise KeyError(f"{self.screen} has no target {place}, only {', '.join(targets)}")
        x, y, width, height = targets[place]
        return x + width // 2, y + height // 2

    def point(self, at: Place, *buttons: str) -> Json:
        """Put the pointer at a place with just these buttons held, and return the state."""
        if "error" in (reply := self.ask({"pointer": self.middle(at), "buttons": buttons})):
            raise ValueError(f'{reply["error"]}. The buttons are "left" and "right"')
        return reply

    def click(self, *places: Place, button: str = "left") -> None:
        """Click each place in turn, going by way of More for a button that is behind it."""
        for place in places:
            if isinstance(place, str) and place not in (ids := self.targets) and "more" in ids:
                self.click("more")
            at = self.middle(place)
            self.point(at, button)
            self.point(at)

    def drag(self, source: Place, target: Place, button: str = "left") -> None:
        (x, y), (to_x, to_y), steps = self.middle(source), self.middle(target), self.drag_steps
        for step in range(steps + 1):
            self.point((x + (to_x - x) * step // steps, y + (to_y - y) * step // steps), button)
        self.point((to_x, to_y))

    def choose(self, game: str) -> None:
        """Go from the main options to a game's page, looking through the families for it."""
        self.click("games")
        for family in [name for name in self.targets if name.startswith("family-")]:
            if game not in self.targets:
                self.click(family)
                if game not in self.targets:
                    self.click("back")
        self.click(game)

    def gesture(self, move: str) -> None:
        """Make a move, given as a record writes it, by clicking or dragging."""
        match move.lower().split():
            case ["turn"] if (self.state["record"] or {}).get("game") in _FACE_UP_STOCK:
                self.drag("stock", "waste")
            case ["turn"]:
                self.click("stock")
            case ["redeal"]:
                self.click("redeal")
            case ["take", *piles]:
                self.click(*piles)
            case [source, target]:
                self.drag(source, target)
            case [source, target, size] if size.isdigit():
                self.drag(f"{source}:{size}", target)
            case _:
                raise ValueError(f"no gesture makes the move {move!r}")

    def win(self, record: Json) -> None:
        """Play on by a winning record, until the game is won or finishes itself.

        Raise ValueError if the record does not go on from the game on the table.
        """
        on_table, made = self.state["record"] or {}, self.moves
        play = read_record(json.dumps(on_table | {"moves": record["moves"]}))
        if made != (line := [*map(str, play.moves)])[: len(made)]:
            raise ValueError("the record must begin with the moves that have been made")
        while len(made) < len(line) and made == line[: len(made)]:
            count = len(made) + 1
            self.gesture(line[count - 1])
            made = self._moves_once(count)
            if made[:count] != line[:count]:
                raise RuntimeError(f"the gesture for {line[count - 1]} made {made[count - 1]}")
        self.wait(lambda state: state["screen"] == "won")

    def _moves_once(self, count: int) -> list[str]:
        """Wait until at least `count` moves have been made, and return them all."""
        state = self.wait(lambda state: len(state["record"]["moves"]) >= count)
        return list(state["record"]["moves"])
