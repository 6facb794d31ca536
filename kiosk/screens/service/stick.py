"""The USB stick page of a cabinet that runs the system image: save, restore and update."""

from collections.abc import Iterator
from functools import partial

from kiosk.model.machine.root_helper import Ending, RootHelper
from kiosk.screens.service.page import ServicePage
from kiosk.ui.buttons import Action
from kiosk.ui.dialog import ConfirmDialog
from kiosk.ui.ega import panels, text
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import GREEN, MAROON, NAVY, WHITE
from kiosk.ui.form import Field
from kiosk.ui.formats import titled, version_words
from kiosk.ui.geometry import bottom_of, inset, trimmed
from kiosk.ui.measures import GAP, MARGIN
from kiosk.ui.page import PAGE
from kiosk.ui.toolkit import Toolkit
from kiosk.ui.window import progress_bar

_STATE = bottom_of(PAGE, 56)
_NAME_WIDTH = 470
_LONGEST_FACTS = 70  # characters


def _tail(path: str) -> str:
    """Return as much of a path's end as fits, since the date and the number are there."""
    fits = (cut for cut in range(len(path) + 1) if text.width(path[cut:]) < _NAME_WIDTH - MARGIN)
    return "…" + path[cut + 1 :] if (cut := next(fits)) else path


class _FileDialog(ConfirmDialog):
    """A confirmation with room for a file's name, and for what the file says of itself."""

    size = 560, 170


class StickPage(ServicePage):
    """A page that asks the root helper to save, restore or update, and shows how that goes.

    While a file is being chosen, the stick's files are listed in place of the tasks.
    """

    name = "stick"
    columns, note_width, value_width, widest_column = 1, 0, 120, 600
    room = trimmed(PAGE, bottom=_STATE.height + GAP)

    def __init__(self, ui: Toolkit, errands: RootHelper, file_name: str) -> None:
        super().__init__(ui)
        self._errands, self._file_name = errands, file_name
        self._task = self._file = ""  # "restore" or "update", and the file that is chosen for it

    def heading(self) -> str:
        return self._("USB stick and updates")

    def _ask(self, request: str, task: str = "", file: str = "") -> None:
        self._task, self._file = task, file
        self._errands.ask(request)

    def tick(self) -> None:
        """Ask whether to go on with the chosen file, once the helper has said what it is."""
        _, errands = self._, self._errands
        if self._file and errands.ending is Ending.DESCRIBED and not errands.busy:
            facts, errands.ending = " ".join(errands.files)[:_LONGEST_FACTS], None
            if self._task == "restore":
                heading, first = _("Restore"), facts
                words = _("The file takes the place of all scores, players, audits and settings.")
            else:
                heading, first = _("Update"), titled(_("Version"), version_words(facts), _)
                words = _("The cabinet restarts afterwards. Scores and credits are kept.")
            lines = "\n".join(filter(None, [_tail(self._file), first, words]))
            go_on = partial(self._ask, f"{self._task} {self._file}")
            self.navigator.open(_FileDialog(self.ui, heading, lines, go_on))

    @property
    def _choosing(self) -> bool:
        """Whether the stick's files are listed for the operator to choose from."""
        return bool(self._task) and self._errands.ending is Ending.LISTED

    def fields(self) -> list[Field]:
        _, errands = self._, self._errands
        if self._choosing:
            return [
                Field(f"file-{at}", _tail(file), _("Choose"), describe, "")
                for at, file in enumerate(sorted(errands.files, reverse=True), 1)
                for describe in [partial(self._ask, f"describe {file}", self._task, file)]
            ]
        save = partial(self._ask, f"save {self._file_name}")
        secrets = _(
            "A backup holds secrets: the players' names, the PINs and any password. Keep it safe."
        )
        backup = self.confirmed(
            _("Backup"), secrets, partial(self._ask, f"backup {self._file_name}")
        )
        restore = partial(self._ask, "list backups", "restore")
        update = partial(self._ask, "list updates", "update")
        rows: list[tuple[str, str, str, Action]] = [
            ("save", _("The takings, to the stick"), _("Save"), save),
            ("backup", _("A whole backup, to the stick"), _("Backup"), backup),
            ("restore", _("A backup, from the stick"), _("Restore"), restore),
            ("update", _("A new version, from the stick"), _("Update"), update),
        ]
        if errands.has_address:
            fetch = partial(self._ask, "fetch asked")
            rows.append(("fetch", _("A new version, from the network"), _("Update"), fetch))
        return [Field(*row[:3], None if errands.busy else row[3], "") for row in rows]

    def back(self) -> None:
        """Leave the list of files if it is showing, and otherwise leave the page."""
        if self._choosing:
            self._task, self._errands.ending = "", None
        else:
            super().back()

    def picture(self) -> Iterator[Sprite]:
        yield from super().picture()
        _, errands, ending = self._, self._errands, self._errands.ending
        if errands.progress is not None:
            yield from progress_bar(_STATE, errands.progress, _("Updating"))
            return
        waiting = _("Working…") if errands.busy else _("Plug in a USB stick.")
        yield panels.sunken(_STATE, NAVY if not ending else GREEN if ending.is_good else MAROON)
        words = _(ending.value) if ending else waiting
        yield from text.paragraph(words, inset(_STATE, MARGIN, GAP), WHITE)
