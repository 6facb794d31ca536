"""Saving a collection's statement as a text file, and on an image copying it to a USB stick."""

from pathlib import Path

from kiosk.i18n.translator import Translator
from kiosk.model.machine.root_helper import RootHelper, file_name
from kiosk.model.money.cash_box import Collection
from kiosk.screens.shared.money_words import statement

_FOLDER = "statements"  # in the data folder, where the root helper looks too


class StatementSaver:
    """The saver of statements, which remembers how the last one went."""

    def __init__(
        self, folder: Path, cabinet: str, helper: RootHelper | None, _: Translator
    ) -> None:
        self._folder, self._cabinet, self._helper, self._ = folder / _FOLDER, cabinet, helper, _
        self._saved = self._said = ""

    @property
    def busy(self) -> bool:
        return bool(self._helper and self._helper.busy)

    @property
    def destination(self) -> str:
        """A sentence that says where a statement goes."""
        return (
            self._("As a text file, to the USB stick.")
            if self._helper
            else self._("As a text file, in the data folder.")
        )

    def save(self, collection: Collection) -> None:
        name = file_name(collection.venue, self._cabinet, f"collection-{collection.number}.txt")
        self._saved = collection.id
        try:
            self._folder.mkdir(exist_ok=True)
            (self._folder / name).write_text(statement(collection, self._cabinet, self._), "utf-8")
        except OSError:
            self._said = self._("That did not work.")
            return
        self._said = (
            "" if self._helper else self._("Saved in the data folder, under {}.").format(_FOLDER)
        )
        if self._helper:
            self._helper.ask(f"statement {name}")

    def outcome(self, collection: Collection) -> str:
        """Return how the saving of this collection went, or "" if it was not the last saved."""
        if collection.id != self._saved:
            return ""
        if self._said or not self._helper:
            return self._said
        return self._(self._helper.ending.value) if self._helper.ending else self._("Working…")
