"""The questions themselves. Each opens over the one before, so that Back leads to that."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import get_args

from msgspec.structs import replace

from hw.displays.monitor import Monitor
from hw.settings import Rotation
from kiosk.i18n.languages import languages, own_name
from kiosk.model.machine.calendar import Calendar
from kiosk.model.operator.installation import Installation
from kiosk.screens.installing.pages import PasswordEntry, QuestionPage, SavingPage
from kiosk.screens.service.calendar import CalendarEntry
from kiosk.screens.shared.pin_entry import ask_for_new_pin
from kiosk.settings.zones import zone_countries, zone_named
from kiosk.ui.buttons import Action, Button
from kiosk.ui.form import after
from kiosk.ui.formats import short_date
from kiosk.ui.screen import Screen
from kiosk.ui.toolkit import Toolkit

Question = Callable[[Action], Screen]  # it is given the action that goes on to the next


class Interview:
    """A series of questions, whose answers are saved together after the last."""

    def __init__(
        self, ui: Toolkit, installation: Installation, calendar: Calendar, monitor: Monitor
    ) -> None:
        self._ui, self._, self._navigator = ui, ui.translator, ui.navigator
        self._installation, self._calendar, self._monitor = installation, calendar, monitor
        self._config = installation.operator.config
        self._answers: dict[str, object] = {}
        self._zone, self._picture = self._config.cabinet.time_zone, self._config.display
        self._skip: Action | None = None

    def first_start(self, leave: Action) -> Screen:
        """Return the first of all the questions. `leave` leads to the main options."""

        def skip() -> None:
            self._installation.skip()
            self._monitor.adjust(self._config.display)
            leave()

        self._skip = skip
        first = self.series([self.language, self.way_up, self.use, self.zone, self.date, self.wifi])
        first.goes_back = False
        return first

    def series(self, questions: Sequence[Question]) -> Screen:
        """Return the page of the first question, which leads through the others to the saving."""
        if not questions:
            return SavingPage(self._ui, self._installation, self._answers)
        return questions[0](lambda: self._navigator.open(self.series(questions[1:])))

    def _page(self, heading: str, words: str, answers: list[Button]) -> Screen:
        return QuestionPage(self._ui, heading, lambda: words, lambda: answers, self._bar())

    def _bar(self) -> list[Button]:
        return [Button("back", self._("Back"), self._navigator.close)]

    def _answer(self, go_on: Action, answers: dict[str, object]) -> None:
        self._answers.update(answers)
        go_on()

    def language(self, go_on: Action) -> Screen:
        def choose(code: str) -> None:
            self._.choose(code)
            self._answer(go_on, {"cabinet.setup.language": code})

        _ = self._
        answers = [
            Button(
                f"language-{code}",
                own_name(code),
                partial(choose, code),
                leading=code == _.language,
            )
            for code in languages()
        ]
        words = _("A few questions set this cabinet up. First, choose its language.")
        # Only here, since later on it would throw answers away, such as the one that locks it.
        purpose = _("Play at once. Setup has a button for the service menu, with all of this.")
        skip = Button("skip", _("Skip all this"), self._skip, purpose)
        return QuestionPage(self._ui, _("Welcome"), lambda: words, lambda: answers, [skip])

    def way_up(self, go_on: Action) -> Screen:
        def turn() -> None:
            self._picture = replace(
                self._picture, rotation=after(self._picture.rotation, get_args(Rotation))
            )
            self._answers["display.rotation"] = self._picture.rotation
            self._monitor.adjust(self._picture)

        _ = self._
        answers = [
            Button("accept", _("It is the right way up"), go_on, leading=True),
            Button("turn", _("Turn the picture"), turn),
        ]
        return self._page(_("The screen"), _("Is the picture the right way up?"), answers)

    def use(self, go_on: Action) -> Screen:
        def choose(public: bool, price: int) -> None:
            answers: dict[str, object] = {"cabinet.public": public}
            self._answers.pop("coins.per_game", None)
            # A needless 0 would make games free if a price from the menu were lost with the store.
            if price or self._installation.operator.charges:
                answers["coins.per_game"] = price
            if public:
                ask_for_new_pin(
                    self._ui, lambda pin: self._answer(go_on, answers | {"service.pin": pin})
                )
            else:
                self._answers.pop("service.pin", None)
                self._answer(go_on, answers)

        _, price = self._, self._config.coins.per_game or 1
        answers = [
            Button(
                "home", _("At home"), partial(choose, False, 0), _("Anybody may change anything.")
            ),
            Button(
                "kiosk",
                _("A free kiosk"),
                partial(choose, True, 0),
                _("Players cannot quit or erase anything."),
            ),
            Button(
                "coins",
                _("With coins"),
                partial(choose, True, price),
                _("It needs a coin switch. The service menu sets the price."),
            ),
        ]
        words = _("A kiosk or a coin cabinet gets a PIN.") + " "
        words += _(
            "To enter it later, hold a corner of the title screen, or a button, for five seconds."
        )
        return self._page(_("How is it used?"), words, answers)

    def zone(self, go_on: Action) -> Screen:
        def choose(name: str) -> None:
            self._zone = name
            self._answer(go_on, {"cabinet.time_zone": name})

        def open_region(region: str) -> None:
            cities = sorted(
                (name.rpartition("/")[2], name) for name in zones if name.startswith(region)
            )
            answers = [
                Button(name, city.replace("_", " "), partial(choose, name)) for city, name in cities
            ]
            self._navigator.open(
                self._page(heading, _("Choose a city that has your time."), answers)
            )

        _, zones = self._, zone_countries()
        heading, regions = _("Time zone"), sorted({name.partition("/")[0] for name in zones})
        answers = [Button(region, region, partial(open_region, region)) for region in regions]
        utc = Button("UTC", "UTC", partial(choose, "UTC"))
        return self._page(heading, _("Choose your part of the world."), [*answers, utc])

    def date(self, go_on: Action) -> Screen:
        _, zone = self._, zone_named(self._zone)

        def now() -> datetime:
            return self._calendar.moment().astimezone(zone)

        def correct(moment: datetime) -> None:
            self._calendar.set(moment.replace(tzinfo=zone))
            go_on()

        def words() -> str:
            return _("Is it {date}, at {time}?").format(
                date=short_date(now().date(), _), time=f"{now():%H:%M}"
            )

        answers = [
            Button(
                "accept",
                _("Yes"),
                lambda: go_on() if self._calendar.known else correct(now()),
                leading=True,
            ),
            Button(
                "calendar",
                _("Change"),
                lambda: self._navigator.open(CalendarEntry(self._ui, correct)),
            ),
        ]
        return QuestionPage(self._ui, _("Date and time"), words, lambda: answers, self._bar())

    def wifi(self, go_on: Action) -> Screen:
        _, helper = self._, self._installation.helper
        scan = partial(helper.ask, "scan")

        def join(name: str, password: str = "") -> None:
            country = self._config.network.country or zone_countries().get(self._zone, "")
            values = {"wifi": name, "password": password, "country": country}
            self._answer(go_on, {f"network.{key}": value for key, value in values.items()})

        def choose(security: str, name: str) -> None:
            if security == "open":
                join(name)
            else:
                self._navigator.open(PasswordEntry(self._ui, partial(join, name)))

        def answers() -> list[Button]:
            found = (line.partition(" ") for line in helper.files)
            return [
                Button("none", _("No Wi-Fi"), partial(join, "")),
                Button("scan", _("Look again"), None if helper.busy else scan),
                *(
                    Button(f"wifi-{name}", name, partial(choose, kind, name))
                    for kind, _gap, name in found
                ),
            ]

        def words() -> str:
            if helper.busy:
                return _("Looking for networks…")
            none = "" if helper.files else _("No network was found.") + " "
            return none + _("Wi-Fi keeps the clock right. The games do not need it.")

        scan()
        return QuestionPage(self._ui, _("Wi-Fi"), words, answers, self._bar())
