"""What the pages of the service menu share."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from kiosk.arcade.operator import Source
from kiosk.ega import text
from kiosk.ega.canvas import Sprite
from kiosk.ega.palette import BLUE, DARK, MAROON
from kiosk.language import N_, _
from kiosk.screens.base import Action, Button, in_the_bar
from kiosk.screens.form import Field, Form, after, on_or_off
from kiosk.screens.questions import Sure

_SOURCES = {
    "menu": (N_("menu"), MAROON),
    "file": (N_("file"), BLUE),
    "default": (N_("default"), DARK),
}
_SOURCE_WIDTH = 62


class ServicePage(Form):
    """Beside each setting stands where its value comes from."""

    topic = "service"
    value_width = 100
    note_width = _SOURCE_WIDTH

    def fields(self) -> list[Field]:
        return []

    def setting(
        self,
        path: str,
        name: str,
        words: str,
        values: Sequence[object] = (False, True),
        shown: Callable[[Any], str] = on_or_off,
    ) -> Field:
        table, key = path.split(".")
        value = getattr(getattr(self.app.config, table), key)
        step = partial(self.change, table, **{key: after(value, values)})
        return Field(key, name, shown(value), step, words, path)

    def change(self, table: str, **values: Any) -> None:
        self.app.operator.set(table, **values)

    @property
    def _paths(self) -> list[str]:
        return [field.path for field in self.fields() if field.path]

    def source(self, field: Field) -> Source | None:
        return self.app.operator.source(field.path) if field.path else None

    def use_file(self) -> None:
        self.app.operator.unset(self._paths)

    def sure(self, label: str, words: str, action: Action) -> Action:
        return partial(self.app.open, Sure(self.app, label, words, action))

    def bar(self) -> list[Button]:
        if not (paths := self._paths):
            return []
        overridden = "menu" in map(self.app.operator.source, paths)
        words = _("Forget what was set on this page, and follow the operator's file.")
        forget = self.sure(_("Use the file"), words, self.use_file) if overridden else None
        return [Button("file", _("Use the file"), forget, words)]

    def buttons(self) -> list[Button]:
        back = Button("accept", _("Back"), self.back, _("Close this page."))
        return super().buttons() + in_the_bar([*self.bar(), back])

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        for field, row in self.rows():
            if source := self.source(field):
                words, colour = _SOURCES[source]
                box = row.move_to(width=_SOURCE_WIDTH - 3).move_to(right=row.right)
                yield text.label(_(words), box, colour, "midleft")
