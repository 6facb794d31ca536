"""The main options."""

from collections.abc import Iterator

from pygame import Rect

from kiosk.ega.canvas import Sprite
from kiosk.ega.sheet import picture
from kiosk.language import _
from kiosk.screens.base import Button, Screen, in_the_bar
from kiosk.screens.games import Games
from kiosk.screens.scores import Scores
from kiosk.screens.setup import Setup
from kiosk.screens.statistics import Statistics
from kiosk.screens.title import banner, venue
from kiosk.table.layouts import layout_of


class Menu(Screen):
    name = "menu"

    def picture(self) -> Iterator[Sprite]:
        yield picture("title"), (0, 0)
        yield from venue(self.app)
        yield from banner(_(layout_of(self.app.dealer.next_game.name).title), 307)

    def caption(self) -> str:
        return _("Choose Play to begin, or Games for another game.")

    def buttons(self) -> list[Button]:
        app, dealer, session = self.app, self.app.dealer, self.app.session
        row = [Button("play", _("Play"), dealer.deal, _("Shuffle, and deal a new game."))]
        if session and session.unfinished:
            row.append(
                Button("resume", _("Resume"), dealer.resume, _("Go on with your last game."))
            )
        if session and dealer.offers(session.game):
            row.append(Button("replay", _("Replay"), dealer.replay, _("Play the same deal again.")))
        row += [
            Button("games", _("Games"), app.opener(Games), _("Choose a game.")),
            Button("setup", _("Setup"), app.opener(Setup), _("Cards, sound, rules and language.")),
            Button("statistics", _("Statistics"), app.opener(Statistics), _("How you have done.")),
            Button("scores", _("Scores"), app.opener(Scores), _("The top five of each game.")),
            Button("help", _("Help"), app.show_help, _("How to play, and how all this works.")),
        ]
        if app.trusted:
            row.append(
                Button("quit", _("Quit"), app.quit, _("Close the program. Your game is kept."))
            )
        return in_the_bar(row, fill=True)

    def home(self) -> Rect | None:
        button = self.button("resume") or self.button("play")
        return button and button.rect

    def key(self, name: str) -> None:
        super().key("play" if name == "new" else name)

    def back(self) -> None:
        """There is nothing to go back to."""
