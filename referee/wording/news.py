"""What an entry did, in a few words."""

from collections.abc import Callable
from dataclasses import dataclass

from referee.match import entries
from referee.match.entries import (
    Amend,
    Correction,
    Entry,
    Mark,
    Move,
    Redo,
    Remove,
    Settings,
    Undo,
    score_of,
)
from referee.match.tally import Tally
from referee.wording.cards import by_name
from referee.wording.figures import measured
from referee.wording.language import N_, _, prose
from referee.wording.names import brief

DID: dict[type[Entry], str] = {
    entries.Scored: N_("Recorded: %(score)s."),
    entries.Amend: N_("Corrected to: %(score)s."),
    entries.Remove: N_("A score was removed."),
    entries.Adjust: N_("Adjusted: %(score)s."),
    entries.Reseat: N_("The players have changed."),
}
STEPS: dict[type[Entry], str] = {
    entries.Scored: N_("the score %(score)s"),
    entries.Amend: N_("the correction to %(score)s"),
    entries.Remove: N_("removing a score"),
    entries.Adjust: N_("the adjustment"),
    entries.Settings: N_("the names or target"),
    entries.CutShort: N_("ending the match"),
    entries.End: N_("ending the match"),
    entries.Reseat: N_("the change of players"),
    entries.ThrowIn: N_("throwing in the deal"),
    entries.Abandon: N_("no longer following"),
}


@dataclass
class News:
    tally: Tally
    measure: str | None  # the line by which a score is told
    own_step: Callable[[Mark | Move], str]  # the game's words for one of its marks or moves

    def step(self, entry: Entry) -> str:
        """What Undo or Redo would act on."""
        if isinstance(entry, Mark | Move) and type(entry) not in STEPS:
            return self.own_step(entry)
        if isinstance(entry, Settings) and entry.stakes and not (entry.names or entry.merged):
            return _("the stake")
        return _(STEPS[type(entry)], score=self._figures(entry))

    @property
    def last_correction(self) -> str:
        """Undo, redo and remove change the scoreboard in ways that are easy to miss."""
        last = self.tally.entries[-1:]
        return self._told(last[0]) if last and isinstance(last[0], Undo | Redo | Remove) else ""

    def since(
        self, version: int, round_id: int | None = None, but: tuple[type[Entry], ...] = ()
    ) -> str:
        """The latest changes of the score are always told, whatever came after them."""
        new = [
            entry
            for entry in self.tally.entries[version:]
            if not isinstance(entry, but) or (isinstance(entry, Correction) and entry.remove_from)
        ]
        if round_id:  # only what was done to that round
            undone = [entry for entry in new[-1:] if isinstance(entry, Undo | Redo)]
            new = [
                *(e for e in new if isinstance(e, Amend | Remove) and e.round == round_id),
                *undone,
            ]
        unseen, last_word = {entry.id for entry in new}, dict[str, Entry]()
        for entry in new:
            about = self.tally.acted_on.get(entry.id, entry)
            last_word.pop(about.id, None)
            if _scores(about) and (about.id in unseen or isinstance(entry, Undo)):
                last_word[about.id] = entry
        scores = [entry for entry in last_word.values() if entry is not new[-1]]
        return prose(map(self._told, scores[-2:] + new[-1:]))

    def _told(self, entry: Entry) -> str:
        if isinstance(entry, Undo):
            return _("Undone: %(step)s.", step=self.step(self.tally.acted_on[entry.id]))
        if isinstance(entry, Redo):
            return _("Redone: %(step)s.", step=self.step(self.tally.acted_on[entry.id]))
        if isinstance(entry, entries.Moved):
            return ""
        if _scores(entry):
            return _(DID.get(type(entry), DID[entries.Scored]), score=self._figures(entry))
        return _("Entered: %(step)s.", step=self.step(entry))

    def _figures(self, entry: Entry) -> str:
        tally, score = self.tally, score_of(entry)
        figures = measured(score, self.measure)[: tally.sides] if score else ()
        names = [brief(name, 12, tally.players) for name in tally.side_names]
        return by_name(names[: len(figures)], figures)


def _scores(entry: Entry) -> bool:
    return bool(score_of(entry)) or type(entry) in DID
