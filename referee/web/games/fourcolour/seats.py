"""What the game's questions share: two to four players, each on their own."""

from referee.rules.fourcolour import GAME
from referee.rules.fourcolour.faces import read_faces
from referee.web import fields
from referee.web.fields import Value
from referee.web.language import N_, _
from referee.web.questions import Question

COMPASS = (N_("East"), N_("South"), N_("West"), N_("North"))

one_face = fields.one(read_faces)


class Seated(Question):
    game = GAME

    players = Value(fields.number(2, 4), blank=4)

    @property
    def sides(self) -> int:
        return self.tally.sides if self.tally else int(self.players.data)

    @property
    def seat_names(self) -> list[str]:
        """Without a match all four, since the page can change how many play."""
        return super().names if self.tally else [_(name) for name in COMPASS]

    @property
    def names(self) -> list[str]:
        return self.seat_names[: self.sides]
