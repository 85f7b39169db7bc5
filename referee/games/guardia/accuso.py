"""Is this accuso valid?"""

from referee.forms.fields import Parsed
from referee.forms.question import Answer, Note
from referee.games.guardia import verdicts
from referee.games.guardia.follow import current, require_in_play
from referee.games.guardia.guard import Guarded
from referee.rules.guardia import accuso
from referee.rules.house import depends_on
from referee.wording.language import _
from referee.wording.reading import read_cards, read_suit


class AccusoQuestion(Guarded):
    marked = ("guard", "used")

    cards = Parsed(read_cards)
    used = Parsed(read_cards, blank=())
    suit = Parsed(read_suit)
    briscola = Parsed(read_suit)  # as it was before, to hand back to Check a play

    valid = False

    def answer(self) -> Answer:
        shown = accuso.Accuso(self.guard_cards(), self.cards.needed, self.used.data, self.suit.data)
        if not (faults := accuso.faults(shown, self.rules)):
            require_in_play(self.tally, "cards", shown.cards)
        self.valid, answer = not faults, verdicts.of_accuso(shown, faults)
        answer.depends_on = depends_on(self.rules, lambda rules: not accuso.faults(shown, rules))
        return answer

    def handed_on(self) -> dict[str, str]:
        """In a match, only an accuso that has been noted changes the briscola."""
        named = self.valid and not self.tally and self.suit.text
        return {"guard": self.guard.text, "briscola": named or self.briscola.text}

    def notes(self) -> list[Note]:
        whole, shown = self.valid and self.suit.data, {"cards": self.cards.text}
        if self.tally and self.tally.moves:
            turn = current(self.tally).turn
            label = _("Note it for %(name)s", name=self.tally.terms.players[turn])
            move = shown | {"suit": self.suit.text}
            return [Note(label, move, "accuso", "follow.table")] if whole else []
        if not whole:
            return [Note(_("Note the guard"), self.new_guard())] if self.new_guard() else []
        seen = self.values.get("seen_accusi", self.known["accusi"])
        shown |= self.new_guard() | {"briscola": self.suit.text, "seen_accusi": seen}
        return [
            Note(
                _("Note it for %(name)s", name=name),
                shown | {"accuso": str(side)},
                then="scoreboard.page",
            )
            for side, name in enumerate(self.names)
        ]
