"""Reading what a player submits into one entry of a match."""

from referee.forms import fields
from referee.forms.adjustments import AdjustmentForm
from referee.forms.fields import Form, FormData, Parsed
from referee.forms.people import SeatsForm
from referee.forms.settings import SettingsForm
from referee.match import entries, limits
from referee.match.entries import Entry, Inputs
from referee.match.tally import Round
from referee.match.values import now
from referee.rules.game import Score
from referee.rules.problems import Unreadable, require_text
from referee.web.match import Match
from referee.web.staleness import caught_up


class EntryForm(Form):
    id = Parsed(lambda text: require_text(text, "id", limits.ID_LENGTH))
    version = Parsed(fields.number(0, 999_999_999))
    after = Parsed(str)  # a page's narrower check: see `staleness`
    anyway = Parsed(str)  # the same, from the button that saves on top of what has changed
    type = Parsed(str)
    round = Parsed(fields.number(0, 999_999_999))
    later = Parsed(fields.switch)  # remove every later round too
    if_won_earlier = Parsed(fields.word("ask", "keep", "remove"))

    def __init__(self, values: FormData, amendment: FormData | None = None) -> None:
        super().__init__(values)
        self.values, self.amendment = values, amendment

    def entry(self, match: Match) -> Entry:
        tally, view, values, head = match.tally, match.view, self.values, (self.id.needed, now())
        match kind := match.kind_of(self.type.needed):
            case entries.Scored:
                # Saved on top of another phone's score, it is not the deal that the marks describe.
                counted = values if self.anyway.data else caught_up(values, match.known)
                return entries.Scored(*head, *_scored(match, self.type.data, counted))
            case entries.Amend:
                round = tally.round(self.round.needed)
                return entries.Amend(*head, round.id, *_scored(match, *self._amended(match), round))
            case entries.Remove:
                first = self.round.needed if self.later.data else None
                return entries.Remove(*head, self.round.needed, remove_from=first)
            case entries.Adjust:
                adjustment = AdjustmentForm(values, tally)
                return entries.Adjust(*head, adjustment.settle(), adjustment.note.data)
            case entries.Reseat:
                return SeatsForm(values).entry(head[0], tally, match.evening)
            case entries.Mark if view.marks:
                marks = view.marks(values, tally)
                return (entries.ThrowIn if marks.clear.data else entries.Mark)(*head, marks.kept())
            case entries.Move:
                return entries.Move(*head, *match.follower.record(self.type.data, values, tally))
            case entries.Settings:
                return SettingsForm(values).entry(head[0], tally, match.evening)
        return kind(*head)

    def _amended(self, match: Match) -> tuple[str, FormData]:
        if self.amendment is None:  # a page sends the new score beside the entry's own fields
            if "way" not in self.values:
                raise Unreadable("missing", "with")
            return "score", self.values
        if (sent := self.amendment.get("type", "")) not in match.round_types:
            raise Unreadable("not_a_choice", "with", text=sent, allowed=match.round_types)
        return sent, self.amendment


def _scored(
    match: Match, sent: str, values: FormData, round: Round | None = None
) -> tuple[Score, Inputs]:
    if sent == "points":
        values = FormData({"way": ["points"], "points": values.getlist("points")})
    question = match.view.score(values, match.tally, round)
    return question.settle(), question.inputs
