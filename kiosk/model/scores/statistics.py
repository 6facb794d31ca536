"""The statistics of each game and set of options."""

from msgspec.structs import replace

from engine.game import Game
from engine.play import Play
from kiosk.model.visit.visit import Visit
from kiosk.storage.schema import BEFORE_LAST, STATISTICS, Key, Tally, before_last_key, tally_key

__all__ = ["RECENT", "Statistics", "Tally", "blank_tally"]

RECENT = 30  # how many games' points are kept for the chart


class Statistics:
    """The games played and won, the streaks and the best times of one player, or of the guest."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit

    def of(self, game: Game) -> Tally:
        """Return the statistics of a game with its options."""
        return self._visit.documents.get(tally_key(game.name, game.variant), blank_tally(game))

    def of_all_games(self) -> Tally:
        """Return the games played and won, and their time, of all games and options together."""
        documents, none = self._visit.documents, Tally("", {})
        tallies = [documents.get(Key[Tally](key), none) for key in documents.keys_in(STATISTICS)]
        return replace(
            none,
            played=sum(each.played for each in tallies),
            won=sum(each.won for each in tallies),
            seconds=sum(each.seconds for each in tallies),
        )

    def count(
        self, play: Play, won: bool, seconds: float, fair: bool = True, again: bool = False
    ) -> None:
        """Add one game. Its `seconds` can be a best time only if they are `fair`.

        A game that was left can be resumed and end `again`, which replaces its first result. An
        owner has one deal of a game at a time, so that result is always the last of that game.
        """
        documents, undo = self._visit.documents, before_last_key(play.game.name)
        before = (documents.get(undo, None) if again else None) or self.of(play.game)
        times = [before.best_seconds, seconds if won and fair else None]
        after = replace(
            before,
            played=before.played + 1,
            won=before.won + won,
            streak=before.streak + 1 if won else 0,
            best_seconds=min((each for each in times if each is not None), default=None),
            points=before.points + play.position.score,
            recent=[*before.recent, (play.points, won)][-RECENT:],
            longest_streak=max(before.longest, before.streak + 1 if won else 0),
            seconds=round(before.seconds + seconds, 1),
            won_seconds=round(before.won_seconds + seconds * won, 1),
            clocked_wins=before.clocked_wins + won,
        )
        with documents.transaction():
            documents.put(tally_key(before.game, before.options), after)
            if won:
                documents.delete(undo)
            else:
                documents.put(undo, before)

    def erase(self) -> None:
        """Erase this owner's statistics of all games."""
        documents = self._visit.documents
        documents.delete(*documents.keys_in(STATISTICS, BEFORE_LAST))


def blank_tally(game: Game) -> Tally:
    """Return the statistics of a game that has never been played."""
    return Tally(game.name, {**game.variant})
