"""What an entry did, in a few words."""

from referee.match.log import Entry
from referee.match.tally import Tally
from referee.wording.cards import by_name
from referee.wording.language import N_, _

DID = {
    "round": N_("Recorded: %(score)s."),
    "amend": N_("Corrected to: %(score)s."),
    "remove": N_("A score was removed."),
    "settings": N_("The names, the target or the first dealer were changed."),
    "move": N_("A move was recorded."),
    "abandon": N_("The deal is no longer followed."),
}
STEPS = {
    "round": N_("the score %(score)s"),
    "amend": N_("the correction to %(score)s"),
    "remove": N_("removing a score"),
    "settings": N_("changing the names, the target or the first dealer"),
    "move": N_("a move of the followed deal"),
    "abandon": N_("throwing in the deal"),
}


def last_correction(tally: Tally) -> str:
    """Undo, redo and remove change the scoreboard in ways that are easy to miss."""
    last = tally.entries[-1:]
    return _describe(tally, last[0]) if last and last[0].type in ("undo", "redo", "remove") else ""


def since(tally: Tally, version: int) -> str:
    """The latest scores are always told, whatever came after them."""
    entries = tally.entries[version:]
    told = [entry for entry in entries[:-1] if entry.score][-2:] + entries[-1:]
    return " ".join(_describe(tally, entry) for entry in told)


def _describe(tally: Tally, entry: Entry) -> str:
    """An undo or a redo must be the match's last entry."""
    if entry.type == "undo" and (step := tally.to_redo):
        return _("Undone: %(step)s.", step=_told(STEPS, tally, step))
    if entry.type == "redo" and (step := tally.to_undo):
        return _("Redone: %(step)s.", step=_told(STEPS, tally, step))
    return _told(DID, tally, entry)


def _told(words: dict[str, str], tally: Tally, entry: Entry) -> str:
    score = entry.score and by_name(tally.side_names, entry.score.points)
    return _(words["round" if score and entry.type == "move" else entry.type], score=score)
