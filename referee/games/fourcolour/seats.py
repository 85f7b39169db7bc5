"""What the game's questions share: two to five players, each on their own."""

from referee.forms import fields
from referee.forms.fields import Parsed
from referee.forms.question import Question
from referee.rules.fourcolour import GAME
from referee.wording.language import N_, _
from referee.wording.reading import read_faces

COMPASS = (N_("East"), N_("South"), N_("West"), N_("North"), N_("Centre"))

read_seat = fields.number(0, GAME.seats[-1] - 1)
one_face = fields.one(read_faces)


class Seated(Question):
    game = GAME

    players = Parsed(fields.number(GAME.seats[0], GAME.seats[-1]), blank=4)

    @property
    def sides(self) -> int:
        return self.tally.sides if self.tally else int(self.players.data)

    @property
    def seat_names(self) -> list[str]:
        """Without a match every seat, since the page can change how many play."""
        return super().names if self.tally else [_(name) for name in COMPASS]

    @property
    def names(self) -> list[str]:
        return self.seat_names[: self.sides]
