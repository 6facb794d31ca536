"""High scores as a fleet shares them: which are worth sending, and whether one is true."""

import json
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from datetime import date, timedelta
from typing import Any

from msgspec import UNSET
from msgspec.structs import asdict, replace

from engine.errors import RecordError
from engine.games import game_named, shipped
from engine.record import read_record
from kiosk.model.play import deal_lists
from kiosk.model.play.rush import RUSH_GAMES
from kiosk.model.scores.records import MOST_MOVES, Row, mark, moves_of
from kiosk.model.scores.tables import merit
from kiosk.storage.inbox import FleetScore
from kiosk.storage.schema import PlayedDeal, Score

__all__ = ["FleetScore", "PlayedDeal"]

SHARED = 10  # how many rows of each table are shared
Record = dict[str, Any]  # as `cabinet replay` takes it


def shared(game: str, row: Row, deals: list[PlayedDeal], cabinet: str, venue: str) -> FleetScore:
    """Return one of this cabinet's rows in the form in which other cabinets see it."""
    whose: Any = {"id": f"{cabinet}-{mark(game, row)}", "cabinet": cabinet, "venue": venue}
    if isinstance(row, Score):
        return FleetScore(**asdict(replace(row, by=UNSET)), **whose)
    moves, first = sum(len(moves_of(deal)) for deal in deals), deals[0][0] if deals else 1
    return FleetScore(game, {}, row.name, row.points, 0, moves, first, row.date, rush=True, **whose)


def records_of(score: FleetScore, deals: list[PlayedDeal]) -> list[Record]:
    """Return a record that can be replayed for each of a score's deals."""
    start = {"game": score.game, "options": score.options}
    return [start | {"deal": deal[0], "moves": moves_of(deal)} for deal in deals]


def check(score: FleetScore, records: list[Record]) -> None:
    """Replay a score's records, and raise RecordError unless they earn that score.

    The time that a score claims cannot be checked.
    """
    if score.game not in shipped():
        raise RecordError("its game is not one that every cabinet has")
    game = game_named(score.game, score.options)
    if score.moves > MOST_MOVES or not 0 < len(records) <= (MOST_MOVES // 20 if score.rush else 1):
        raise RecordError("it has too many moves or deals, or none")
    plays = [read_record(json.dumps(record)) for record in records]
    deals, moves = [play.deal for play in plays], [move for play in plays for move in play.moves]
    rules = {(play.game.name, str(play.game.variant)) for play in plays}
    if rules != {(score.game, str(game.variant))} or deals[0] != score.deal or None in deals:
        raise RecordError("its record is of another game or deal")
    if any(move.verb == "cheat" for move in moves):
        raise RecordError("its record cheats")
    usual = game.variant == type(game)().variant
    if score.rush:
        fair = game.name in RUSH_GAMES and usual and len(set(deals[1:])) == len(deals[1:])
        earned = fair and not score.daily and score.score == sum(play.points for play in plays)
    elif game.scored:
        earned = score.score == plays[0].position.score and score.options == game.variant
    else:
        won = game.won(plays[0].position)
        earned = won and score.score is None and score.options == game.variant
    if not earned or score.moves != len(moves):
        raise RecordError("its record does not earn it")
    if score.daily and not (usual and score.deal == deal_lists.of_the_day(game.name, score.date)):
        raise RecordError("that was not the deal of the day")


def best_first(scores: Iterable[FleetScore]) -> list[FleetScore]:
    """Sort scores with the best first, in the same order on every cabinet.

    A row that an import has copied to another cabinet counts only once.
    """
    best: dict[Hashable, FleetScore] = {}
    for score in sorted(scores, key=lambda each: (merit(each), each.date, each.id)):
        best.setdefault((score.id.partition("-")[2], score.name), score)
    return [*best.values()]


def _tables(score: FleetScore, today: date) -> Iterator[Hashable]:
    """Yield a key for each table in which a score can stand.

    Yesterday's and tomorrow's tables count too, since that may be the date at another cabinet.
    """
    days = [today + timedelta(ahead) for ahead in (-1, 0, 1)]
    kind = score.game, score.rush, score.daily, *sorted(score.options.items())
    if not score.daily:
        yield kind
    if (score.rush or score.daily) and score.date in days:
        yield kind, score.date
    if score.rush and (month := str(score.date)[:7]) in (str(day)[:7] for day in days):
        yield kind, month


def ranking(scores: Iterable[FleetScore], today: date, places: int = SHARED) -> set[FleetScore]:
    """Return the scores that hold one of the first `places` in any table."""
    filled, placed = Counter[Hashable](), set()
    for score in best_first(scores):
        for table in _tables(score, today):
            filled[table] += 1
            if filled[table] <= places:
                placed.add(score)
    return placed
