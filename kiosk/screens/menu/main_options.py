"""The main options."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from engine.games import CODED
from kiosk.model.machine.modes import Mode
from kiosk.model.play.rewards import Rewards
from kiosk.model.play.today import game_of
from kiosk.model.players.roster import PlayerRoster
from kiosk.screens.menu import doors
from kiosk.screens.menu.greeting import greeting
from kiosk.screens.routes import Route
from kiosk.screens.shared.buttons import help_button
from kiosk.screens.shared.game_controls import GameControls
from kiosk.screens.shared.medals import medal_coins
from kiosk.screens.shared.more import MoreDialog
from kiosk.screens.shared.wording import streak_words
from kiosk.screens.table.layouts import goal_of, title_of
from kiosk.screens.table.thumbnail import preview
from kiosk.ui import theme
from kiosk.ui.buttons import Action, Button, in_a_row, in_the_bar
from kiosk.ui.ega import panels
from kiosk.ui.ega.canvas import Sprite
from kiosk.ui.ega.palette import BLACK
from kiosk.ui.geometry import inset, top_of, trimmed
from kiosk.ui.measures import BUTTON_HEIGHT, GAP, LARGE, MARGIN, RIM, SCREEN, STAGE
from kiosk.ui.reading import read, sentences
from kiosk.ui.screen import Screen
from kiosk.ui.toolkit import Toolkit
from kiosk.ui.window import price_tag

_SKY_ROW = top_of(inset(STAGE, GAP), BUTTON_HEIGHT)
_LIFT = 96  # how far the backdrop is moved up, so that the pyramids stand above the doors
_TITLE_ROOM = (doors.WIDE - 2 * RIM - MARGIN) // LARGE


class MenuScreen(Screen):
    """The main options: a door for each way to play, and the rest in a quiet line."""

    name = "menu"
    goes_back = False

    def __init__(
        self,
        ui: Toolkit,
        games: GameControls,
        rewards: Rewards,
        roster: PlayerRoster,
        quit_program: Action | None,
    ) -> None:
        """Set the menu up. `quit_program` is None on a public cabinet."""
        super().__init__(ui)
        self._games, self._selection, self._roster = games, games.selection, roster
        self._rewards, self._quit = rewards, quit_program

    @property
    def _next_step(self) -> str:
        """The id of the wide door, which Start works too.

        That is Resume for the player's own game, and for a paid one whoever has left it.
        """
        game = self._selection.open_game
        if not (game and game.unfinished):
            return "play"
        return (
            "resume"
            if game.may_be_own or (game.progress.paid and game.status == "playing")
            else "play"
        )

    @property
    def _game(self) -> str:
        """The name of the game that the wide door leads to."""
        waiting = self._selection.open_game if self._next_step == "resume" else None
        return (waiting.game if waiting else self._selection.next_game).name

    def caption(self) -> str:
        return goal_of(self._game, self._)

    def narration(self) -> str:
        _, name = self._, self._roster.present_name
        hello = read(self._greeting(name)) if name else ""
        return sentences(
            [_("The main options."), hello, self._games.price_words(), self._games.credit_words()]
        )

    def reading(self) -> str:
        return sentences([self.narration(), ", ".join(each.label for each in self.buttons())])

    # Buttons

    def _to_the_table(self) -> dict[str, Button]:
        """Return Play, and Resume and Replay where they apply, by their ids."""
        _, games, session = self._, self._games, self._selection.open_game
        label = _("Play {}").format(title_of(self._selection.next_game.name, _, _TITLE_ROOM))
        row = [Button("play", label, games.new_game, _("Shuffle, and deal a new game."))]
        if session and session.unfinished:
            row.append(Button("resume", _("Resume"), games.resume, _("Go on with your last game.")))
        if session and session.way.one_deal and session.game.name in self._selection.offered:
            replay = partial(games.replay, session)
            row.append(Button("replay", _("Replay"), replay, _("Play the same deal again.")))
        return {each.id: each for each in row}

    def _doors(self) -> list[Button]:
        _, to = self._, self.navigator.opener
        row = [replace(self._to_the_table()[self._next_step], leading=True)]
        if self._games.offer_rush:
            words = _("Three minutes, for as many points as you can get.")
            row.append(Button("rush", _("Rush"), to(Route.RUSH), words))
        if any(name in CODED for name in self._selection.offered):
            words = _("A new deal each day, and your streak.")
            row.append(Button("today", _("Today"), to(Route.TODAY), words))
        row.append(Button("games", _("Games"), to(Route.GAMES), _("Choose a game.")))
        placed = zip(row, doors.places(len(row) - 1), strict=True)
        return [replace(door, rect=place, bare=True) for door, place in placed]

    def _extras(self) -> list[Button]:
        """Return the buttons that apply only sometimes, the most wanted first."""
        _, others = self._, self._to_the_table()
        del others[self._next_step]
        replay, row = others.pop("replay", None), [*others.values()]
        if self._roster.offered and self._roster.players:
            name, to_player = self._roster.present_name, self.navigator.opener(Route.PLAYER)
            words = _("Sign out, or set a PIN.") if name else _("For players who have kept a name.")
            row.append(Button("player", name or _("Sign in"), to_player, words, lit=bool(name)))
        return [*row, replay] if replay else row

    def _options(self) -> list[Button]:
        """Return the buttons of the quiet line."""
        _, to = self._, self.navigator.opener
        words = _("Large print, speech, a simple table, and help for an unsteady hand.")
        row = [
            Button("aids", _("Easier play"), to(Route.AIDS), words),
            Button("setup", _("Setup"), to(Route.SETUP), _("Cards, sound, rules and language.")),
            Button(
                "statistics", _("Statistics"), to(Route.STATISTICS), _("Your wins and best times.")
            ),
            Button("scores", _("Scores"), to(Route.SCORES), _("The top five of each game.")),
            help_button(self.ui, _("How to play, and how all this works.")),
        ]
        if self._quit:
            words = _("Close the program. Your game is kept.")
            row.append(Button("quit", _("Quit"), self._quit, words))
        else:  # a player who comes from attract mode has not seen the title's languages
            to_title = partial(self._games.modes.enter, Mode.TITLE)
            row.append(Button("languages", _("Language"), to_title, _("Choose a language.")))
        return [replace(each, quiet=True) for each in row]

    def buttons(self) -> list[Button]:
        _, extras, options = self._, self._extras(), self._options()
        if not self._quit:
            shown = [each for each in extras if each.id != "replay"][:1]
            rest = [*extras[len(shown) :], *options[1:]]

            def open_more() -> None:
                self.navigator.open(MoreDialog(self.ui, rest))

            words = _("Scores, language, help and the rest.")
            extras, options = (
                shown,
                [options[0], Button("more", _("More"), open_more, words, quiet=True)],
            )
        above = in_a_row(extras, _SKY_ROW, GAP, fill=False) if extras else []
        shift = _SKY_ROW.left - above[0].rect.left if above else 0  # clear of the pyramids
        above = [each.at(each.rect.move(shift, 0)) for each in above]
        return [*self._doors(), *above, *in_the_bar(options, fill=bool(self._quit))]

    def home(self) -> Rect | None:
        return self._doors()[0].rect

    def button_for(self, name: str) -> Button | None:
        return super().button_for({"new": "play", "start": self._next_step}.get(name, name))

    # The picture

    def _door_words(self, door: str) -> tuple[str, str]:
        """Return the emblem of a narrow door, and the words under its name."""
        _, today, count = self._, self._rewards.today, len(self._selection.offered)
        if door == "rush":
            return "hourglass", _("Race the clock for 3 minutes")
        if door == "games":
            return "fan", _.ngettext("{} to choose from", "{} to choose from", count).format(count)
        game = title_of(game_of(today.day), _) if today.day and today.is_offered(today.day) else ""
        streak = streak_words(today.streak, _) if today.streak else _("A deal a day")
        return "leaf", f"{game}\n{streak}".strip()

    def picture(self) -> Iterator[Sprite]:
        wide, *narrow = self._doors()
        yield theme.scenery("dusk", _LIFT)
        yield panels.block(trimmed(SCREEN, top=doors.ROW.top + GAP), BLACK)
        yield from doors.wide_door(wide, preview(self._game), self.face_of(wide))
        yield from medal_coins(self._rewards.medals.of(self._game), inset(wide.rect, MARGIN))
        for door in narrow:
            yield from doors.narrow_door(door, *self._door_words(door.id), self.face_of(door))
            if door.id == "today":
                yield doors.day_on_leaf(door.rect, self._rewards.today.day)
        if price := self._games.price_words():
            yield from price_tag(price, doors.ROW.top - 2, middle=SCREEN.right)
        if name := self._roster.present_name:
            yield from self._greeting(name)

    def _greeting(self, name: str) -> Iterator[Sprite]:
        waiting = len(self._selection.waiting)
        return greeting(name, self._rewards, waiting, _SKY_ROW.bottom + 2, self._)
