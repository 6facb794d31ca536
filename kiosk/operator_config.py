"""The tables of the operator's file that concern running the cabinet in public."""

from typing import Annotated

from msgspec import Meta, Struct


class Cabinet(Struct, frozen=True):
    public: bool = False
    attract_after: Annotated[float, Meta(ge=0, le=86400)] | None = None  # None: 60 if public


class Coins(Struct, frozen=True):
    per_game: Annotated[int, Meta(ge=0, le=99)] = 0
    pulses: Annotated[int, Meta(ge=1, le=99)] = 1


class Service(Struct, frozen=True):
    pin: Annotated[str, Meta(pattern=r"^[0-9]{4,8}\Z")] | None = None
