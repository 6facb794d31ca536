"""The budgeted search that the solvers share. A solver describes its game as a `Space` of states.

The budget is an `Expired` function, which returns True when the search must stop. Each call of it
is a "poll". A search that stops without an answer raises UndecidedError.
"""

from abc import ABC, abstractmethod
from bisect import bisect, insort
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from heapq import heappop, heappush
from itertools import count
from typing import Generic, TypeVar

Expired = Callable[[], bool]
State = TypeVar("State", bound=Hashable)
_Queues = dict[int, list[tuple[float, int, State, int]]]  # cost, order, state and steps

_POLL = 8  # states expanded between looks at the budget


class UndecidedError(Exception):
    """The search ended with neither a win nor a proof that there is none."""


class IrregularError(Exception):
    """A game's own solver does not cover this position, which only a cheat could reach."""


class Space(ABC, Generic[State]):
    """A game as the search sees it: states, the steps between them, and a rating of each."""

    room = 150_000  # how many states may be held at once, which should come to under 90 MiB
    step_cost = 0.0  # added to a state's cost for each step that led to it
    step_stage = 0.0  # added to its stage in the same way, which makes the search like a beam

    @abstractmethod
    def children(self, state: State) -> Iterable[State]:
        """Return the states that are one step on from `state`.

        Steps may be left out, but if `state` can be won, one child must be nearer to a win.
        """

    @abstractmethod
    def rate(self, state: State) -> tuple[int, float]:
        """Return the state's stage of the game, and its cost among the states at that stage.

        Within a stage, the search tries the lowest cost first.
        """

    @abstractmethod
    def won(self, state: State) -> bool: ...


def search(space: Space[State], start: State, expired: Expired) -> list[State] | None:
    """Return the states from `start` to a win, or None if every state was tried without one.

    The search sweeps the stages in ascending order, again and again, and expands the cheapest state
    of each, so an early mistake is reconsidered as often as a late one. With a single stage this is
    plain best-first search. Ratings only order the work: they cannot lose a win.

    A search that outgrows `space.room` forgets most of its states. It can then still find a win,
    but can no longer prove a loss.
    """
    if space.won(start):
        return [start]
    parents = {start: start}
    stage, cost = space.rate(start)
    queues: _Queues[State] = {stage: [(cost, 0, start, 0)]}
    stages = [stage]  # the stages that have a queue, in order
    children, rate, won = space.children, space.rate, space.won
    expanded = order = 0
    complete = True
    while queues:
        if not expanded % _POLL:
            if expired():
                raise UndecidedError
            if len(parents) > space.room:
                parents, complete = _forget(parents, queues, space.room // 100), False
        expanded += 1
        _, _, state, steps = heappop(queues[stage])
        steps += 1
        toll, later = steps * space.step_cost, int(steps * space.step_stage)
        for child in children(state):
            if child not in parents:
                parents[child] = state
                if won(child):
                    return _path(parents, child)
                order -= 1  # among equals the newest goes first
                its_stage, cost = rate(child)
                its_stage += later
                if its_stage not in queues:
                    queues[its_stage] = []
                    insort(stages, its_stage)
                heappush(queues[its_stage], (cost + toll, order, child, steps))
        if not queues[stage]:
            del queues[stage]
            stages.remove(stage)
        if stages:
            stage = stages[bisect(stages, stage) % len(stages)]
    if complete:
        return None
    raise UndecidedError


def depth_first(space: Space[State], start: State, expired: Expired) -> list[State] | None:
    """Search depth first and without ratings, which is the quickest way to try every state.

    The result has the same meaning as that of `search`.
    """
    parents, stack = {start: start}, [start]
    children, won = space.children, space.won
    while not expired() and len(parents) < 4 * space.room:  # no ratings are kept, so more fit
        for _ in range(16 * _POLL):
            if not stack:
                return None
            if won(state := stack.pop()):
                return _path(parents, state)
            for child in children(state):
                if child not in parents:
                    parents[child] = state
                    stack.append(child)
    raise UndecidedError


def search_with_depth_first(
    space: Callable[[], Space[State]], start: State, polls: tuple[int, int], expired: Expired
) -> list[State] | None:
    """Try a short `search`, then a short `depth_first`, and then a full `search`.

    Where the rating misleads, going depth first often finds a win. `polls` holds the budgets of the
    two short attempts, and `space` makes a fresh space for each attempt.
    """
    for method, budget in zip((search, depth_first), polls, strict=True):
        with suppress(UndecidedError):
            return method(space(), start, within(budget, expired))
    return search(space(), start, expired)


def within(polls: int, expired: Expired) -> Expired:
    """Return a budget that ends after `polls` polls, or sooner if `expired` does.

    The smaller budget is for an attempt that should leave time for another.
    """
    asked = count(1)
    return lambda: next(asked) > polls or expired()


def _path(parents: dict[State, State], state: State) -> list[State]:
    """Return the states from the start, which is its own parent, to `state`."""
    path = [state]
    while (parent := parents[path[-1]]) != path[-1]:
        path.append(parent)
    return path[::-1]


def _forget(parents: dict[State, State], queues: _Queues[State], keep: int) -> dict[State, State]:
    """Cut the queues to about `keep` good states, and return `parents` for just their ancestry.

    Raise UndecidedError if that would not free at least half of the states.
    """
    kept: dict[State, State] = {}
    for queue in queues.values():
        # The front of a heap is nearly its best, and needs no long sort.
        queue[:] = sorted(queue[: keep // len(queues) + 1])
        for _, _, state, _ in queue:
            while state not in kept:
                kept[state] = parents[state]
                state = parents[state]
    if len(kept) > len(parents) // 2:
        raise UndecidedError
    return kept
