"""The limits on an export, which are checked before any of it is unpacked.

Unpacked JSON takes up to thirty times the room of its text, so the size alone would not keep an
import within a small board's memory. An export is therefore read in parts, which are each player
and then all the rest, and each part has a limit on its number of values.
"""

import msgspec
from msgspec import Raw, Struct

from kiosk.storage.schema import MOST_PLAYERS

MAX_EXPORT = 2**25  # characters
MOST_VALUES = 1_000_000  # in one part. A ledger gains up to about 100 on a busy day


class _Whole(Struct):
    players: Raw = Raw(b"[]")


class _Named(Struct, gc=False):
    name: str


def _values(text: str) -> int:
    """Return an upper bound on the values in JSON, as each follows a comma or a bracket."""
    return sum(map(text.count, ",[{"))


def checked_players(text: str) -> list[Raw]:
    """Return an export's players, still packed. Raise ValueError if the export is past a limit."""
    if len(text) > MAX_EXPORT:
        raise ValueError(f"it is too large: the limit is {MAX_EXPORT} characters")
    packed = msgspec.json.decode(text, type=_Whole).players
    try:
        count = len(msgspec.json.decode(packed, type=list[_Named]))
    except msgspec.ValidationError as error:
        raise ValueError(f"players: {error}") from None
    if count > MOST_PLAYERS:
        raise ValueError(f"players: there are more than {MOST_PLAYERS}")
    players = msgspec.json.decode(packed, type=list[Raw])
    each = [_values(str(player, "utf-8")) for player in players]
    if max([*each, _values(text) - sum(each)]) > MOST_VALUES:
        raise ValueError(f"it is too large: a player, or the rest, has over {MOST_VALUES} values")
    return players
