"""A player's own documents, and the pack that holds them while somebody else is signed in.

Those of whoever is signed in lie under their ordinary keys, so no other part knows of players.
"""

from collections.abc import Container
from typing import Any

import msgspec

from kiosk.storage.documents import Documents
from kiosk.storage.schema import DAYS_WON, GAMES, LADDER, MOVES, SETTINGS, STATISTICS, TAUGHT

EMPTY_PACK = "{}"
_PERSONAL = SETTINGS, LADDER, TAUGHT, DAYS_WON, STATISTICS, GAMES, MOVES  # keys, and their families


def is_personal(key: str) -> bool:
    return key.partition("/")[0] in _PERSONAL


def personal_keys(documents: Documents) -> list[str]:
    return [*filter(is_personal, documents.all_keys())]


def packed(documents: Documents, without: Container[str] = ()) -> str:
    """As one text, which costs next to nothing until it is opened."""
    keys = (key for key in personal_keys(documents) if key not in without)
    return msgspec.json.encode({key: documents.json(key) for key in keys}).decode()


def opened(pack: str) -> dict[str, Any]:
    """Its documents, as JSON. ValueError if one is not a player's own, or not of its type."""
    contents, trial = msgspec.json.decode(pack, type=dict[str, Any]), Documents()
    for key, document in contents.items():
        if not is_personal(key):
            raise ValueError(f"{key!r:.40} is not a player's own")
        trial.put_json(key, document)
    return contents


def unpack(documents: Documents, contents: dict[str, Any]) -> None:
    """Puts an opened pack in the place of the personal documents."""
    documents.delete(*personal_keys(documents))
    for key, document in contents.items():
        documents.put_json(key, document)
