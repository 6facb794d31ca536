"""A set of documents in memory."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any, TypeVar

from kiosk.storage.schema import Key, type_of
from kiosk.storage.unknown import as_json, known_part, rewritten

DELETED = object()  # in place of a document, in a change

_T = TypeVar("_T")
_Default = TypeVar("_Default")


class Documents:
    """Typed documents by key. What a later release put in them is unseen, and is kept."""

    def __init__(self) -> None:
        self._known: dict[str, Any] = {}
        self._stored: dict[str, Any] = {}  # the JSON of those that hold more than we know

    def adopt(self, other: "Documents") -> None:
        """Takes over another set's documents, as they were read."""
        self._known, self._stored = other._known, other._stored

    def copy(self) -> "Documents":
        twin = Documents()
        twin._known, twin._stored = {**self._known}, {**self._stored}
        return twin

    def transaction(self, wait: bool = True) -> AbstractContextManager[None]:
        """For a subclass that saves them."""
        return nullcontext()

    def get(self, key: Key[_T], default: _Default) -> _T | _Default:
        document: _T | _Default = self._known.get(key, default)
        return document

    def all_keys(self) -> list[str]:
        return sorted(self._known.keys() | self._stored.keys())

    def keys_in(self, family: str) -> list[str]:
        """Those of one family, such as `scores`."""
        return [key for key in self.all_keys() if key.partition("/")[0] == family]

    def json(self, key: str) -> Any:
        """A document as it is stored, with all that we do not know of it."""
        return self._stored[key] if key in self._stored else as_json(self._known[key])

    def put(self, key: Key[_T], document: _T) -> None:
        """Changes a document, or makes it."""
        before = self._known.get(key)
        if document != before:
            if key in self._stored:
                changed = rewritten(self._stored[key], as_json(before), as_json(document))
                self._stored[key] = changed
            self._known[key] = document
            self._changed(key, self._stored.get(key, document))

    def put_json(self, key: str, stored: Any) -> None:
        """Replaces a document. ValueError if it is not of its type."""
        if kind := type_of(key):
            self._known[key] = known_part(stored, kind)
            known = as_json(self._known[key])
            if stored != known:
                stored = rewritten(stored, known, known)  # fills in the defaults
        self._stored[key] = stored
        if kind and stored == known:
            del self._stored[key]
        self._changed(key, stored)

    def delete(self, *keys: str) -> None:
        for key in keys:
            if key in self._known or key in self._stored:
                self._known.pop(key, None)
                self._stored.pop(key, None)
                self._changed(key, DELETED)

    def _changed(self, key: str, document: Any) -> None:
        """For a subclass that saves them."""
