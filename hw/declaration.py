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
    """The English text that presents a setting to people, and how a screen offers its values."""

    label: str = ""  # its name on a screen
    help: str = ""  # shown on the help line
    group: str = ""  # screens list settings by group; with no group, only the file sets it
    note: str = ""  # its comment in the example file
    example: object = None  # shown in the example file when the default is to have no value
    names: Mapping[Any, str] = {}  # the text shown for each value
    steps: Sequence[object] = ()  # the values that clicks cycle through, if not all valid ones
    unit: str = ""  # written after the number; "s" makes it a length of time


class Setting(Struct, frozen=True):
    """One declared setting: its key, its type with any limits, its default and its words."""

    key: str
    type: Any
    default: Any
    words: Words

    @property
    def steps(self) -> Sequence[object]:
        """The values that clicking on the setting cycles through."""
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
    """Return a table's settings by key, in the order in which they are declared."""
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
