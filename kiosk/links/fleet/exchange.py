"""One link's exchange of high scores with the others.

A link sends a score only while it ranks among the fleet's best, and takes it back afterwards. So
the traffic grows with the logarithm of the fleet, and the broker holds no more than the tables.
"""

from collections.abc import Callable
from datetime import date

from engine.errors import RecordError
from kiosk.links.fleet.connection import Connection
from kiosk.links.fleet.messages import ScoreMessage, decode, encode, levels
from kiosk.model.fleet.scores import SHARED, FleetScore, PlayedDeal, check, ranking, records_of

_KEPT = 2 * SHARED  # rows of each table; the spare ones move up when a score is deleted
_DAILY_LIFE = 3 * 86400  # seconds until a daily score expires, in case its cabinet is gone


class Exchange:
    """The state of one link's exchange of scores.

    `others` holds the other cabinets' scores by topic. Each has been checked by replaying it.
    """

    def __init__(self, topic_of: Callable[[str], str], others: dict[str, FleetScore]) -> None:
        """Start from the known `others`. `topic_of` maps a score's id to this cabinet's topic."""
        self._topic_of, self.others = topic_of, others
        self._ours: dict[str, bytes] = {}  # what the broker has under this cabinet's topics
        self._unconfirmed: set[str] = set()

    def begin(self) -> None:
        """Start afresh on a new connection, as the broker may have lost everything.

        Each score in `others` is unconfirmed until it is received again.
        """
        self._ours, self._unconfirmed = {}, set(self.others)

    def forget_unconfirmed(self) -> None:
        """Drop the scores that have not been received again since `begin`.

        Their cabinets withdrew them while this link was disconnected.
        """
        self._keep(lambda topic, _: topic not in self._unconfirmed)
        self._unconfirmed = set()

    def _keep(self, wanted: Callable[[str, FleetScore], bool]) -> None:
        """Keep only the other cabinets' scores for which `wanted(topic, score)` is true."""
        self.others = {topic: each for topic, each in self.others.items() if wanted(topic, each)}

    def drop(self, deleted: list[str]) -> None:
        """Drop the other cabinets' scores that have these ids."""
        self._keep(lambda _, score: score.id not in deleted)

    def hear(self, topic: str, payload: bytes, today: date, deleted: list[str]) -> None:
        """Handle a message on a score's topic. An empty payload withdraws the score.

        Raise ValueError if the score is malformed or untrue.
        """
        _, _, cabinet, _, score_id = levels(topic)
        if topic == self._topic_of(score_id):
            self._ours[topic] = payload
        elif not payload:
            self._keep(lambda each, _: each != topic)
        elif score_id not in deleted:
            message = decode(payload, ScoreMessage)
            score = message.score
            if (score.id, score.cabinet) != (score_id, cabinet) or score_id[:12] != cabinet:
                raise ValueError("the score is not that of its topic")
            self._take(topic, message, today)
            self._unconfirmed.discard(topic)

    def _take(self, topic: str, message: ScoreMessage, today: date) -> None:
        """Add a score if it ranks, and drop the scores of its game that no longer do.

        Raise ValueError if replaying its records does not confirm the score.
        """
        score, with_it = message.score, self.others | {topic: message.score}
        if self.others.get(topic) == score:
            return
        rivals = (each for each in with_it.values() if each.game == score.game)
        if score in (placed := ranking(rivals, today, _KEPT)):
            try:
                check(score, message.records)
            except RecordError as error:
                raise ValueError(f"the score is refused: {error}") from None
            self.others = with_it
            self._keep(lambda _, each: each.game != score.game or each in placed)

    def send(
        self, connection: Connection, own: dict[FleetScore, list[PlayedDeal]], today: date
    ) -> None:
        """Publish those of the `own` scores that rank in the fleet, and withdraw all others."""
        placed = ranking([*own, *self.others.values()], today) if own else set()
        wanted = {self._topic_of(score.id): score for score in own if score in placed}
        for topic in [topic for topic in self._ours if topic not in wanted]:
            if self._ours.pop(topic):
                connection.publish(topic, b"")
        for topic, score in wanted.items():
            payload = encode(ScoreMessage(score, records_of(score, own[score])))
            if self._ours.get(topic) != payload:
                self._ours[topic] = payload
                connection.publish(topic, payload, _DAILY_LIFE * score.daily)
