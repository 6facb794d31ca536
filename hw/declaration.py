"""How a setting is declared: as a field of a table, annotated with its words.

The field gives the type, the limits and the default. The operator's file, its example, Setup and
the service menu are all made from these declarations, so a new setting is written in one place.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Any, get_args, get_origin

import msgspec
from msgspec import Struct, inspect


class Words(Struct, frozen=True):
    """How a setting is put to people, in English."""

    label: str = ""  # its name on a screen
    help: str = ""  # for the help line
    group: str = ""  # the screen that lists this group shows it; with none, only the file sets it
    note: str = ""  # its comment in the example file
    example: object = None  # for the example file, where the default is to have no value
    names: Mapping[Any, str] = {}  # words for values
    steps: Sequence[object] = ()  # the values that a click goes through, if not all there are
    unit: str = ""  # written after the number; "s" makes it a length of time


class Setting(Struct, frozen=True):
    """One declared setting."""

    key: str
    type: Any
    default: Any
    words: Words

    @property
    def steps(self) -> Sequence[object]:
        """The values that a click goes through."""
        if self.words.steps:
            return self.words.steps
        match inspect.type_info(self.type):
            case inspect.IntType(ge=int(low), le=int(high)):
                return range(low, high + 1)
            case inspect.BoolType():
                return False, True
        return get_args(self.type)


@cache
def settings_of(table: type[Struct]) -> dict[str, Setting]:
    """By key, in the order of their declaration."""
    settings = {}
    for field in msgspec.structs.fields(table):
        kind, words = field.type, Words()
        if get_origin(kind) is Annotated and isinstance(get_args(kind)[-1], Words):
            kind, *limits, words = get_args(kind)
            kind = Annotated[kind, *limits] if limits else kind
        factory = field.default_factory
        default = field.default if factory is msgspec.NODEFAULT else factory()
        settings[field.name] = Setting(field.name, kind, default, words)
    return settings
