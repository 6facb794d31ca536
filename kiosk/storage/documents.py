"""One owner's documents, in memory."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import UNSET

from kiosk.storage.schema import Key, type_of
from kiosk.storage.unknown import as_json, known_part, rewritten

_T = TypeVar("_T")
_Default = TypeVar("_Default")


class Entry(NamedTuple):
    """One document, both as this release understands it and as it is stored."""

    known: Any = UNSET  # unset for a kind of document that only a later release knows
    stored: Any = UNSET  # its JSON, kept only where that holds more than `known` does

    @property
    def whole(self) -> Any:
        """The form that has everything, and so is the one to save."""
        return self.known if self.stored is UNSET else self.stored


class Documents:
    """Typed documents by key. Whatever a later release has put in them is hidden, and kept."""

    def __init__(self) -> None:
        self.entries: dict[str, Entry] = {}

    def copy(self) -> "Documents":
        """Return a copy that can be changed without anything being saved."""
        twin = Documents()
        twin.entries = {**self.entries}
        return twin

    def transaction(self, wait: bool = True) -> AbstractContextManager[None]:
        """Group changes. This matters only for documents that are in a store."""
        return nullcontext()

    def get(self, key: Key[_T], default: _Default) -> _T | _Default:
        """Return a document, or `default` if there is none under that key."""
        entry = self.entries.get(key)
        document: _T | _Default = entry.known if entry and entry.known is not UNSET else default
        return document

    def all_keys(self) -> list[str]:
        return sorted(self.entries)

    def keys_in(self, *families: str) -> list[str]:
        """Return the keys whose first part is one of these, such as `scores`."""
        return [key for key in self.all_keys() if key.partition("/")[0] in families]

    def json(self, key: str) -> Any:
        """Return a document as it is stored, including what this release does not know."""
        return as_json(self.entries[key].whole)

    def texts(self) -> dict[str, bytes]:
        """Return every document as the JSON text that is saved, by key."""
        return {key: msgspec.json.encode(entry.whole) for key, entry in self.entries.items()}

    def put(self, key: Key[_T], document: _T, even_if_equal: bool = False) -> None:
        """Make or change a document. One that equals the stored one is usually not saved again."""
        before = self.entries.get(key, Entry())
        if even_if_equal or document != before.known:
            stored = before.stored
            if stored is not UNSET:
                stored = rewritten(stored, as_json(before.known), as_json(document))
            self._assign(key, Entry(document, stored))

    def put_json(self, key: str, stored: Any) -> None:
        """Replace a document with this JSON. Raise ValueError if it is not of the key's type."""
        if not (kind := type_of(key)):
            self._assign(key, Entry(stored=stored))
            return
        known = known_part(stored, kind)
        understood = as_json(known)
        if stored != understood:
            stored = rewritten(stored, understood, understood)  # this fills in the defaults
        self._assign(key, Entry(known, UNSET if stored == understood else stored))

    def delete(self, *keys: str) -> None:
        """Delete these documents together. A key that has none is passed over."""
        with self.transaction():
            for key in keys:
                if key in self.entries:
                    self._assign(key, None)

    def _assign(self, key: str, entry: Entry | None) -> None:
        """Set or remove one entry. Every change comes through here, so that a store can save it."""
        if entry:
            self.entries[key] = entry
        else:
            self.entries.pop(key, None)
