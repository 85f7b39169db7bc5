"""What an entry did, in a few words."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from referee.match.log import Entry, Kind
from referee.match.tally import Tally
from referee.wording.cards import by_name
from referee.wording.figures import measured
from referee.wording.language import N_, _, prose

DID = {
    Kind.ROUND: N_("Recorded: %(score)s."),
    Kind.AMEND: N_("Corrected to: %(score)s."),
    Kind.REMOVE: N_("A score was removed."),
    Kind.ADJUST: N_("Adjusted: %(score)s."),
    Kind.SEATS: N_("The players have changed."),
}
STEPS = {
    Kind.ROUND: N_("the score %(score)s"),
    Kind.AMEND: N_("the correction to %(score)s"),
    Kind.REMOVE: N_("removing a score"),
    Kind.ADJUST: N_("the adjustment"),
    Kind.SETTINGS: N_("the names or target"),
    Kind.SEATS: N_("the change of players"),
    Kind.PAID: N_("the payment"),
    Kind.ABANDON: N_("no longer following"),
}


@dataclass
class News:
    tally: Tally
    measure: str | None  # the line by which a score is told
    own_step: Callable[[Entry], str]  # the game's words for one of its marks or moves

    def step(self, entry: Entry) -> str:
        """What Undo or Redo would act on."""
        if entry.ends_the_match:
            return _("ending the match")
        if entry.kind not in STEPS:
            return self.own_step(entry)
        score = entry.score and "\N{NBSP}·\N{NBSP}".join(map(str, entry.score.points))
        return _(STEPS[entry.kind], score=score)

    @property
    def last_correction(self) -> str:
        """Undo, redo and remove change the scoreboard in ways that are easy to miss."""
        last = self.tally.entries[-1:]
        quiet = last and last[0].kind in (Kind.UNDO, Kind.REDO, Kind.REMOVE)
        return self._told(last[0]) if quiet else ""

    def since(self, version: int, round_id: int | None = None, but: Collection[Kind] = ()) -> str:
        """The latest changes of the score are always told, whatever came after them."""
        entries = self.tally.entries[version:]
        entries = [entry for entry in entries if entry.kind not in but or entry.remove_from]
        if round_id:  # only what was done to that round
            undone = [entry for entry in entries[-1:] if entry.kind in (Kind.UNDO, Kind.REDO)]
            entries = [entry for entry in entries if entry.round == round_id] + undone
        scores = [entry for entry in entries[:-1] if entry.score or entry.kind in DID]
        return prose(map(self._told, scores[-2:] + entries[-1:]))

    def _told(self, entry: Entry) -> str:
        """An undo or a redo must be the match's last entry."""
        tally = self.tally
        if entry.kind is Kind.UNDO and tally.to_redo:
            return _("Undone: %(step)s.", step=self.step(tally.to_redo))
        if entry.kind is Kind.REDO and tally.to_undo:
            return _("Redone: %(step)s.", step=self.step(tally.to_undo))
        if entry.score or entry.kind in DID:
            figures = measured(entry.score, self.measure) if entry.score else ()
            score = by_name(tally.side_names[: len(figures)], figures[: tally.sides])
            return _(DID.get(entry.kind, DID[Kind.ROUND]), score=score)
        return _("Entered: %(step)s.", step=self.step(entry))
