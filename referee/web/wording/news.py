"""What an entry did, in a few words."""

from referee.match.log import Entry
from referee.web.language import N_, _
from referee.web.matches import Match
from referee.web.wording.cards import by_name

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


def last_correction(match: Match) -> str:
    """Undo, redo and remove change the scoreboard in ways that are easy to miss."""
    last = match.tally.entries[-1:]
    return _describe(match, last[0]) if last and last[0].type in ("undo", "redo", "remove") else ""


def since(match: Match, version: int) -> str:
    """The latest scores are always told, whatever came after them."""
    entries = match.tally.entries[version:]
    told = [entry for entry in entries[:-1] if entry.score][-2:] + entries[-1:]
    return " ".join(_describe(match, entry) for entry in told)


def _describe(match: Match, entry: Entry) -> str:
    """An undo or a redo must be the match's last entry."""
    if entry.type == "undo" and (step := match.tally.to_redo):
        return _("Undone: %(step)s.", step=_told(STEPS, match, step))
    if entry.type == "redo" and (step := match.tally.to_undo):
        return _("Redone: %(step)s.", step=_told(STEPS, match, step))
    return _told(DID, match, entry)


def _told(words: dict[str, str], match: Match, entry: Entry) -> str:
    score = entry.score and by_name(match.names, entry.score.points)
    return _(words["round" if score and entry.type == "move" else entry.type], score=score)
