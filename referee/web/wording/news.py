"""What an entry did, in a few words."""

from referee.match.log import Entry
from referee.web.language import N_, _
from referee.web.matches import Match
from referee.web.questions import by_name

DID = {
    "round": N_("Recorded: %(score)s."),
    "amend": N_("Corrected to: %(score)s."),
    "remove": N_("A score was removed."),
    "settings": N_("The names or the target were changed."),
    "undo": N_("The last step was undone."),
    "redo": N_("The last step was redone."),
    "move": N_("A move was recorded."),
    "abandon": N_("The deal is no longer followed."),
}


def since(match: Match, version: int) -> str:
    """The latest scores are always told, whatever came after them."""
    entries = match.tally.entries[version:]
    told = [entry for entry in entries[:-1] if entry.score][-2:] + entries[-1:]
    return " ".join(_describe(match, entry) for entry in told)


def _describe(match: Match, entry: Entry) -> str:
    if entry.score:
        did = DID["amend" if entry.type == "amend" else "round"]
        return _(did, score=by_name(match.names, entry.score.points))
    return _(DID[entry.type])
