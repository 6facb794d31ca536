"""Reading and rewriting JSON from a later release, so that what we do not know of it is kept."""

from typing import Any

import msgspec
from msgspec import inspect

_UNSIGNED = {"name": None, "by": None}


def known_part(stored: Any, kind: Any) -> Any:
    """Convert JSON to a type, leaving out the fields and choices that this release does not know.

    Raise msgspec.ValidationError if what remains is still not of that type.
    """
    try:
        return msgspec.convert(stored, kind, str_keys=True)
    except msgspec.ValidationError:
        return msgspec.convert(_pruned(stored, inspect.type_info(kind)), kind, str_keys=True)


def _is_unknown_choice(value: object, kind: inspect.Type) -> bool:
    """Return whether the value is a word, and the type allows only certain other words."""
    choices = kind.types[0] if isinstance(kind, inspect.UnionType) else kind
    return (
        isinstance(choices, inspect.LiteralType)
        and all(isinstance(each, str) for each in (value, *choices.values))
        and value not in choices.values
    )


def _pruned(value: Any, kind: inspect.Type) -> Any:
    """Return JSON without the fields and choices that its type does not have."""
    match kind, value:
        case inspect.StructType(fields=fields), dict():
            return {
                field.name: _pruned(value[field.name], field.type)
                for field in fields
                if field.name in value and not _is_unknown_choice(value[field.name], field.type)
            }
        case inspect.VarTupleType(item_type=item), list():
            return [each for each in value if not _is_unknown_choice(each, item)]
    return value


def as_json(value: object) -> Any:
    """Return a document as plain dicts, lists, strings and numbers."""
    return msgspec.json.decode(msgspec.json.encode(value))


def rewritten(stored: Any, before: Any, after: Any) -> Any:
    """Apply the change from `before` to `after` to `stored`, and keep all else that it holds.

    All three are JSON. `before` is the part of `stored` that this release understood.
    """
    if after == before and not isinstance(after, dict | list):
        return stored
    match stored, before, after:
        case dict(), dict(), dict():
            both = stored.keys() & before.keys() & after.keys()
            unknown = {key: stored[key] for key in stored if key not in before}
            return unknown | after | {k: rewritten(stored[k], before[k], after[k]) for k in both}
        case list(), list(), list() if len(stored) > len(before):
            return after + [choice for choice in stored if choice not in before]
        case list(), list(), list():
            return [_rewritten_row(stored, before, row) for row in after]
    return after


def _rewritten_row(stored: list[Any], before: list[Any], row: Any) -> Any:
    """Return a list's row with whatever unknown fields the same row had in `stored`.

    A row is found by its contents, since rows change places. Its name and signature are ignored,
    since a high score is still the same row once it has been signed.
    """
    if not isinstance(row, dict):
        return row
    for old, read in zip(stored, before, strict=False):
        if read | _UNSIGNED == row | _UNSIGNED:
            return rewritten(old, read, row)
    return row
